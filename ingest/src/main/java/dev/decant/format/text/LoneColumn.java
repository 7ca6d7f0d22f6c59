package dev.decant.format.text;

import dev.decant.error.Place;
import dev.decant.format.table.SampleRow;
import dev.decant.report.Reporter;
import java.util.List;

/** Speaks up when a text holds columns that no delimiter can separate. */
final class LoneColumn {
    private LoneColumn() {}

    static void review(List<SampleRow> rows, Place input, Reporter reporter) {
        Place place = input.at(rows.get(0).line());
        if (allHold(rows, ",") || allHold(rows, ";")) {
            reporter.warn(
                    place,
                    "each row is wrapped in quotes as a whole, so the file is read as one column",
                    "unwrap the rows with decant cat -o tsv and read the result, or confirm this with --delimiter");
        } else if (allHold(rows, "\uff0c")) {
            reporter.warn(
                    place,
                    "the commas are full-width ones, so the file is read as one column",
                    "replace them with ASCII commas, or confirm this with --delimiter");
        } else if (allHold(rows, "  ")) {
            reporter.warn(
                    place,
                    "the columns seem to be aligned with spaces, and are read as one",
                    "cut them with --format lines --jq '[.c1 | trim | splits(\" +\")]', or confirm this with --delimiter");
        }
    }

    /** Warns if every row holds as many double colons, as MovieLens's do, and says whether it did. */
    static boolean reviewDoubleColons(Sample sample, Place input, Reporter reporter) {
        List<Integer> widths = sample.rows.stream()
                .map(row -> String.join(",", row.cells()).split("::", -1).length)
                .distinct()
                .toList();
        boolean separates = sample.rows.size() > 1 && widths.size() == 1 && widths.get(0) > 1;
        if (separates) {
            reporter.warn(
                    input.at(sample.rows.get(0).line()),
                    "'::' seems to separate the cells, but a delimiter is one character, so the rows are not cut there",
                    "cut them with --format lines --jq '.c1 | split(\"::\")' --columns NAME:TYPE,..., or confirm this"
                            + " with --delimiter");
        }
        return separates;
    }

    private static boolean allHold(List<SampleRow> rows, String separator) {
        for (SampleRow row : rows) {
            if (!row.cells().get(0).strip().contains(separator)) {
                return false;
            }
        }
        return rows.size() > 1;
    }
}
