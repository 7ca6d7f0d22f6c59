package dev.decant.schema;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import java.io.Serializable;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a table's rows are spread over folders: by a column's value, or by a period of it in UTC.
 *
 * @param column as the user spelled it
 * @param limit the most partitions that a table may have
 */
public record Partitioning(String column, Unit unit, int limit) implements Serializable {
    /** What is taken of the column's value. */
    public enum Unit {
        VALUE,
        YEAR,
        MONTH,
        DAY,
        HOUR
    }

    private static final Pattern CALL = Pattern.compile("(\\w+)\\s*\\((.+)\\)");

    /** Reads the {@code partition} option. */
    public static Partitioning parse(String option, int limit) {
        Matcher call = CALL.matcher(option.strip());
        if (!call.matches()) {
            return new Partitioning(option.strip(), Unit.VALUE, limit);
        }
        return switch (call.group(1).toLowerCase(Locale.ROOT)) {
            case "year" -> new Partitioning(call.group(2).strip(), Unit.YEAR, limit);
            case "month" -> new Partitioning(call.group(2).strip(), Unit.MONTH, limit);
            case "day" -> new Partitioning(call.group(2).strip(), Unit.DAY, limit);
            case "hour" -> new Partitioning(call.group(2).strip(), Unit.HOUR, limit);
            default ->
                throw DecantException.usage(
                        "--partition " + option + " is not a way to partition",
                        "give a column, or year(column), month(column), day(column) or hour(column)");
        };
    }

    /** The key in a folder's name. It is not the column's name, so that no reader lets it shadow the column. */
    public String folderKey() {
        return ColumnNames.normalize(column) + "_" + unit.name().toLowerCase(Locale.ROOT);
    }

    /** Whether a column of this type can be partitioned in this way. */
    public boolean accepts(ColumnType type) {
        return unit == Unit.VALUE
                ? type.kind() != ColumnType.Kind.JSON && !type.isNested() && !type.isImported()
                : type.isTemporal();
    }

    /** Refuses a column that cannot be partitioned in this way. */
    public void check(ColumnType type) {
        if (unit != Unit.VALUE && !type.isTemporal()) {
            throw DecantException.usage(
                    "--partition needs dates or times in column " + column + ", which is " + type,
                    "declare it with --types " + column + "=timestamp, and --date-format if need be");
        }
        if (!accepts(type)) {
            throw DecantException.usage(
                    "--partition cannot name folders after column " + column + ", which is " + type,
                    "choose a column of text, numbers, dates or times");
        }
    }

    /** The error for a table that would pass the limit. */
    public DecantException tooMany() {
        return DecantException.badData(
                Place.NOWHERE,
                "--partition on column " + column + " makes more than " + limit + " partitions",
                "choose a coarser partition, such as month(column), or raise --max-partitions");
    }
}
