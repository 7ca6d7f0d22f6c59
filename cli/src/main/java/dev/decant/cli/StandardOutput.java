package dev.decant.cli;

import java.io.IOException;
import java.io.OutputStream;

/** Standard output, which takes the terminal over from the progress bar and remembers whether its reader left. */
final class StandardOutput extends OutputStream {
    private final Console console;
    private final TerminalReporter reporter;
    private volatile boolean readerLeft;

    StandardOutput(Console console, TerminalReporter reporter) {
        this.console = console;
        this.reporter = reporter;
    }

    boolean readerLeft() {
        return readerLeft;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (console.terminals().out()) {
            reporter.endProgress();
        }
        try {
            console.out().write(bytes, offset, length);
        } catch (IOException failure) {
            // Java gives no error number; the launcher's locale keeps the text in English.
            if ("Broken pipe".equals(failure.getMessage())) {
                readerLeft = true;
            }
            throw failure;
        }
    }

    @Override
    public void flush() throws IOException {
        console.out().flush();
    }
}
