package dev.decant.warehouse;

import dev.decant.destination.LoadedInput;
import dev.decant.destination.Run;
import dev.decant.destination.StoredTable;
import java.util.List;

/**
 * What a table holds, from where, and how it came to.
 *
 * @param table its version is 0 if every run has failed
 * @param bytes the size of its files
 * @param rejected the rows in its table of rejects
 * @param inputs oldest first
 * @param runs oldest first, and never empty; a run that finds nothing to do is left out, unless it follows a failure
 * @param versions those that are kept, oldest first
 */
public record TableHistory(
        StoredTable table,
        long bytes,
        long rejected,
        List<LoadedInput> inputs,
        List<Run> runs,
        List<TableVersion> versions) {}
