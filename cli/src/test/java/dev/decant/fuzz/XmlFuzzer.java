package dev.decant.fuzz;

import dev.decant.options.ReadOptions;
import java.io.IOException;

/** Reads XML, with the records that it finds or with named ones. */
public final class XmlFuzzer {
    private static final String[] RECORDS = {null, null, "a", "r/a"};

    private XmlFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Trial trial = new Trial(data, ReadOptions.Format.XML);
        trial.options.records = RECORDS[trial.variant() % RECORDS.length];
        trial.options.trim = trial.variant() % 8 >= 6;
        trial.read();
    }
}
