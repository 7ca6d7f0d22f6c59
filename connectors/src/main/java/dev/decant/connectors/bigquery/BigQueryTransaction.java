package dev.decant.connectors.bigquery;

import static java.util.Objects.requireNonNull;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableSchema;
import dev.decant.destination.Change;
import dev.decant.destination.Conflict;
import dev.decant.destination.Layout;
import dev.decant.destination.Ledger;
import dev.decant.destination.PreparedTable;
import dev.decant.destination.Run;
import dev.decant.destination.TableState;
import dev.decant.destination.Transaction;
import dev.decant.destination.Widening;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import dev.decant.report.Words;
import dev.decant.schema.Schema;
import dev.decant.scratch.Scratch;
import dev.decant.stage.Staged;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run on one table. Rows, rejects and record are loaded into scratch tables, and one transaction moves them into
 * place if the record is still the one that the run planned from. A table that must be defined anew is built beside the
 * old one, and takes its place in a {@link Publication}.
 */
final class BigQueryTransaction implements Transaction {
    private static final int COMMITS_REMEMBERED = 100;
    private static final String LABELS = "labels = [('" + BigQueryTable.LABEL + "', '" + BigQueryTable.MAKER + "')]";
    private static final List<BigQueryColumn> REJECTS = Staged.REJECTS.columns().stream()
            .map(column -> BigQueryColumn.of(column, false))
            .toList();

    private final BigQueryTable target;
    private final Dataset dataset;
    private final Jobs jobs;
    private final StagingFolder staging;
    private final Loads loads;
    private final Reporter reporter;
    private final Scratch scratch;
    private final String id = Jobs.newId();
    private @Nullable Prepared prepared;

    /** Set once the commit may have been sent, after which what it names must stay. */
    private boolean mayHaveLanded;

    private record Prepared(TableChange revision, LoadFile shipment, Partitions.Ranges ranges, long rows) {}

    BigQueryTransaction(BigQueryTable target, StagingFolder staging, Reporter reporter) throws IOException {
        this.target = target;
        this.dataset = target.dataset();
        this.jobs = new Jobs(dataset);
        this.staging = staging;
        this.loads = new Loads(dataset, staging);
        this.reporter = reporter;
        this.scratch = Scratch.create();
        target.found().ifPresent(table -> table.reportLosses(target.name(), reporter));
    }

    @Override
    public TableState state() {
        return target.state();
    }

    @Override
    public Path workFolder() {
        return scratch.folder();
    }

    @Override
    public boolean canRetagRows() {
        return !target.isExternal();
    }

    @Override
    public PreparedTable prepare(Change change) throws IOException {
        try {
            TableChange revision = TableChange.of(target, change);
            check(revision);
            LoadFile shipment = LoadFile.write(revision.rows, revision.fields, target, newFile(".parquet"));
            refuseDamage(revision);
            LoadFile deleted =
                    LoadFile.write(revision.deletedKeys, revision.deletedColumns(), target, newFile(".parquet"));
            revision.findDeletedKeysIn(deleted, loads.tableOf(deleted));
            revision.names = loads.tableOfNames(revision.newNames(), newFile(".jsonl"));
            Optional<Partitions> partitions = partitionsOf(revision);
            Partitions.Ranges ranges = partitions.isPresent()
                    ? partitions.get().plan(revision, shipment, loads.tableOf(shipment))
                    : Partitions.Ranges.WHOLE;
            long rows = (revision.keepsRows() ? target.rows() : 0) + shipment.rows();
            if (revision.editsRows()) {
                String count = "SELECT COUNT(*) FROM ("
                        + revision.rowsAfter(shipment, loads.tableOf(shipment)).orElseThrow() + ")";
                rows = Long.parseLong(
                        Results.firstValue(dataset, jobs.run(count)).orElseThrow());
            }
            prepared = new Prepared(revision, shipment, ranges, rows);
            Schema schema = BigQueryTable.schemaOf(revision.fields);
            return new PreparedTable(schema, rows, new PendingTable(target, revision, shipment, loads, workFolder()));
        } catch (DecantException failure) {
            throw target.unlessOvertaken(failure);
        }
    }

    @Override
    public void abandon() {
        prepared = null;
    }

    @Override
    public void commit(Ledger ledger, Run run) throws IOException {
        commit(ledger);
    }

    /** New stamps alone only save hashing a file again, which costs less than the jobs of a commit. */
    @Override
    public void remember(Ledger ledger) throws IOException {
        Ledger stored = state().ledger();
        if (!stored.equals(new Ledger(ledger.inputs(), stored.stamps(), ledger.settings(), ledger.inputSchema()))) {
            commit(ledger);
        }
    }

    /** BigQuery's own history of jobs has the failures, and it may be BigQuery that failed. */
    @Override
    public void recordFailure(Run run) {}

    @Override
    public void close() {
        try (scratch) {
            loads.close();
        }
    }

    private Optional<Partitions> partitionsOf(TableChange revision) {
        return Partitions.of(target, revision.fields, revision.arrangement);
    }

    private void check(TableChange revision) throws IOException {
        if (dataset.address.external()) {
            new ExternalTable(target, staging).check(revision);
        } else if (target.isExternal() && revision.keepsRows()) {
            throw target.refusal("it is an external table", "add external=true, or use --rebuild to store its rows");
        }
        if (revision.redefines() && target.hasRowPolicies()) {
            throw target.refusal(
                    "it would have to be made anew, without the row access policies that hide its rows",
                    "keep its types and layout with --types, or drop the policies and create them again afterwards");
        }
        if (revision.redefines() && target.hasPolicyTags()) {
            throw target.refusal(
                    "it would have to be made anew, without the policy tags that hide its columns",
                    "keep its types and layout with --types, or remove the tags and set them again afterwards");
        }
        Place place = Place.of(target.name().toString());
        if (target.table() == null && dataset.hasDefaultExpiration()) {
            reporter.warn(
                    place,
                    "the table does not take its dataset's default expiration, which would remove rows that count as loaded",
                    "if they should expire, set that on the table itself");
        }
        if (target.isUserMade() && !revision.layout.equals(Layout.PLAIN)) {
            reporter.warn(
                    place, "--partition and --cluster do not change a table that Decant did not make", "remove them");
        }
        for (String name : revision.flattened()) {
            reporter.warn(
                    place,
                    "column " + name + " becomes a STRING of JSON, since BigQuery's arrays cannot hold what it now has:"
                            + " a null in place of an array or an element, or an array in an array",
                    "to keep it REPEATED, fill the nulls in with --jq, as in ." + name + " //= [], and use --rebuild");
        }
        List<String> known = BigQueryTable.schemaOf(target.fields()).names();
        for (BigQueryColumn field : revision.fields) {
            String name = field.column().name();
            if (!known.contains(name) && !name.equals(field.stored().getName())) {
                reporter.warn(
                        place,
                        "BigQuery refuses the name " + name + ", so the column is "
                                + field.stored().getName(),
                        "rename it with --jq or --sql");
            }
        }
    }

    private void refuseDamage(TableChange revision) throws IOException {
        for (Widening widening : revision.widenings()) {
            Optional<String> query = revision.damage(widening);
            Optional<String> damaged =
                    query.isEmpty() ? Optional.empty() : Results.firstValue(dataset, jobs.run(query.get()));
            if (damaged.isPresent()) {
                throw widening.refusal(target.name(), damaged.get());
            }
        }
    }

    private void commit(Ledger ledger) throws IOException {
        List<String> statements = new ArrayList<>();
        TableRecord.Head head;
        try {
            dataset.create();
            TableRecord.Head old = target.record().head();
            head = prepared == null
                    ? head(old.schema(), old.rows(), old.files(), Publication.NONE)
                    : stage(prepared, statements);
            addRecord(new TableRecord(head, ledger), statements);
        } catch (DecantException failure) {
            throw target.unlessOvertaken(failure);
        }
        mayHaveLanded = true;
        try {
            jobs.run("BEGIN TRANSACTION;\n" + String.join(";\n", statements) + ";\nCOMMIT TRANSACTION;");
        } catch (DecantException failure) {
            // A job can fail after its transaction has committed, and only the record knows.
            List<String> commits =
                    TableRecord.read(dataset, target.name()).head().commits();
            if (!commits.contains(id)) {
                boolean overtaken = !commits.get(0).equals(target.record().commit());
                // A job whose answer was lost may be running still.
                mayHaveLanded = !overtaken && failure.failure() == Failure.SERVICE;
                if (overtaken) {
                    throw new Conflict(target.name());
                }
                throw failure;
            }
        }
        if (!head.publication().equals(Publication.NONE)) {
            head.publication().finish(dataset, target.name(), head);
        }
        for (String file : target.record().head().files()) {
            if (!head.files().contains(file)) {
                loads.atClose(() -> staging.delete(file));
            }
        }
    }

    /** Does what must come before the transaction, and adds the transaction's statements. */
    private TableRecord.Head stage(Prepared change, List<String> statements) throws IOException {
        TableChange revision = change.revision();
        LoadFile shipment = change.shipment();
        List<String> files = List.of();
        Publication publication = Publication.NONE;
        if (dataset.address.external() && !revision.fields.isEmpty()) {
            ExternalTable external = new ExternalTable(target, staging);
            files = external.filesAfter(revision, shipment, id);
            String added = files.get(files.size() - 1);
            unlessLanded(() -> staging.delete(added));
            // Defining it under another name shows, before the commit, whether BigQuery takes it.
            publication = new Publication(
                    createNext(new ExternalDefinition(BigQueryTable.schemaOf(revision.fields), files).resource()), "");
        } else if (revision.redefines()) {
            publication = build(change);
        } else {
            String loaded = loads.tableOf(shipment);
            addColumns(revision);
            statements.addAll(revision.statements(shipment, loaded, change.ranges()));
        }
        addRejects(revision, statements);
        return head(BigQueryTable.schemaOf(revision.fields), change.rows(), files, publication);
    }

    private TableRecord.Head head(Schema schema, long rows, List<String> files, Publication publication) {
        List<String> commits = Stream.concat(Stream.of(id), target.record().head().commits().stream())
                .limit(COMMITS_REMEMBERED)
                .toList();
        return new TableRecord.Head(
                TableRecord.Head.FORMAT,
                target.name().toString(),
                target.userMadeAt(),
                commits,
                schema,
                rows,
                files,
                publication);
    }

    private Publication build(Prepared change) throws IOException {
        TableChange revision = change.revision();
        Optional<String> rows = revision.rowsAfter(change.shipment(), loads.tableOf(change.shipment()));
        Table definition = revision.arrangement
                .applyTo(new Table())
                .setSchema(schemaOf(revision.fields))
                .setLabels(Map.of(BigQueryTable.LABEL, BigQueryTable.MAKER));
        partitionsOf(revision).ifPresent(partitions -> definition.setTimePartitioning(partitions.definition()));
        String next = createNext(definition);
        if (rows.isPresent()) {
            String insertion =
                    "INSERT INTO " + dataset.sql(next) + " SELECT * FROM (" + rows.get() + ") AS made WHERE TRUE";
            for (String statement : change.ranges().split(insertion, field -> "made." + field.sql())) {
                jobs.run(statement);
            }
        }
        long copied = RowCount.of(dataset, next).rows();
        if (copied != change.rows()) {
            throw target.refusal(
                    "its new copy has " + Words.count(copied, "row") + ", and should have " + change.rows(),
                    "check that nothing else writes to it and that no row access policy hides its rows, and run again");
        }
        if (!change.ranges().cuts().isEmpty()) {
            // Should BigQuery refuse to copy so many partitions, it must do so before the commit.
            String trial = "_decant_scratch_" + Jobs.newId();
            loads.atClose(() -> dataset.delete(trial));
            jobs.run(copyOf(next, dataset.sql(trial)));
        }
        // BigQuery replaces a table only by one that is partitioned and clustered alike.
        String drop = revision.rearranges()
                ? "DROP " + (target.isExternal() ? "EXTERNAL " : "") + "TABLE IF EXISTS " + target.sql() + ";\n"
                : "";
        return new Publication(next, drop + copyOf(next, target.sql()));
    }

    private String copyOf(String source, String copy) {
        return "CREATE OR REPLACE TABLE " + copy + " COPY " + dataset.sql(source) + " OPTIONS (" + LABELS + ")";
    }

    private String createNext(Table definition) {
        String name = "_decant_next_" + id;
        dataset.createScratch(name, definition);
        unlessLanded(() -> dataset.delete(name));
        return name;
    }

    private void unlessLanded(Runnable removal) {
        loads.atClose(() -> {
            if (!mayHaveLanded) {
                removal.run();
            }
        });
    }

    private void addColumns(TableChange revision) throws IOException {
        if (revision.fields.size() > target.fields().size()
                && !dataset.change(requireNonNull(target.table()), new Table().setSchema(schemaOf(revision.fields)))) {
            // The change may be this run's own, if its answer was lost.
            BigQueryTable now = BigQueryTable.read(dataset, target.name(), target.record());
            if (!TableChange.signatures(now.fields()).equals(TableChange.signatures(revision.fields))) {
                throw new Conflict(target.name());
            }
        }
    }

    private void addRejects(TableChange revision, List<String> statements) throws IOException {
        String name = target.name().rejects().name();
        List<String> edits = revision.editsOfRejects(dataset.sql(name));
        if (!edits.isEmpty() && dataset.table(name).isPresent()) {
            statements.addAll(edits);
        }
        if (revision.rejects.count() > 0) {
            LoadFile rejects = LoadFile.write(revision.rejects, REJECTS, target, newFile(".parquet"));
            dataset.createTable(name, new Table().setSchema(schemaOf(REJECTS)));
            dataset.keepForever(name);
            statements.add(rejects.insertion(dataset.sql(name), REJECTS, loads.tableOf(rejects)));
        }
    }

    private void addRecord(TableRecord record, List<String> statements) throws IOException {
        String table = dataset.sql(TableRecord.nameFor(target.name()));
        if (target.record().commit().equals(TableRecord.FIRST_COMMIT)) {
            jobs.run(TableRecord.creation(table));
            dataset.keepForever(TableRecord.nameFor(target.name()));
        }
        String loaded = loads.tableOfRecord(record.write(newFile(".jsonl")));
        if (!record.head().publication().equals(Publication.NONE)) {
            dataset.keepForever(record.head().publication().table());
        }
        statements.addAll(
                0,
                List.of(
                        "SELECT IF(MAX(commit_id) = "
                                + Quoting.literal(target.record().commit())
                                + ", TRUE, ERROR('the record of loads has changed')) FROM " + table,
                        "DELETE FROM " + table + " WHERE TRUE",
                        "INSERT INTO " + table + " SELECT commit_id, position, entry FROM " + loaded));
    }

    private static TableSchema schemaOf(List<BigQueryColumn> fields) {
        return new TableSchema()
                .setFields(fields.stream().map(BigQueryColumn::stored).toList());
    }

    private Path newFile(String extension) {
        return scratch.folder().resolve(Jobs.newId() + extension);
    }
}
