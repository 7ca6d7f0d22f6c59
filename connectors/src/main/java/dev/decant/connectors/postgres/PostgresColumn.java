package dev.decant.connectors.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnNames;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.SourcePath;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;

/**
 * A column as Decant and as PostgreSQL know it.
 *
 * @param name PostgreSQL's
 * @param type as {@code format_type} spells it
 */
record PostgresColumn(Column column, String name, String type) {
    static final int NAME_BYTES = 63;

    private static final Set<String> SYSTEM_COLUMNS = Set.of("tableoid", "xmin", "xmax", "cmin", "cmax", "ctid");
    private static final int HASH_BYTES = 9;

    /** The column that Decant would create. */
    static PostgresColumn of(Column column) {
        return new PostgresColumn(column, nameFor(column.name()), typeFor(column.type()));
    }

    /** A column that someone else has defined. Where Decant has no type as wide, the values choose theirs. */
    static PostgresColumn found(String name, String type) {
        ColumnType ours = switch (type.replaceAll("\\(.*\\)", "")) {
            case "smallint", "integer", "bigint" -> ColumnType.BIGINT;
            case "real", "double precision" -> ColumnType.DOUBLE;
            case "timestamp without time zone" -> ColumnType.TIMESTAMP;
            case "timestamp with time zone" -> ColumnType.TIMESTAMPTZ;
            case "json", "jsonb" -> ColumnType.JSON;
            case "time without time zone" -> ColumnType.TIME;
            case "boolean", "date", "numeric" -> ColumnType.of(type);
            default -> ColumnType.TEXT;
        };
        // An array takes a list, and bytea takes bytes; or either takes text in PostgreSQL's own notation.
        boolean settled =
                !type.endsWith("]") && !type.equals("bytea") && (ours.isNumber() || !type.startsWith("numeric"));
        Column column = new Column(ColumnNames.normalize(name), ours, SourcePath.of(name), "", settled);
        return new PostgresColumn(column, name, type);
    }

    /** PostgreSQL would cut a long name short, and keeps a few for itself. */
    static String nameFor(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        if (bytes.length <= NAME_BYTES) {
            return SYSTEM_COLUMNS.contains(name) ? name + "_" : name;
        }
        int end = NAME_BYTES - HASH_BYTES;
        while ((bytes[end] & 0xC0) == 0x80) {
            end--;
        }
        CRC32 hash = new CRC32();
        hash.update(bytes);
        return new String(bytes, 0, end, UTF_8) + "_" + HexFormat.of().toHexDigits((int) hash.getValue());
    }

    static String typeFor(ColumnType type) {
        return switch (type.kind()) {
            case DOUBLE -> "double precision";
            case DECIMAL -> "numeric(" + type.precision() + "," + type.scale() + ")";
            case TIMESTAMP -> "timestamp without time zone";
            case TIMESTAMPTZ -> "timestamp with time zone";
            case TIME -> "time without time zone";
            case TINYINT, SMALLINT, UTINYINT -> "smallint";
            case INTEGER, USMALLINT -> "integer";
            case UINTEGER -> "bigint";
            case UBIGINT -> "numeric";
            case FLOAT -> "real";
            case BLOB -> "bytea";
            case LIST -> isArray(type) ? typeFor(type.member(0).promoted()) + "[]" : "json";
            case STRUCT, MAP -> "json";
            case BOOLEAN, BIGINT, DATE, JSON, UUID, INTERVAL -> type.name();
            default -> "text";
        };
    }

    /** PostgreSQL's arrays of arrays must be rectangular, so only a list of scalars is an array. */
    static boolean isArray(ColumnType type) {
        return type.kind() == Kind.LIST
                && !type.member(0).isNested()
                && type.member(0).kind() != Kind.JSON
                && !type.member(0).promoted().isImported();
    }

    String sql() {
        return Sql.name(name);
    }

    String definition() {
        return sql() + " " + type;
    }

    /** A value in this column's type. It goes by its text, since a double's cast to numeric keeps only 15 digits. */
    String convert(String value, String from) {
        boolean leavesArray = from.endsWith("]") && !type.endsWith("]");
        return from.equals(type) ? value : byText(leavesArray ? "to_json(" + value + ")" : value, type);
    }

    /** The stored values of a column that it takes the place of. Those that had no type yet become null. */
    String convertStored(PostgresColumn old) {

        if (!old.column().filled()) {
            // Among JSON, a null word is a string like any other.
            return column.type().equals(ColumnType.JSON) ? "to_json(" + old.sql() + ")" : "NULL";
        } else if (old.isUntypedArray() && isArray(column.type())) {
            return "CASE WHEN %1$s IS NOT NULL THEN array_fill(CAST(NULL AS %2$s), ARRAY[cardinality(%1$s)]) END"
                    .formatted(old.sql(), typeFor(column.type().member(0).promoted()));
        }
        return convert(old.sql(), old.type());
    }

    boolean isUntypedArray() {
        return isArray(column.type()) && column.type().member(0).kind() == Kind.UNKNOWN;
    }

    /** A condition that is true of the values which {@link #convert} would round or cut, if there can be any. */
    Optional<String> damage(String value, String from) {
        String measure;
        if (from.equals(type) || type.equals("text")) {
            return Optional.empty();
        } else if (type.equals("bytea") && !from.equals("text")) {
            return Optional.of(value + " IS NOT NULL");
        } else if (type.matches("character.*|name|\"char\"") && !type.endsWith("]")) {
            measure = "text";
        } else if (type.matches("(smallint|integer|bigint|real|double precision|numeric)[^\\]]*")) {
            measure = "numeric";
        } else if (type.matches("date|timestamp[^\\]]*")) {
            measure = "timestamptz";
        } else if (type.matches("(smallint|integer|bigint|real|double precision|numeric).*]")) {
            measure = "numeric[]";
        } else if (type.matches("(date|timestamp).*]")) {
            measure = "timestamptz[]";
        } else if (type.equals("money")) {
            return Optional.of("CAST(" + convert(value, from) + " AS numeric) <> " + byText(value, "numeric"));
        } else if (type.matches("time(\\(.*\\))? without time zone")) {
            measure = "timetz";
        } else if (type.contains("(")) {
            // Times, intervals, bits and arrays are held against the same type without its limit.
            measure = type.replaceAll("\\(.*\\)", "").replaceFirst("^(bit|character)(?! varying)", "$1 varying");
        } else {
            return Optional.empty();
        }
        return Optional.of(byText(convert(value, from), measure) + " IS DISTINCT FROM " + byText(value, measure));
    }

    private static String byText(String value, String type) {
        return "CAST(CAST(" + value + " AS text) AS " + type + ")";
    }
}
