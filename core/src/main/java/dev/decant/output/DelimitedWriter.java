package dev.decant.output;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.ByteSink;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes CSV, TSV or a table, under a header that names every column of every batch. */
final class DelimitedWriter extends RowWriter {
    private static final int FLUSH_BYTES = 256 << 10;

    /** A batch in the spool, and where its columns go. */
    private static final class Held {
        final int length;
        final int[] columns;
        final boolean ragged;

        Held(int length, int[] columns, boolean ragged) {
            this.length = length;
            this.columns = columns;
            this.ragged = ragged;
        }
    }

    private final Output output;
    private final CellStyle style;
    private final int maxColumns;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> columnOfName = new HashMap<>();
    private final List<Held> held = new ArrayList<>();
    private final Spool spool = new Spool();
    private final ByteSink rewritten = new ByteSink();
    private List<String> lastNames = List.of();
    private int[] lastColumns = new int[0];
    private boolean started;
    private @Nullable TableWriter table;

    DelimitedWriter(Output output, int maxColumns) {
        this.output = output;
        this.maxColumns = maxColumns;
        this.style = output.cellStyle();
    }

    @Override
    RowEncoder encoderInto(EncodedRows rows) {
        return new DelimitedEncoder(rows, style, maxColumns);
    }

    @Override
    void accept(EncodedRows rows, Place input, boolean columnsAreFinal) throws IOException {
        int[] columns = place(rows.names, input);
        if (!started && columnsAreFinal && !names.isEmpty()) {
            start();
        }
        if (started) {
            emit(rows.bytes.bytes(), rows.bytes.size(), columns, rows.ragged);
        } else if (rows.size() > 0) {
            held.add(new Held(rows.bytes.size(), columns, rows.ragged));
            spool.write(rows.bytes.bytes(), rows.bytes.size());
        }
    }

    @Override
    public void finish() throws IOException {
        if (names.isEmpty() && !held.isEmpty()) {
            throw DecantException.badData(
                    Place.NOWHERE, "the rows have no columns", "check the input, or the jq program");
        }
        if (!started && !names.isEmpty()) {
            start();
        }
        if (table != null) {
            table.finish();
        }
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }

    private int[] place(List<String> batchNames, Place input) {
        if (!batchNames.equals(lastNames)) {
            lastNames = batchNames;
            lastColumns = new int[batchNames.size()];
            for (int index = 0; index < lastColumns.length; index++) {
                Integer column = columnOfName.get(batchNames.get(index));
                lastColumns[index] = column != null ? column : add(batchNames.get(index), input);
            }
        }
        return lastColumns;
    }

    private int add(String name, Place input) {
        if (started) {
            throw DecantException.badData(
                    input, "the column \"" + name + "\" appears after the header was written", "name the --columns");
        }
        if (names.size() >= maxColumns) {
            throw DecantException.badData(
                    input,
                    "the rows have more than the limit of " + maxColumns + " columns between them",
                    "choose some with --columns or --jq, write -o jsonl, or raise --max-columns");
        }
        columnOfName.put(name, names.size());
        names.add(name);
        return names.size() - 1;
    }

    private void start() throws IOException {
        started = true;
        if (output.format() == OutputFormat.TABLE) {
            table = new TableWriter(output.stream(), output.width(), names);
        } else {
            output.writeHeader(names, rewritten);
            flush();
        }
        try (InputStream in = spool.read()) {
            ByteSink buffer = new ByteSink();
            for (Held batch : held) {
                byte[] text = buffer.reserve(batch.length);
                emit(text, in.readNBytes(text, 0, batch.length), batch.columns, batch.ragged);
            }
        }
    }

    private void emit(byte[] text, int length, int[] columns, boolean ragged) throws IOException {
        if (table == null && !ragged && names.size() > 1 && isEveryColumnInOrder(columns)) {
            output.stream().write(text, 0, length);
            return;
        }
        int[] bounds = new int[2 * names.size()];
        int at = 0;
        while (at < length) {
            Arrays.fill(bounds, 0);
            int cell = 0;
            do {
                int end = style.endOfCell(text, at);
                if (end > at) {
                    bounds[2 * columns[cell]] = at;
                    bounds[2 * columns[cell] + 1] = end;
                }
                cell++;
                at = end + 1;
            } while (text[at - 1] != '\n');
            emitRow(text, bounds);
        }
        flush();
    }

    private void emitRow(byte[] text, int[] bounds) throws IOException {
        if (table != null) {
            @Nullable String[] cells = new String[names.size()];
            for (int column = 0; column < cells.length; column++) {
                cells[column] = CellStyle.unquote(text, bounds[2 * column], bounds[2 * column + 1]);
            }
            table.row(cells);
            return;
        }
        int start = rewritten.size();
        for (int at = 0; at < bounds.length; at += 2) {
            rewritten.append(text, bounds[at], bounds[at + 1]).append(at + 2 < bounds.length ? style.delimiter : '\n');
        }
        CellStyle.keepIfEmpty(rewritten, start, names.size());
        if (rewritten.size() >= FLUSH_BYTES) {
            flush();
        }
    }

    private boolean isEveryColumnInOrder(int[] columns) {
        for (int index = 0; index < columns.length; index++) {
            if (columns[index] != index) {
                return false;
            }
        }
        return columns.length == names.size();
    }

    private void flush() throws IOException {
        rewritten.writeTo(output.stream());
        rewritten.clear();
    }
}
