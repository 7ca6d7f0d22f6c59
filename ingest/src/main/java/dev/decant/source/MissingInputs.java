package dev.decant.source;

import dev.decant.error.DecantException;
import dev.decant.options.SourceOptions.Missing;
import dev.decant.report.Reporter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies {@code missing} to the origins, as they are fetched in order. */
final class MissingInputs {
    /** The origins that differ only in their place along a range. */
    static final class Series {
        private final boolean followsRunDate;
        private int length;
        private int absentCount;
        private @Nullable DecantException firstAbsence;

        Series(boolean followsRunDate) {
            this.followsRunDate = followsRunDate;
        }
    }

    private final Missing rule;
    private final Reporter reporter;
    private final List<Series> seriesByOrigin = new ArrayList<>();

    MissingInputs(Missing rule, Reporter reporter) {
        this.rule = rule;
        this.reporter = reporter;
    }

    void expect(Series series) {
        series.length++;
        seriesByOrigin.add(series);
    }

    void present(int origin) {
        DecantException gap = seriesByOrigin.get(origin).firstAbsence;
        if (rule == Missing.TRAILING && gap != null) {
            throw DecantException.missing(
                    gap.place(),
                    gap.reason() + ", although a later input is there",
                    "--missing trailing allows only the end of a range to be absent (in each, put the year before the month); --missing skip allows gaps");
        }
    }

    void absent(int origin, DecantException absence) {
        if (rule == Missing.FAIL) {
            throw absence;
        }
        Series series = seriesByOrigin.get(origin);
        if (series.firstAbsence == null) {
            series.firstAbsence = absence;
        }
        series.absentCount++;
        // A wrong address or a blocked client looks just like that. The latest few days may well be unpublished.
        if (rule == Missing.TRAILING
                && series.absentCount == series.length
                && series.length > 1
                && !series.followsRunDate) {
            throw DecantException.missing(
                    series.firstAbsence.place(),
                    series.firstAbsence.reason() + ", and the rest of its range is absent too",
                    "check the address, and that the server lets you in");
        }
        reporter.warn(absence.place(), "skipped as missing: " + absence.reason(), "");
    }
}
