package dev.decant.server.dashboard;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.TableName;
import dev.decant.project.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;

/** The tables laid out in columns, each to the right of all that it reads. */
record Graph(int width, int height, List<Graph.Node> nodes, List<String> edges) {
    private static final int NODE_WIDTH = 220;
    private static final int NODE_HEIGHT = 64;
    private static final int COLUMN = NODE_WIDTH + 72;
    private static final int ROW = NODE_HEIGHT + 24;
    private static final int MARGIN = 24;
    private static final int LONGEST_LABEL = 22;

    record Node(TableViews.View table, String label, String reads, int x, int y) {}

    static Graph of(PageData scene) {
        Map<TableName, Integer> depths = new LinkedHashMap<>();
        for (TableName name : scene.names()) {
            List<TableName> reads = readsOf(name, scene);
            depths.put(
                    name,
                    reads.stream()
                            .mapToInt(read -> depths.getOrDefault(read, 0) + 1)
                            .max()
                            .orElse(0));
        }
        int columns =
                depths.values().stream().mapToInt(depth -> depth + 1).max().orElse(0);
        Map<TableName, Node> nodes = new LinkedHashMap<>();
        for (int column = 0; column < columns; column++) {
            int depth = column;
            ToIntFunction<TableName> level = name -> (int) readsOf(name, scene).stream()
                    .map(nodes::get)
                    .filter(Objects::nonNull)
                    .mapToInt(Node::y)
                    .average()
                    .orElse(MARGIN);
            int free = MARGIN;
            for (TableName name : depths.keySet().stream()
                    .filter(one -> Objects.equals(depths.get(one), depth))
                    .sorted(Comparator.comparingInt(level))
                    .toList()) {
                int y = Math.max(free, level.applyAsInt(name));
                String reads =
                        readsOf(name, scene).stream().map(TableName::toString).collect(joining(", "));
                nodes.put(
                        name,
                        new Node(
                                TableViews.of(name, scene),
                                label(name.toString()),
                                reads,
                                MARGIN + column * COLUMN,
                                y));
                free = y + ROW;
            }
        }
        List<String> edges = new ArrayList<>();
        nodes.forEach((name, node) ->
                readsOf(name, scene).forEach(read -> edges.add(edge(Objects.requireNonNull(nodes.get(read)), node))));
        int bottom = nodes.values().stream().mapToInt(Node::y).max().orElse(0) + NODE_HEIGHT;
        return new Graph(
                2 * MARGIN + (columns - 1) * COLUMN + NODE_WIDTH, bottom + MARGIN, List.copyOf(nodes.values()), edges);
    }

    private static List<TableName> readsOf(TableName name, PageData scene) {
        Table table = scene.declared().get(name);
        return table == null
                ? List.of()
                : table.reads().stream()
                        .filter(read -> scene.declared().containsKey(read)
                                || scene.histories().containsKey(read))
                        .toList();
    }

    /** One that passes over columns runs through the gap below a row, so that it seems to touch no table there. */
    private static String edge(Node from, Node to) {
        int startX = from.x() + NODE_WIDTH;
        int startY = from.y() + NODE_HEIGHT / 2;
        int endY = to.y() + NODE_HEIGHT / 2;
        int gap = COLUMN - NODE_WIDTH;
        if (to.x() - startX == gap) {
            return "M" + startX + " " + startY + curve(startX, startY, to.x(), endY);
        }
        int lane = from.y() + (NODE_HEIGHT + ROW) / 2;
        return "M" + startX + " " + startY + curve(startX, startY, startX + gap, lane) + "H" + (to.x() - gap)
                + curve(to.x() - gap, lane, to.x(), endY);
    }

    private static String curve(int fromX, int fromY, int toX, int toY) {
        int middle = (fromX + toX) / 2;
        return "C" + middle + " " + fromY + " " + middle + " " + toY + " " + toX + " " + toY;
    }

    private static String label(String name) {
        return name.codePointCount(0, name.length()) <= LONGEST_LABEL
                ? name
                : name.substring(0, name.offsetByCodePoints(0, LONGEST_LABEL - 1)) + "…";
    }
}
