package dev.decant.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.DuckChunks;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.flow.OrderedPool;
import dev.decant.json.ByteSink;
import dev.decant.report.Reporter;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.RowBatch;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a query and streams its rows to an {@link Output}, in order and with every value exact. */
public final class ResultWriter {
    private final DuckDb duck;
    private final String query;
    private final Output output;
    private final List<ResultColumn> columns;
    private final Queue<Lines> recycled = new ConcurrentLinkedQueue<>();

    private interface RowHandler {
        void accept(@Nullable String[] cells) throws IOException;
    }

    private interface BatchHandler {
        void accept(ByteSink text, boolean first) throws IOException;
    }

    private ResultWriter(DuckDb duck, String query, Output output) {
        this.duck = duck;
        this.query = query;
        this.output = output;
        this.columns = ResultColumn.allOf(duck, query);
    }

    /** Takes a query that can stand in brackets, and returns its number of rows. The caller commits the output. */
    public static long write(DuckDb duck, String query, Output output, Reporter reporter) throws IOException {
        if (output.format() == OutputFormat.PARQUET) {
            return ParquetCopy.write(duck, query, output.draft()).rows();
        }
        ResultWriter writer = new ResultWriter(duck, query, output);
        return switch (output.format()) {
            case TABLE -> writer.table();
            case XLSX -> writer.workbook(reporter);
            case JSON, JSONL -> writer.json();
            default -> writer.delimited();
        };
    }

    private long table() throws IOException {
        TableWriter table = new TableWriter(
                output.stream(),
                output.width(),
                columns.stream().map(ResultColumn::name).toList());
        long rows = forEachRow(table::row);
        table.finish();
        return rows;
    }

    private long workbook(Reporter reporter) throws IOException {
        WorkbookWriter workbook = new WorkbookWriter(output.stream(), columns, reporter);
        long rows = forEachRow(workbook::row);
        workbook.finish();
        return rows;
    }

    private long json() throws IOException {
        JsonFraming framing = new JsonFraming(output.format());
        long rows = lines(ResultLines.json(columns, framing), (text, first) -> framing.write(text, output.stream()));
        framing.finish(output.stream());
        return rows;
    }

    private long delimited() throws IOException {
        return lines(ResultLines.delimited(columns, output.cellStyle()), (text, first) -> {
            // The header waits for the first rows, so that a query which fails at once prints nothing.
            if (first) {
                ByteSink header = new ByteSink();
                output.writeHeader(columns.stream().map(ResultColumn::name).toList(), header);
                header.writeTo(output.stream());
            }
            text.writeTo(output.stream());
        });
    }

    /** DuckDB gives numbers and times as they are, since spelling them is most of the work, and quicker here. */
    private long lines(ResultLines format, BatchHandler handler) throws IOException {
        boolean inUtc = columns.stream().noneMatch(ResultColumn::hasZone)
                || duck.count("SELECT (current_setting('TimeZone') = 'UTC')::INT") == 1;
        boolean json = output.format() == OutputFormat.JSON || output.format() == OutputFormat.JSONL;
        List<ColumnType> types = columns.stream()
                .map(column -> column.hasZone() && !inUtc ? ColumnType.TEXT : column.carrier())
                .toList();
        String select = select(column -> column.carriedAs(types.get(column.position() - 1), json));
        long rows = 0;
        try (DuckChunks chunks = new DuckChunks(duck, select, types);
                OrderedPool pool = new OrderedPool(OrderedPool.defaultThreads())) {
            Lines lines = new Lines(format, handler);
            boolean more = chunks.read(lines.batch);
            lines.first = true;
            do {
                rows += lines.batch.rows();
                pool.submit(lines);
                lines = Objects.requireNonNullElseGet(recycled.poll(), () -> new Lines(format, handler));
            } while (more && chunks.read(lines.batch));
            pool.drain();
        }
        return rows;
    }

    private long forEachRow(RowHandler handler) throws IOException {
        List<ColumnType> types = Collections.nCopies(columns.size(), ColumnType.TEXT);
        @Nullable String[] cells = new String[columns.size()];
        RowBatch batch = new RowBatch();
        long rows = 0;
        try (DuckChunks chunks = new DuckChunks(duck, select(ResultColumn::text), types)) {
            for (; chunks.read(batch); rows += batch.rows()) {
                for (int row = 0; row < batch.rows(); row++) {
                    for (int column = 0; column < cells.length; column++) {
                        cells[column] = text(requireNonNull(batch.vector(column)), row);
                    }
                    handler.accept(cells);
                }
            }
        }
        return rows;
    }

    private String select(Function<ResultColumn, String> value) {
        return columns.stream().map(value).collect(joining(", ", "SELECT ", " FROM (\n" + query + "\n)"));
    }

    /** A value of a vector of text. */
    public static @Nullable String text(ColumnVector vector, int row) {
        long span = vector.values()[row];
        return vector.nulls()[row]
                ? null
                : new String(vector.data(), ColumnVector.start(span), ColumnVector.length(span), UTF_8);
    }

    /** One batch on its way to the output. */
    private final class Lines implements OrderedPool.Task {
        final RowBatch batch = new RowBatch();
        boolean first;
        private final ResultLines format;
        private final BatchHandler handler;
        private final ByteSink text = new ByteSink();

        Lines(ResultLines format, BatchHandler handler) {
            this.format = format;
            this.handler = handler;
        }

        @Override
        public void work(int worker) {
            text.clear();
            if (batch.rows() > 0) {
                format.write(batch, text);
            }
        }

        @Override
        public void finish() throws IOException {
            handler.accept(text, first);
            first = false;
            recycled.add(this);
        }
    }
}
