package dev.decant.typing.layout;

import dev.decant.error.Place;
import dev.decant.report.Reporter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the warnings about columns' types, so that a stray row which spoils many columns gets one. */
final class WarningsByRow implements Reporter {
    private static final int MOST_FOR_A_ROW = 2;

    private record Warning(Place place, String reason, String remedy) {}

    private final Map<Place, List<Warning>> byRow = new LinkedHashMap<>();
    private final List<String> columns = new ArrayList<>();

    @Override
    public void warn(Place place, String reason, String remedy) {
        byRow.computeIfAbsent(place.at(place.line()), row -> new ArrayList<>()).add(new Warning(place, reason, remedy));
    }

    @Override
    public void unsettled(String column) {
        columns.add(column);
    }

    void sendTo(Reporter reporter) {
        columns.forEach(reporter::unsettled);
        byRow.forEach((row, warnings) -> {
            Warning first = warnings.get(0);
            if (warnings.size() <= MOST_FOR_A_ROW) {
                warnings.forEach(warning -> reporter.warn(warning.place, warning.reason, warning.remedy));
            } else {
                reporter.warn(
                        row,
                        first.reason + "; this row does the same to " + (warnings.size() - 1) + " more columns",
                        "if the row is no data, leave it out with --lines or --keep-lines; else " + first.remedy);
            }
        });
    }
}
