package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.duckdb.DuckDb;
import dev.decant.warehouse.Warehouse;
import java.util.List;

/** Starts the engine that a command will need on another core, while its arguments are still being read. */
final class EnginePreloader extends Thread {
    private final String command;

    private EnginePreloader(String command) {
        super("head-start");
        this.command = command;
    }

    /** Runs a command. It then waits for the engine, since a native library must not be loading as the process ends. */
    static int run(List<String> arguments, Console console) throws InterruptedException {
        int position = Main.commandPosition(arguments);
        EnginePreloader start = new EnginePreloader(position < arguments.size() ? arguments.get(position) : "");
        start.start();
        int exitCode = Main.run(arguments, console);
        start.join();
        return exitCode;
    }

    @Override
    public void run() {
        try {
            switch (command) {
                case "sql", "chart", "diff" -> DuckDb.openAhead();
                case "load", "run", "status", "undo", "rename", "drop" -> Warehouse.warmUp();
                default -> {}
            }
        } catch (RuntimeException | LinkageError ignored) {
            // The command meets the same failure, and reports it.
        }
    }
}
