package dev.decant.connectors.bigquery;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.NestedWidening;
import dev.decant.destination.Rows;
import dev.decant.destination.Widening;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.CommonType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * New rows as one Parquet file, in the table's types as far as BigQuery reads them from Parquet.
 *
 * @param columns the names in the file of the table's columns that it has
 */
record LoadFile(Path file, long rows, Map<String, String> columns) {
    static final LoadFile NONE = new LoadFile(Path.of(""), 0, Map.of());

    /** Refuses a value that its column's type would change. */
    static LoadFile write(Rows rows, List<BigQueryColumn> fields, BigQueryTable target, Path file) {
        boolean external = target.dataset().address.external();
        if (rows.count() == 0 && !(external && !fields.isEmpty())) {
            return NONE;
        }
        Map<String, Column> present = new HashMap<>();
        rows.schema().columns().forEach(column -> present.put(column.name(), column));
        String from = " FROM " + (rows.parts().isEmpty() ? "(SELECT 1 WHERE false)" : Sql.readParquet(rows.files()));
        Map<String, String> columns = new LinkedHashMap<>();
        StringJoiner values = new StringJoiner(", ", "SELECT ", from).setEmptyValue("SELECT true AS c" + from);
        try (DuckDb duck = DuckDb.open()) {
            for (BigQueryColumn field : fields) {
                if (field.isNested() && target.isUserMade() && NestedFields.wouldChange(rows, field.column(), false)) {
                    throw DecantException.badData(
                            Place.of(target.name().toString()),
                            "column " + field.column().name()
                                    + " has an array with a null in it, which BigQuery refuses",
                            "remove the nulls with --jq, as in map(values)");
                }
                Column column = rows.parts().isEmpty()
                        ? null
                        : present.get(field.column().name());
                boolean hasValues = column != null && hasValues(column, field, duck, from);
                if (hasValues || external) {
                    String name = external ? field.stored().getName() : "c" + columns.size();
                    String value = column != null && hasValues ? converted(column, field, target, duck, from) : "NULL";
                    values.add(portable(value, field) + " AS " + Sql.name(name));
                    columns.put(field.column().name(), name);
                }
            }
            return new LoadFile(
                    file, ParquetCopy.write(duck, values.toString(), file).rows(), columns);
        }
    }

    /** A field's value in SQL, from the table that the file was loaded into. */
    String valueOf(BigQueryColumn field) {
        String name = columns.get(field.column().name());
        return name == null ? field.nothing() : field.fromLoaded("loaded." + Quoting.name(name));
    }

    /** The statement that adds the rows to a table. The columns that they lack take their defaults. */
    String insertion(String table, List<BigQueryColumn> fields, String loaded) {
        List<BigQueryColumn> given = fields.stream()
                .filter(field -> columns.isEmpty()
                        ? field.equals(fields.get(0))
                        : columns.containsKey(field.column().name()))
                .toList();
        return "INSERT INTO " + table + " ("
                + given.stream().map(BigQueryColumn::sql).collect(joining(", ")) + ") SELECT "
                + given.stream().map(this::valueOf).collect(joining(", ")) + " FROM " + loaded + " AS loaded";
    }

    /** Staging gives every column of the table, so only their values tell which of them the inputs lack. */
    private static boolean hasValues(Column column, BigQueryColumn field, DuckDb duck, String from) {
        if (!column.filled() && !column.type().equals(field.column().type())) {
            return false;
        }
        if (field.stored().getDefaultValueExpression() == null && !field.isNested()) {
            return true;
        }
        return duck.count("SELECT count(" + Sql.name(column.name()) + ")" + from) > 0;
    }

    private static String converted(
            Column column, BigQueryColumn field, BigQueryTable target, DuckDb duck, String from) {
        ColumnType type = field.column().type();
        String name = Sql.name(column.name());
        if (column.type().equals(type)) {
            return name;
        }
        Widening widening = new Widening(column.name(), column.type(), type);
        boolean nested = column.type().isNested() || type.isNested();
        if (nested && !type.equals(CommonType.of(type, column.type()))) {
            throw DecantException.badData(
                    Place.of(target.name().toString()),
                    "column " + column.name() + " is " + field.fullType() + " in BigQuery, which cannot hold "
                            + column.type(),
                    "change the column's type there, or reshape the values with --jq or --sql");
        }
        boolean widens = nested || (column.type().isNumber() && type.isNumber());
        String value = widens ? widening.value() : "TRY_CAST(" + name + " AS " + type.sql() + ")";
        String damages = widens
                ? widening.damages()
                : name + " IS DISTINCT FROM TRY_CAST(" + value + " AS "
                        + column.type().sql() + ")";
        List<String> damaged = duck.list(
                "SELECT CAST(" + name + " AS VARCHAR)" + from + " WHERE " + damages + " LIMIT 1",
                row -> row.getString(1));
        if (damaged.isEmpty()) {
            return value;
        }
        if (!target.isUserMade()) {
            throw widening.refusal(target.name(), damaged.get(0));
        }
        throw DecantException.badData(
                Place.of(target.name().toString()),
                "column " + column.name() + " is " + field.type() + " in BigQuery, which cannot hold the value "
                        + damaged.get(0) + " exactly",
                "change the column's type there, or convert the value with --sql");
    }

    /** BigQuery loads JSON from no Parquet file, so that travels as text. */
    private static String portable(String untyped, BigQueryColumn field) {
        ColumnType type = field.column().type();
        String value = "CAST(" + untyped + " AS " + type.sql() + ")";
        if (field.isNested()) {
            return NestedWidening.value(
                    value, type, type.withScalars(scalar -> switch (BigQueryColumn.newTypeFor(scalar)) {
                        case "STRING" -> ColumnType.TEXT;
                        default -> scalar.promoted();
                    }));
        }
        return switch (BigQueryColumn.typeFor(type)) {
            case "JSON" ->
                "CAST(" + (type.equals(ColumnType.JSON) ? value : NestedWidening.json(value, type)) + " AS VARCHAR)";
            case "STRING" -> "CAST(" + value + " AS VARCHAR)";
            case "INT64" -> "CAST(" + value + " AS BIGINT)";
            case "FLOAT64" -> "CAST(" + value + " AS DOUBLE)";
            case "DATETIME" -> "CAST(" + value + " AS TIMESTAMP)";
            case "NUMERIC" -> type.isNumber() ? value : "CAST(" + value + " AS DECIMAL(20,0))";
            default -> value;
        };
    }
}
