package dev.decant.cli.terminal;

import dev.decant.output.TerminalText;
import dev.decant.report.Words;
import java.util.Locale;

/** How far a command has come, as one line: a bar, bytes, rows and time left. */
record ProgressLine(long bytes, long expectedBytes, long rows, double seconds) {
    static final String ERASE = "\r\033[K";

    /** Kept for the figures, so that the bar does not change length as they grow. */
    private static final int FIGURE_COLUMNS = 60;

    private static final int LONGEST_BAR = 30;
    private static final int MINUTE = 60;
    private static final int HOUR = 3600;

    /** It leaves the last column free, where some terminals would wrap. */
    String fitting(int width) {
        String count = rows == 0 ? "" : "  " + Words.count(rows, "row");
        if (bytes == 0 || bytes > expectedBytes) {
            return TerminalText.fit(Words.size(bytes) + count + "  " + duration(seconds) + " so far", width - 1);
        }
        double share = (double) bytes / expectedBytes;
        int length = Math.max(0, Math.min(LONGEST_BAR, width - FIGURE_COLUMNS));
        int done = (int) (share * length);
        String line = String.format(
                Locale.ROOT,
                "%s%s %3d%%  %s of %s%s  %s",
                "█".repeat(done),
                "░".repeat(length - done),
                (int) (share * 100),
                Words.size(bytes),
                Words.size(expectedBytes),
                count,
                bytes == expectedBytes ? "finishing" : duration(seconds / share - seconds) + " left");
        return TerminalText.fit(line, width - 1);
    }

    private static String duration(double seconds) {
        long whole = (long) Math.ceil(seconds);
        if (whole < 2 * MINUTE) {
            return whole + " s";
        }
        return whole < HOUR ? whole / MINUTE + " min" : whole / HOUR + " h " + whole % HOUR / MINUTE + " min";
    }
}
