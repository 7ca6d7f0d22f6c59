package dev.decant.connectors.bigquery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.api.services.bigquery.model.TableFieldSchema;
import dev.decant.destination.NestedWidening;
import dev.decant.destination.Rows;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.ColumnType.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Lists and structs as {@code REPEATED} and {@code RECORD} fields. BigQuery has no arrays of arrays, refuses a null
 * element and stores a null array as an empty one, so a column that has any of these is kept as JSON instead.
 */
final class NestedFields {
    private static final int DEEPEST = 15;
    private static final String REPEATED = "REPEATED";

    private NestedFields() {}

    /** The field for a type, or null if BigQuery has none of that shape. */
    static @Nullable TableFieldSchema of(String name, ColumnType type) {
        return of(name, type, 0);
    }

    private static @Nullable TableFieldSchema of(String name, ColumnType type, int depth) {
        if (type.kind() == Kind.LIST) {
            TableFieldSchema element = type.member(0).kind() == Kind.LIST ? null : of(name, type.member(0), depth);
            return element == null ? null : element.setMode(REPEATED);
        } else if (!type.isNested()) {
            return new TableFieldSchema().setName(name).setType(BigQueryColumn.newTypeFor(type));
        }
        List<TableFieldSchema> fields = new ArrayList<>();
        for (Member member : type.members()) {
            TableFieldSchema field = of(member.name(), member.type(), depth + 1);
            if (field == null
                    || type.kind() == Kind.MAP
                    || depth >= DEEPEST
                    || !BigQueryColumn.isClassicName(member.name())) {
                return null;
            }
            fields.add(field);
        }
        return new TableFieldSchema().setName(name).setType("RECORD").setFields(fields);
    }

    /** The type of a field that is repeated or a record. */
    static ColumnType typeOf(TableFieldSchema stored) {
        if (isRepeated(stored)) {
            return ColumnType.list(
                    BigQueryColumn.found(elementOf(stored)).column().type());
        }
        return ColumnType.struct(stored.getFields().stream()
                .map(field -> new Member(
                        field.getName(), BigQueryColumn.found(field).column().type()))
                .toList());
    }

    static TableFieldSchema elementOf(TableFieldSchema array) {
        return array.clone().setMode(null);
    }

    /** The whole type of a field in GoogleSQL. */
    static String sqlType(TableFieldSchema stored) {
        return switch (BigQueryColumn.typeOf(stored)) {
            case "ARRAY" -> "ARRAY<" + sqlType(elementOf(stored)) + ">";
            case "STRUCT" ->
                stored.getFields().stream()
                        .map(field -> Quoting.name(field.getName()) + " " + sqlType(field))
                        .collect(joining(", ", "STRUCT<", ">"));
            default -> BigQueryColumn.typeOf(stored);
        };
    }

    /**
     * Whether some row has a value that its column would not keep, as a field of BigQuery's.
     *
     * @param nullLists whether a null list counts, which would become an empty one
     */
    static boolean wouldChange(Rows rows, Column column, boolean nullLists) {
        Optional<Column> staged = rows.schema().columns().stream()
                .filter(own -> own.name().equals(column.name()) && own.type().isNested())
                .findFirst();
        if (rows.count() == 0 || staged.isEmpty()) {
            return rows.count() > 0 && nullLists;
        }
        String condition = changes(Sql.name(column.name()), staged.get().type(), column.type(), nullLists);
        try (DuckDb duck = DuckDb.open()) {
            return duck.count("SELECT count(*) FROM (FROM " + Sql.readParquet(rows.files()) + " WHERE " + condition
                            + " LIMIT 1)")
                    > 0;
        }
    }

    /** In DuckDB's SQL, of a value that is on its way from one type to a wider one. */
    private static String changes(String value, ColumnType from, ColumnType to, boolean nullLists) {
        if (to.kind() == Kind.LIST && from.kind() == Kind.LIST) {
            // A null word that has no type yet may become null.
            String element = NestedWidening.anyElement(
                    value,
                    from,
                    own -> from.member(0).kind() == Kind.UNKNOWN
                            ? "true"
                            : own + " IS NULL OR " + changes(own, from.member(0), to.member(0), nullLists));
            return "(" + (nullLists ? value + " IS NULL OR " : "") + element + ")";
        } else if (to.kind() != Kind.STRUCT || from.kind() != Kind.STRUCT) {
            return Boolean.toString(nullLists && to.kind() == Kind.LIST);
        }
        StringJoiner any = new StringJoiner(" OR ", "(" + value + " IS NOT NULL AND (", "))");
        for (Member member : to.members()) {
            int position = from.indexOf(member.name());
            any.add(changes(
                    NestedWidening.memberOf(value, position),
                    position < 0 ? ColumnType.UNKNOWN : from.member(position),
                    member.type(),
                    nullLists));
        }
        return any.toString();
    }

    /** Whether stored values would have a null list once they are widened, as they do if their struct gains one. */
    static boolean gainsList(ColumnType from, ColumnType to) {
        if (!from.isNested()) {
            return to.kind() == Kind.LIST;
        }
        return to.members().stream().anyMatch(member -> {
            int position = from.indexOf(member.name());
            return gainsList(position < 0 ? ColumnType.UNKNOWN : from.member(position), member.type());
        });
    }

    /** A field's value, from that of a table that a Parquet file was loaded into. */
    static String fromLoaded(String value, TableFieldSchema stored, int depth) {
        String type = BigQueryColumn.typeOf(stored);
        if (type.equals("ARRAY")) {
            String element = "e" + depth;
            String converted = fromLoaded(element, elementOf(stored), depth + 1);
            return converted.equals(element) ? value : each(value, depth, own -> converted);
        } else if (!type.equals("STRUCT")) {
            boolean loadsAsItIs = type.matches("BOOL|INT64|FLOAT64|STRING|DATE|TIME|TIMESTAMP");
            return loadsAsItIs ? value : BigQueryColumn.found(stored).fromLoaded(value);
        }
        StringJoiner members = new StringJoiner(", ");
        boolean same = true;
        for (TableFieldSchema field : stored.getFields()) {
            String member = value + "." + Quoting.name(field.getName());
            String converted = fromLoaded(member, field, depth);
            members.add(converted + " AS " + Quoting.name(field.getName()));
            same &= converted.equals(member);
        }
        return same ? value : struct(value, members);
    }

    /** A stored value in a wider type, in GoogleSQL. */
    static String widened(String value, ColumnType from, ColumnType to, int depth) {
        String type = sqlType(requireNonNull(of("", to)));
        if (from.equals(to)
                || (!to.isNested() && type.equals(BigQueryColumn.newTypeFor(from)) && to.kind() != Kind.JSON)) {
            return value;
        } else if (to.kind() == Kind.JSON || (from.isNested() && !to.isNested())) {
            return json(value);
        } else if (from.kind() == Kind.UNKNOWN) {
            return "CAST(NULL AS " + type + ")";
        } else if (from.kind() == Kind.LIST) {
            return each(value, depth, element -> widened(element, from.member(0), to.member(0), depth + 1));
        } else if (from.kind() != Kind.STRUCT) {
            return "CAST(" + (from.isNumber() ? "CAST(" + value + " AS STRING)" : value) + " AS " + type + ")";
        }
        StringJoiner members = new StringJoiner(", ");
        for (Member member : to.members()) {
            int position = from.indexOf(member.name());
            String name = Quoting.name(member.name());
            String converted = position < 0
                    ? "CAST(NULL AS " + sqlType(requireNonNull(of("", member.type()))) + ")"
                    : widened(value + "." + name, from.member(position), member.type(), depth);
            members.add(converted + " AS " + name);
        }
        return struct(value, members);
    }

    /** True of the stored values in which a wider type would change a number, if there can be any. */
    static Optional<String> damage(String value, ColumnType from, ColumnType to, int depth) {
        if (!from.isNested() || !to.isNested()) {
            return from.isNumber() && to.isNumber()
                    ? BigQueryColumn.damage(value, BigQueryColumn.typeFor(from), BigQueryColumn.typeFor(to))
                    : Optional.empty();
        } else if (from.kind() == Kind.LIST) {
            return damage("e" + depth, from.member(0), to.member(0), depth + 1)
                    .map(test -> "EXISTS (SELECT 1 FROM UNNEST(" + value + ") AS e" + depth + " WHERE " + test + ")");
        }
        return from.members().stream()
                .flatMap(member -> damage(
                        value + "." + Quoting.name(member.name()),
                        member.type(),
                        to.member(to.indexOf(member.name())),
                        depth)
                        .stream())
                .reduce((one, other) -> "(" + one + ") OR (" + other + ")");
    }

    static String json(String value) {
        return "NULLIF(TO_JSON_STRING(" + value + "), 'null')";
    }

    private static boolean isRepeated(TableFieldSchema stored) {
        return REPEATED.equals(stored.getMode());
    }

    private static String each(String array, int depth, UnaryOperator<String> mapping) {
        return "ARRAY(SELECT %s FROM UNNEST(%s) AS e%d WITH OFFSET AS o%3$d ORDER BY o%3$d)"
                .formatted(mapping.apply("e" + depth), array, depth);
    }

    private static String struct(String value, StringJoiner members) {
        return "IF(" + value + " IS NULL, NULL, STRUCT(" + members + "))";
    }
}
