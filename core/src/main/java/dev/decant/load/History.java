package dev.decant.load;

import dev.decant.destination.Change;
import dev.decant.destination.Destination;
import dev.decant.destination.Layout;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Operation;
import dev.decant.destination.OptionColumns;
import dev.decant.destination.Rows;
import dev.decant.destination.Run;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.destination.Transaction;
import dev.decant.destination.VersionedTransaction;
import dev.decant.diff.ColumnPair;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.load.increment.RowDigest;
import dev.decant.load.plan.Operations;
import dev.decant.options.CommitOptions;
import dev.decant.options.TableOptions;
import dev.decant.options.TemplateOptions;
import dev.decant.report.Secrets;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import dev.decant.template.Variables;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the versions of a merged table's rows. It compares the table with the versions that are open, and its own record
 * says which commit it has seen. A load catches up before it changes the table, under the same lock, and the times come
 * from the table's record. So the history is the same whatever stops a run between the two commits.
 */
public final class History {
    private static final String FROM = "valid_from";
    private static final String TO = "valid_to";
    private static final String SEEN = "history of";
    private static final String KEY = "history key";
    private static final String TIME = "history time";

    private final Job job;
    private final Destination destination;
    private final LoadContext context;

    History(Job job, Destination destination, LoadContext context) {
        this.job = job;
        this.destination = destination;
        this.context = context;
    }

    /** Whether {@code TABLE__history} is there, and is the table's history. */
    public static boolean isKeptOf(TableName table, Destination destination) throws IOException {
        return destination.peek(table.history()).ledger().settings().containsKey(SEEN);
    }

    /** Enters an undo as any other change, if the history was following the table as it was before. */
    static void followUndo(TableName table, TableState before, LoadContext context) throws IOException {
        Warehouse warehouse = context.warehouse();
        Map<String, String> record = warehouse.peek(table.history()).ledger().settings();
        String key = record.get(KEY);
        if (key == null || !commitOf(before).equals(record.get(SEEN))) {
            return;
        }
        TableOptions options = new TableOptions();
        options.commit.mode = CommitOptions.Mode.MERGE;
        options.commit.key = List.of(key.split("\n", -1));
        Job job =
                new Job(table, options, Variables.of(new TemplateOptions(), Map.of(), Map.of(), new Secrets()), false);
        try (Transaction transaction = warehouse.begin(table, context.reporter())) {
            new History(job, warehouse, context).catchUp(new Attempt(job, transaction, context));
        }
    }

    /** Takes the attempt that holds the table. */
    void catchUp(Attempt table) throws IOException {
        TableState state = table.state();
        if (!state.exists() || state.schema().columns().isEmpty()) {
            return;
        }
        if (state.schema().names().contains(FROM) || state.schema().names().contains(TO)) {
            throw DecantException.usage(
                    job.place(),
                    "--history adds valid_from and valid_to, and the table has such a column",
                    "give it another name with --rename");
        }
        TableName name = job.table().history();
        String commit = commitOf(state);
        try (Transaction transaction = destination.begin(name, context.reporter())) {
            TableState before = transaction.state();
            String seen = before.ledger().settings().get(SEEN);
            if (seen == null && before.exists()) {
                throw DecantException.usage(
                        job.place(),
                        "--history needs the name " + name + ", which another table has",
                        "drop or rename that one");
            }
            if (transaction instanceof VersionedTransaction versioned) {
                versioned.keepVersions(table.versionsToKeep());
            }
            if (commit.equals(seen) && before.exists()) {
                return;
            }
            StoredTable versions = null;
            if (before.rows() > 0) {
                versions = transaction
                        .prepare(Change.none(Layout.PLAIN))
                        .contents()
                        .fetch(Set.copyOf(before.schema().names()));
                transaction.abandon();
            }
            Instant time = timeAfter(before.ledger().settings().get(TIME), lastLoad(state), before.exists());
            Rows changes = changes(
                    time,
                    table.fetch(Set.copyOf(state.schema().names())),
                    versions,
                    transaction.workFolder().resolve("versions.parquet"));
            List<String> key = new ArrayList<>(OptionColumns.find(state.schema(), "--key", job.options().commit.key));
            Ledger ledger = new Ledger(
                    List.of(),
                    Map.of(),
                    new TreeMap<>(Map.of(SEEN, commit, KEY, String.join("\n", key), TIME, time.toString())),
                    Schema.EMPTY);
            if (changes.count() == 0 && before.exists()) {
                transaction.remember(ledger);
                return;
            }
            key.add(FROM);
            transaction.prepare(changeOf(name, before, new Operation.Upsert(changes, key, Set.of(), null)));
            transaction.commit(ledger, table.run(Run.Result.LOADED, 0, changes.count(), 0, ""));
        }
    }

    private Change changeOf(TableName name, TableState before, Operation.Upsert versions) {
        try {
            return new Operations(name, before, job.declaredTypes(), !before.exists())
                    .upsert(versions, true)
                    .toChange(Layout.PLAIN);
        } catch (DecantException retyped) {
            // The usual remedy is a rebuild, which leaves a history alone.
            throw DecantException.badData(
                    retyped.place(),
                    retyped.reason(),
                    "declare it as text with --types, or start the history anew with decant drop " + name);
        }
    }

    /** Tells one commit of a table from another at any destination. */
    private static String commitOf(TableState state) {
        return state.rows() + " " + lastLoad(state);
    }

    private static Instant lastLoad(TableState state) {
        return state.ledger().inputs().stream()
                .map(LoadedInput::loadedAt)
                .max(Instant::compareTo)
                .orElse(Instant.EPOCH);
    }

    /** That of the load, unless an undo or another machine's clock has put it before the history's latest. */
    private static Instant timeAfter(@Nullable String latest, Instant load, boolean hasVersions) {
        boolean isInOrder = latest == null ? !hasVersions : load.isAfter(Instant.parse(latest));
        return isInOrder ? load : Instant.now().truncatedTo(ChronoUnit.MICROS);
    }

    /** The open versions that the table has no more, closed, and its rows that no open version is. */
    private static Rows changes(Instant time, StoredTable table, @Nullable StoredTable versions, Path file) {
        String now = "TIMESTAMPTZ '" + time + "'";
        try (DuckDb duck = DuckDb.open()) {
            ParquetCopy copy = ParquetCopy.write(
                    duck,
                    versions == null
                            ? "SELECT *, " + now + " AS " + FROM + ", NULL::TIMESTAMPTZ AS " + TO + " FROM "
                                    + Sql.readParquet(table.files())
                            : differences(duck, now, table, versions),
                    file);
            // A column that has had no values must stay free to get a type.
            Schema schema = new Schema(copy.schema().columns().stream()
                    .map(column -> table.schema()
                            .find(column.name())
                            .filter(own -> own.type().equals(column.type()))
                            .orElse(column))
                    .toList());
            return new Rows(schema, copy.rows() == 0 ? List.of() : List.of(new Part(file, copy.rows(), "")));
        }
    }

    /** Both sides are cast to one type for each column, since the one that a UNION chooses may round. */
    private static String differences(DuckDb duck, String now, StoredTable table, StoredTable versions) {
        String rows = Sql.readParquet(table.files());
        String all = Sql.readParquet(versions.files());
        StringJoiner opened = new StringJoiner(", ");
        StringJoiner closed = new StringJoiner(", ");
        for (ColumnPair pair : ColumnPair.allOf(versions.schema(), table.schema())) {
            ColumnType type = pair.commonType(duck, all, rows);
            opened.add(
                    (pair.name().equals(FROM) ? now : pair.value(pair.after(), type)) + " AS " + Sql.name(pair.name()));
            closed.add(pair.name().equals(TO) ? now : pair.value(pair.before(), type));
        }
        String open = "(FROM " + all + " WHERE " + TO + " IS NULL)";
        String present = digestOf(table);
        String kept = digestOf(versions);
        return "SELECT " + opened + " FROM " + rows + " WHERE " + present + " NOT IN (SELECT " + kept + " FROM " + open
                + ") UNION ALL SELECT " + closed + " FROM " + open + " WHERE " + kept + " NOT IN (SELECT " + present
                + " FROM " + rows + ")";
    }

    private static String digestOf(StoredTable table) {
        return RowDigest.of(table.schema().columns().stream()
                .filter(column -> !column.isTag()
                        && !column.name().equals(FROM)
                        && !column.name().equals(TO))
                .toList());
    }
}
