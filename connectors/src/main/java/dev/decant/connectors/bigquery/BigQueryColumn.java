package dev.decant.connectors.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.services.bigquery.model.TableFieldSchema;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnNames;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Precision;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** A column as Decant knows it, and as BigQuery stores it. */
record BigQueryColumn(Column column, TableFieldSchema stored) {
    private static final int LONGEST_NAME = 300;
    private static final int NUMERIC_SCALE = 9;
    private static final int NUMERIC_WHOLE_DIGITS = 29;
    private static final Pattern RESERVED = Pattern.compile("(?i)(_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__"
            + "|_COLIDENTIFIER|_CHANGE_(TYPE|TIMESTAMP|SEQUENCE_NUMBER)).*");
    private static final Pattern CLASSIC = Pattern.compile("[A-Za-z_]\\w*");

    /** A new one. An external table takes only classic names, and its types are those that Parquet gives. */
    static BigQueryColumn of(Column column, boolean external) {
        String type = newTypeFor(column.type());
        if (external && type.equals("DATETIME")) {
            type = "TIMESTAMP";
        }
        return new BigQueryColumn(
                column,
                new TableFieldSchema().setName(nameFor(column.name(), external)).setType(type));
    }

    /** One that Decant has no record of. A type that it lacks is text, which BigQuery then reads. */
    static BigQueryColumn found(TableFieldSchema stored) {
        long scale = Objects.requireNonNullElse(stored.getScale(), 0L);
        boolean hasDigits = stored.getPrecision() != null && stored.getPrecision() <= ColumnType.MAX_PRECISION;
        ColumnType type = switch (typeOf(stored)) {
            case "BOOL" -> ColumnType.BOOLEAN;
            case "INT64" -> ColumnType.BIGINT;
            case "FLOAT64" -> ColumnType.DOUBLE;
            case "DATE" -> ColumnType.DATE;
            case "TIME" -> ColumnType.TIME;
            case "DATETIME" -> ColumnType.TIMESTAMP;
            case "TIMESTAMP" -> ColumnType.TIMESTAMPTZ;
            case "JSON" -> ColumnType.JSON;
            case "STRUCT", "ARRAY" -> NestedFields.typeOf(stored);
            case "NUMERIC" -> ColumnType.decimal(ColumnType.MAX_PRECISION, NUMERIC_SCALE);
            default -> ColumnType.TEXT;
        };
        if (hasDigits) {
            type = ColumnType.decimal(stored.getPrecision().intValue(), (int) scale);
        }
        return new BigQueryColumn(Column.of(ColumnNames.normalize(stored.getName()), type), stored);
    }

    /** The type as GoogleSQL names it; the API mostly uses older names. */
    static String typeOf(TableFieldSchema stored) {
        return switch ("REPEATED".equals(stored.getMode()) ? "ARRAY" : stored.getType()) {
            case "INTEGER" -> "INT64";
            case "FLOAT" -> "FLOAT64";
            case "BOOLEAN" -> "BOOL";
            case "RECORD" -> "STRUCT";
            case "ARRAY" -> "ARRAY";
            default -> stored.getType();
        };
    }

    static String typeFor(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> "BOOL";
            case BIGINT -> "INT64";
            case DOUBLE -> "FLOAT64";
            case DECIMAL ->
                type.scale() <= NUMERIC_SCALE && type.precision() - type.scale() <= NUMERIC_WHOLE_DIGITS
                        ? "NUMERIC"
                        : "BIGNUMERIC";
            case DATE -> "DATE";
            case TIMESTAMP -> "DATETIME";
            case TIMESTAMPTZ -> "TIMESTAMP";
            case TIME -> "TIME";
            case JSON, LIST, STRUCT, MAP, VARIANT -> "JSON";
            case TINYINT, SMALLINT, INTEGER, UTINYINT, USMALLINT, UINTEGER -> "INT64";
            case UBIGINT -> "NUMERIC";
            case FLOAT -> "FLOAT64";
            case BLOB -> "BYTES";
            // Text keeps what no type of BigQuery's would, such as nanoseconds.
            default -> "STRING";
        };
    }

    /** BigQuery's own JSON refuses or rounds numbers as plain as 67.174118, so JSON is kept as its text. */
    static String newTypeFor(ColumnType type) {
        return typeFor(type).equals("JSON") ? "STRING" : typeFor(type);
    }

    static boolean isClassicName(String name) {
        return nameFor(name, true).equals(name);
    }

    /** True of the numbers that would change on their way from one type to another, if any can. */
    static Optional<String> damage(String value, String from, String to) {
        if (from.equals(to)) {
            return Optional.empty();
        }
        String there = "SAFE_CAST(CAST(" + value + " AS STRING) AS " + to + ")";
        return Optional.of(
                from.equals("INT64") && to.equals("FLOAT64")
                        ? "NOT " + Precision.fitsDouble(value)
                        : value + " IS DISTINCT FROM SAFE_CAST(CAST(" + there + " AS STRING) AS " + from + ")");
    }

    /** A name that BigQuery refuses is changed by a rule that needs no other names, and so is the same in every run. */
    private static String nameFor(String name, boolean classic) {
        if (name.length() <= LONGEST_NAME
                && !RESERVED.matcher(name).matches()
                && (!classic || CLASSIC.matcher(name).matches())) {
            return name;
        }
        String plain = name.replaceAll("\\W", "_");
        String hash = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().substring(0, 8);
        return "c_" + plain.substring(0, Math.min(plain.length(), LONGEST_NAME - 20)) + "_" + hash;
    }

    String type() {
        return typeOf(stored);
    }

    /** With the types of its elements and members. */
    String fullType() {
        return NestedFields.sqlType(stored);
    }

    String sql() {
        return Quoting.name(stored.getName());
    }

    boolean isNested() {
        return type().equals("ARRAY") || type().equals("STRUCT");
    }

    /** The same column after a change, in the same place unless that cannot hold it. */
    BigQueryColumn becoming(Column changed) {
        boolean fits = changed.type().equals(column.type()) || holds(changed.type());
        return new BigQueryColumn(
                changed,
                fits
                        ? stored
                        : stored.clone()
                                .setType(newTypeFor(changed.type()))
                                .setFields(null)
                                .setMode(isNested() ? null : stored.getMode()));
    }

    /** Whether its type in BigQuery is one for such values. */
    boolean holds(ColumnType values) {
        if (isNested()) {
            TableFieldSchema own = NestedFields.of("", values);
            return own != null && NestedFields.sqlType(own).equals(fullType());
        }
        return type().equals(typeFor(values)) || type().equals(newTypeFor(values));
    }

    /** Its value, from the column of a table that a Parquet file was loaded into. */
    String fromLoaded(String value) {
        return switch (type()) {
            case "JSON" -> "PARSE_JSON(" + value + ")";
            case "ARRAY", "STRUCT" -> NestedFields.fromLoaded(value, stored, 0);
            case "GEOGRAPHY" -> "ST_GEOGFROMTEXT(" + value + ")";
            default -> "CAST(" + value + " AS " + type() + ")";
        };
    }

    String nothing() {
        return "CAST(NULL AS " + fullType() + ")";
    }
}
