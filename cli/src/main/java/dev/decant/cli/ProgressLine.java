package dev.decant.cli;

import java.io.PrintStream;
import java.util.Locale;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;

/** A bar with bytes, rows and time left, redrawn in place a few times a second. */
final class ProgressLine implements AutoCloseable {
    static final String ERASE = "\r\033[K";

    private static final int UNKNOWN_TOTAL = -1;

    private final ProgressBar bar;

    ProgressLine(PrintStream terminal, int width) {
        bar = ProgressBar.builder()
                .setInitialMax(UNKNOWN_TOTAL)
                .setUnit(" MB", 1_000_000)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200)
                .continuousUpdate()
                .setConsumer(new Screen(terminal, width))
                .build();
    }

    void show(long bytes, long expectedBytes, long rows) {
        bar.maxHint(expectedBytes > 0 && bytes <= expectedBytes ? expectedBytes : UNKNOWN_TOTAL);
        bar.stepTo(bytes);
        bar.setExtraMessage(String.format(Locale.ROOT, "%,d rows", rows));
    }

    @Override
    public void close() {
        bar.close();
    }

    /** Stands in for the library's own, which would start a native terminal library to learn the width. */
    private static final class Screen implements ProgressBarConsumer {
        private final PrintStream terminal;
        private final int width;
        private boolean closed;

        Screen(PrintStream terminal, int width) {
            this.terminal = terminal;
            this.width = width;
        }

        @Override
        public int getMaxRenderedLength() {
            return width - 1;
        }

        @Override
        public synchronized void accept(String line) {
            if (!closed) {
                terminal.print(ERASE + line);
            }
        }

        @Override
        public synchronized void close() {
            closed = true;
            terminal.print(ERASE);
        }
    }
}
