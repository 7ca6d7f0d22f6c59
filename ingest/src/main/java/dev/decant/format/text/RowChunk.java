package dev.decant.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.flow.Chunk;
import dev.decant.flow.Fault;
import dev.decant.flow.Records;
import dev.decant.flow.TextRows;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Tape;
import dev.decant.json.Utf8;
import dev.decant.json.Value;
import dev.decant.options.ReadOptions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whole rows of delimited text, and once they are parsed, their cells. */
final class RowChunk implements Chunk, TextRows {
    /** A line of these is not even an empty row. DOS programs end a file with one. */
    static final byte NO_ROW = 0x1A;

    private static final int ROW_FIELDS = 4;
    private static final int HUGE_BYTES = 8 << 20;

    /**
     * Where a chunk lies in its input.
     *
     * @param first the number of the text's first line
     * @param count how many lines the text has
     * @param skipped how many lines lie between the chunk before and this one's text
     * @param afterGap whether the line before the text is empty
     */
    record Lines(long first, int count, long skipped, boolean afterGap) {}

    private final Buffers buffers;
    private final int length;
    private final Lines lines;
    private final RowLayout layout;
    private final ReadOptions options;
    private final int columns;
    private final Map<Integer, Fault> faults = new HashMap<>();
    private int validEnd;
    private int stride;
    private int size;
    private int emptyRows;
    private boolean afterGap;

    RowChunk(Buffers buffers, int length, Lines lines, RowLayout layout, ReadOptions options) {
        this.buffers = buffers;
        this.length = length;
        this.lines = lines;
        this.layout = layout;
        this.options = options;
        this.columns = layout.names.size();
        this.afterGap = lines.afterGap();
    }

    @Override
    public Records parse() {
        reserve(Math.min(lines.count(), Framer.MOST_CELLS / layout.rowWidth));
        int invalid = Utf8.firstInvalid(buffers.text, 0, length);
        validEnd = invalid < 0 ? length : invalid;
        RowScanner scanner = new RowScanner(buffers.text, length, layout.dialect, options.trim, buffers.marks);
        while (scanner.hasRow() && scanner.position() <= validEnd) {
            if (size >= stride) {
                reserve(2 * size + 1);
            }
            readRows(scanner);
        }
        buffers.text = scanner.data();

        return this;
    }

    private void reserve(int rows) {
        // Columns that lay a power of two apart would compete for the same few lines of the processor's cache.
        int longer = rows < 16 ? rows : (rows + 15) / 16 * 16 + 8;
        long[] old = buffers.cells;
        if (old.length < longer * layout.rowWidth) {
            buffers.cells = new long[Buffers.roomFor(longer * layout.rowWidth)];
        }
        for (int column = columns - 1; column >= 0 && size > 0; column--) {
            System.arraycopy(old, column * stride, buffers.cells, column * longer, size);
        }
        stride = longer;
        if (buffers.rows.length < ROW_FIELDS * stride) {
            buffers.rows = Arrays.copyOf(buffers.rows, Buffers.roomFor(ROW_FIELDS * stride));
        }
    }

    /** Reads rows up to the first that needs a closer look, or until there is no room. */
    private void readRows(RowScanner scanner) {
        while (scanner.hasRow() && size < stride) {
            int from = scanner.position();
            int line = scanner.lines();
            int cells = scanner.scan(buffers.cells, size, stride, layout.rowWidth);
            int to = scanner.rowEnd();
            if (cells != columns
                    || scanner.problem() != RowScanner.Problem.NONE
                    || scanner.lines() != line + 1
                    || afterGap
                    || to >= validEnd
                    || to - from > options.maxRecordSize
                    || !layout.isPlain(buffers.text, from, to)) {
                review(scanner, from, line, cells);
                return;
            }
            add(from, to, line, cells);
        }
    }

    private void review(RowScanner scanner, int from, int line, int cells) {
        int to = scanner.rowEnd();
        if (to > validEnd) {
            faults.put(size, RowFaults.badBytes(buffers.text, from, validEnd));
        } else if (layout.dialect.isBlank(buffers.text, from, to)) {
            // The line filter leaves the lines that it drops empty, and those are not the file's empty rows.
            emptyRows += (from < to ? buffers.text[from] != NO_ROW : !options.dropsLines()) ? 1 : 0;
            afterGap = true;
            return;
        } else if (layout.passesOver(buffers.text, from, to, lines.first() + line)) {
            return;
        } else {
            Fault fault = check(scanner, from, cells, lines.first() + line);
            if (fault != null) {
                faults.put(size, fault);
            } else if (scanner.lines() > line + 1) {
                layout.reviewLineBreaks(buffers.text, from, to, lines.first() + line);
            }
            afterGap = afterGap && fault == null && layout.reviewAfterGap(buffers.text, from, to, lines.first() + line);
        }
        add(from, to, line, cells);
    }

    private void add(int from, int to, int line, int cells) {
        int[] rows = buffers.rows;
        int at = ROW_FIELDS * size++;
        rows[at] = from;
        rows[at + 1] = to;
        rows[at + 2] = line;
        rows[at + 3] = cells;
    }

    private @Nullable Fault check(RowScanner scanner, int from, int found, long line) {
        if (scanner.rowEnd() - from > options.maxRecordSize) {
            return Fault.tooLarge(options.maxRecordSize);
        }
        if (scanner.problem() != RowScanner.Problem.NONE) {
            return RowFaults.quotes(scanner, from);
        }
        int cells = found;
        while (options.padRows && cells <= layout.cellOfColumn[columns - 1]) {
            buffers.cells[cells++ * stride + size] = NULL_CELL;
        }
        if (cells > layout.rowWidth || cells <= layout.cellOfColumn[columns - 1]) {
            return layout.ragged(cells, line, lines.first() + scanner.lines() - 1);
        }
        if (layout.hasDashForNull()) {
            dashesToNulls(scanner.data());
        }
        return cells == columns ? null : dropUnnamedCells(cells, line);
    }

    /** A dash after the last column stays, since it shows that a cell was split in two. */
    private void dashesToNulls(byte[] text) {
        long[] cells = buffers.cells;
        for (int at = size; at < columns * stride; at += stride) {
            if (Tape.length(cells[at]) == 1 && text[Tape.position(cells[at])] == '-') {
                cells[at] = NULL_CELL;
            }
        }
    }

    private @Nullable Fault dropUnnamedCells(int count, long line) {
        long[] cells = buffers.cells;
        int column = 0;
        for (int index = 0; index < count; index++) {
            long cell = cells[index * stride + size];
            if (column < columns && layout.cellOfColumn[column] == index) {
                cells[column++ * stride + size] = cell;
            } else if (!isSpaces(Tape.position(cell), Tape.end(cell))) {
                return layout.valueWithoutColumn(index, line);
            }
        }
        return null;
    }

    private boolean isSpaces(int from, int to) {
        int at = from;
        while (at < to && at < length && buffers.text[at] == ' ') {
            at++;
        }
        return at == to;
    }

    @Override
    public boolean isHuge() {
        return length > HUGE_BYTES;
    }

    @Override
    public void release() {
        buffers.release();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable Fault fault(int record) {
        return faults.isEmpty() ? null : faults.get(record);
    }

    @Override
    public Value value(int record) {
        Value[] cells = new Value[columns];
        for (int column = 0; column < columns; column++) {
            long cell = buffers.cells[column * stride + record];
            cells[column] = cell == NULL_CELL
                    ? Value.NULL
                    : JsonString.untyped(buffers.text, Tape.position(cell), Tape.end(cell));
        }
        return JsonObject.of(layout.keys, cells);
    }

    @Override
    public String raw(int record) {
        int from = buffers.rows[ROW_FIELDS * record];
        return new String(buffers.text, from, buffers.rows[ROW_FIELDS * record + 1] - from, UTF_8);
    }

    @Override
    public int fields(int record) {
        return buffers.rows[ROW_FIELDS * record + 3];
    }

    @Override
    public long linesBefore(int record) {
        return lines.skipped() + buffers.rows[ROW_FIELDS * record + 2];
    }

    @Override
    public long lineCount() {
        return lines.skipped() + lines.count();
    }

    @Override
    public int emptyRows() {
        return emptyRows;
    }

    @Override
    public List<String> names() {
        return layout.names;
    }

    @Override
    public byte[] data() {
        return buffers.text;
    }

    @Override
    public long[] cells() {
        return buffers.cells;
    }

    @Override
    public int stride() {
        return stride;
    }

    @Override
    public boolean hasFaults() {
        return !faults.isEmpty();
    }

    @Override
    public boolean impliesDecimalPoint() {
        Delimiter delimiter = layout.dialect.delimiter();
        return delimiter.is(',') || delimiter.is('\t') || layout.hasDashForNull();
    }
}
