package dev.decant.format.text;

import dev.decant.flow.TextRows;
import dev.decant.json.Words;
import java.util.Arrays;

/**
 * The tokenizer: finds the cells of one row after another. It notes the few bytes that can matter in a bit mask, 64
 * bytes at a time, and then visits only those. The text ends with a line end and is never written to.
 */
final class RowScanner {
    /** What can be wrong with a row's quotes. */
    enum Problem {
        NONE,
        UNCLOSED_QUOTE,
        TEXT_AFTER_QUOTE
    }

    private static final int BLOCK = Long.SIZE;

    /** How many bytes an array needs after its text. */
    static final int PADDING = BLOCK + Long.BYTES;

    private final Dialect dialect;
    private final int delimiter;
    private final long delimiters;
    private final boolean trim;
    private final boolean tidies;
    private final int end;

    private byte[] data;
    private int position;
    private int block;
    private long marks;
    private int lines;
    private int rowEnd;
    private int spareEnd;
    private int cellFrom;
    private int cellTo;
    private Problem problem = Problem.NONE;
    private int problemAt;

    RowScanner(byte[] data, int end, Dialect dialect, boolean trim) {
        this.data = data;
        this.end = end;
        this.spareEnd = end;
        this.dialect = dialect;
        this.delimiter = dialect.delimiter();
        this.delimiters = (delimiter & 0x7F) * Words.ONES;
        this.trim = trim;
        this.tidies = trim || dialect.spaced();
        seek(0);
    }

    boolean hasRow() {
        return position < end;
    }

    /** The text, followed by the cells whose doubled quotes were undone. */
    byte[] data() {
        return data;
    }

    /** Where the next row starts. */
    int position() {
        return position;
    }

    /** How many lines come before the next row. */
    int lines() {
        return lines;
    }

    /** Where the text of the last row ends. */
    int rowEnd() {
        return rowEnd;
    }

    Problem problem() {
        return problem;
    }

    /** The opening quote of the cell that has the problem. */
    int problemAt() {
        return problemAt;
    }

    /** Reads a row, writes the bounds of its first {@code capacity} cells from {@code at} on, and counts its cells. */
    int scan(int[] bounds, int at, int capacity) {
        problem = Problem.NONE;
        int cells = 0;
        int start = position;
        while (true) {
            if (!tidies && data[start] != '"') {
                int plain = plainCells(start, bounds, at + 2 * cells, capacity - cells);
                cells += plain;
                start = plain == 0 ? start : bounds[at + 2 * cells - 1] + 1;
            }
            int mark = nextMark();
            byte value = data[mark];
            int from = start == mark ? TextRows.NULL_CELL : start;
            int to = mark;
            if (value != delimiter && !LineEnds.is(value)) {
                if (value != '"' || !opensCell(start, mark)) {
                    continue;
                }
                mark = quotedCell(mark);
                value = data[mark];
                from = cellFrom;
                to = cellTo;
            } else if (tidies) {
                tidy(start, mark);
                from = cellFrom == cellTo ? TextRows.NULL_CELL : cellFrom;
                to = cellTo;
            }
            if (cells < capacity) {
                bounds[at + 2 * cells] = from;
                bounds[at + 2 * cells + 1] = to;
            }
            cells++;
            start = mark + 1;
            if (value != delimiter) {
                endRow(mark);
                return cells;
            }
        }
    }

    /** Takes the cells that a delimiter ends with no other mark in them, which is most, and counts them. */
    private int plainCells(int first, int[] bounds, int at, int room) {
        byte[] text = data;
        long found = marks;
        int start = first;
        int cells = 0;
        for (; cells < room; cells++) {
            while (found == 0) {
                block += BLOCK;
                found = marksOfBlock();
            }
            int mark = block + Long.numberOfTrailingZeros(found);
            if (text[mark] != delimiter) {
                break;
            }
            found &= found - 1;
            bounds[at + 2 * cells] = start == mark ? TextRows.NULL_CELL : start;
            bounds[at + 2 * cells + 1] = mark;
            start = mark + 1;
        }
        marks = found;
        return cells;
    }

    private void endRow(int lineEnd) {
        rowEnd = lineEnd;
        lines++;
        position = LineEnds.skip(data, lineEnd, end);
        if (position > lineEnd + 1) {
            nextMark();
        }
    }

    private int nextMark() {
        long found = marks;
        while (found == 0) {
            block += BLOCK;
            found = marksOfBlock();
        }
        marks = found & (found - 1);
        return block + Long.numberOfTrailingZeros(found);
    }

    private void seek(int at) {
        block = at;
        marks = marksOfBlock();
    }

    /** A bit for each delimiter, quote and control character, and now and then for the byte after one. */
    private long marksOfBlock() {
        long found = 0;
        for (int offset = 0; offset < BLOCK; offset += Long.BYTES) {
            long word = Words.read(data, block + offset);
            // Flipping one bit swaps the quote with the space, which puts it next to the control characters.
            long low = (word ^ 0x02 * Words.ONES) - 0x21 * Words.ONES;
            long flags = (low | ((word ^ delimiters) - Words.ONES)) & ~word & Words.TOP_BITS;
            found |= ((flags * 0x0002040810204081L) >>> 56) << offset;
        }
        return found;
    }

    private boolean opensCell(int cellStart, int quote) {
        int at = cellStart;
        while (dialect.spaced() && data[at] == ' ') {
            at++;
        }
        if (at != quote || dialect.quoting() == Dialect.Quoting.NONE) {
            return false;
        }
        return dialect.quoting() == Dialect.Quoting.CSV || closesOnItsLine(quote);
    }

    private boolean closesOnItsLine(int opening) {
        int at = opening + 1;
        while (!LineEnds.is(data[at])) {
            if (data[at++] == '"') {
                if (data[at] != '"') {
                    return dialect.endsCell(data[at]);
                }
                at++;
            }
        }
        return false;
    }

    /** Reads a quoted cell into {@link #cellFrom} and {@link #cellTo}, and returns the mark that ends it. */
    private int quotedCell(int opening) {
        boolean doubled = false;
        int mark = nextMark();
        while (data[mark] != '"' || data[mark + 1] == '"') {
            if (data[mark] == '"') {
                doubled = true;
                nextMark();
            } else if (mark == end - 1) {
                note(Problem.UNCLOSED_QUOTE, opening);
                cellFrom = opening;
                cellTo = mark;
                return mark;
            } else if (data[mark] == '\n' || (data[mark] == '\r' && data[mark + 1] != '\n')) {
                lines++;
            }
            mark = nextMark();
        }
        cellFrom = opening + 1;
        cellTo = mark;
        if (doubled) {
            undouble();
        }
        if (trim) {
            tidy(cellFrom, cellTo);
        }
        return dialect.endsCell(data[mark + 1]) ? nextMark() : skipToCellEnd(opening, mark + 1);
    }

    private int skipToCellEnd(int opening, int from) {
        int at = from;
        for (; !dialect.endsCell(data[at]); at++) {
            if (data[at] != ' ') {
                note(Problem.TEXT_AFTER_QUOTE, opening);
            }
        }
        seek(at + 1);
        return at;
    }

    private void note(Problem found, int opening) {
        if (problem == Problem.NONE) {
            problem = found;
            problemAt = opening;
        }
    }

    /** Copies the cell behind the text, so that the text stays as it was for error messages and rejects. */
    private void undouble() {
        int needed = spareEnd + cellTo - cellFrom + PADDING;
        if (needed > data.length) {
            data = Arrays.copyOf(data, (int) Math.min(Integer.MAX_VALUE - 8, needed + (long) end / 4));
        }
        int copyStart = spareEnd;
        int at = cellFrom;
        while (at < cellTo) {
            long word = Words.read(data, at);
            Words.write(data, spareEnd, word);
            int plain = Words.first(Words.match(word, '"'));
            // The first quote of a pair is kept; the closing quote lies beyond the cell.
            int quotes = plain < Long.BYTES && at + plain < cellTo ? 1 : 0;
            spareEnd += plain + quotes;
            at += plain + 2 * quotes;
        }
        cellFrom = copyStart;
        cellTo = spareEnd;
    }

    private void tidy(int from, int to) {
        cellFrom = from;
        cellTo = to;
        while (cellFrom < cellTo && (data[cellFrom] == ' ' || (trim && blankLength(cellFrom) > 0))) {
            cellFrom += blankLength(cellFrom);
        }
        while (trim && cellFrom < cellTo) {
            if (blankLength(cellTo - 1) == 1) {
                cellTo--;
            } else if (cellTo - 2 >= cellFrom && blankLength(cellTo - 2) == 2) {
                cellTo -= 2;
            } else {
                return;
            }
        }
    }

    /** The length in bytes of the space, tab, line end or no-break space at a place; 0 for anything else. */
    private int blankLength(int at) {
        if (data[at] == ' ' || data[at] == '\t' || LineEnds.is(data[at])) {
            return 1;
        }
        return data[at] == (byte) 0xC2 && data[at + 1] == (byte) 0xA0 ? 2 : 0;
    }
}
