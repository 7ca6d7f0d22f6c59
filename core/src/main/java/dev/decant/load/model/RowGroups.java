package dev.decant.load.model;

import dev.decant.duckdb.DuckDb;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the columns of a query's result that name its groups, if its last step groups the rows of one table. Two runs
 * whose results agree in all of them have each seen only a part of a group.
 */
public final class RowGroups {
    /** In the place of a position: a column with one value for a whole run, such as a variable's. */
    private static final int CONSTANT = -1;

    private static final int COMPUTED = -2;

    private final String firstFile;
    private final Map<String, PlanNode> ctes = new HashMap<>();

    private RowGroups(Path firstFile) {
        this.firstFile = firstFile.toAbsolutePath().toString();
    }

    /**
     * Gives their positions, from 0, which are none if all rows make one group. Empty if the query is not known to group.
     *
     * @param firstFile that of the table
     */
    public static Optional<List<Integer>> columnsOf(DuckDb duck, String sql, int columns, Path firstFile) {
        return PlanNode.planOf(duck, sql)
                .flatMap(plan -> new RowGroups(firstFile)
                        .find(plan, IntStream.range(0, columns).boxed().toList()));
    }

    /** Each column of the result is given by its position in the operator's rows. */
    private Optional<List<Integer>> find(PlanNode node, List<Integer> positions) {
        return switch (node.kind()) {
            case "LOGICAL_MATERIALIZED_CTE" -> {
                ctes.put(node.text("table_index"), node.child(0));
                yield find(node.child(1), positions);
            }
            case "LOGICAL_CTE_REF" -> definitionOf(node).flatMap(definition -> find(definition, positions));
            case "LOGICAL_FILTER", "LOGICAL_ORDER_BY", "LOGICAL_LIMIT" -> find(node.child(0), positions);
            case "LOGICAL_PROJECTION" -> {
                List<PlanNode> given = node.list("expressions");
                yield find(
                        node.child(0),
                        positions.stream()
                                .map(at -> at < 0 ? at : positionOf(given.get(at)))
                                .toList());
            }
            case "LOGICAL_AGGREGATE_AND_GROUP_BY" ->
                naming(
                        node,
                        IntStream.range(0, node.list("groups").size()).boxed().toList(),
                        positions);
            case "LOGICAL_DISTINCT" -> naming(node, positionsOf(node.list("distinct_targets")), positions);
            case "LOGICAL_WINDOW" ->
                node.list("expressions").stream()
                        .flatMap(window -> naming(node, positionsOf(window.list("partitions")), positions).stream())
                        .findFirst();
            default -> Optional.empty();
        };
    }

    /** Nothing can be said of groups that the result does not name in full. */
    private Optional<List<Integer>> naming(PlanNode node, List<Integer> keys, List<Integer> positions) {
        if (!readsTable(node) || keys.contains(COMPUTED) || !positions.containsAll(keys)) {
            return Optional.empty();
        }
        return Optional.of(IntStream.range(0, positions.size())
                .filter(column -> positions.get(column) == CONSTANT || keys.contains(positions.get(column)))
                .boxed()
                .toList());
    }

    private boolean readsTable(PlanNode node) {
        return node.get("function_data").list("files").stream()
                        .anyMatch(file -> file.text().equals(firstFile))
                || definitionOf(node).filter(this::readsTable).isPresent()
                || node.list("children").stream().anyMatch(this::readsTable);
    }

    private Optional<PlanNode> definitionOf(PlanNode node) {
        return Optional.ofNullable(ctes.get(node.text("cte_index")));
    }

    private static List<Integer> positionsOf(List<PlanNode> expressions) {
        return expressions.stream().map(RowGroups::positionOf).toList();
    }

    private static int positionOf(PlanNode expression) {
        if (expression.kind().equals("BOUND_REF")) {
            return expression.number("index");
        }
        return expression.descendants().stream().anyMatch(part -> part.kind().equals("BOUND_REF"))
                ? COMPUTED
                : CONSTANT;
    }
}
