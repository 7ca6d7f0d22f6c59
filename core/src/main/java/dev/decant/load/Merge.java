package dev.decant.load;

import static java.util.Objects.requireNonNull;

import dev.decant.destination.LoadedInput;
import dev.decant.destination.LoadedInput.Detail;
import dev.decant.destination.Operation;
import dev.decant.destination.OptionColumns;
import dev.decant.destination.StoredTable;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.load.merge.KeySums;
import dev.decant.load.merge.MergeInput;
import dev.decant.load.merge.MergeRows;
import dev.decant.load.plan.LoadPlan;
import dev.decant.query.Query;
import dev.decant.report.Reporter;
import dev.decant.report.Words;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Schema;
import dev.decant.stage.Staged;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The part of a commit that only a merge has: one row for each key, and what the record must know for later ranks. */
final class Merge {
    private final Job job;
    private final Attempt attempt;
    private final LoadPlan plan;
    private final StagedRows staged;
    private final Operation.Upsert upsert;

    /** By an input's name, the checksum of all its staged keys, and of as many as its earlier content had. */
    private final Map<String, Long> keys = new HashMap<>();

    private final Map<String, Long> earlierKeys = new HashMap<>();

    /**
     * Takes rows that are not empty.
     *
     * @param headers the columns that jq has been given by the headers of the table's inputs
     */
    Merge(Job job, @Nullable Query query, Attempt attempt, LoadPlan plan, StagedRows staged, Set<String> headers)
            throws IOException {
        this.job = job;
        this.attempt = attempt;
        this.plan = plan;
        this.staged = staged;
        Schema schema = staged.rows().schema();
        List<String> key = OptionColumns.find(schema, "--key", job.options().commit.key);
        MergeRows.Program program = job.hasJq() ? MergeRows.Program.JQ : MergeRows.Program.NONE;
        if (query != null) {
            program = query.select().mayShuffle(query.options().isLocal())
                    ? MergeRows.Program.SHUFFLING_SQL
                    : MergeRows.Program.SQL;
        }
        List<MergeInput> inputs = new ArrayList<>();
        for (StagedInput input : staged.inputs()) {
            if (input.counts().rows() > 0) {
                inputs.add(describe(input, query != null, headers));
            }
        }
        try (SqlSession session = attempt.session()) {
            if (query == null) {
                sumKeys(key, session.duck());
            }
            upsert = new MergeRows(
                            job.table(),
                            key,
                            latestIn(schema),
                            job.declaredTypes(),
                            program,
                            session.duck(),
                            attempt.folder("merge"))
                    .resolve(staged.rows(), inputs, this::fetchStored);
        }
    }

    Operation.Upsert upsert() {
        return upsert;
    }

    /** The checksum of the keys that an input has given in this run, unless SQL has hidden which they are. */
    OptionalLong keysOf(StagedInput input) {
        Long sum = keys.get(input.name());
        return sum == null ? OptionalLong.empty() : OptionalLong.of(sum);
    }

    /** Whether a changed input begins with all the keys of its earlier content, so that no row of that is left. */
    boolean hasOverwrittenAll(StagedInput input) {
        LoadedInput earlier = input.read().earlier();
        Long sum = earlierKeys.get(input.name());
        return earlier != null
                && sum != null
                && upsert.latest() == null
                && earlier.get(Detail.KEYS).equals(Long.toString(sum));
    }

    /** Whether rows of this run had the same key. */
    boolean wasContested() {
        return upsert.rows().count() < staged.rows().count();
    }

    /** Whether any row met a stored one, given how many the table has afterwards. */
    boolean hasMatched(long rowsAfter) throws IOException {
        return !plan.startsAnew()
                && rowsAfter != attempt.state().rows() + upsert.rows().count();
    }

    /** Stops a run that may have put a row back to an older value. */
    void requireRanks(long rowsAfter) throws IOException {
        List<LoadedInput> outranking = new ArrayList<>(plan.outranking());
        for (StagedInput input : staged.inputs()) {
            if (hasOverwrittenAll(input)
                    && requireNonNull(input.read().earlier())
                                    .date()
                                    .compareTo(input.read().input().date())
                            <= 0) {
                outranking.remove(input.read().earlier());
            }
        }
        if (!outranking.isEmpty() && hasMatched(rowsAfter)) {
            StagedInput lowest = staged.inputs().stream()
                    .filter(StagedInput::isNews)
                    .findFirst()
                    .orElseThrow();
            throw DecantException.badData(
                    lowest.digest().place(),
                    "it has keys that " + job.table() + " has, and must not overwrite what came later from "
                            + Words.list(outranking.stream()
                                    .map(LoadedInput::name)
                                    .distinct()
                                    .toList())
                            + ", whose content of that time cannot be read again",
                    "bring that back; or name a column that tells the newer row with --latest (after --tag date, the date does); or, if its rows are the"
                            + " newest, give it a new name; or add --rebuild to keep only the inputs that are there");
        }
    }

    /** Tells of a changed input that may have been meant to win, since the result would look like a load that failed. */
    void report(Reporter reporter) {
        List<StagedInput> inputs = staged.inputs();
        for (int index = 0; index < inputs.size() && wasContested() && upsert.latest() == null; index++) {
            if (inputs.get(index).read().purpose() == LoadPlan.Purpose.REVISE) {
                List<String> later = inputs.stream()
                        .skip(index)
                        .filter(input -> !input.isNews())
                        .map(StagedInput::name)
                        .toList();
                if (!later.isEmpty()) {
                    reporter.warn(
                            inputs.get(index).digest().place(),
                            "it has changed and keeps its rank, so for the keys that it shares with "
                                    + Words.list(later) + " those rows stay",
                            "if its rows are the newest, load it under a new name");
                }
                return;
            }
        }
    }

    private MergeInput describe(StagedInput input, boolean hasSql, Set<String> headers) throws IOException {
        Staged.Counts counts = input.counts();
        Set<String> lacking = new HashSet<>();
        Set<String> source = new HashSet<>();
        for (Column column : staged.inputSchema().columns()) {
            (counts.has(column) || column.isTag() ? source : lacking).add(column.name());
        }
        // JSON leaves a key out to say null. A table that the user made has columns that no input is meant to fill.
        if (counts.header().isEmpty() && !attempt.state().isUserMade()) {
            lacking.clear();
        }
        Set<String> header = InputLoad.normalized(counts.header());
        boolean starvesJq = job.hasJq() && !header.isEmpty() && !header.containsAll(headers);
        if (starvesJq) {
            source.retainAll(header);
        }
        return new MergeInput(
                input.name(), counts.rows(), lacking, starvesJq || (hasSql && !lacking.isEmpty()), source);
    }

    private @Nullable String latestIn(Schema schema) {
        String spelling = job.options().commit.latest;
        if (spelling == null) {
            return null;
        }
        Column column = OptionColumns.find(schema, "--latest", spelling);
        ColumnType type = column.type();
        if (!type.isNumber() && !type.isTemporal()) {
            throw DecantException.badData(
                    job.place(),
                    "--latest needs numbers, dates or timestamps, and the column " + column.name()
                            + (column.filled() ? " is " + type : " is empty"),
                    "declare its type with --types, and how it is written with --date-format");
        }
        return column.name();
    }

    private void sumKeys(List<String> key, DuckDb duck) {
        NavigableSet<Long> positions = new TreeSet<>();
        long start = 0;
        for (StagedInput input : staged.inputs()) {
            positions.add(start);
            positions.add(start + earlierRows(input));
            start += input.counts().rows();
        }
        Map<Long, Long> sums = KeySums.before(positions, staged.rows(), key, duck);
        start = 0;
        for (StagedInput input : staged.inputs()) {
            long before = requireNonNull(sums.get(start));
            keys.put(
                    input.name(), requireNonNull(sums.get(start + input.counts().rows())) - before);
            if (earlierRows(input) > 0) {
                earlierKeys.put(input.name(), requireNonNull(sums.get(start + earlierRows(input))) - before);
            }
            start += input.counts().rows();
        }
    }

    /** How many rows a changed input had before; 0 if it has fewer now. */
    private static long earlierRows(StagedInput input) {
        LoadedInput earlier = input.read().earlier();
        return earlier != null
                        && input.read().purpose() == LoadPlan.Purpose.REVISE
                        && earlier.rows() <= input.counts().rows()
                ? earlier.rows()
                : 0;
    }

    private Optional<StoredTable> fetchStored(Set<String> columns) throws IOException {
        return plan.startsAnew() || attempt.state().rows() == 0
                ? Optional.empty()
                : Optional.of(attempt.fetch(columns));
    }
}
