package dev.decant.load.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Follows a column of a query's result down its plan, to each scan of a table.
 *
 * <p>Each operator is given keys: expressions over its rows, such that the result's rows with one value of the column
 * depend only on its rows in which every key has that value. It passes to a child those keys of which the same is sure
 * to hold there. To drop a key is always safe, and an operator that is not known here passes none.
 */
final class ColumnTracer {
    /** A CTE is followed for each use, and so CTEs that use each other multiply. */
    private static final int MOST_STEPS = 50_000;

    private static final int MOST_KEYS = 32;

    /**
     * A scan of Parquet files.
     *
     * @param obstacle if it has no key, what lost the last one, in words that can follow "through"
     */
    record Scan(PlanNode node, List<Expression> keys, String obstacle) {}

    private record Keys(List<Expression> all, String obstacle) {
        Keys map(Function<Expression, Optional<Expression>> mapping, String cause) {
            List<Expression> mapped = new ArrayList<>();
            all.forEach(key -> mapping.apply(key).ifPresent(mapped::add));
            return new Keys(mapped, all.isEmpty() ? obstacle : cause);
        }

        Keys filter(Predicate<Expression> passes, String cause) {
            return map(key -> Optional.of(key).filter(passes), cause);
        }

        Keys none(String cause) {
            return filter(key -> false, cause);
        }
    }

    private record Equality(Expression left, Expression right) {}

    private final Map<String, PlanNode> ctes = new HashMap<>();
    private final List<Scan> scans = new ArrayList<>();
    private int steps;

    private ColumnTracer() {}

    static List<Scan> trace(PlanNode plan, int column) throws FullRunNeeded {
        ColumnTracer tracer = new ColumnTracer();
        tracer.visit(plan, new Keys(List.of(Expression.column(column)), ""));
        return tracer.scans;
    }

    private void visit(PlanNode node, Keys keys) throws FullRunNeeded {
        if (++steps > MOST_STEPS) {
            throw new FullRunNeeded("its query is too large to follow");
        }
        switch (node.kind()) {
            case "LOGICAL_MATERIALIZED_CTE" -> {
                ctes.put(node.text("table_index"), node.child(0));
                visit(node.child(1), keys);
            }
            case "LOGICAL_CTE_REF" -> {
                // A recursive one is not listed: its scans are visited where it is defined.
                PlanNode definition = ctes.get(node.text("cte_index"));
                if (definition != null) {
                    visit(definition, keys);
                }
            }
            case "LOGICAL_COMPARISON_JOIN",
                    "LOGICAL_DELIM_JOIN",
                    "LOGICAL_ANY_JOIN",
                    "LOGICAL_ASOF_JOIN",
                    "LOGICAL_CROSS_PRODUCT" -> visitJoin(node, keys);
            default -> {
                if (node.kind().equals("LOGICAL_GET") && node.text("name").equals("read_parquet")) {
                    scans.add(new Scan(node, keys.all, keys.obstacle));
                }
                Keys below = keys.all.isEmpty() ? keys : keysBelow(node, keys);
                for (PlanNode child : node.list("children")) {
                    visit(child, below);
                }
            }
        }
    }

    private static Keys keysBelow(PlanNode node, Keys keys) throws FullRunNeeded {
        return switch (node.kind()) {
            case "LOGICAL_ORDER_BY" -> keys;
            case "LOGICAL_PROJECTION" -> {
                List<PlanNode> columns = node.list("expressions");
                yield keys.map(
                        key -> key.substitute(position -> Expression.of(columns.get(position))),
                        "an expression that cannot be followed");
            }
            case "LOGICAL_FILTER" -> {
                List<Equality> equalities = new ArrayList<>();
                node.list("expressions").forEach(test -> addEquality(test.kind(), test, 0, equalities));
                yield withEquals(keys, equalities);
            }
            case "LOGICAL_AGGREGATE_AND_GROUP_BY" ->
                keys.map(key -> key.substitute(position -> groupAt(node, position)), "an aggregate");
            case "LOGICAL_WINDOW" -> {
                Keys passed = keys;
                for (PlanNode window : node.list("expressions")) {
                    List<Expression> partitions = exact(window.list("partitions"));
                    passed = passed.filter(key -> key.followsFrom(partitions), "a window");
                }
                yield passed;
            }
            case "LOGICAL_DISTINCT" -> {
                List<Expression> targets = exact(node.list("distinct_targets"));
                yield keys.filter(key -> key.followsFrom(targets), "a DISTINCT");
            }
            case "LOGICAL_UNNEST" -> {
                int width = widthOf(node.child(0));
                yield keys.filter(key -> key.readsOnly(position -> position < width), "an unnest");
            }
            case "LOGICAL_UNION", "LOGICAL_EXCEPT", "LOGICAL_INTERSECT" ->
                keys.filter(Expression::readsOnlyExactColumns, "a set operation");
            case "LOGICAL_LIMIT" -> keys.none("a LIMIT");
            case "LOGICAL_RECURSIVE_CTE" -> keys.none("a recursive CTE");
            default -> keys.none("a step that cannot be followed");
        };
    }

    /** A group that a ROLLUP leaves out of one of its sets is null there, in a row that sums up all its values. */
    private static Optional<Expression> groupAt(PlanNode aggregate, int position) {
        List<PlanNode> groups = aggregate.list("groups");
        boolean isAlwaysGrouped = position < groups.size()
                && aggregate.list("grouping_sets").stream()
                        .allMatch(set -> set.items().stream()
                                .anyMatch(member -> member.text().equals(Integer.toString(position))));
        return isAlwaysGrouped && groups.get(position).hasExactType()
                ? Expression.of(groups.get(position))
                : Optional.empty();
    }

    private void visitJoin(PlanNode join, Keys keys) throws FullRunNeeded {
        if (keys.all.isEmpty()) {
            visit(join.child(0), keys);
            visit(join.child(1), keys);
            return;
        }
        String type = join.kind().equals("LOGICAL_CROSS_PRODUCT") ? "INNER" : join.text("join_type");
        if (join.kind().equals("LOGICAL_ASOF_JOIN")) {
            // Which right row is the nearest depends on all those that pass the equalities.
            type = type.equals("INNER") || type.equals("LEFT") ? "LEFT" : "";
        }
        int width = widthOf(join.child(0));
        List<Equality> equalities = new ArrayList<>();
        for (PlanNode condition : join.list("conditions")) {
            // One null on the right of an IN changes the answer for every row on its left.
            if (!type.equals("MARK") || !condition.text("comparison").equals("COMPARE_EQUAL")) {
                addEquality(condition.text("comparison"), condition, width, equalities);
            }
        }
        String cause = "a join or a subquery";
        Predicate<Expression> isLeft = key -> key.readsOnly(position -> position < width);
        Predicate<Expression> isRight = key -> key.readsOnly(position -> position >= width);
        // The columns of a side that may be missing are null in rows that no row of that side has made.
        Keys left;
        Keys right;
        switch (type) {
            case "INNER" -> {
                left = withEquals(keys, equalities);
                right = left;
            }
            case "LEFT", "SEMI", "ANTI", "SINGLE", "MARK" -> {
                left = keys.filter(isLeft, cause);
                right = withEquals(left, equalities);
            }
            case "RIGHT" -> {
                right = keys.filter(isRight, cause);
                left = withEquals(right, equalities);
            }
            case "FULL" -> {
                left = keys.map(key -> uncoalesced(key, equalities, Equality::left), cause);
                right = keys.map(key -> uncoalesced(key, equalities, Equality::right), cause);
            }
            default -> {
                left = keys.none(cause);
                right = left;
            }
        }
        visit(join.child(0), left.filter(isLeft, cause));
        visit(join.child(1), right.filter(isRight, cause).map(key -> Optional.of(key.shift(-width)), cause));
    }

    /** In a full join on {@code a = b}, {@code coalesce(a, b)} is the value of each side that is there. */
    private static Optional<Expression> uncoalesced(
            Expression key, List<Equality> equalities, Function<Equality, Expression> side) {
        List<Expression> merged = new ArrayList<>();
        Expression plain = key;
        for (Equality equality : equalities) {
            if (equality.left.isColumn() && equality.right.isColumn()) {
                for (Expression either : List.of(
                        Expression.coalesce(equality.left, equality.right),
                        Expression.coalesce(equality.right, equality.left))) {
                    merged.add(either);
                    plain = plain.replace(either, side.apply(equality));
                }
            }
        }
        return key.followsFrom(merged) ? Optional.of(plain) : Optional.empty();
    }

    /** Adds the keys that the equalities make equal to the given ones. */
    private static Keys withEquals(Keys keys, List<Equality> equalities) {
        List<Expression> all = new ArrayList<>(keys.all);
        for (int index = 0; index < all.size(); index++) {
            Expression key = all.get(index);
            for (Equality equality : equalities) {
                for (Expression equal : List.of(
                        key.replace(equality.left, equality.right), key.replace(equality.right, equality.left))) {
                    if (all.size() < MOST_KEYS && !equal.isTooLarge() && !all.contains(equal)) {
                        all.add(equal);
                    }
                }
            }
        }
        return new Keys(all, keys.obstacle);
    }

    /** A join counts the columns of its right side from 0, though they come after so many in its rows. */
    private static void addEquality(String comparison, PlanNode test, int rightOffset, List<Equality> equalities) {
        if (comparison.equals("COMPARE_EQUAL") || comparison.equals("COMPARE_NOT_DISTINCT_FROM")) {
            List<Expression> sides = exact(List.of(test.get("left"), test.get("right")));
            if (sides.size() == 2) {
                equalities.add(new Equality(sides.get(0), sides.get(1).shift(rightOffset)));
            }
        }
    }

    private static List<Expression> exact(List<PlanNode> nodes) {
        List<Expression> expressions = new ArrayList<>();
        for (PlanNode node : nodes) {
            if (node.hasExactType()) {
                Expression.of(node).ifPresent(expressions::add);
            }
        }
        return expressions;
    }

    /** How many columns an operator gives. */
    private static int widthOf(PlanNode node) throws FullRunNeeded {
        int expressions = node.list("expressions").size();
        return switch (node.kind()) {
            case "LOGICAL_PROJECTION" -> expressions;
            case "LOGICAL_FILTER", "LOGICAL_ORDER_BY", "LOGICAL_DISTINCT", "LOGICAL_LIMIT" -> widthOf(node.child(0));
            case "LOGICAL_WINDOW", "LOGICAL_UNNEST" -> widthOf(node.child(0)) + expressions;
            case "LOGICAL_MATERIALIZED_CTE" -> widthOf(node.child(1));
            case "LOGICAL_AGGREGATE_AND_GROUP_BY" ->
                node.list("groups").size()
                        + expressions
                        + node.list("grouping_functions").size();
            case "LOGICAL_UNION", "LOGICAL_EXCEPT", "LOGICAL_INTERSECT" -> node.number("column_count");
            case "LOGICAL_CTE_REF", "LOGICAL_DELIM_GET" ->
                node.list("chunk_types").size();
            case "LOGICAL_DUMMY_SCAN" -> 1;
            case "LOGICAL_GET" ->
                Math.max(1, node.list("column_indexes").size())
                        + node.list("projected_input").size();
            case "LOGICAL_COMPARISON_JOIN",
                    "LOGICAL_DELIM_JOIN",
                    "LOGICAL_ANY_JOIN",
                    "LOGICAL_ASOF_JOIN",
                    "LOGICAL_CROSS_PRODUCT",
                    "LOGICAL_POSITIONAL_JOIN" ->
                widthOf(node.child(0))
                        + switch (node.text("join_type")) {
                            case "SEMI", "ANTI" -> 0;
                            case "MARK" -> 1;
                            default -> widthOf(node.child(1));
                        };
            default -> throw new FullRunNeeded("its query has a step that cannot be followed");
        };
    }
}
