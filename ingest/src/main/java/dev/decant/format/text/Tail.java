package dev.decant.format.text;

import dev.decant.format.table.SampleRow;
import dev.decant.format.table.TableFinder;
import dev.decant.json.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last lines that were framed and are not empty: any chunk may turn out to have been the end of the table. */
final class Tail {
    private static final int MOST_BYTES = 32 << 10;

    /** A line's text, without its line end. */
    private record Line(long number, byte[] text) {}

    private final Deque<Line> lines = new ArrayDeque<>();
    private List<SampleRow> known = List.of();

    /** Takes rows that have been read already, each on a line of its own, which in a short file include the last. */
    void know(List<SampleRow> rows) {
        known = rows;
    }

    void remember(TextWindow window, Framer.Cut cut, Dialect dialect) {
        byte[] data = window.data();
        int floor = Math.max(window.start(), window.start() + cut.length() - MOST_BYTES);
        Deque<Line> latest = new ArrayDeque<>();
        long number = window.line() + cut.lines();
        int end = window.start() + cut.length();
        while (end > floor && latest.size() < TableFinder.TAIL_ROWS) {
            end -= data[end - 1] == '\n' ? 1 : 0;
            end -= end > floor && data[end - 1] == '\r' ? 1 : 0;
            int start = LineEnds.afterLast(data, floor, end);
            number--;
            if (start == floor && floor > window.start()) {
                lines.clear();
            } else if (!dialect.isBlank(data, start, end)) {
                latest.addFirst(new Line(number, Arrays.copyOfRange(data, start, end)));
            }
            end = start;
        }
        lines.addAll(latest);
        while (lines.size() > TableFinder.TAIL_ROWS) {
            lines.removeFirst();
        }
    }

    /** The last line, if it is a whole row of any width. */
    @Nullable
    SampleRow last(RowLayout layout) {
        Line line = lines.peekLast();
        return line == null || mayCloseCell(line, layout) ? null : row(line, layout);
    }

    /** The lines that are rows of the table. The others are faults, or pieces of a cell with line breaks. */
    List<SampleRow> rows(RowLayout layout, boolean padded) {
        List<SampleRow> rows = new ArrayList<>();
        for (Line line : lines) {
            SampleRow row = row(line, layout);
            if (mayCloseCell(line, layout)) {
                rows.clear();
            } else if (row != null && (padded || row.width() >= layout.names.size())) {
                rows.add(row);
            }
        }
        return rows;
    }

    private @Nullable SampleRow row(Line line, RowLayout layout) {
        for (int index = known.size() - 1; index >= 0 && known.get(index).line() >= line.number; index--) {
            if (known.get(index).line() == line.number && known.get(index).width() <= layout.rowWidth) {
                return known.get(index);
            }
        }
        return Sample.row(line.text, 0, line.text.length, line.number, layout);
    }

    private static boolean mayCloseCell(Line line, RowLayout layout) {
        return layout.dialect.quoting() == Dialect.Quoting.CSV
                && Words.count(line.text, 0, line.text.length, '"') % 2 == 1;
    }
}
