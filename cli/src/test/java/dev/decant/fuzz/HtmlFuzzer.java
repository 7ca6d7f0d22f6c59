package dev.decant.fuzz;

import dev.decant.options.ReadOptions;
import java.io.IOException;

/** Reads the tables of a page. */
public final class HtmlFuzzer {
    private static final String[] SHEETS = {null, "1", "2", "*"};

    private HtmlFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Trial trial = new Trial(data, ReadOptions.Format.HTML);
        trial.options.format = ReadOptions.Format.HTML;
        trial.options.sheet = SHEETS[trial.variant() % SHEETS.length];
        trial.options.noHeader = trial.variant() % 8 >= 4;
        trial.read();
    }
}
