package dev.decant.options;

import picocli.CommandLine.Option;

/** Where SQL runs, and in which language it is written. */
public final class EngineOptions {
    public static final String DUCKDB = "duckdb";

    @Option(names = "--engine", paramLabel = "ENGINE", description = "Where the SQL runs. Default: duckdb.")
    public String engine = DUCKDB;

    /** Whether the SQL runs inside this process. */
    public boolean isLocal() {
        return engine.equalsIgnoreCase(DUCKDB);
    }
}
