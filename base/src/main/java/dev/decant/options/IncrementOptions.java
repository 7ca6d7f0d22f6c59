package dev.decant.options;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a table keeps up with a source whose rows change. */
public final class IncrementOptions {
    @Option(
            names = "--since",
            paramLabel = "COLUMN",
            description =
                    "Ask only for the rows from this column's highest value so far on. A database is asked for them; an API gets the value as $${since}.")
    public @Nullable String since;

    @Option(
            names = "--since-start",
            paramLabel = "VALUE",
            description = "The first value for --since: a number, or a date or timestamp in ISO 8601.")
    public @Nullable String sinceStart;

    @Option(
            names = "--lookback",
            paramLabel = "MARGIN",
            description =
                    "Ask again for this much before the value of --since, to catch rows that arrive late: 90s, 15m, 1h or 3d; for a column of numbers, a number.")
    public @Nullable String lookback;

    @Option(names = "--deletes", description = "In a merge, remove the rows whose key the source no longer has.")
    public boolean deletes;

    @Option(
            names = "--delete-when",
            paramLabel = "CONDITION",
            description = "In a merge, remove the keys of the rows of which this SQL condition is true.")
    public @Nullable String deleteWhen;

    @Option(
            names = "--history",
            description = "In a merge, keep each version of a row in TABLE__history, with valid_from and valid_to.")
    public boolean history;
}
