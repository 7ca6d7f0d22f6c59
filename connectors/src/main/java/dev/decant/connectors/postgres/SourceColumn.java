package dev.decant.connectors.postgres;

import dev.decant.schema.ColumnType;
import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.ExtractWriter;
import dev.decant.source.extract.ValueEncoding;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or a query that is read.
 *
 * @param select its SQL, over the columns c1, c2 and so on, since those of a query may share a name
 */
record SourceColumn(ExtractColumn column, String select) {
    /** A type that no table has, such as {@code interval} or an enum, is read as the server spells it. */
    static SourceColumn of(ResultSetMetaData columns, int number) throws SQLException {
        String name = columns.getColumnLabel(number);
        String type = columns.getColumnTypeName(number);
        boolean isArray = columns.getColumnType(number) == Types.ARRAY;
        ExtractColumn known = isArray
                ? scalar(name, type.substring(1), 0, 0)
                : scalar(name, type, columns.getPrecision(number), columns.getScale(number));
        ExtractColumn column = known != null ? known : new ExtractColumn(name, ValueEncoding.TEXT, ColumnType.TEXT);
        String cast = known != null ? "" : isArray ? "::text[]" : "::text";
        return new SourceColumn(isArray ? column.inArrays() : column, "c" + number + cast);
    }

    private static @Nullable ExtractColumn scalar(String name, String type, int precision, int scale) {
        return switch (type) {
            case "bool" -> new ExtractColumn(name, ValueEncoding.BOOLEAN, ColumnType.BOOLEAN);
            case "int2", "int4", "int8", "smallserial", "serial", "bigserial" ->
                new ExtractColumn(name, ValueEncoding.INTEGER, ColumnType.BIGINT);
            case "float4", "float8" -> new ExtractColumn(name, ValueEncoding.FLOAT, ColumnType.DOUBLE);
            case "numeric" -> ExtractColumn.ofDecimals(name, ValueEncoding.NUMERIC, precision, scale);
            case "date" -> new ExtractColumn(name, ValueEncoding.DATE, ColumnType.DATE);
            case "time" -> new ExtractColumn(name, ValueEncoding.TIME, ColumnType.TIME);
            case "timestamp" -> new ExtractColumn(name, ValueEncoding.TIMESTAMP, ColumnType.TIMESTAMP);
            case "timestamptz" -> new ExtractColumn(name, ValueEncoding.TIMESTAMP, ColumnType.TIMESTAMPTZ);
            case "uuid" -> new ExtractColumn(name, ValueEncoding.UUID, ColumnType.of("uuid"));
            case "bytea" -> new ExtractColumn(name, ValueEncoding.BYTES, ExtractWriter.BLOB);
            case "text", "varchar", "bpchar" -> new ExtractColumn(name, ValueEncoding.TEXT, ColumnType.TEXT);
            case "json" -> new ExtractColumn(name, ValueEncoding.JSON, ColumnType.JSON);
            case "jsonb" -> new ExtractColumn(name, ValueEncoding.JSONB, ColumnType.JSON);
            default -> null;
        };
    }
}
