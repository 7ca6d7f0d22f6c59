package dev.decant.server.dashboard;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.TableName;
import dev.decant.project.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The Graph page: which table reads which. It is laid out again only when that has changed. */
final class Graph {
    record View(int width, int height, List<Node> nodes, List<GraphLayout.Line> lines) {}

    record Node(GraphLayout.Box box, TableViews.View table, String reads) {}

    private final Memo<String, GraphLayout> layouts = new Memo<>();

    View of(PageData data, Map<TableName, TableStates.State> states) {
        Map<TableName, List<TableName>> reads = new LinkedHashMap<>();
        for (TableName name : states.keySet()) {
            Table table = data.declared().get(name);
            Stream<TableName> read = table == null
                    ? data.project().declarationOf(name).map(Table::name).stream()
                    : table.reads().stream();
            reads.put(name, read.filter(states::containsKey).toList());
        }
        GraphLayout layout = layouts.get("", reads, () -> GraphLayout.of(reads));
        List<Node> nodes = layout.boxes().stream()
                .map(box -> new Node(
                        box,
                        TableViews.of(box.name(), data, states),
                        reads.getOrDefault(box.name(), List.of()).stream()
                                .map(TableName::toString)
                                .collect(joining(", "))))
                .toList();
        return new View(layout.width(), layout.height(), nodes, layout.lines());
    }
}
