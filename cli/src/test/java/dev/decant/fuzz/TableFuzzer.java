package dev.decant.fuzz;

import dev.decant.options.LineRanges;
import dev.decant.options.ReadOptions;
import java.io.IOException;
import java.util.List;

/** Finds the table in CSV. One that is read in silence has all the rows that it has when nothing is looked for. */
public final class TableFuzzer {
    private TableFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Trial trial = new Trial(data, ReadOptions.Format.CSV);
        ReadOptions options = trial.options;
        options.headerRows = trial.variant() % 8 == 1 ? Integer.valueOf(2 + trial.variant() / 32) : null;
        options.padRows = trial.variant() % 8 == 2;
        options.comment = trial.variant() % 8 == 3 ? "#" : null;
        options.lines = trial.variant() % 8 == 4 ? LineRanges.all().withoutLast(2) : null;
        options.noHeader = trial.variant() % 8 == 5;
        Trial.Reading reading = trial.read();
        if (reading.isClean() && !trial.hasWarned && options.headerRows == null) {
            options.allRows = true;
            options.header = !options.noHeader;
            List<Long> all = lines(trial.read());
            List<Long> kept = lines(reading);
            // A first row of blanks names nothing, so it is data unless it is said to be the header.
            int first = options.header && kept.size() > all.size() ? 1 : 0;
            Trial.agree("the lines of the rows", all, kept.subList(first, kept.size()));
        }
    }

    private static List<Long> lines(Trial.Reading reading) {
        return reading.rows().stream().map(Trial.Row::line).toList();
    }
}
