package dev.decant.project;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.load.Outcome;
import dev.decant.load.Step;
import java.util.List;

/** What a run made of one table. */
public sealed interface TableResult {
    TableName table();

    /** It is up to date now, whether or not that took a commit. */
    record Done(TableName table, Outcome outcome) implements TableResult {}

    /** What a dry run would do; no steps mean that it is up to date. */
    record Planned(TableName table, List<Step> steps) implements TableResult {}

    /** It is as it was before the run. */
    record Failed(TableName table, DecantException error) implements TableResult {
        /** The error, for a log in which it stands among those of other tables. */
        public DecantException namingTable() {
            return error.place().input().equals(table.toString())
                    ? error
                    : new DecantException(
                            error.failure(),
                            Place.of(table.toString()),
                            error.place().describe(error.reason()),
                            error.remedy(),
                            error);
        }
    }

    /** It was not tried, since it depends, perhaps through others, on the table that failed. */
    record Skipped(TableName table, TableName failed) implements TableResult {}
}
