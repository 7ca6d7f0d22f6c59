package dev.decant.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.decant.duck.DuckChunks;
import dev.decant.duck.DuckDb;
import dev.decant.duck.DuckErrors;
import dev.decant.duck.ParquetCopy;
import dev.decant.duck.Sql;
import dev.decant.error.Place;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonString;
import dev.decant.report.Reporter;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Runs a query and writes its rows to an {@link Output}, in order and with every value exact. */
public final class ResultWriter {
    private static final int FLUSH_BYTES = 1 << 16;

    private final DuckDb duck;
    private final String query;
    private final Output output;
    private final List<ResultColumn> columns;

    private interface RowHandler {
        void accept(@Nullable String[] cells) throws IOException;
    }

    private interface LineHandler {
        void accept(byte[] bytes, int from, int to) throws IOException;
    }

    private ResultWriter(DuckDb duck, String query, Output output) {
        this.duck = duck;
        this.query = query;
        this.output = output;
        this.columns = ResultColumn.allOf(duck, query);
    }

    /** Takes a query that can stand in brackets, and returns its number of rows. The caller commits the output. */
    public static long write(DuckDb duck, String query, Output output, Reporter reporter) throws IOException {
        ResultWriter writer = new ResultWriter(duck, query, output);
        return switch (output.format()) {
            case TABLE -> writer.table();
            case CSV -> writer.delimited(output.quoteAll() ? CellStyle.QUOTED_CSV : CellStyle.CSV);
            case TSV -> writer.delimited(CellStyle.TSV);
            case JSON, JSONL -> writer.json();
            case PARQUET -> ParquetCopy.write(duck, query, output.draft()).rows();
            case XLSX -> writer.workbook(reporter);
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

    private long delimited(CellStyle style) throws IOException {
        ByteSink sink = new ByteSink();
        StringJoiner line = new StringJoiner(", '" + style.delimiter + "', ", "concat(", ")");
        for (ResultColumn column : columns) {
            byte[] name = column.name().getBytes(UTF_8);
            style.write(name, 0, name.length, sink);
            sink.append(column.position() == columns.size() ? '\n' : style.delimiter);
            line.add(style == CellStyle.TSV ? column.tsv() : column.csv(style == CellStyle.QUOTED_CSV));
        }
        return copyLines(line.toString(), sink, Framing.LINES);
    }

    private long json() throws IOException {
        Set<String> names =
                new HashSet<>(columns.stream().map(ResultColumn::name).toList());
        Set<String> written = new HashSet<>();
        StringJoiner object = new StringJoiner(", ", "concat(", ", '}')");
        for (ResultColumn column : columns) {
            // A repeated key would hide one of the values from most readers.
            String key = column.name();
            if (!written.add(key)) {
                for (int suffix = 1; !names.add(key); suffix++) {
                    key = column.name() + "_" + suffix;
                }
            }
            object.add(Sql.literal(
                    (column.position() == 1 ? "{" : ",") + JsonString.of(key).toJson() + ":"));
            object.add(column.json());
        }
        return copyLines(
                object.toString(),
                new ByteSink(),
                output.format() == OutputFormat.JSON ? Framing.ARRAY : Framing.LINES);
    }

    /** What stands before the first row, between rows, after the last, and in place of none. */
    private record Framing(String opening, String separator, String closing, String empty) {
        static final Framing LINES = new Framing("", "\n", "\n", "");
        static final Framing ARRAY = new Framing("[\n", ",\n", "\n]\n", "[]\n");
    }

    private long copyLines(String expression, ByteSink sink, Framing framing) throws IOException {
        byte[][] before = {framing.opening().getBytes(UTF_8)};
        byte[] separator = framing.separator().getBytes(UTF_8);
        long rows = forEachLine(expression, (bytes, from, to) -> {
            sink.append(before[0]).append(bytes, from, to);
            before[0] = separator;
            if (sink.size() > FLUSH_BYTES) {
                sink.writeTo(output.stream());
                sink.clear();
            }
        });
        sink.append((rows == 0 ? framing.empty() : framing.closing()).getBytes(UTF_8));
        sink.writeTo(output.stream());
        return rows;
    }

    /** A draft can be thrown away if the query fails midway, so its lines need not wait in memory for the last. */
    private long forEachLine(String expression, LineHandler handler) throws IOException {
        if (!output.isDraft()) {
            return forEachRow(expression, 1, cells -> {
                byte[] line = String.valueOf(cells[0]).getBytes(UTF_8);
                handler.accept(line, 0, line.length);
            });
        }
        long rows = 0;
        ColumnVector lines = new ColumnVector();
        try (DuckChunks chunks = new DuckChunks(duck, "SELECT " + expression + " FROM (" + query + "\n)")) {
            for (int count = chunks.next(); count > 0; count = chunks.next()) {
                lines.reset(ColumnType.TEXT, count);
                chunks.copy(0, 0, lines);
                for (int row = 0; row < count; row++) {
                    int start = ColumnVector.start(lines.values()[row]);
                    handler.accept(lines.data(), start, start + ColumnVector.length(lines.values()[row]));
                }
                rows += count;
            }
        }
        return rows;
    }

    private long forEachRow(RowHandler handler) throws IOException {
        return forEachRow(columns.stream().map(ResultColumn::text).collect(joining(", ")), columns.size(), handler);
    }

    private long forEachRow(String expressions, int count, RowHandler handler) throws IOException {
        try (PreparedStatement statement =
                        duck.connection().prepareStatement("SELECT " + expressions + " FROM (" + query + "\n)");
                ResultSet result = statement.executeQuery()) {
            @Nullable String[] cells = new String[count];
            long rows = 0;
            while (result.next()) {
                for (int column = 0; column < count; column++) {
                    cells[column] = result.getString(column + 1);
                }
                handler.accept(cells);
                rows++;
            }
            return rows;
        } catch (SQLException failure) {
            throw DuckErrors.explain(failure, Place.NOWHERE);
        }
    }
}
