package dev.decant.googlesql;

import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.Sql;
import dev.decant.googlesql.Type.Kind;
import dev.decant.googlesql.runtime.EvaluationError;
import dev.decant.googlesql.runtime.TimeType;
import dev.decant.schema.ColumnType;
import java.util.List;
import java.util.StringJoiner;

/** Conversions. DuckDB's read more strings than BigQuery's, and round and print otherwise. */
final class Casts {
    private static final String TEXT = "CAST($1 AS VARCHAR)";

    private Casts() {}

    static void addTo(Functions functions) {
        functions.add(
                "CAST SAFE_CAST",
                call -> convert(call.operand(0), target(call), call.name().equals("SAFE_CAST")));
    }

    static Type target(Call cast) {
        return Type.of(ColumnType.of(cast.takes(2, 2).string(1)));
    }

    /** If it is to be safe, a value that does not convert gives NULL. */
    static String convert(Operand value, Type to, boolean safe) {
        Type from = value.type();
        if (from.kind() == to.kind()
                && !to.fields().isEmpty()
                && from.fields().size() == to.fields().size()) {
            return from.sql().equals(to.sql()) && !holdsNull(from) ? value.sql : inside(value, to, safe);
        }
        if (from.kind() == to.kind() && from.sql().equals(to.sql())) {
            return value.sql;
        }
        if (value.literal != null && from.isNumber() && to.isDecimal()) {
            // A literal keeps the digits that it was written with.
            return cast(Sql.literal(value.literal), to, safe);
        }
        if (value.literal != null && from.is(Kind.STRING) && (to.hasDay() || to.is(Kind.TIME))) {
            try {
                return Times.of(Long.toString(TimeType.valueOf(to.kind().name()).read(value.literal)), to);
            } catch (EvaluationError wrong) {
                // The query fails, or not, where it comes to the value.
                return Template.fill(fromString(to), List.of(value.sql), safe);
            }
        }
        String template = template(from, to);
        if (template.isEmpty()) {
            return cast(value.sql, to, safe);
        }
        return safe && from.is(Kind.BYTES)
                ? Template.attempt(template, List.of(value.sql))
                : Template.fill(template.replace("CAST?(", safe ? "TRY_CAST(" : "CAST("), List.of(value.sql), safe);
    }

    /** Nothing where DuckDB's own cast is right. */
    private static String template(Type from, Type to) {
        if (from.is(Kind.STRING)) {
            return fromString(to);
        }
        if (to.is(Kind.STRING)) {
            return toText(from);
        }
        if (from.is(Kind.FLOAT64) && to.is(Kind.INT64)) {
            return "CAST?(round($1) AS BIGINT)";
        }
        if (from.is(Kind.FLOAT64) && to.is(Kind.NUMERIC)) {
            return "CAST?(JAVA.float_to_numeric($1) AS " + to.sql() + ")";
        }
        if (from.isDecimal() && to.is(Kind.FLOAT64)) {
            // DuckDB's direct way rounds twice, and may miss the nearest double.
            return "CAST(" + TEXT + " AS DOUBLE)";
        }
        return from.hasDay() && to.is(Kind.TIME) ? "CAST(CAST($1 AS TIMESTAMP) AS TIME)" : "";
    }

    private static String fromString(Type to) {
        return switch (to.kind()) {
            case BYTES -> "encode($1)";
            case INT64 ->
                checked(
                        "CASE WHEN starts_with($1, '-0x') THEN -TRY_CAST(substr($1, 2) AS BIGINT) ELSE "
                                + ifWritten("\\s*[+-]?(\\d+|0[xX][0-9a-fA-F]+)\\s*", to) + " END",
                        to);
            case BOOL -> checked(ifWritten("(?i)true|false", to), to);
            case FLOAT64, BIGNUMERIC -> checked(ifWritten("[^_]*", to), to);
            case NUMERIC -> "CAST?(JAVA.read_numeric($1) AS " + to.sql() + ")";
            case JSON -> "CAST(JAVA.parse_json($1) AS JSON)";
            case DATE, TIME, DATETIME, TIMESTAMP -> Times.of("JAVA.read_time($1, '" + to.kind() + "')", to);
            default -> "";
        };
    }

    /** A float has 15 digits if they are enough, a decimal no trailing zeros, and a time its fraction in threes. */
    static String toText(Type from) {
        String brief = "printf('%.15g', $1)";
        return switch (from.kind()) {
            case FLOAT64 ->
                "CASE WHEN isnan($1) THEN 'nan' WHEN $1 = 0 THEN '0' WHEN CAST(" + brief + " AS DOUBLE) = $1 THEN "
                        + brief + " ELSE printf('%.17g', $1) END";
            case NUMERIC, BIGNUMERIC -> "regexp_replace(" + TEXT + ", '(\\.\\d*[1-9])0+$|\\.0+$', '\\1')";
            case TIME, DATETIME, TIMESTAMP ->
                "regexp_replace(regexp_replace(" + TEXT
                        + ", '(\\.\\d+)', '\\100'), '(\\.(\\d{3}){1,2})0{0,2}(\\+|$)', '\\1\\3')";
            case BYTES -> "decode($1)";
            case INTERVAL -> "CAST(error('--dialect bigquery does not translate an INTERVAL as a STRING') AS VARCHAR)";
            default -> TEXT;
        };
    }

    private static String inside(Operand value, Type to, boolean safe) {
        if (to.is(Kind.ARRAY)) {
            if (value.parts == null) {
                Operand element = new Operand("_converted", value.type().field(0));
                return "list_transform(" + value.sql + ", lambda _converted: " + convert(element, to.field(0), safe)
                        + ")";
            }
            return value.parts.isEmpty()
                    ? cast(value.sql, to, false)
                    : value.parts.stream()
                            .map(element -> convert(element, to.field(0), safe))
                            .collect(joining(", ", "list_value(", ")"));
        }
        StringJoiner fields = new StringJoiner(", ", "struct_pack(", ")");
        for (int index = 0; index < to.fields().size(); index++) {
            fields.add(Sql.name(to.fields().get(index).name()) + " := "
                    + convert(value.field(index), to.field(index), safe));
        }
        return value.parts != null
                ? fields.toString()
                : "CASE WHEN " + value.sql + " IS NOT NULL THEN " + fields + " END";
    }

    /** Whether a part of it is a NULL that has yet to be given a type. */
    private static boolean holdsNull(Type type) {
        return type.is(Kind.NULL) || type.fields().stream().anyMatch(field -> holdsNull(field.type()));
    }

    private static String cast(String sql, Type to, boolean safe) {
        return (safe ? "TRY_CAST(" : "CAST(") + sql + " AS " + to.sql() + ")";
    }

    private static String checked(String converted, Type to) {
        return "coalesce(" + converted + ", CASE WHEN $1 IS NOT NULL THEN FAIL{'cannot cast ''' || $1 || ''' to "
                + to.kind() + "'} END)";
    }

    private static String ifWritten(String pattern, Type to) {
        return "CASE WHEN regexp_full_match($1, '" + pattern + "') THEN TRY_CAST($1 AS " + to.sql() + ") END";
    }
}
