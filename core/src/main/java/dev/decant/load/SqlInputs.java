package dev.decant.load;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.load.plan.Settings;
import dev.decant.query.Query;
import dev.decant.report.Words;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;

/** What a query's result depends on, beside its text and the rows of a load: tables, files and the clock. */
record SqlInputs(Job job, Query query, LoadContext context, SqlSession session) {
    /**
     * Adds the versions of the tables that it reads, and the day if it reads that.
     *
     * @param asksEngine whether to ask a remote engine for the state of its own tables
     */
    Settings addTo(Settings settings, boolean asksEngine) throws IOException {
        Settings dated = query.select().readsDay() ? settings.on(LocalDate.now(ZoneOffset.UTC)) : settings;

        return dated.over(tablesRead())
                .overRemote(
                        asksEngine && job.options().isModel()
                                ? query.stamp(job.variables().bindings(), context.environment())
                                : "");
    }

    /** The job's own table is left out, or a query that reads it, or lists them all, would outdate itself. */
    List<StoredTable> tablesRead() throws IOException {
        return tables().stream()
                .filter(table -> reads(table.name()) && !table.name().equals(job.table()))
                .toList();
    }

    /** Why it may give other rows though its settings are the same; empty if it cannot. */
    String reasonToRunAgain(Set<TableName> changing) throws IOException {
        List<String> changed = changing.stream()
                .filter(table -> reads(table) || reads(table.rejects()))
                .map(table -> "table " + table)
                .sorted()
                .toList();
        if (!changed.isEmpty()) {
            return Words.list(changed) + " changed";
        }
        if (query.select().readsTime() || (query.select().readsDay() && job.options().trigger.schedule != null)) {
            return "it reads the clock";
        }
        return query.select()
                        .readsFiles(tables().stream().map(StoredTable::name).toList())
                ? "it reads files"
                : "";
    }

    private boolean reads(TableName table) {
        return query.select().dependsOn().test(table) && (job.options().isModel() || !table.equals(SqlStage.INPUT));
    }

    private List<StoredTable> tables() throws IOException {
        return job.options().isModel() || query.select().readsBeyond(Set.of(SqlStage.INPUT))
                ? session.tablesFor(query)
                : List.of();
    }
}
