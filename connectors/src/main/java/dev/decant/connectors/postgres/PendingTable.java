package dev.decant.connectors.postgres;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.PreparedTable;
import dev.decant.destination.StoredTable;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** The table as its transaction sees it, for the checks. */
record PendingTable(Session session, PostgresTable target, List<PostgresColumn> all, long rows, Path scratch)
        implements PreparedTable.Contents {
    @Override
    public boolean isSurelyUnique(List<String> columns) {
        // Some types, such as json, have no equality.
        String values = named(columns).stream()
                .map(field -> field.column().type().isNumber()
                                || field.column().type().isTemporal()
                        ? field.sql()
                        : "CAST(" + field.sql() + " AS text)")
                .collect(joining(", "));
        return hasNo("ROW(" + values + ") IS NOT NULL GROUP BY " + values + " HAVING count(*) > 1");
    }

    @Override
    public boolean isSurelyFilled(List<String> columns) {
        return hasNo(
                named(columns).stream().map(field -> field.sql() + " IS NULL").collect(joining(" OR ")));
    }

    @Override
    public StoredTable fetch(Set<String> wanted) throws IOException {
        List<PostgresColumn> fields = named(wanted);
        Path csv = scratch.resolve("contents.csv");
        Path parquet = scratch.resolve("contents.parquet");
        // The first column keeps a row of one null from being an empty line.
        StringJoiner select = new StringJoiner(", ").add("0");
        StringJoiner names = new StringJoiner(", ").add("'#': 'text'");
        List<Column> columns = fields.stream().map(PendingTable::fetched).toList();
        fields.forEach(
                field -> select.add(field.column().type().isNested() ? "to_json(" + field.sql() + ")" : field.sql()));
        columns.forEach(column -> names.add(Sql.literal(column.name()) + ": 'text'"));
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(csv))) {
            session.copies()
                    .copyOut(
                            "COPY (SELECT " + select + " FROM " + target.sql() + ") TO STDOUT (FORMAT csv, HEADER)",
                            out);
        } catch (SQLException e) {
            throw session.explain(e);
        }
        String casts = columns.stream()
                .map(column ->
                        "CAST(" + Sql.name(column.name()) + (column.type().isNested() ? "::JSON AS " : " AS ")
                                + column.type().sql() + ") AS " + Sql.name(column.name()))
                .collect(joining(", "));
        try (DuckDb duck = DuckDb.open()) {
            ParquetCopy.write(
                    duck,
                    "SELECT " + casts + " FROM read_csv(" + Sql.files(List.of(csv)) + ", columns = {" + names
                            + "}, auto_detect = false, header = true, escape = '\"', new_line = '\\n', allow_quoted_nulls = false,"
                            + " hive_partitioning = false, max_line_size = 67108864, buffer_size = 67108864, parallel = false)",
                    parquet);
        }
        return new StoredTable(target.name(), 0, new Schema(columns), List.of(new Part(parquet, rows, "")));
    }

    private static Column fetched(PostgresColumn field) {
        if (field.column().type().isNested() || field.type().endsWith("]")) {
            return field.column().withType(field.column().type());
        }
        Column found = PostgresColumn.found(field.name(), field.type()).column();
        return field.column().withType(found.filled() ? found.type() : ColumnType.DOUBLE);
    }

    private List<PostgresColumn> named(Collection<String> columns) {
        return all.stream()
                .filter(field -> columns.contains(field.column().name()))
                .toList();
    }

    private boolean hasNo(String condition) {
        return session.rows("SELECT FROM " + target.sql() + " WHERE " + condition + " LIMIT 1")
                .isEmpty();
    }
}
