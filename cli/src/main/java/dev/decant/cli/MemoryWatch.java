package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.memory.MemoryBound;
import dev.decant.memory.ResidentMemory;

/**
 * Ends a process that passes its {@code --memory} all the same, since some of DuckDB's functions and of the codecs take
 * memory that no limit counts. A load that is ended has committed all of its rows or none.
 */
final class MemoryWatch extends Thread {
    private static final int PAUSE_MILLISECONDS = 25;

    private final MemoryBound bound;
    private final Console console;

    MemoryWatch(MemoryBound bound, Console console) {
        super("memory-watch");
        this.bound = bound;
        this.console = console;
        setDaemon(true);
    }

    @Override
    public void run() {
        try {
            long pid = ProcessHandle.current().pid();
            while (ResidentMemory.of(pid) <= bound.bytes()) {
                Thread.sleep(PAUSE_MILLISECONDS);
            }
        } catch (InterruptedException | OutOfMemoryError notOursToReport) {
            // The command meets a full heap too.
            return;
        }
        DecantException error = DecantException.badData(
                Place.NOWHERE,
                "out of memory: the work needs more than its bound of " + bound,
                "allow more with --memory");
        new TerminalReporter(console).error(error);
        System.exit(error.failure().exitCode());
    }
}
