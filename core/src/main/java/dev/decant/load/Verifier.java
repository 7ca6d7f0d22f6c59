package dev.decant.load;

import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.OptionColumns;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.destination.Transaction;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.load.plan.Settings;
import dev.decant.load.verify.Differences;
import dev.decant.load.verify.RowComparison;
import dev.decant.options.CommitOptions.Mode;
import dev.decant.options.TableOptions;
import dev.decant.query.Select;
import dev.decant.report.Words;
import dev.decant.schema.Column;
import dev.decant.schema.Schema;
import dev.decant.scratch.Scratch;
import dev.decant.template.Variables;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Loads a table's source afresh into a temporary warehouse, and compares that with what each destination holds. */
public final class Verifier {
    /** What was found of one table at one destination. */
    public record Verdict(TableName table, String destination, Differences differences) {}

    private final LoadContext context;
    private final int shown;

    /** What cannot be compared is reported as warnings. Of each kind of difference, so many rows are given. */
    public Verifier(LoadContext context, int shown) {
        this.context = context;
        this.shown = shown;
    }

    /**
     * Verifies the tables of a job. It changes none.
     *
     * @param declared the tables that a name such as {@code shop.*} leaves out
     * @param wanted the job's own table, or one that its name stands for
     */
    public List<Verdict> verify(Job job, Set<TableName> declared, TableName wanted) throws IOException {
        Loader.validate(job.options());
        List<Verdict> verdicts = new ArrayList<>();
        for (Job one : job.table().isWildcard() ? Members.of(job, context, declared) : List.of(job)) {
            if (wanted.isWildcard() || wanted.equals(one.table())) {
                verdicts.addAll(verify(MergeDefaults.apply(EachRows.bind(one, context), context)));
            }
        }
        if (verdicts.isEmpty()) {
            throw DecantException.missing(
                    Place.of(wanted.toString()), "the source has no such table", "check its name");
        }
        return verdicts;
    }

    /** The files and URLs that a table was loaded from, for a job that names none. */
    public List<String> recordedInputs(Job job) throws IOException {
        Ledger ledger = TableLocation.allOf(job, context)
                .get(0)
                .destination()
                .peek(job.table())
                .ledger();
        Set<String> inputs = new LinkedHashSet<>();
        boolean isEnough =
                !ledger.inputs().isEmpty() && otherOptions(job, ledger).isEmpty();
        for (LoadedInput input : ledger.inputs()) {
            String name = input.place().input();
            boolean isPlainUrl = name.matches("https?://[^#*@]*");
            isEnough &= !input.wasStream() && (isPlainUrl || !name.contains("://"));
            if (isPlainUrl || (isEnough && Files.isRegularFile(context.project().resolve(name)))) {
                inputs.add(isPlainUrl ? name : context.project().resolve(name).toString());
            }
        }
        if (!isEnough || inputs.isEmpty()) {
            throw DecantException.usage(
                    job.place(),
                    ledger.equals(Ledger.EMPTY)
                            ? "there is no such table"
                            : "its record is not enough to read its source again",
                    "give decant verify the inputs and options that decant load had, or declare the table in decant.yaml");
        }
        return List.copyOf(inputs);
    }

    private List<Verdict> verify(Job job) throws IOException {
        List<TableLocation> sites = TableLocation.allOf(job, context);
        Map<TableLocation, TableState> states = new LinkedHashMap<>();
        for (TableLocation site : sites) {
            states.put(site, site.destination().peek(job.table()));
        }
        Job again = afresh(job, states.values());
        // A user's SQL may need all that it has in a load.
        Closeable limit = job.options().sql.isGiven() ? () -> {} : DuckDb.halveMemory();
        try (limit;
                Scratch scratch = Scratch.create()) {
            Warehouse temporary = Warehouse.at(scratch.folder());
            long rejected = new Loader(context).loadInto(temporary, again).run().rejected();
            if (rejected > 0) {
                warn(
                        job,
                        "not compared: " + Words.count(rejected, "bad row")
                                + " of the source, which a load sets aside");
            }
            List<Verdict> verdicts = new ArrayList<>();
            try (Snapshot snapshot = temporary.snapshot(job.table()::equals)) {
                StoredTable fresh = snapshot.table(job.table()).orElse(StoredTable.absent(job.table()));
                for (Map.Entry<TableLocation, TableState> state : states.entrySet()) {
                    Differences differences = compare(job, fresh, state.getKey(), state.getValue());
                    if (!differences.isNone()) {
                        explain(
                                job,
                                differences,
                                state.getValue(),
                                temporary.peek(job.table()).ledger());
                    }
                    verdicts.add(new Verdict(job.table(), state.getKey().label(), differences));
                }
            }
            return verdicts;
        }
    }

    /** The job for the days that are loaded, less all that is about keeping a table rather than about its rows. */
    private Job afresh(Job job, Collection<TableState> states) {
        TableOptions options = job.options().copy();
        options.commit.to = List.of();
        options.commit.checks = List.of();
        options.commit.cluster = List.of();
        options.commit.partition = null;
        options.commit.layout = null;
        options.commit.allowDrift = true;
        options.increment.history = false;
        options.increment.deletes = false;
        NavigableSet<String> days = new TreeSet<>();
        states.forEach(state -> state.ledger().inputs().forEach(input -> days.add(input.date())));
        days.removeIf(day -> !day.matches("\\d{4}-\\d\\d-\\d\\d"));
        Variables variables = job.variables();
        if (!days.isEmpty() && !variables.hasChosenDays()) {
            variables = variables.on(String.join(",", days));
            if (followsDate(job)) {
                warn(job, "only the days that are loaded were compared, from " + days.first() + " to " + days.last());
            }
        }
        return new Job(job.table(), options, variables, false);
    }

    private Differences compare(Job job, StoredTable fresh, TableLocation site, TableState state) throws IOException {
        if (!state.exists()) {
            return compare(job, fresh, StoredTable.absent(job.table()), site);
        }
        // The transaction keeps loads from taking the files away meanwhile, and is never committed.
        try (Transaction transaction = site.destination().begin(job.table(), context.reporter())) {
            Set<String> columns = Set.copyOf(transaction.state().schema().names());
            return compare(
                    job,
                    fresh,
                    columns.isEmpty()
                            ? StoredTable.absent(job.table())
                            : new Attempt(job, transaction, context).fetch(columns),
                    site);
        }
    }

    private Differences compare(Job job, StoredTable fresh, StoredTable stored, TableLocation site) {
        List<Column> compared =
                new ArrayList<>((fresh.rows() == 0 ? stored : fresh).schema().columns());
        if (job.options().type.tag.contains(Variables.DATE)
                && !followsDate(job)
                && compared.removeIf(column -> column.name().equals(Variables.DATE))) {
            warn(job, "not compared: the column date, which tells when a row was loaded");
        }
        List<String> lacking =
                new ArrayList<>(fresh.rows() == 0 ? List.of() : stored.schema().names());
        lacking.removeAll(Set.copyOf(fresh.schema().names()));
        if (!lacking.isEmpty()) {
            warn(job, "not compared, since the source has no such column: " + String.join(", ", lacking));
        }
        List<String> key = compared.isEmpty()
                ? List.of()
                : OptionColumns.find(new Schema(compared), "--key", job.options().commit.key);
        try (DuckDb duck = DuckDb.open()) {
            return new RowComparison(
                            duck,
                            fresh.rows() == 0 ? StoredTable.absent(job.table()) : fresh,
                            stored,
                            compared,
                            key,
                            !site.isWarehouse())
                    .run(shown);
        }
    }

    /** Names the causes of a difference that are no fault. */
    private void explain(Job job, Differences differences, TableState state, Ledger fresh) throws IOException {
        Set<String> gone = new TreeSet<>();
        state.ledger().inputs().stream().filter(LoadedInput::hasRows).forEach(input -> gone.add(input.name()));
        fresh.inputs().forEach(input -> gone.remove(input.name()));
        Mode mode = job.rules().mode();
        if (differences.extra() > 0 && !gone.isEmpty()) {
            warn(
                    job,
                    "the source no longer gives " + Words.list(gone)
                            + ", whose rows could not be compared and count as extra");
        } else if (differences.extra() > 0
                && (mode == Mode.APPEND || (mode == Mode.MERGE && !job.options().increment.deletes))) {
            warn(job, "--mode " + mode + " keeps rows that the source no longer has, and those count as extra");
        }
        Set<String> others = state.exists() ? otherOptions(job, state.ledger()) : Set.of();
        if (!others.isEmpty()) {
            warn(job, "since the table was loaded, this has changed: " + Words.list(others));
        }
        Programs programs = Programs.read(job.options(), context.base());
        Select select =
                programs.sql() == null ? null : programs.query(job.options()).select();
        if (select != null && (select.readsTime() || select.readsDay())) {
            warn(job, "its SQL reads the clock, and so may give other rows each time");
        }
    }

    private Set<String> otherOptions(Job job, Ledger ledger) throws IOException {
        Settings now = JobSettings.of(job, Programs.read(job.options(), context.base()), context);
        Settings then = new Settings(ledger.settings());
        Set<String> changes = new TreeSet<>(now.changesSince(then));
        if (!Objects.equals(now.hashes().get(Settings.KEY), then.hashes().get(Settings.KEY))) {
            changes.add("--key");
        }
        if (!now.reading().equals(then.reading())) {
            changes.add("the options for reading");
        }
        return changes;
    }

    private boolean followsDate(Job job) {
        return new InputListing(job, context, context.project()).followsDate();
    }

    private void warn(Job job, String reason) {
        context.reporter().warn(job.place(), reason, "");
    }
}
