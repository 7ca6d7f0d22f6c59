package dev.decant.chart;

import java.util.Locale;

/** The wording that notes under charts share. */
final class Notes {
    static final String NO_ROWS = "The query gave no rows.";

    private Notes() {}

    static String counted(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
