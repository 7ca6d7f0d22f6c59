package dev.decant.format.text;

import dev.decant.flow.TextRows;
import dev.decant.json.Tape;
import dev.decant.json.Words;
import java.util.Arrays;
import java.util.Objects;

/**
 * The tokenizer: finds the cells of one row after another. It visits only the text's {@link Marks}. The text
 * ends with a line end and is never written to.
 */
final class RowScanner {
    /** What can be wrong with a row's quotes. */
    enum Problem {
        NONE,
        UNCLOSED_QUOTE,
        TEXT_AFTER_QUOTE
    }

    /** How many bytes an array needs after its text. */
    static final int PADDING = Marks.BLOCK + Long.BYTES;

    private final Dialect dialect;
    private final Delimiter delimiter;
    private final int separator;
    private final Marks marks;
    private final boolean trim;
    private final boolean isSimple;
    private final boolean isCsv;
    private final int end;

    private byte[] data;
    private int position;
    private int lines;
    private int rowEnd;
    private int spareEnd;
    private int cellFrom;
    private int cellTo;
    private boolean cellIsNull;
    private Problem problem = Problem.NONE;
    private int problemAt;

    RowScanner(byte[] data, int end, Dialect dialect, boolean trim, Marks marks) {
        this.data = data;
        this.end = end;
        this.spareEnd = end;
        this.dialect = dialect;
        this.delimiter = dialect.delimiter();
        this.separator = delimiter.first;
        this.marks = marks;
        this.trim = trim;
        this.isSimple = !trim && !dialect.spaced() && delimiter.length == 1 && end <= Tape.MAX_LENGTH;
        this.isCsv = dialect.quoting() == Dialect.Quoting.CSV;
        marks.find(data, end, separator);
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

    /**
     * Reads a row and counts its cells. The first {@code capacity} are written as {@link TextRows#cells()} has them,
     * from {@code at} on and {@code stride} apart.
     */
    int scan(long[] cells, int at, int stride, int capacity) {
        problem = Problem.NONE;
        int count = isSimple ? simpleCells(cells, at, stride, capacity) : 0;
        return count < 0 ? -count : otherCells(cells, at, stride, capacity, count);
    }

    private int otherCells(long[] cells, int at, int stride, int capacity, int counted) {
        int count = counted;
        while (true) {
            int mark = anyCell(position);
            if (count < capacity) {
                Objects.checkIndex(cellTo - cellFrom, Tape.MAX_LENGTH);
                cells[at + stride * count] = cellIsNull ? TextRows.NULL_CELL : cell(cellFrom, cellTo);
            }
            count++;
            if (LineEnds.is(data[mark]) || (delimiter.aligns && LineEnds.is(data[skipSpaces(mark)]))) {
                endRow(mark);
                return count;
            }
            position = mark + delimiter.length;
            int simple = isSimple ? simpleCells(cells, at + stride * count, stride, capacity - count) : 0;
            if (simple < 0) {
                return count - simple;
            }
            count += simple;
        }
    }

    /**
     * Takes the cells that hold no mark, or only delimiters between their quotes, which is most. It counts them, and
     * negates the count if they end the row.
     */
    private int simpleCells(long[] cells, int at, int stride, int room) {
        byte[] text = data;
        int delimiting = separator;
        int start = position;
        int block = start >>> Marks.BLOCK_SHIFT;
        long[] words = marks.words;
        long bits = words[block] & (-1L << start);
        int count = 0;
        for (int target = at; count < room; count++, target += stride) {
            while (bits == 0) {
                bits = words[++block];
            }
            int mark = Marks.placeOf(block, bits);
            int found = text[mark];
            bits &= bits - 1;
            cells[target] = cell(start, mark) & (start - mark) >> 31;
            if (found == delimiting) {
                start = mark + 1;
                continue;
            } else if (found == '"' && mark == start && isCsv) {
                do {
                    while (bits == 0) {
                        bits = words[++block];
                    }
                    mark = Marks.placeOf(block, bits);
                    bits &= bits - 1;
                } while (text[mark] == delimiting);
                if (text[mark] != '"') {
                    break;
                }
                cells[target] = cell(start + 1, mark);
                found = text[++mark];
                if (found == delimiting) {
                    bits = bits == 0 ? words[++block] : bits;
                    bits &= bits - 1;
                    start = mark + 1;
                    continue;
                }
            }
            if (found == '\n' || (found == '\r' && mark < end - 1 && text[mark + 1] == '\n')) {
                position = mark + (found == '\n' ? 1 : 2);
                rowEnd = mark;
                lines++;
                return -count - 1;
            }
            break;
        }
        position = start;
        return count;
    }

    private static long cell(int from, int to) {
        return Tape.entry(Tape.PLAIN_STRING, from, 0) + (to - from);
    }

    /** Reads a cell into {@link #cellFrom} and {@link #cellTo}, and returns the delimiter or line end after it. */
    private int anyCell(int cellStart) {
        cellIsNull = false;
        int start = dialect.spaced() ? skipSpaces(cellStart) : cellStart;
        if (data[start] == '"' && (isCsv || (dialect.quoting() == Dialect.Quoting.LOG && closesOnItsLine(start)))) {
            return quotedCell(start);
        }
        int mark = cellEnd(start);
        cellFrom = start;
        cellTo = mark;
        if (trim) {
            trimCell();
        }
        cellIsNull = cellFrom == cellTo;
        return mark;
    }

    private int cellEnd(int from) {
        int mark = marks.next(from);
        while (!endsCell(mark)) {
            mark = marks.next(mark + 1);
        }
        return mark;
    }

    private boolean endsCell(int at) {
        return LineEnds.is(data[at]) || delimiter.isAt(data, at, end);
    }

    private int skipSpaces(int from) {
        int at = from;
        while (data[at] == ' ') {
            at++;
        }
        return at;
    }

    private void endRow(int cellEnd) {
        rowEnd = skipSpaces(cellEnd);
        lines++;
        position = LineEnds.skip(data, rowEnd, end);
    }

    private boolean closesOnItsLine(int opening) {
        int at = opening + 1;
        while (!LineEnds.is(data[at])) {
            if (data[at++] == '"') {
                if (data[at] != '"') {
                    return endsCell(at);
                }
                at++;
            }
        }
        return false;
    }

    private int quotedCell(int opening) {
        int copyStart = spareEnd;
        int copied = opening + 1;
        int mark = marks.next(copied);
        for (; data[mark] != '"' || data[mark + 1] == '"'; mark = marks.next(mark + 1)) {
            if (data[mark] == '"') {
                keep(copied, ++mark);
                copied = mark + 1;
            } else if (mark == end - 1) {
                note(Problem.UNCLOSED_QUOTE, opening);
                cellFrom = opening;
                cellTo = mark;
                return mark;
            } else if (data[mark] == '\n' || (data[mark] == '\r' && data[mark + 1] != '\n')) {
                lines++;
            }
        }
        if (spareEnd == copyStart) {
            cellFrom = copied;
            cellTo = mark;
        } else {
            keep(copied, mark);
            cellFrom = copyStart;
            cellTo = spareEnd;
        }
        if (trim) {
            trimCell();
        }
        int after = cellEnd(mark + 1);
        if (after > mark + 1 && skipSpaces(mark + 1) < after) {
            note(Problem.TEXT_AFTER_QUOTE, opening);
        }
        return after;
    }

    private void note(Problem found, int opening) {
        if (problem == Problem.NONE) {
            problem = found;
            problemAt = opening;
        }
    }

    /** Copies a piece of a cell behind the text, so that the text stays as it was for error messages and rejects. */
    private void keep(int from, int to) {
        if (to - from + PADDING > data.length - spareEnd) {
            // No more can come than the rest of the text.
            data = Arrays.copyOf(data, (int) Math.min(Integer.MAX_VALUE - 8, (long) spareEnd + end - from + PADDING));
        }
        if (to - from <= 4 * Long.BYTES) {
            Words.write(data, spareEnd, Words.read(data, from));
            Words.write(data, spareEnd + 8, Words.read(data, from + 8));
            Words.write(data, spareEnd + 16, Words.read(data, from + 16));
            Words.write(data, spareEnd + 24, Words.read(data, from + 24));
        } else {
            System.arraycopy(data, from, data, spareEnd, to - from);
        }
        spareEnd += to - from;
    }

    private void trimCell() {
        while (cellFrom < cellTo && blankLength(cellFrom) > 0) {
            cellFrom += blankLength(cellFrom);
        }
        while (cellFrom < cellTo) {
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
