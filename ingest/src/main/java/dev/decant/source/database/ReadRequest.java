package dev.decant.source.database;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.error.Spelling;
import dev.decant.schema.ColumnNames;
import dev.decant.schema.ColumnType;
import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.ExtractFile;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What to take from a database.
 *
 * @param since the column that an increment follows
 * @param floors given the relation's columns, the value from which rows are wanted, with those that have a null
 * @param key if there are any, these columns of all the rows go into the extract {@code keys}
 */
public record ReadRequest(
        Place place,
        Relation relation,
        @Nullable String since,
        Function<List<ExtractColumn>, @Nullable Watermark> floors,
        ExtractFile rows,
        List<String> key,
        ExtractFile keys) {
    /** The position of the column that an option names, as the source or as the table spells it. */
    public int positionOf(String spelling, String option, List<String> names) {
        int position = names.indexOf(spelling);
        position = position >= 0
                ? position
                : names.stream().map(ColumnNames::normalize).toList().indexOf(ColumnNames.normalize(spelling));
        if (position < 0) {
            throw DecantException.usage(
                    place,
                    option + " names the column " + spelling + ", which is not there",
                    Spelling.closest(spelling, names)
                            .map(closest -> "did you mean " + closest + "?")
                            .orElse("choose among " + String.join(", ", names)));
        }
        return position;
    }

    /** The positions of the key's columns. */
    public List<Integer> keyIn(List<ExtractColumn> columns) {
        return key.stream()
                .map(column -> positionOf(column, "--key", namesOf(columns)))
                .toList();
    }

    /** The position of the increment's column, which must be one that the server compares as Decant does; else -1. */
    public int sinceIn(List<ExtractColumn> columns) {
        if (since == null) {
            return -1;
        }
        int position = positionOf(since, "--since", namesOf(columns));
        ColumnType type = columns.get(position).columnType();
        Watermark floor = floors.apply(columns);
        if (!type.isNumber() && !type.isTemporal() && !type.equals(ColumnType.UNKNOWN)) {
            throw DecantException.usage(
                    place,
                    "--since needs numbers, dates or timestamps, and the column " + since + " is " + type,
                    "choose another column, or cast this one with --query");
        } else if (floor != null && floor.isTime() != type.isTemporal()) {
            throw DecantException.usage(
                    place,
                    "the column " + since + " cannot be compared with " + floor,
                    "give --since-start in the column's own type; if that type has changed, add --rebuild");
        }
        return position;
    }

    /** The {@code WHERE} clause, given the increment's column in SQL. */
    public String where(String column, List<ExtractColumn> columns) {
        Watermark floor = floors.apply(columns);
        return floor == null ? "" : " WHERE " + column + " >= " + floor.sql() + " OR " + column + " IS NULL";
    }

    private static List<String> namesOf(List<ExtractColumn> columns) {
        return columns.stream().map(ExtractColumn::name).toList();
    }
}
