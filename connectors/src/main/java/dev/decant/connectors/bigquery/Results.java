package dev.decant.connectors.bigquery;

import static java.util.stream.Collectors.joining;

import com.google.api.client.util.Data;
import com.google.api.services.bigquery.model.GetQueryResultsResponse;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobReference;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableRow;
import com.google.gson.stream.JsonWriter;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The rows of a finished query. They come a page at a time into a file of JSON lines, where DuckDB gives them types. */
final class Results {
    private static final long USUAL_LINE_LIMIT = 1 << 24;
    private static final HexFormat BLOB = HexFormat.of().withPrefix("\\x");

    private final Dataset dataset;
    private final JobReference job;

    Results(Dataset dataset, Job job) {
        this.dataset = dataset;
        this.job = job.getJobReference();
    }

    /** The first column of the first row, as BigQuery writes it. */
    static Optional<String> firstValue(Dataset dataset, Job job) {
        return rowsOf(new Results(dataset, job).page(null)).stream()
                .findFirst()
                .map(row -> row.getF().get(0).getV().toString());
    }

    /** The first column of every row, for a small result without nulls. */
    List<String> firstColumn() {
        List<String> values = new ArrayList<>();
        String token = null;
        do {
            GetQueryResultsResponse page = page(token);
            rowsOf(page).forEach(row -> values.add(row.getF().get(0).getV().toString()));
            token = page.getPageToken();
        } while (token != null);
        return values;
    }

    /** Fetches the rows, and gives a DuckDB query for them. */
    String fetch(Path file) throws IOException {
        GetQueryResultsResponse page = page(null);
        List<TableFieldSchema> fields = page.getSchema().getFields();
        long rows = 0;
        long longest = 0;
        try (Writer out = Files.newBufferedWriter(file)) {
            while (true) {
                for (TableRow row : rowsOf(page)) {
                    StringWriter line = new StringWriter();
                    writeStruct(new JsonWriter(line), fields, row.getF());
                    out.append(line.getBuffer()).append('\n');
                    longest = Math.max(longest, line.getBuffer().length());
                    rows++;
                }
                if (page.getPageToken() == null) {
                    break;
                }
                page = page(page.getPageToken());
            }
        }
        if (page.getTotalRows() != null && page.getTotalRows().longValue() != rows) {
            throw DecantException.service(
                    dataset.address.place(),
                    "BigQuery sent " + rows + " of the result's " + page.getTotalRows() + " rows",
                    "run it again");
        }
        StringJoiner columns = new StringJoiner(", ", "{", "}");
        StringJoiner values = new StringJoiner(", ", "SELECT ", " ");
        for (TableFieldSchema field : fields) {
            String name = Sql.name(field.getName());
            // Only a cast reads the escapes in a BLOB.
            ColumnType read = ColumnType.of(typeOf(field))
                    .withScalars(type -> type.kind() == ColumnType.Kind.BLOB ? ColumnType.TEXT : type);
            columns.add(name + ": " + Sql.literal(read.sql()));
            values.add("CAST(" + name + " AS " + typeOf(field) + ") AS " + name);
        }
        // A character takes at most three bytes.
        return values + "FROM read_json(" + Sql.files(List.of(file)) + ", format = 'newline_delimited', columns = "
                + columns
                + ", hive_partitioning = false, maximum_object_size = " + Math.max(USUAL_LINE_LIMIT, 3 * longest + 1)
                + ")";
    }

    /** Fetches the rows into a Parquet file, under a table's own names and types. */
    Part store(Schema schema, Path lines, Path file) throws IOException {
        StringJoiner values = new StringJoiner(", ", "SELECT ", " FROM (" + fetch(lines) + ")");
        for (int index = 0; index < schema.columns().size(); index++) {
            Column column = schema.columns().get(index);
            String value = "#" + (index + 1);
            boolean viaJson = BigQueryColumn.typeFor(column.type()).equals("JSON")
                    && !column.type().equals(ColumnType.JSON);
            values.add("CAST(" + (viaJson ? "CAST(" + value + " AS JSON)" : value) + " AS "
                    + column.type().sql() + ") AS " + Sql.name(column.name()));
        }
        try (DuckDb duck = DuckDb.open()) {
            return new Part(
                    file, ParquetCopy.write(duck, values.toString(), file).rows(), "");
        }
    }

    private GetQueryResultsResponse page(@Nullable String token) {
        GetQueryResultsResponse page;
        do {
            page = dataset.api.call(() -> dataset.client
                    .jobs()
                    .getQueryResults(job.getProjectId(), job.getJobId())
                    .setLocation(job.getLocation())
                    .setFormatOptionsUseInt64Timestamp(true)
                    .setPageToken(token)
                    .execute());
        } while (Boolean.FALSE.equals(page.getJobComplete()));
        return page;
    }

    private static List<TableRow> rowsOf(GetQueryResultsResponse page) {
        return page.getRows() == null ? List.of() : page.getRows();
    }

    /** What DuckDB has no room for, such as the 76 digits of a BIGNUMERIC, stays text. */
    private static String typeOf(TableFieldSchema field) {
        return switch (BigQueryColumn.typeOf(field)) {
            case "ARRAY" -> typeOf(NestedFields.elementOf(field)) + "[]";
            case "STRUCT" ->
                field.getFields().stream()
                        .map(inner -> Sql.name(inner.getName()) + " " + typeOf(inner))
                        .collect(joining(", ", "STRUCT(", ")"));

            case "BYTES" -> "BLOB";
            default -> BigQueryColumn.found(field).column().type().sql();
        };
    }

    private static void writeStruct(JsonWriter out, List<TableFieldSchema> fields, List<?> cells) throws IOException {
        out.beginObject();
        for (int index = 0; index < fields.size(); index++) {
            write(out.name(fields.get(index).getName()), fields.get(index), cells.get(index));
        }
        out.endObject();
    }

    private static void write(JsonWriter out, TableFieldSchema field, Object cell) throws IOException {
        Object value = ((Map<?, ?>) cell).get("v");
        if (value == null || Data.isNull(value)) {
            out.nullValue();
        } else if (value instanceof List<?> elements) {
            out.beginArray();
            for (Object element : elements) {
                write(out, NestedFields.elementOf(field), element);
            }
            out.endArray();
        } else if (value instanceof Map<?, ?> struct && struct.get("f") instanceof List<?> cells) {
            writeStruct(out, field.getFields(), cells);
        } else {
            String text = value.toString();
            switch (field.getType()) {
                case "TIMESTAMP" ->
                    out.value(Instant.EPOCH
                            .plus(Long.parseLong(text), ChronoUnit.MICROS)
                            .toString());
                case "BYTES" -> out.value(BLOB.formatHex(Base64.getDecoder().decode(text)));
                case "JSON" -> out.jsonValue(text.replace('\n', ' '));
                default -> out.value(text);
            }
        }
    }
}
