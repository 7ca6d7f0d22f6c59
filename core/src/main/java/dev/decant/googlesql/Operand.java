package dev.decant.googlesql;

import static java.util.stream.Collectors.joining;

import dev.decant.duckdb.Sql;
import dev.decant.googlesql.Type.Kind;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A translated expression. Its type is looked up only if a rule asks for it. */
final class Operand {
    final String sql;

    /** A string literal's value, or a number literal's digits. */
    final @Nullable String literal;

    /** What an array or a struct was made of, where that is written out. */
    final @Nullable List<Operand> parts;

    private final Supplier<Type> lookup;
    private @Nullable Type type;

    private Operand(String sql, Supplier<Type> lookup, @Nullable String literal, @Nullable List<Operand> parts) {
        this.sql = sql;
        this.lookup = lookup;
        this.literal = literal;
        this.parts = parts;
    }

    Operand(String sql, Supplier<Type> lookup) {
        this(sql, lookup, null, null);
    }

    Operand(String sql, Type type) {
        this(sql, () -> type);
    }

    static Operand literal(String sql, Type type, String text) {
        return new Operand(sql, () -> type, text, null);
    }

    static Operand array(List<Operand> elements) {
        Type element = Type.common(elements);
        String sql = elements.stream().map(part -> part.as(element)).collect(joining(", ", "list_value(", ")"));
        return new Operand(sql, () -> Type.array(element), null, elements);
    }

    static Operand struct(List<String> names, List<Operand> values) {
        StringJoiner sql = new StringJoiner(", ", "struct_pack(", ")");
        for (int index = 0; index < values.size(); index++) {
            sql.add(Sql.name(names.get(index)) + " := " + values.get(index).sql);
        }
        Supplier<Type> type = () -> Type.struct(IntStream.range(0, values.size())
                .mapToObj(index ->
                        new Type.Field(names.get(index), values.get(index).type()))
                .toList());
        return new Operand(sql.toString(), type, null, values);
    }

    /** BigQuery's name for a field that has none. */
    static String fieldName(int index) {
        return "_field_" + (index + 1);
    }

    Type type() {
        if (type == null) {
            type = lookup.get();
        }
        return type;
    }

    boolean is(Kind... kinds) {
        return type().is(kinds);
    }

    Operand field(int index) {
        return parts != null
                ? parts.get(index)
                : new Operand("struct_extract_at(" + sql + ", " + (index + 1) + ")", type().field(index));
    }

    /** The same value, read from somewhere else. */
    Operand at(String reference) {
        List<Operand> fields = parts == null || !is(Kind.STRUCT)
                ? null
                : IntStream.range(0, parts.size())
                        .mapToObj(index -> field(index).at("struct_extract_at(" + reference + ", " + (index + 1) + ")"))
                        .toList();
        return new Operand(reference, this::type, literal, fields);
    }

    /** Its SQL where a type is wanted. */
    String as(Type wanted) {
        boolean isLeft = wanted.is(Kind.UNKNOWN, Kind.NULL) || is(Kind.UNKNOWN);
        return isLeft ? sql : Casts.convert(this, wanted, false);
    }
}
