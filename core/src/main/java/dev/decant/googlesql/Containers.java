package dev.decant.googlesql;

import static dev.decant.googlesql.Template.unless;
import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.Sql;
import dev.decant.googlesql.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import org.jspecify.annotations.Nullable;

/** Arrays and structs, and the functions on them. */
final class Containers {
    private Containers() {}

    static void addTo(Functions functions) {
        functions.add(Respelling.FIELD, call -> "(" + call.sql(0) + ")." + Sql.name(call.string(1)));
        functions.add(Respelling.SUBSCRIPT, Containers::subscript);
        functions.add("ARRAY", call -> {
            if (!(call.takes(1, 1).arguments().get(0) instanceof ParenthesedSelect)) {
                throw call.refusal("of anything but a query");
            }
            return "ARRAY" + call.sql(0);
        });
        functions.add("ARRAY_LENGTH", 1, "array_length($1)");
        functions.add("ARRAY_REVERSE", 1, "CASE WHEN $1 IS NOT NULL THEN list_reverse($1) END");
        functions.add(
                "ARRAY_CONCAT", call -> concat(call.takes(1, Integer.MAX_VALUE).operands()));
        functions.add("ARRAY_FIRST", 1, unless("array_length($1) = 0", "ARRAY_FIRST of nothing", "($1)[1]"));
        functions.add("ARRAY_LAST", 1, unless("array_length($1) = 0", "ARRAY_LAST of nothing", "($1)[-1]"));
        functions.add(
                "ARRAY_TO_STRING",
                2,
                joined("$1"),
                "CASE WHEN $3 IS NOT NULL THEN " + joined("list_transform($1, lambda _e: coalesce(_e, $3))") + " END");
        functions.add("GENERATE_ARRAY", Containers::series);
    }

    /** The array or struct that a call writes out, or null if it is another call. */
    static @Nullable Operand construct(Call call) {
        return switch (call.name()) {
            case Respelling.LIST -> Operand.array(call.operands());
            case Respelling.BRACKETS -> call.count() == 1 ? call.operand(0) : tuple(call.operands());
            case Respelling.TUPLE -> tuple(call.operands());
            case "STRUCT" -> struct(call);
            default -> null;
        };
    }

    static Operand tuple(List<Operand> values) {
        return Operand.struct(
                IntStream.range(0, values.size()).mapToObj(Operand::fieldName).toList(), values);
    }

    /** The operator {@code ||}, which unlike DuckDB's functions gives NULL for NULL. */
    static String concat(List<Operand> operands) {
        Type common = Type.common(operands);
        Type type = common.is(Kind.ARRAY, Kind.BYTES) ? common : Type.STRING;
        return operands.stream().map(operand -> operand.as(type)).collect(joining(" || ", "(", ")"));
    }

    /** An empty array gives an empty string. */
    private static String joined(String array) {
        return "CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN coalesce(array_to_string(" + array + ", $2), '') END";
    }

    /** DuckDB makes only series of integers, so the steps of another are counted. */
    private static String series(Call call) {
        Type common = Type.common(call.takes(2, 3).operands());
        String step = call.count() == 3 ? "$3" : "1";
        String series = "generate_series($1, $2, " + step + ")";
        Type type = common.isDecimal() ? Type.NUMERIC : common.is(Kind.FLOAT64) ? Type.FLOAT64 : Type.INT64;
        if (!type.is(Kind.INT64)) {
            series = "list_filter(list_transform(range(CAST(CAST($2 - $1 AS DOUBLE) / " + step
                    + " AS BIGINT) + 2), lambda" + " _n: $1 + _n * " + step + "), lambda _e: CASE WHEN " + step
                    + " > 0 THEN _e <= $2 ELSE _e >= $2 END)";
        }
        return call.fillAs(type, unless(step + " = 0", "GENERATE_ARRAY with a step of 0", series));
    }

    private static String subscript(Call call) {
        Expression index = call.takes(2, 2).arguments().get(1);
        Call mode = call.expressions().call(index, "OFFSET", "ORDINAL", "SAFE_OFFSET", "SAFE_ORDINAL");
        Operand position = mode == null ? call.operand(1) : mode.takes(1, 1).operand(0);
        String offset =
                mode != null && mode.name().endsWith("ORDINAL") ? "CAST($2 - 1 AS BIGINT)" : "CAST($2 AS BIGINT)";
        if (call.operand(0).is(Kind.JSON) || (call.operand(0).is(Kind.STRUCT) && position.is(Kind.STRING))) {
            return Jsons.subscript(call.operand(0), position, offset);
        }
        if (call.operand(0).is(Kind.STRUCT, Kind.STRING)) {
            throw call.script()
                    .refusal("a subscript of a " + call.operand(0).type().kind());
        }
        String template = "CASE WHEN " + offset + " < 0 OR " + offset + " >= len($1) THEN CASE WHEN $1 IS NOT NULL THEN"
                + " FAIL{'array index ' || $2 || ' is out of range for ' || len($1) || ' elements'} END ELSE ($1)["
                + offset + " + 1] END";
        return Template.fill(
                template,
                List.of(call.sql(0), position.sql),
                mode != null && mode.name().startsWith("SAFE"));
    }

    /** An alias arrives as the argument after its value. */
    private static Operand struct(Call call) {
        List<Operand> values = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            Call alias = call.expressions().call(argument, "AS");
            if (alias != null) {
                names.set(names.size() - 1, alias.string(0));
            } else {
                String implied = call.expressions().impliedName(argument);
                names.add(implied == null ? Operand.fieldName(values.size()) : implied);
                values.add(call.expressions().operand(argument));
            }
        }
        return Operand.struct(names, values);
    }
}
