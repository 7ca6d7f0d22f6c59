package dev.decant.options;

import dev.decant.error.DecantException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where SQL runs, and in which language it is written. */
public final class EngineOptions {
    public static final String DUCKDB = "duckdb";

    @Option(
            names = "--engine",
            paramLabel = "ENGINE",
            description = "Where the work is done: duckdb (here, the default), spark (here), spark://HOST:PORT,"
                    + " yarn, dataproc://PROJECT/REGION or bigquery://PROJECT/DATASET.")
    public String engine = DUCKDB;

    @Option(
            names = "--dialect",
            paramLabel = "DIALECT",
            description = "The language of the SQL: duckdb, or bigquery for GoogleSQL. Default: the engine's own.")
    public @Nullable Dialect dialect;

    /** The languages that the local engine runs. */
    public enum Dialect {
        DUCKDB,
        BIGQUERY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether the SQL is GoogleSQL. An engine that speaks only its own language refuses another. */
    public boolean isGoogleSql() {
        boolean own = isBigQuery();
        if (dialect != null && !isLocal() && !(own && dialect == Dialect.BIGQUERY)) {
            throw DecantException.usage(
                    "--engine " + engine + " does not run --dialect " + dialect, "leave out one of the two");
        }
        return own || dialect == Dialect.BIGQUERY;
    }

    public boolean isBigQuery() {
        return engine.toLowerCase(Locale.ROOT).startsWith(Dialect.BIGQUERY.toString());
    }

    /** Whether the SQL runs inside this process. */
    public boolean isLocal() {
        return engine.equalsIgnoreCase(DUCKDB);
    }
}
