package dev.decant.load;

import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.load.plan.Settings;
import dev.decant.query.Select;
import dev.decant.report.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Tells whether a table is still what its definition would make it, without asking any server. */
public record Staleness(Job job, LoadContext context) {
    private static final Set<String> PROGRAMS = Set.of("--jq", "--sql", "--columns");
    private static final Pattern SET_UP = Pattern.compile("(?i)\\bcreate\\b");

    /** Gives a phrase such as "--sql changed", or none if nothing has changed since the table's last run. */
    public Optional<String> changesSince(TableState state) throws IOException {
        Programs programs = Programs.read(job.options(), context.base());
        if (job.options().isModel() && readsOnlyLocally(programs)) {
            // One that reads the clock or files runs every time, and is not the worse for it.
            return new ModelLoad(job, programs, context)
                    .preview(state, Set.of()).stream()
                            .map(Step::reason)
                            .filter(reason -> reason.contains(" changed"))
                            .findFirst();
        }
        Settings earlier = new Settings(state.ledger().settings());
        Settings settings = JobSettings.of(job, programs, context);
        // The other settings may be filled in by a load, from what its source tells it.
        Set<String> changes = new TreeSet<>(settings.changesSince(earlier));
        changes.retainAll(PROGRAMS);
        changes.addAll(settings.readingChangesSince(earlier.reading()));
        if (!settings.hasSourceOf(earlier)) {
            changes.add("--from");
        }
        return changes.isEmpty() ? Optional.empty() : Optional.of(Words.list(changes) + " changed");
    }

    private boolean readsOnlyLocally(Programs programs) {
        return job.options().engine.isLocal()
                && context.remote()
                        .readBy(programs.query(job.options()).select())
                        .isEmpty();
    }

    /** Whether each name that its SQL reads must be a table: not a file, a view of its own, or DuckDB's catalog. */
    public boolean readsOnlyTables(List<TableName> known) throws IOException {
        Programs programs = Programs.read(job.options(), context.base());
        if (programs.sql() == null || !job.options().engine.isLocal()) {
            return false;
        }
        Select select = programs.query(job.options()).select();
        return !select.readsFiles(known)
                && !select.readsBeyond(select.tables())
                && !SET_UP.matcher(programs.sql()).find();
    }
}
