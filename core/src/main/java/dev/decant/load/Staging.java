package dev.decant.load;

import static java.util.stream.Collectors.toSet;

import dev.decant.cluster.RemoteStager;
import dev.decant.cluster.Submission;
import dev.decant.destination.Change;
import dev.decant.destination.Layout;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.OptionColumns;
import dev.decant.destination.Rows;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableState;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.load.merge.MergeOrder;
import dev.decant.load.plan.InputState;
import dev.decant.load.plan.LoadPlan;
import dev.decant.load.plan.ModeRules;
import dev.decant.load.plan.NameOrder;
import dev.decant.load.plan.PlanOptions;
import dev.decant.load.plan.Rotation;
import dev.decant.options.JqOptions;
import dev.decant.options.TableOptions;
import dev.decant.query.ClusterEngine;
import dev.decant.query.Query;
import dev.decant.report.Reporter;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import dev.decant.source.Origin;
import dev.decant.source.SourceTable;
import dev.decant.stage.RejectLimit;
import dev.decant.stage.StageRequest;
import dev.decant.stage.Staged;
import dev.decant.stage.Stager;
import dev.decant.unpack.Unpacker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes the inputs of a plan through the stages from unpack to sql. */
final class Staging {
    private final Job job;
    private final TableOptions options;
    private final @Nullable Query query;
    private final LoadContext context;
    private final Attempt attempt;
    private final LoadPlan plan;
    private final PlanOptions planned;
    private final boolean tagsInput;

    private record Result(Staged staged, List<StagedInput> inputs) {}

    Staging(
            Job job,
            @Nullable Query query,
            LoadContext context,
            Attempt attempt,
            LoadPlan plan,
            PlanOptions planned,
            boolean tagsInput) {
        this.job = job;
        this.options = job.options();
        this.query = query;
        this.context = context;
        this.attempt = attempt;
        this.plan = plan;
        this.planned = planned;
        this.tagsInput = tagsInput;
    }

    /** The options of the jq stage, with its file found from where the load's paths start. */
    static JqOptions jqOf(TableOptions options, LoadContext context) {
        JqOptions jq = new JqOptions();
        jq.program = options.jq.program;
        jq.file = options.jq.file == null ? null : context.base().resolve(options.jq.file);
        return jq;
    }

    /** All that the result depends on, so that destinations with equal needs can share one. */
    Object need() throws IOException {
        return List.of(plan.reads(), existingColumns(), tagsInput, planned.run(), plan.kind());
    }

    StagedRows stage(InputListing listing, InputScanner scanner, Increments increments) throws IOException {
        Layout layout = job.layout();
        boolean merges = job.rules().upserts();
        // Rows that SQL, a merge or a sort has yet to see stay in one stream, and are partitioned afterwards.
        boolean isFinal = query == null && !merges && layout.cluster().isEmpty() && !increments.follows();
        StageRequest request = new StageRequest(
                attempt.folder("staged"),
                existingColumns(),
                isFinal ? layout.partitioning() : null,
                query == null ? options.commit.key : List.of(),
                tagsInput,
                options.commit.maxRejects == null ? RejectLimit.NONE : RejectLimit.parse(options.commit.maxRejects),
                // Rows that several destinations share are staged as most want them.
                isFinal && planned.keepsInputsApart() && options.commit.to.size() == 1,
                true);
        List<LoadPlan.Read> reads = new ArrayList<>(plan.reads());
        if (merges) {
            reads.sort(byRank(read -> read, read -> read.input().place(), listing));
        }
        Result result = read(reads, listing, scanner, request);
        Staged staged = result.staged();
        List<StagedInput> inputs = result.inputs();
        Rows rows = new Rows(staged.schema(), staged.parts());
        List<Part> rejected = staged.rejects();
        try (SqlSession session = attempt.session()) {
            Path folder = attempt.folder("sql");
            if (merges) {
                List<StagedInput> ranked = inputs.stream()
                        .sorted(byRank(
                                StagedInput::read, input -> input.digest().place(), listing))
                        .toList();
                rows = MergeOrder.sorted(
                        rows, sizesOf(inputs), List.copyOf(sizesOf(ranked).keySet()), session::duck, folder);
                rejected = withoutStoredRejects(rejected, inputs, session, folder);
                inputs = ranked;
            }
            if (increments.follows()) {
                inputs = new ArrayList<>(inputs);
                rows = increments.advance(rows, inputs, listing, session, attempt.folder("since"));
            }
            if (query != null) {
                rows = transform(rows, query, inputs, session, folder);
            }
            if (attempt.state().isUserMade()) {
                // Such a table gains a column only once that is filled.
                Schema declared = attempt.state().schema();
                rows = EmptyColumns.withWordsAsText(
                        rows, name -> declared.find(name).isEmpty(), session);
            }
            if (merges && !rows.parts().isEmpty()) {
                List<String> key = OptionColumns.find(rows.schema(), "--key", options.commit.key);
                // A stored key must never turn null.
                rows = EmptyColumns.withWordsAsText(rows, key::contains, session);
                if (query != null) {
                    KeylessRows keyless =
                            KeylessRows.setAside(rows, key, rejected, request.maxRejects(), session.duck(), folder);
                    rows = keyless.rest();
                    rejected = keyless.rejects();
                }
            }
        }
        Rows rejects = rejected.isEmpty() ? Rows.NONE : new Rows(Staged.REJECTS, rejected);
        return new StagedRows(inputs, rows, rejects, isFinal || layout.isPlain(), staged.schema());
    }

    /** A database's rows are staged while they are fetched, and once more if a late one changes a column's type. */
    private Result read(List<LoadPlan.Read> reads, InputListing listing, InputScanner scanner, StageRequest request)
            throws IOException {
        List<SourceTable> tables = listing.origins().stream()
                .map(Origin::table)
                .filter(Objects::nonNull)
                .toList();
        tables.forEach(SourceTable::readEarly);
        while (true) {
            PlannedInputs source = new PlannedInputs(
                    reads, listing.origins(), scanner.knownInputs(), new Unpacker(options.unpack, context.reporter()));
            try {
                Staged staged = stage(source, request);
                return new Result(staged, source.finish(staged));
            } catch (IOException | RuntimeException failure) {
                boolean wasRetyped = false;
                for (SourceTable table : tables) {
                    wasRetyped |= table.settle();
                }
                if (!wasRetyped) {
                    throw failure;
                }
            }
        }
    }

    /** The names of a log's rotated files do not say which is the older, since tools count both up and down. */
    private <T> Comparator<T> byRank(Function<T, LoadPlan.Read> read, Function<T, Place> place, InputListing listing) {
        Map<String, String> logs = new HashMap<>();
        for (Origin origin : listing.origins()) {
            String base = Rotation.baseOf(origin.name());
            if (!base.equals(origin.name())) {
                logs.putAll(Map.of(origin.name(), base, base, base));
            }
        }
        Map<String, Instant> times = new HashMap<>();
        listing.origins().stream()
                .filter(origin -> logs.containsKey(origin.name()))
                .forEach(origin -> origin.listing().ifPresent(file -> times.put(origin.name(), file.modified())));
        return Comparator.comparing((T input) -> read.apply(input).rank(planned.run()))
                .thenComparing(
                        place.andThen(input -> logs.getOrDefault(input.input(), input.input())), NameOrder::compare)
                .thenComparing(place.andThen(input -> times.getOrDefault(input.input(), Instant.EPOCH)))
                .thenComparing(place.andThen(Place::name), NameOrder::compare);
    }

    private static Map<String, Long> sizesOf(List<StagedInput> inputs) {
        Map<String, Long> sizes = new LinkedHashMap<>();
        inputs.forEach(input -> sizes.put(input.name(), input.counts().rows()));
        return sizes;
    }

    /** The table's columns, which give the inputs their types. */
    private Schema existingColumns() throws IOException {
        TableState state = attempt.state();
        if (state.isUserMade() && query == null) {
            return state.schema();
        }
        return plan.startsAnew() ? Schema.EMPTY : state.ledger().inputSchema();
    }

    private Staged stage(PlannedInputs inputs, StageRequest request) throws IOException {
        JqOptions jq = jqOf(options, context);
        Map<String, String> vars = job.variables().bindings();
        Reporter reporter = context.reporter();
        if (Query.engineFor(options.engine, Place.NOWHERE) instanceof ClusterEngine engine) {
            if (inputs.passesOverRecords()) {
                reporter.note(
                        "an input has grown, and only this machine can tell where its new records begin, so it reads them");
            } else {
                try (Submission submission = engine.cluster()
                        .open(options.engine.engine, context.environment(), attempt.folder("cluster"), reporter)) {
                    Optional<Staged> staged =
                            inputs.stageRemotely(new RemoteStager(options, jq, vars, submission, reporter), request);
                    if (staged.isPresent()) {
                        return staged.get();
                    }
                }
            }
        }
        Stager stager = new Stager(options.decode, options.read, jq, options.type, vars, reporter);
        if (inputs.passesOverRecords()) {
            stager.skipping(inputs.loadedRecords(stager, new Unpacker(options.unpack, Reporter.SILENT)));
        }
        return stager.stage(inputs, request);
    }

    private Rows transform(Rows staged, Query sql, List<StagedInput> inputs, SqlSession session, Path folder)
            throws IOException {
        if (planned.readsOwnTable()
                && plan.kind() == LoadPlan.Kind.REBUILD
                && !job.rules().reloads()) {
            session.define(new StoredTable(job.table(), 0, session.schemaOf(job.table()), List.of()));
        }
        Rows rows = SqlStage.transform(staged, sql, session, folder);
        if (job.rules().replacesOwnRows()) {
            requireTag(rows, inputs, session);
        }
        if (!rows.parts().isEmpty() && maySplitGroups(sql)) {
            SplitGroups.refuse(staged, rows, sql, session, attempt, job.place());
        }
        return rows;
    }

    /** The other modes say what a later result means, and SQL that reads its own table sees the earlier ones. */
    private boolean maySplitGroups(Query sql) throws IOException {
        return job.rules().action(InputState.CHANGED) == ModeRules.Action.STOP
                && !plan.startsAnew()
                && attempt.state().rows() > 0
                && planned.sql().combinesRows()
                && sql.options().isLocal()
                && !planned.readsOwnTable()
                && !planned.keepsInputsApart();
    }

    /** An input that a merge reads again brings again the bad rows that the table has of it. */
    private List<Part> withoutStoredRejects(
            List<Part> rejects, List<StagedInput> inputs, SqlSession session, Path folder) {
        StringJoiner stored = new StringJoiner(" ", "CASE input ", " ELSE 0 END").setEmptyValue("");
        for (StagedInput input : plan.startsAnew() ? List.<StagedInput>of() : inputs) {
            LoadedInput earlier = input.read().earlier();
            LoadPlan.Purpose purpose = input.read().purpose();
            if (earlier != null
                    && earlier.rejected() > 0
                    && (purpose == LoadPlan.Purpose.REPLAY || purpose == LoadPlan.Purpose.RELOAD)) {
                stored.add("WHEN " + Sql.literal(input.name()) + " THEN " + earlier.rejected());
            }
        }
        if (rejects.isEmpty() || stored.length() == 0) {
            return rejects;
        }
        Path file = folder.resolve("rejects.parquet");
        String rest = "FROM " + Sql.readParquet(new Rows(Staged.REJECTS, rejects).files())
                + " QUALIFY row_number() OVER (PARTITION BY input ORDER BY line) > " + stored + " ORDER BY input, line";
        long count = ParquetCopy.write(session.duck(), rest, file).rows();
        return count == 0 ? List.of() : List.of(new Part(file, count, ""));
    }

    /** Rows that do not bear their input's name would never be replaced. */
    private static void requireTag(Rows rows, List<StagedInput> inputs, SqlSession session) {
        if (rows.schema().columns().isEmpty()) {
            return;
        }
        boolean isKept = rows.schema().names().contains(Change.INPUT_COLUMN);
        if (!isKept || !inputs.stream().map(StagedInput::name).collect(toSet()).containsAll(tagsOf(rows, session))) {
            throw DecantException.usage(
                    "--mode sync finds an input's rows by the column 'input', which the SQL "
                            + (isKept ? "changes" : "leaves out"),
                    "select that column unchanged, or use --mode replace");
        }
    }

    private static List<String> tagsOf(Rows rows, SqlSession session) {
        return rows.parts().isEmpty()
                ? List.of()
                : session.duck()
                        .list(
                                "SELECT DISTINCT coalesce(" + Change.INPUT_COLUMN + "::VARCHAR, '') FROM "
                                        + Sql.readParquet(rows.files()),
                                row -> row.getString(1));
    }
}
