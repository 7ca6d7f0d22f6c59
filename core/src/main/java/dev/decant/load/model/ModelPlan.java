package dev.decant.load.model;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.schema.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a model's query does with one of its columns. It is read from DuckDB's plan before any optimizing, in which
 * names, stars, views and macros are resolved, and which says nothing about the rows that the tables have now.
 */
public final class ModelPlan {
    /** Those whose result is not settled by their arguments. The day is left out: a new one makes a full run anyway. */
    public static final Set<String> UNSTABLE_FUNCTIONS = Set.of(
            "random",
            "setseed",
            "uuid",
            "uuidv4",
            "uuidv7",
            "gen_random_uuid",
            "reservoir_quantile",
            "nextval",
            "currval",
            "stats",
            "now",
            "get_current_time",
            "get_current_timestamp",
            "transaction_timestamp",
            "txid_current",
            "current_setting",
            "current_query",
            "current_query_id",
            "current_connection_id",
            "current_transaction_id");

    private static final Set<String> STABLE_TABLE_FUNCTIONS =
            Set.of("read_parquet", "range", "generate_series", "unnest", "json_each", "json_tree");

    /** Common aggregates to which the order of the rows makes no difference. */
    private static final Set<String> UNORDERED_AGGREGATES = Set.of(
            "count",
            "count_star",
            "count_if",
            "countif",
            "sum",
            "avg",
            "mean",
            "min",
            "max",
            "bool_and",
            "bool_or",
            "median",
            "quantile",
            "quantile_cont",
            "quantile_disc",
            "stddev",
            "stddev_samp",
            "stddev_pop",
            "variance",
            "var_samp",
            "var_pop",
            "approx_count_distinct");

    private static final Set<String> ORDERED_OPERATORS =
            Set.of("LOGICAL_WINDOW", "LOGICAL_LIMIT", "LOGICAL_ASOF_JOIN", "LOGICAL_POSITIONAL_JOIN");

    private final PlanNode root;
    private final String column;
    private final Map<TableName, List<ColumnTracer.Scan>> scans = new HashMap<>();
    private final Map<String, PlanNode> ctes = new HashMap<>();
    private boolean dependsOnOrder;

    /**
     * One term of an {@code ORDER BY}.
     *
     * @param position that of a column of the result, from 0
     */
    public record Sort(int position, boolean isAscending, boolean hasNullsFirst) {
        /** The whole clause, after a space; empty if there is no term. */
        public static String clause(List<Sort> terms) {
            return terms.isEmpty() ? "" : terms.stream().map(Sort::sql).collect(joining(", ", " ORDER BY ", ""));
        }

        private String sql() {
            return (position + 1) + (isAscending ? " ASC" : " DESC") + (hasNullsFirst ? " NULLS FIRST" : " NULLS LAST");
        }
    }

    private ModelPlan(PlanNode root, String column) {
        this.root = root;
        this.column = column;
    }

    /**
     * Plans a query.
     *
     * @param tables those that its views stand for
     * @param result the model's columns
     */
    public static ModelPlan of(DuckDb duck, String sql, List<StoredTable> tables, Schema result, String column)
            throws FullRunNeeded {
        PlanNode root = PlanNode.planOf(duck, sql)
                .orElseThrow(
                        () -> new FullRunNeeded("its query has no single plan, as when a PIVOT finds its own columns"));
        ModelPlan plan = new ModelPlan(root, column);
        for (PlanNode node : plan.root.descendants()) {
            plan.review(node);
        }
        Map<String, TableName> byFirstFile = new HashMap<>();
        for (StoredTable table : tables) {
            if (!table.parts().isEmpty()) {
                byFirstFile.put(table.parts().get(0).file().toAbsolutePath().toString(), table.name());
            }
        }
        for (ColumnTracer.Scan scan :
                ColumnTracer.trace(plan.root, result.names().indexOf(column))) {
            TableName table = byFirstFile.get(
                    scan.node().get("function_data").list("files").get(0).text());
            if (table == null) {
                throw new FullRunNeeded("it reads rows from outside the warehouse");
            }
            plan.scans.computeIfAbsent(table, unseen -> new ArrayList<>()).add(scan);
        }
        return plan;
    }

    /** Whether the same rows in another order might give another result. */
    public boolean dependsOnOrder() {
        return dependsOnOrder;
    }

    /** Whether each row of a table bears on only a few values of the column, which the row itself tells. */
    public boolean reaches(TableName table) {
        return scans.containsKey(table) && obstacleTo(table).isEmpty();
    }

    /** Refuses a query of which every change to any table would make a full run. */
    public void requireAnyReached() throws FullRunNeeded {
        if (!scans.isEmpty() && scans.keySet().stream().noneMatch(this::reaches)) {
            keysOf(Collections.min(scans.keySet()));
        }
    }

    /** The values of the column on which a row of a table bears: one for each time that the query reads the table. */
    public List<RowKey> keysOf(TableName table) throws FullRunNeeded {
        if (!reaches(table)) {
            throw new FullRunNeeded(column + " cannot be followed to " + table
                    + obstacleTo(table).map(obstacle -> " through " + obstacle).orElse(""));
        }
        Map<String, RowKey> keys = new LinkedHashMap<>();
        for (ColumnTracer.Scan scan : scans.getOrDefault(table, List.of())) {
            List<PlanNode> all = scan.node().list("names");
            List<String> names = scan.node().list("column_indexes").stream()
                    .map(read -> all.get(read.number("index")).text())
                    .toList();
            Expression key = scan.keys().stream()
                    .filter(one -> !one.isConstant())
                    .findFirst()
                    .orElse(scan.keys().get(0));
            keys.putIfAbsent(key.sql(names), new RowKey(key.sql(names)));
        }
        return List.copyOf(keys.values());
    }

    /** The order that the query gives its rows; empty if it gives none. */
    public List<Sort> order(int columns) throws FullRunNeeded {
        return orderOf(
                root,
                IntStream.range(0, columns)
                        .mapToObj(position -> Optional.of(Expression.column(position)))
                        .toList());
    }

    /** The result's columns are given as expressions over the operator's rows, where they can be. */
    private List<Sort> orderOf(PlanNode node, List<Optional<Expression>> columns) throws FullRunNeeded {
        switch (node.kind()) {
            case "LOGICAL_MATERIALIZED_CTE" -> {
                return orderOf(node.child(1), columns);
            }
            case "LOGICAL_CTE_REF" -> {
                PlanNode definition = ctes.get(node.text("cte_index"));
                return definition == null ? List.of() : orderOf(definition, columns);
            }
            case "LOGICAL_FILTER" -> {
                return orderOf(node.child(0), columns);
            }
            case "LOGICAL_PROJECTION" -> {
                List<PlanNode> given = node.list("expressions");
                return orderOf(
                        node.child(0),
                        columns.stream()
                                .map(one -> one.flatMap(known -> known.substitute(at -> Expression.of(given.get(at)))))
                                .toList());
            }
            case "LOGICAL_ORDER_BY" -> {
                List<Sort> order = new ArrayList<>();
                for (PlanNode term : node.list("orders")) {
                    Optional<Expression> sorted = Expression.of(term.get("expression"));
                    // An enum is stored as text, which sorts otherwise.
                    boolean isEnum =
                            term.get("expression").valueType().text("id").equals("ENUM");
                    if (sorted.isEmpty() || isEnum || !columns.contains(sorted)) {
                        throw new FullRunNeeded("it is ordered by a value that it does not store");
                    }
                    order.add(new Sort(
                            columns.indexOf(sorted),
                            term.kind().equals("ASCENDING"),
                            term.text("null_order").contains("FIRST")));
                }
                return order;
            }
            default -> {
                return List.of();
            }
        }
    }

    private Optional<String> obstacleTo(TableName table) {
        return scans.getOrDefault(table, List.of()).stream()
                .filter(scan -> scan.keys().isEmpty())
                .map(ColumnTracer.Scan::obstacle)
                .findFirst();
    }

    /** Refuses what makes old and new rows unfit to be mixed, wherever in the plan it stands. */
    private void review(PlanNode node) throws FullRunNeeded {
        String kind = node.kind();
        String name = node.text("name");
        if ((kind.startsWith("BOUND_") && UNSTABLE_FUNCTIONS.contains(name))
                || (kind.equals("LOGICAL_GET") && !STABLE_TABLE_FUNCTIONS.contains(name))) {
            throw new FullRunNeeded("it calls " + name + "(), whose result may change");
        }
        if (kind.equals("LOGICAL_SAMPLE")) {
            throw new FullRunNeeded("it takes a sample");
        }
        if (!node.text("collation").isEmpty()) {
            throw new FullRunNeeded("it compares texts under a collation");
        }
        if (kind.equals("LOGICAL_MATERIALIZED_CTE")) {
            ctes.put(node.text("table_index"), node.child(0));
        }
        dependsOnOrder |= ORDERED_OPERATORS.contains(kind)
                || node.text("distinct_type").equals("DISTINCT_ON")
                || (kind.equals("BOUND_AGGREGATE") && !UNORDERED_AGGREGATES.contains(name));
    }
}
