package dev.decant.connectors.postgres;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.NestedWidening;
import dev.decant.destination.PreparedTable;
import dev.decant.destination.StoredTable;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnType.Kind;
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
        List<Column> columns = fields.stream().map(this::fetched).toList();
        fields.forEach(
                field -> select.add(field.column().type().isNested() ? "to_json(" + field.sql() + ")" : field.sql()));
        columns.forEach(column -> names.add(Sql.literal(column.name()) + ": 'text'"));
        session.execute("SET LOCAL bytea_output = hex; SET LOCAL IntervalStyle = postgres");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(csv))) {
            session.copies()
                    .copyOut(
                            "COPY (SELECT " + select + " FROM " + target.sql() + ") TO STDOUT (FORMAT csv, HEADER)",
                            out);
        } catch (SQLException e) {
            throw session.explain(e);
        }
        String casts = columns.stream()
                .map(column -> parsed(Sql.name(column.name()), column.type()) + " AS " + Sql.name(column.name()))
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

    /** DuckDB's own casts would take PostgreSQL's spelling of bytes, and of the years BC, for other values. */
    private static String parsed(String text, ColumnType type) {
        if (PostgresColumn.isArray(type)) {
            String element = NestedWidening.elementOf(type);
            return "list_transform(CAST(" + text + "::JSON AS VARCHAR[]), lambda " + element + ": "
                    + parsed(element, type.member(0)) + ")";
        } else if (type.kind() == Kind.BLOB) {
            return "unhex(substr(" + text + ", 3))";
        } else if (type.isNested()) {
            // From JSON, the escapes of bytes would stay as they are written.
            ColumnType spelled = type.withScalars(scalar -> scalar.kind() == Kind.BLOB ? ColumnType.TEXT : scalar);
            return "CAST(CAST(" + text + "::JSON AS " + spelled.sql() + ") AS " + type.sql() + ")";
        }
        String value = type.isTemporal()
                ? "if(suffix(%1$s, ' BC'), regexp_replace(%1$s, '^([0-9-]+)(.*) BC$', '\\1 (BC)\\2'), %1$s)"
                        .formatted(text)
                : text;
        return "CAST(" + value + " AS " + type.sql() + ")";
    }

    private Column fetched(PostgresColumn field) {
        Column column = field.column();
        if (column.type().isNested() || field.type().endsWith("]")) {
            return column.withType(column.type());
        } else if (field.type().equals("numeric")) {
            return column.withType(holdingAll(field));
        } else if (field.type().equals("bytea")) {
            return column.withType(ColumnType.of("blob"));
        }
        return field.type().equals(PostgresColumn.typeFor(column.type()))
                        && !column.type().equals(ColumnType.UNKNOWN)
                ? column
                : column.withType(PostgresColumn.found(field.name(), field.type())
                        .column()
                        .type());
    }

    /** The decimal for the values of a {@code numeric} without limits. Those that none holds have come as doubles. */
    private ColumnType holdingAll(PostgresColumn field) {
        String scale = session.value("""
                SELECT coalesce(max(scale(%1$s)), 0) FROM %2$s
                HAVING max(abs(%1$s)) >= power(10::numeric, %3$d - coalesce(max(scale(%1$s)), 0)) IS NOT TRUE
                    AND max(scale(%1$s)) > %3$d IS NOT TRUE""".formatted(field.sql(), target.sql(), ColumnType.MAX_PRECISION));
        return scale.isEmpty()
                ? ColumnType.DOUBLE
                : ColumnType.decimal(ColumnType.MAX_PRECISION, Integer.parseInt(scale));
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
