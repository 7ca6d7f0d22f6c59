package dev.decant.googlesql;

import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.NullValue;

/**
 * Conversions. DuckDB's read more strings than BigQuery's, and round and print otherwise. The templates choose by
 * {@code typeof}, which DuckDB settles before the query runs.
 */
final class Casts {
    private static final String DAY = "\\d{4}-\\d\\d?-\\d\\d?";
    private static final String CLOCK = "([01]?\\d|2[0-3]):\\d\\d?:\\d\\d?(\\.\\d{1,6})?";
    private static final String TEXT = "CAST($1 AS VARCHAR)";
    private static final String IS_FLOAT = "typeof($1) IN ('DOUBLE', 'FLOAT')";

    private Casts() {}

    static void addTo(Functions functions) {
        functions.add("CAST SAFE_CAST", Casts::cast);
    }

    private static String cast(Call call) {
        String type = call.takes(2, 2).string(1);
        boolean safe = call.name().equals("SAFE_CAST");
        String keyword = safe ? "TRY_CAST(" : "CAST(";
        if (type.startsWith("DECIMAL") && call.arguments().get(0) instanceof DoubleValue literal) {
            return keyword + "'" + literal + "' AS " + type + ")";
        }
        if (isNested(type) || call.arguments().get(0) instanceof NullValue) {
            return keyword + call.sql(0) + " AS " + type + ")";
        }
        return call.fill(safe ? lenient(type) : strict(type));
    }

    /** Converts {@code $1}, or fails. */
    static String strict(String type) {
        if (type.equals("VARCHAR")) {
            return lenient(type);
        }
        return "coalesce(" + lenient(type) + ", CASE WHEN $1 IS NOT NULL THEN FAIL{'cannot cast ''' || " + TEXT
                + " || ''' to " + googleName(type) + "'} END)";
    }

    /** Converts {@code $1}, or gives NULL. */
    static String lenient(String type) {
        return switch (type) {
            case "VARCHAR" -> toText();
            case "BLOB" -> "CASE WHEN typeof($1) = 'BLOB' THEN CAST($1 AS BLOB) ELSE encode(" + TEXT + ") END";
            case "BIGINT" ->
                "CASE WHEN " + IS_FLOAT + " THEN TRY_CAST(round(CAST($1 AS DOUBLE)) AS BIGINT)"
                        + " WHEN typeof($1) = 'VARCHAR' AND starts_with(" + TEXT + ", '-0x')"
                        + " THEN -TRY_CAST(substr(" + TEXT + ", 2) AS BIGINT) ELSE "
                        + ifWritten("\\s*[+-]?(\\d+|0[xX][0-9a-fA-F]+)\\s*", type) + " END";
            case "BOOLEAN" -> ifWritten("(?i)true|false", type);
            case "DATE" -> ifWritten(DAY, type);
            case "TIMESTAMP" -> ifWritten(DAY + "([ Tt]" + CLOCK + ")?", type);
            case "TIMESTAMPTZ" -> toInstant();
            case "TIME" ->
                "CASE WHEN starts_with(typeof($1), 'TIMESTAMP') THEN CAST(CAST($1 AS TIMESTAMP) AS TIME) ELSE "
                        + ifWritten(CLOCK, type) + " END";
            case "JSON" -> "TRY_CAST($1 AS JSON)";
            default -> ifWritten("[^_]*", type);
        };
    }

    /** DuckDB wants a time before a zone, no blank before an offset, and two digits in its hour. */
    private static String toInstant() {
        String zone = "( ?[Zz]| ?[+-]\\d\\d?(:?\\d\\d)?| [A-Za-z][\\w/+-]*)?";
        String tidied = "regexp_replace(regexp_replace(regexp_replace(" + TEXT + ", '^(" + DAY
                + ")($| [A-Za-z]| ?[+-]\\d)', '\\1 00:00:00\\2'), '(:[\\d.]+) ?([+-])(\\d)($|:)', '\\1\\2_\\3\\4'),"
                + " ' ([+-]|Z$)', '\\1')";
        return "CASE WHEN typeof($1) <> 'VARCHAR' THEN TRY_CAST($1 AS TIMESTAMPTZ) WHEN regexp_full_match(" + TEXT
                + ", '" + DAY + "([ Tt]" + CLOCK + ")?" + zone + "') THEN TRY_CAST(replace(replace(" + tidied
                + ", '+_', '+0'), '-_', '-0') AS TIMESTAMPTZ) END";
    }

    /** A float has 15 digits if they are enough, a decimal no trailing zeros, and a time its fraction in threes. */
    static String toText() {
        String number = "CAST($1 AS DOUBLE)";
        String brief = "printf('%.15g', " + number + ")";
        return "CASE WHEN " + IS_FLOAT + " THEN CASE WHEN isnan(" + number + ") THEN 'nan' WHEN CAST(" + brief
                + " AS DOUBLE) = " + number + " THEN " + brief + " ELSE printf('%.17g', " + number + ") END"
                + " WHEN starts_with(typeof($1), 'DECIMAL') THEN regexp_replace(" + TEXT
                + ", '(\\.\\d*[1-9])0+$|\\.0+$', '\\1')"
                + " WHEN starts_with(typeof($1), 'TIME') THEN regexp_replace(regexp_replace(" + TEXT
                + ", '(\\.\\d+)', '\\100'), '(\\.(\\d{3}){1,2})0{0,2}(\\+|$)', '\\1\\3')"
                + " WHEN typeof($1) = 'BLOB' THEN decode(CAST($1 AS BLOB)) ELSE " + TEXT + " END";
    }

    private static String ifWritten(String pattern, String type) {
        return "CASE WHEN typeof($1) <> 'VARCHAR' OR regexp_full_match(" + TEXT + ", '" + pattern
                + "') THEN TRY_CAST($1 AS " + type + ") END";
    }

    private static boolean isNested(String type) {
        return type.endsWith("]") || type.startsWith("STRUCT");
    }

    private static String googleName(String type) {
        return switch (type) {
            case "BIGINT" -> "INT64";
            case "DOUBLE" -> "FLOAT64";
            case "TIMESTAMP" -> "DATETIME";
            case "TIMESTAMPTZ" -> "TIMESTAMP";
            default -> type.startsWith("DECIMAL") ? "NUMERIC" : type;
        };
    }
}
