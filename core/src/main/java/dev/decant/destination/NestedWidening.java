package dev.decant.destination;

import dev.decant.duckdb.Sql;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.ColumnType.Member;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** The SQL of a {@link Widening} that reaches into lists, structs and maps. Their scalars widen as columns do. */
public final class NestedWidening {
    private NestedWidening() {}

    /** A value in a type that its own widens to. A member that it lacks is null. */
    public static String value(String value, ColumnType from, ColumnType to) {
        if (from.equals(to)) {
            return value;
        } else if (to.kind() == Kind.JSON) {
            return json(value, from);
        } else if (to.kind() == Kind.TEXT && from.isNested()) {
            return json(value, from) + "::VARCHAR";
        } else if (from.kind() == Kind.UNKNOWN) {
            return to.kind() == Kind.TEXT ? value : "CAST(NULL AS " + to.sql() + ")";
        } else if (!from.isNested()) {
            return Widening.scalarValue(exact(value, from), from.promoted(), to);
        } else if (from.kind() == Kind.STRUCT) {
            StringJoiner members = new StringJoiner(", ", "struct_pack(", ")");
            for (Member member : to.members()) {
                int position = from.indexOf(member.name());
                members.add(Sql.name(member.name()) + " := "
                        + (position < 0
                                ? "CAST(NULL AS " + member.type().sql() + ")"
                                : value(memberOf(value, position), from.member(position), member.type())));
            }
            return "CASE WHEN " + value + " IS NOT NULL THEN " + members + " END";
        }
        int last = from.members().size() - 1;
        String elements = each(value, from, element -> value(element, from.member(last), to.member(last)));
        return from.kind() == Kind.LIST ? elements : "map(map_keys(" + value + "), " + elements + ")";
    }

    /** True of the values that {@link #value} would change. */
    static String damages(String value, ColumnType from, ColumnType to) {
        if (from.equals(to) || to.kind() == Kind.JSON || (from.isNested() && !to.isNested())) {
            return "false";
        } else if (from.kind() == Kind.UNKNOWN) {
            // A null word is null among numbers, but beside arrays or objects it is a string.
            return to.isNested() ? "trim(" + value + ") <> ''" : "false";
        } else if (!from.isNested()) {
            return Widening.scalarDamages(exact(value, from), from.promoted(), to);
        } else if (from.kind() == Kind.STRUCT) {
            StringJoiner any = new StringJoiner(" OR ", "(", ")");
            for (int position = 0; position < from.members().size(); position++) {
                ColumnType wider =
                        to.member(to.indexOf(from.members().get(position).name()));
                any.add("(" + damages(memberOf(value, position), from.member(position), wider) + ")");
            }
            return any.toString();
        }
        int last = from.members().size() - 1;
        return anyElement(value, from, element -> damages(element, from.member(last), to.member(last)));
    }

    /** A value as valid JSON, in which a number that is not finite is its name. */
    public static String json(String value, ColumnType type) {
        if (type.promoted().equals(ColumnType.DOUBLE)) {
            return ("CASE WHEN isnan(%1$s) THEN to_json('NaN') WHEN isinf(%1$s) THEN to_json(if(%1$s > 0, 'Infinity',"
                            + " '-Infinity')) ELSE to_json(%2$s) END")
                    .formatted(value, value(value, type, ColumnType.DOUBLE));
        }
        ColumnType named =
                type.withScalars(scalar -> scalar.promoted().equals(ColumnType.DOUBLE) ? ColumnType.JSON : scalar);
        return "to_json(" + value(value, type, named) + ")";
    }

    /** Whether a condition holds of some element of a list, or value of a map. */
    public static String anyElement(String value, ColumnType type, UnaryOperator<String> condition) {
        return "list_contains(" + each(value, type, condition) + ", true)";
    }

    public static String memberOf(String struct, int position) {
        return "struct_extract_at(" + struct + ", " + (position + 1) + ")";
    }

    /** A narrow number in its promoted type. A float goes by its shortest decimal. */
    private static String exact(String value, ColumnType type) {
        return type.promoted().equals(type)
                ? value
                : "CAST(" + value + (type.kind() == Kind.FLOAT ? "::VARCHAR AS " : " AS ")
                        + type.promoted().sql() + ")";
    }

    /** The variable for an element. It is named after its depth, so that it hides none of those around it. */
    public static String elementOf(ColumnType list) {
        return "\"#" + depth(list) + "\"";
    }

    private static String each(String value, ColumnType type, UnaryOperator<String> mapping) {
        String element = elementOf(type);
        return "list_transform(" + (type.kind() == Kind.MAP ? "map_values(" + value + ")" : value) + ", lambda "
                + element + ": " + mapping.apply(element) + ")";
    }

    private static int depth(ColumnType type) {
        return 1
                + type.members().stream()
                        .mapToInt(member -> depth(member.type()))
                        .max()
                        .orElse(0);
    }
}
