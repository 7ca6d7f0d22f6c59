package dev.decant.googlesql;

import dev.decant.duckdb.Sql;
import dev.decant.googlesql.Type.Kind;
import dev.decant.googlesql.runtime.EvaluationError;
import dev.decant.googlesql.runtime.JsonPath;
import dev.decant.json.JsonString;
import dev.decant.schema.Precision;
import java.util.StringJoiner;

/** Functions on JSON. */
final class Jsons {
    private Jsons() {}

    static void addTo(Functions functions) {
        functions.add("INT64", 1, "JAVA.json_int64($1)");
        functions.add("FLOAT64", 1, scalar("'BIGINT', 'UBIGINT', 'DOUBLE'", "CAST($1 AS DOUBLE)"));
        functions.add("BOOL", 1, scalar("'BOOLEAN'", "CAST($1 AS BOOLEAN)"));
        functions.add("PARSE_JSON", 1, "CAST(JAVA.parse_json($1) AS JSON)");
        functions.add("TO_JSON_STRING", call -> text(call.takes(1, 1).operand(0)));
        functions.add("JSON_VALUE JSON_EXTRACT_SCALAR", call -> extract(call, "json_value"));
        functions.add("JSON_QUERY JSON_EXTRACT", call -> extract(call, "json_query"));
        functions.add("JSON_VALUE_ARRAY JSON_EXTRACT_STRING_ARRAY", call -> extract(call, "json_value_array"));
        functions.add("JSON_QUERY_ARRAY JSON_EXTRACT_ARRAY", call -> extract(call, "json_query_array"));
    }

    /** {@code STRING} of a JSON value. */
    static String string() {
        return scalar("'VARCHAR'", "json_extract_string($1, '$')");
    }

    /** A member by its key, or an element at the offset that a template makes of {@code $2}. */
    static String subscript(Operand json, Operand index, String offset) {
        String path = index.is(Kind.STRING)
                ? "'$.\"' || replace(replace($2, '\\', '\\\\'), '\"', '\\\"') || '\"'"
                : "'$[' || " + offset + " || ']'";
        return Template.fill(
                "CAST(JAVA.json_query($1, " + path + ", false, true) AS JSON)", asJson(json).sql, index.sql);
    }

    /** Whether nested values are stored as JSON or as arrays and structs is the load's choice, so both are read. */
    private static Operand asJson(Operand value) {
        return value.is(Kind.ARRAY, Kind.STRUCT) ? new Operand("to_json(" + value.sql + ")", Type.JSON) : value;
    }

    private static String scalar(String jsonTypes, String value) {
        return "CASE WHEN json_type($1) NOT IN (" + jsonTypes + ") THEN FAIL{'the JSON ' || $1 || ' has another type'}"
                + " ELSE " + value + " END";
    }

    /** From a STRING come strings, or NULL if it is no JSON; from JSON comes JSON. */
    private static String extract(Call call, String routine) {
        Operand json = asJson(call.takes(1, 2).operand(0));
        boolean older = call.name().startsWith("JSON_EXTRACT");
        String path = call.count() == 1 ? "$" : call.operand(1).literal;
        try {
            if (path != null && !call.isSafe()) {
                JsonPath.check(path, older);
            }
        } catch (EvaluationError wrong) {
            throw call.script().mistake(call.written().offset, wrong.toString(), "correct the path");
        }
        if (!json.is(Kind.JSON, Kind.STRING, Kind.NULL, Kind.UNKNOWN)) {
            throw call.refusal("of " + json.type().kind());
        }
        boolean typed = json.is(Kind.JSON);
        String found = "JAVA." + routine + "(" + (typed ? "$1" : "CASE WHEN json_valid($1) THEN $1 END") + ", $2, "
                + older + ", " + typed + ")";
        boolean isArray = routine.endsWith("array");
        String result = isArray ? "from_json(" + found + ", '[\"VARCHAR\"]')" : found;
        boolean givesJson = typed && routine.startsWith("json_query");
        String template = givesJson ? "CAST(" + result + " AS JSON" + (isArray ? "[])" : ")") : result;
        return call.apply(template, json.sql, call.count() == 1 ? "'$'" : call.sql(1));
    }

    /** {@code TO_JSON_STRING}. A number that a double could not hold is written as a string. */
    private static String text(Operand value) {
        Type type = value.type();
        String plain = Casts.toText(type);
        String quoted = "'\"' || " + plain + " || '\"'";
        String template = switch (type.kind()) {
            case NULL, BOOL -> plain;
            case INT64, NUMERIC, BIGNUMERIC ->
                "CASE WHEN " + Precision.fitsDouble("$1") + " AND $1 = trunc($1)" + " THEN " + plain + " ELSE " + quoted
                        + " END";
            case FLOAT64 ->
                "CASE WHEN isnan($1) THEN '\"NaN\"' WHEN isfinite($1) THEN " + plain
                        + " WHEN $1 > 0 THEN '\"Infinity\"' WHEN $1 < 0 THEN '\"-Infinity\"' END";
            case BYTES -> "'\"' || to_base64($1) || '\"'";
            case DATE, TIME, DATETIME, TIMESTAMP -> "replace(replace(" + quoted + ", ' ', 'T'), '+00', 'Z')";
            case JSON -> "JAVA.json_query($1, '$', false, true)";
            case ARRAY ->
                "CASE WHEN $1 IS NOT NULL THEN '[' || coalesce(array_to_string(list_transform($1, lambda _item: $2), ','),"
                        + " '') || ']' END";
            case STRUCT -> "CASE WHEN $1 IS NOT NULL THEN $2 END";
            default -> "JAVA.json_string(" + plain + ")";
        };
        String inner = type.is(Kind.ARRAY)
                ? text(new Operand("_item", type.field(0)))
                : type.is(Kind.STRUCT) ? members(value) : "";
        return "coalesce(" + Template.around(template, value.sql, inner) + ", 'null')";
    }

    private static String members(Operand struct) {
        StringJoiner members = new StringJoiner(" || ',' || ", "'{' || ", " || '}'");
        for (int index = 0; index < struct.type().fields().size(); index++) {
            String name = struct.type().fields().get(index).name();
            String key = JsonString.of(name.equals(Operand.fieldName(index)) ? "" : name)
                    .toJson();
            members.add(Sql.literal(key + ":") + " || " + text(struct.field(index)));
        }
        return members.toString();
    }
}
