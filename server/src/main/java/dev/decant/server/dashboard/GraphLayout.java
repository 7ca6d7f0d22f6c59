package dev.decant.server.dashboard;

import dev.decant.destination.TableName;
import dev.decant.output.TerminalText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Where the Graph page puts its boxes and lines. ELK's layered algorithm leads every line around the other boxes. */
record GraphLayout(int width, int height, List<GraphLayout.Box> boxes, List<GraphLayout.Line> lines) {
    private static final int PAGE_WIDTH = 1230;
    private static final int NARROWEST_BOX = 176;

    /** The names are in a font of fixed width, so that their size is known here. */
    private static final double LETTER_WIDTH = 7.9;

    private static final int LETTERS_PER_LINE = 24;
    private static final int LINE_HEIGHT = 17;
    private static final int FIRST_BASELINE = 24;
    private static final int SIDE_PADDING = 14;

    /** A name takes as many lines as it needs, and the status comes below it. */
    record Box(TableName name, List<Text> label, int statusY, long x, long y, long width, long height) {}

    record Text(String text, int y) {}

    /** The points are as SVG's polyline takes them. */
    record Line(TableName from, TableName to, String points) {}

    /** Lays out tables, each with those that it reads, from left to right; or downwards, if that fits the page better. */
    static GraphLayout of(Map<TableName, List<TableName>> reads) {
        LayoutMetaDataService.initElkReflect();
        GraphLayout across = of(reads, Direction.RIGHT);
        if (across.width <= PAGE_WIDTH) {
            return across;
        }
        GraphLayout down = of(reads, Direction.DOWN);
        return down.width < across.width ? down : across;
    }

    private static GraphLayout of(Map<TableName, List<TableName>> reads, Direction direction) {
        ElkNode graph = ElkGraphUtil.createGraph();
        graph.setProperty(LayeredOptions.DIRECTION, direction);
        graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.ORTHOGONAL);
        graph.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.NETWORK_SIMPLEX);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 44.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 18.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE, 18.0);
        graph.setProperty(LayeredOptions.PADDING, new ElkPadding(24));
        Map<TableName, ElkNode> nodes = new LinkedHashMap<>();
        for (TableName name : reads.keySet()) {
            List<Text> label = labelOf(name);
            int letters = label.stream()
                    .mapToInt(line -> TerminalText.width(line.text()))
                    .max()
                    .orElse(0);
            ElkNode node = ElkGraphUtil.createNode(graph);
            node.setDimensions(
                    Math.max(NARROWEST_BOX, Math.ceil(letters * LETTER_WIDTH) + 2 * SIDE_PADDING),
                    baselineOf(label.size() + 1));
            nodes.put(name, node);
        }
        Map<Line, ElkEdge> edges = new LinkedHashMap<>();
        reads.forEach((name, read) -> read.forEach(from ->
                edges.put(new Line(from, name, ""), ElkGraphUtil.createSimpleEdge(nodes.get(from), nodes.get(name)))));

        new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());

        List<Box> boxes = new ArrayList<>();
        nodes.forEach((name, node) -> boxes.add(boxOf(name, node)));
        List<Line> lines = new ArrayList<>();
        edges.forEach((line, edge) -> lines.add(new Line(line.from(), line.to(), pointsOf(edge))));
        return new GraphLayout((int) Math.ceil(graph.getWidth()), (int) Math.ceil(graph.getHeight()), boxes, lines);
    }

    private static Box boxOf(TableName name, ElkNode node) {
        List<Text> label = labelOf(name);
        return new Box(
                name,
                label,
                baselineOf(label.size()) + 2,
                Math.round(node.getX()),
                Math.round(node.getY()),
                Math.round(node.getWidth()),
                Math.round(node.getHeight()));
    }

    private static String pointsOf(ElkEdge edge) {
        ElkEdgeSection route = edge.getSections().get(0);
        StringJoiner points = new StringJoiner(" ").add(point(route.getStartX(), route.getStartY()));
        route.getBendPoints().forEach(bend -> points.add(point(bend.getX(), bend.getY())));
        return points.add(point(route.getEndX(), route.getEndY())).toString();
    }

    private static String point(double x, double y) {
        return Math.round(x) + "," + Math.round(y);
    }

    /** A long name breaks after a _ or a dot, where it has one. */
    private static List<Text> labelOf(TableName name) {
        Matcher line = Pattern.compile(
                        ".{1,%1$d}$|.{1,%2$d}[_.]|.{%1$d}".formatted(LETTERS_PER_LINE, LETTERS_PER_LINE - 1))
                .matcher(name.toString());
        List<Text> label = new ArrayList<>();
        while (line.find()) {
            label.add(new Text(line.group(), baselineOf(label.size())));
        }
        return label;
    }

    private static int baselineOf(int line) {
        return FIRST_BASELINE + line * LINE_HEIGHT;
    }
}
