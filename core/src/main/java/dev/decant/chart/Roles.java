package dev.decant.chart;

import dev.decant.error.DecantException;
import dev.decant.error.Spelling;
import dev.decant.options.ChartOptions;
import dev.decant.options.ChartOptions.ChartType;
import dev.decant.output.ResultColumn;
import dev.decant.schema.ColumnNames;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part that each column of a result plays in its chart.
 *
 * @param values what is drawn against x; in a histogram, what is counted
 * @param series the column whose values split the rows into series
 */
record Roles(
        boolean histogram,
        ResultColumn x,
        List<ResultColumn> values,
        @Nullable ResultColumn series) {
    static Roles of(List<ResultColumn> columns, ChartOptions options) {
        ResultColumn series = options.series == null ? null : find(columns, "--series", options.series);
        List<ResultColumn> values = options.y.stream()
                .map(name -> find(columns, "--y", name))
                .distinct()
                .toList();
        List<ResultColumn> free = new ArrayList<>(columns);
        free.remove(series);
        free.removeAll(values);
        ResultColumn x = options.x == null ? null : find(columns, "--x", options.x);
        if (options.type == ChartType.HISTOGRAM
                || (options.type == null && columns.size() == (series == null ? 1 : 2))) {
            return histogram(x, values, series, free);
        }
        if (x == null && free.isEmpty()) {
            throw DecantException.usage("no column is left for the x axis", "select one, and name it with --x");
        }
        x = x == null ? free.get(0) : x;
        free.remove(x);
        if (options.type == ChartType.SCATTER
                && options.x == null
                && Scale.of(x) == Scale.CATEGORY
                && series == null
                && free.size() + values.size() == 2
                && !free.isEmpty()
                && Scale.of(free.get(0)) != Scale.CATEGORY) {
            series = x;
            x = free.remove(0);
        }
        if (values.isEmpty()) {
            values = free.stream()
                    .filter(column -> Scale.of(column) == Scale.NUMBER)
                    .toList();
            free.removeAll(values);
        }
        requireNumbers(values);
        boolean longForm = series == null && options.y.isEmpty() && values.size() == 1 && free.size() == 1;
        return new Roles(false, x, values, longForm ? free.get(0) : series);
    }

    /** The columns of a number or a table: x and y if y is given, or else all. */
    static List<ResultColumn> shown(List<ResultColumn> columns, ChartOptions options) {
        return options.y.isEmpty()
                ? columns
                : Stream.concat(Stream.ofNullable(options.x), options.y.stream())
                        .map(name -> find(columns, name.equals(options.x) ? "--x" : "--y", name))
                        .distinct()
                        .toList();
    }

    /** First x, and then the values. */
    List<ResultColumn> drawn() {
        return Stream.concat(Stream.of(x), values.stream()).toList();
    }

    private static Roles histogram(
            @Nullable ResultColumn x,
            List<ResultColumn> named,
            @Nullable ResultColumn series,
            List<ResultColumn> free) {
        List<ResultColumn> values = new ArrayList<>(named);
        if (x != null && !values.contains(x)) {
            values.add(0, x);
        }
        if (values.isEmpty()) {
            free.stream()
                    .filter(column -> Scale.of(column) != Scale.CATEGORY)
                    .limit(1)
                    .forEach(values::add);
        }
        if (values.isEmpty() || values.stream().anyMatch(column -> Scale.of(column) == Scale.CATEGORY)) {
            throw DecantException.usage(
                    "a histogram needs a column of numbers or times",
                    "to count other values, chart SELECT name, count(*) FROM ... GROUP BY 1");
        }
        if (values.stream().map(Scale::of).distinct().count() > 1) {
            throw DecantException.usage("numbers and times cannot share a histogram", "name one column, with --x");
        }
        return new Roles(true, values.get(0), values, series);
    }

    private static void requireNumbers(List<ResultColumn> values) {
        if (values.isEmpty()) {
            throw DecantException.usage(
                    "the result has no column of numbers to draw against x",
                    "select one, such as count(*), or choose the columns with --x and --y");
        }
        for (ResultColumn column : values) {
            if (Scale.of(column) != Scale.NUMBER) {
                throw DecantException.usage(
                        "--y " + column.name() + " holds " + column.type() + ", not numbers",
                        "cast it in the query, or take epoch() of a time or an interval");
            }
        }
    }

    static ResultColumn find(List<ResultColumn> columns, String option, String name) {
        List<String> names = columns.stream().map(ResultColumn::name).toList();
        int index = names.contains(name)
                ? names.indexOf(name)
                : names.stream().map(ColumnNames::normalize).toList().indexOf(ColumnNames.normalize(name));
        if (index < 0) {
            throw DecantException.usage(
                    option + " " + name + " is not a column of the result",
                    Spelling.closest(name, names)
                            .map(closest -> "did you mean " + closest + "?")
                            .orElse("its columns are " + String.join(", ", names)));
        }
        return columns.get(index);
    }
}
