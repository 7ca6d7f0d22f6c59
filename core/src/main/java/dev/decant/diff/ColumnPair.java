package dev.decant.diff;

import static java.util.Objects.requireNonNull;

import dev.decant.destination.Widening;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.schema.ColumnType;
import dev.decant.schema.CommonType;
import dev.decant.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A column in two versions of a table.
 *
 * @param before its type, or null if that version lacks it
 * @param after the same
 */
public record ColumnPair(
        String name, @Nullable ColumnType before, @Nullable ColumnType after) {

    /** The columns of the later version, and then those that only the earlier has. */
    public static List<ColumnPair> allOf(Schema before, Schema after) {
        Map<String, ColumnType> earlier = new LinkedHashMap<>();
        before.columns().forEach(column -> earlier.put(column.name(), column.type()));
        List<ColumnPair> pairs = new ArrayList<>();
        after.columns()
                .forEach(column ->
                        pairs.add(new ColumnPair(column.name(), earlier.remove(column.name()), column.type())));
        earlier.forEach((name, type) -> pairs.add(new ColumnPair(name, type, null)));
        return pairs;
    }

    public boolean differs() {
        return !Objects.equals(before, after);
    }

    /**
     * The type in which its values are compared and shown: one that holds those of both versions exactly, else text.
     *
     * @param earlierRows those of the earlier version, as SQL that can follow FROM
     * @param laterRows the same for the later one
     */
    public ColumnType commonType(DuckDb duck, String earlierRows, String laterRows) {
        if (before == null || after == null || before.equals(after)) {
            return requireNonNull(after == null ? before : after);
        }
        Predicate<String> inBefore = holdsOfAny(duck, earlierRows);
        Predicate<String> inAfter = holdsOfAny(duck, laterRows);
        String hasValue = Sql.name(name) + " IS NOT NULL";
        if (!inBefore.test(hasValue)) {
            return after;
        } else if (!inAfter.test(hasValue)) {
            return before;
        }
        ColumnType common = CommonType.of(before, after);
        return common == null || loses(before, common, inBefore) || loses(after, common, inAfter)
                ? ColumnType.TEXT
                : common;
    }

    /** In SQL, its value in a version where it has the type {@code own}, as a value of the {@link #commonType}. */
    public String value(@Nullable ColumnType own, ColumnType common) {
        if (own == null) {
            return "CAST(NULL AS " + common.sql() + ")";
        } else if (own.equals(common)) {
            return Sql.name(name);
        } else if (common.equals(ColumnType.TEXT)) {
            return "CAST(" + Sql.name(name) + " AS VARCHAR)";
        }
        boolean widens = before != null && after != null && common.equals(CommonType.of(before, after));
        // Otherwise the common type is the other version's, since this one has only nulls.
        return widens ? new Widening(name, own, common).value() : value(null, common);
    }

    private static Predicate<String> holdsOfAny(DuckDb duck, String rows) {
        return condition -> duck.count("SELECT count(*) FROM (FROM " + rows + " WHERE " + condition + " LIMIT 1)") > 0;
    }

    private boolean loses(ColumnType own, ColumnType common, Predicate<String> inRows) {
        return !own.equals(common) && inRows.test(new Widening(name, own, common).damages());
    }
}
