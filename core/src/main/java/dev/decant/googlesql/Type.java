package dev.decant.googlesql;

import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.Sql;
import dev.decant.schema.ColumnType;
import java.util.ArrayList;
import java.util.List;

/**
 * The type of an expression in GoogleSQL.
 *
 * @param sql the type that holds it in DuckDB
 * @param scale a decimal's places after the point
 * @param isLiteral whether it is that of a literal or a parameter, which takes the type of what it meets
 * @param fields a struct's, or an array's one element
 */
record Type(Kind kind, String sql, int scale, boolean isLiteral, List<Field> fields) {
    enum Kind {
        /** Not looked up, or none of GoogleSQL's. It is left to DuckDB. */
        UNKNOWN,
        NULL,
        BOOL,
        STRING,
        BYTES,
        JSON,
        INTERVAL,
        TIME,
        ARRAY,
        STRUCT,

        // Each of these four can become a later one, and so can each of the three after them.
        INT64,
        NUMERIC,
        BIGNUMERIC,
        FLOAT64,
        DATE,
        DATETIME,
        TIMESTAMP
    }

    record Field(String name, Type type) {}

    static final int NUMERIC_SCALE = 9;

    static final Type UNKNOWN = plain(Kind.UNKNOWN, "VARCHAR");
    static final Type NULL = plain(Kind.NULL, "BIGINT");
    static final Type BOOL = plain(Kind.BOOL, "BOOLEAN");
    static final Type STRING = plain(Kind.STRING, "VARCHAR");
    static final Type BYTES = plain(Kind.BYTES, "BLOB");
    static final Type JSON = plain(Kind.JSON, "JSON");
    static final Type TIME = plain(Kind.TIME, "TIME");
    static final Type INT64 = plain(Kind.INT64, "BIGINT");
    static final Type NUMERIC = decimal(ColumnType.MAX_PRECISION, NUMERIC_SCALE);
    static final Type FLOAT64 = plain(Kind.FLOAT64, "DOUBLE");
    static final Type DATE = plain(Kind.DATE, "DATE");
    static final Type DATETIME = plain(Kind.DATETIME, "TIMESTAMP");
    static final Type TIMESTAMP = plain(Kind.TIMESTAMP, "TIMESTAMPTZ");

    static Type of(ColumnType column) {
        return switch (column.kind()) {
            case BOOLEAN -> BOOL;
            case TEXT -> STRING;
            case BLOB -> BYTES;
            case JSON -> JSON;
            case INTERVAL -> plain(Kind.INTERVAL, "INTERVAL");
            case TIME -> TIME;
            case BIGINT -> INT64;
            case TINYINT, SMALLINT, INTEGER, UTINYINT, USMALLINT, UINTEGER -> plain(Kind.INT64, column.sql());
            case DECIMAL -> decimal(column.precision(), column.scale());
            case UBIGINT -> of(column.promoted());
            case DOUBLE -> FLOAT64;
            case FLOAT -> plain(Kind.FLOAT64, "FLOAT");
            case DATE -> DATE;
            case TIMESTAMP -> DATETIME;
            case TIMESTAMP_NS -> plain(Kind.DATETIME, column.sql());
            case TIMESTAMPTZ -> TIMESTAMP;
            case LIST -> array(of(column.member(0)));
            case STRUCT ->
                struct(column.members().stream()
                        .map(member -> new Field(member.name(), of(member.type())))
                        .toList());
            default -> plain(Kind.UNKNOWN, column.sql());
        };
    }

    static Type array(Type element) {
        return new Type(Kind.ARRAY, element.sql + "[]", 0, false, List.of(new Field("", element)));
    }

    static Type struct(List<Field> fields) {
        String sql = fields.stream()
                .map(field -> Sql.name(field.name) + " " + field.type.sql)
                .collect(joining(", ", "STRUCT(", ")"));
        return new Type(Kind.STRUCT, sql, 0, false, fields);
    }

    /** The type that all of these can take, or {@link #UNKNOWN}. */
    static Type common(List<Operand> operands) {
        List<Type> types = new ArrayList<>(operands.stream().map(Operand::type).toList());
        // A literal gives way to the other operands only once they have agreed.
        types.sort((left, right) -> Boolean.compare(left.isLiteral, right.isLiteral));
        return types.stream().reduce(NULL, Type::meet);
    }

    boolean is(Kind... kinds) {
        return List.of(kinds).contains(kind);
    }

    boolean isNumber() {
        return is(Kind.INT64, Kind.NUMERIC, Kind.BIGNUMERIC, Kind.FLOAT64);
    }

    boolean isDecimal() {
        return is(Kind.NUMERIC, Kind.BIGNUMERIC);
    }

    boolean hasDay() {
        return is(Kind.DATE, Kind.DATETIME, Kind.TIMESTAMP);
    }

    /** Whether a value of this type could be NaN. */
    boolean mayBeNan() {
        return kind == Kind.FLOAT64 && !isLiteral;
    }

    Type field(int index) {
        return fields.get(index).type;
    }

    Type literal(boolean literal) {
        return new Type(kind, sql, scale, literal, fields);
    }

    /** Has this type and is never run. Unlike a NULL, DuckDB cannot fold it away. */
    String standIn() {
        return kind == Kind.NULL ? "NULL" : "CAST(error('') AS " + sql + ")";
    }

    private Type meet(Type other) {
        if (kind == Kind.NULL || other.kind == Kind.NULL) {
            return kind == Kind.NULL ? other : this;
        }
        if (kind == other.kind && !fields.isEmpty()) {
            return meetInside(other);
        }
        if (sql.equals(other.sql) && kind == other.kind) {
            return literal(isLiteral && other.isLiteral);
        }
        if (givesWayTo(other) || other.givesWayTo(this)) {
            Type firm = givesWayTo(other) ? other : this;
            return firm.isDecimal() ? decimal(ColumnType.MAX_PRECISION, Math.max(firm.scale, NUMERIC_SCALE)) : firm;
        }
        Type wider = kind.compareTo(other.kind) >= 0 ? this : other;
        if (hasDay() && other.hasDay()) {
            return wider;
        }
        if (!isNumber() || !other.isNumber()) {
            return UNKNOWN;
        }
        if (wider.kind == Kind.FLOAT64) {
            return FLOAT64.literal(!mayBeNan() && !other.mayBeNan());
        }
        int places = Math.max(scale, other.scale);
        // Whole decimals keep room for all their digits.
        return wider.kind == Kind.INT64
                ? INT64
                : decimal(ColumnType.MAX_PRECISION, places == 0 ? 0 : Math.max(places, NUMERIC_SCALE));
    }

    private boolean givesWayTo(Type other) {
        return isLiteral
                && (kind == Kind.FLOAT64
                        ? other.isDecimal()
                        : other.isNumber() || other.hasDay() || other.is(Kind.TIME, Kind.BOOL));
    }

    /** Fields meet by position, where DuckDB's would by name. */
    private Type meetInside(Type other) {
        List<Field> met = new ArrayList<>();
        for (int index = 0; index < Math.min(fields.size(), other.fields.size()); index++) {
            met.add(new Field(fields.get(index).name, field(index).meet(other.field(index))));
        }
        if (fields.size() != other.fields.size() || met.stream().anyMatch(field -> field.type.equals(UNKNOWN))) {
            return UNKNOWN;
        }
        return kind == Kind.ARRAY ? array(met.get(0).type) : struct(met);
    }

    private static Type decimal(int precision, int scale) {
        Kind kind = scale > NUMERIC_SCALE ? Kind.BIGNUMERIC : Kind.NUMERIC;
        return new Type(kind, "DECIMAL(" + precision + "," + scale + ")", scale, false, List.of());
    }

    private static Type plain(Kind kind, String sql) {
        return new Type(kind, sql, 0, false, List.of());
    }
}
