package dev.decant.format.parquet;

import dev.decant.duck.TypeNames;
import dev.decant.schema.ColumnType;

/**
 * A top-level column of a Parquet file.
 *
 * @param name as the file spells it
 * @param stored its type as DuckDB reads it
 * @param utc whether its nanoseconds count in UTC, for which DuckDB has no type
 * @param wideScale the scale of a decimal of more than 38 digits, which is read as bytes; else -1
 */
public record ParquetColumn(String name, ColumnType stored, boolean utc, int wideScale) {
    /** The type that carries its values: one of Decant's own, and text if none of them fits. */
    public ColumnType carrier() {
        if (wideScale >= 0) {
            return ColumnType.JSON;
        }
        if (stored.kind() != ColumnType.Kind.OTHER) {
            return stored;
        }
        return switch (stored.name()) {
            case "TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT", "UINTEGER", "\"NULL\"" -> ColumnType.BIGINT;
            case "UBIGINT" -> ColumnType.decimal(20, 0);
            case "FLOAT" -> ColumnType.DOUBLE;
            case "TIMESTAMP_NS" -> utc ? ColumnType.TIMESTAMPTZ : ColumnType.TIMESTAMP;
            case "TIMESTAMP_MS", "TIMESTAMP_S" -> ColumnType.TIMESTAMP;
            case "VARIANT" -> ColumnType.JSON;
            default -> ColumnType.TEXT;
        };
    }

    /** Whether a table keeps its stored type, which is none of Decant's own. */
    public boolean passesThrough() {
        return stored.kind() == ColumnType.Kind.OTHER && carrier().equals(ColumnType.TEXT);
    }

    public boolean isNanoseconds() {
        return stored.name().equals("TIMESTAMP_NS");
    }

    boolean isFloat() {
        return stored.name().equals("FLOAT");
    }

    boolean isNested() {
        return TypeNames.isNested(stored.name());
    }

    boolean hasNestedFloats() {
        return isNested() && (stored.name().contains("DOUBLE") || stored.name().contains("FLOAT"));
    }

    /** The SQL that gives it in a type, from its position. */
    String select(int position, ColumnType type) {
        String value = "#" + position;
        if (wideScale >= 0) {
            return "hex(" + value + ")";
        }
        if (type.equals(ColumnType.JSON) && isNested()) {
            // DuckDB writes all but the widest decimals into JSON as doubles.
            return "to_json(" + value + "::"
                    + TypeNames.replace(stored.name(), "DECIMAL\\(\\d+,(\\d+)\\)", "DECIMAL(38,$1)") + ")";
        }
        boolean copiedAsItIs = isNanoseconds() || isFloat() || stored.name().equals("INTEGER");
        return copiedAsItIs ? value : value + "::" + type.sql();
    }
}
