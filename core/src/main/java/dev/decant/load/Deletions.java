package dev.decant.load;

import static java.util.Objects.requireNonNull;

import dev.decant.destination.Operation;
import dev.decant.destination.OptionColumns;
import dev.decant.destination.Rows;
import dev.decant.destination.StoredTable;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.flow.InputSet;
import dev.decant.options.DecodeOptions;
import dev.decant.options.IncrementOptions;
import dev.decant.options.JqOptions;
import dev.decant.options.ReadOptions;
import dev.decant.options.TypeOptions;
import dev.decant.options.UnpackOptions;
import dev.decant.parquet.PartEditor;
import dev.decant.report.Reporter;
import dev.decant.report.Words;
import dev.decant.schema.ColumnType.Kind;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import dev.decant.source.Origin;
import dev.decant.source.Origins;
import dev.decant.stage.RejectLimit;
import dev.decant.stage.StageRequest;
import dev.decant.stage.Staged;
import dev.decant.stage.Stager;
import dev.decant.unpack.Unpacker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A merge's change once {@code deletes} and {@code delete-when} have had their say.
 *
 * @param upsert less the rows that are marked as deleted
 * @param removal of keys that the table has; null if there are none
 */
record Deletions(Operation.@Nullable Upsert upsert, Operation.@Nullable DeleteKeys removal) {
    /** Finds them. */
    static Deletions of(Job job, Attempt attempt, boolean startsAnew, @Nullable Merge merge, InputListing listing)
            throws IOException {
        Operation.Upsert upsert = merge == null ? null : merge.upsert();
        IncrementOptions options = job.options().increment;
        String condition = upsert == null ? null : options.deleteWhen;
        if (!options.deletes && condition == null) {
            return new Deletions(upsert, null);
        }
        Path folder = attempt.folder("deletions");
        Operation.DeleteKeys removal = null;
        try (SqlSession session = attempt.session()) {
            if (upsert != null && condition != null) {
                requireValid(job, condition, upsert.rows().schema(), session.duck());
            }
            if (!startsAnew && attempt.state().rows() > 0) {
                removal = removal(job, attempt, upsert, listing, session.duck(), folder);
            }
            if (upsert != null && condition != null) {
                Rows rows = upsert.rows();
                List<Part> rest =
                        new PartEditor(session::duck, folder).without(rows.parts(), rows.schema(), marked(condition));
                upsert = new Operation.Upsert(
                        new Rows(rows.schema(), rest), upsert.key(), upsert.lacking(), upsert.latest());
            }
        }
        return new Deletions(upsert, removal);
    }

    private static Operation.@Nullable DeleteKeys removal(
            Job job, Attempt attempt, Operation.@Nullable Upsert upsert, InputListing listing, DuckDb duck, Path folder)
            throws IOException {
        IncrementOptions options = job.options().increment;
        List<String> key = OptionColumns.find(attempt.state().schema(), "--key", job.options().commit.key);
        String latest = upsert == null
                        || upsert.latest() == null
                        || attempt.state().schema().find(upsert.latest()).isEmpty()
                ? null
                : upsert.latest();
        Set<String> wanted = new HashSet<>(key);
        if (latest != null) {
            wanted.add(latest);
        }
        String names = Sql.names(key);
        StoredTable table = attempt.fetch(wanted);
        if (upsert != null) {
            requireComparable(job, key, table.schema(), upsert.rows().schema());
        }
        String stored = "SELECT " + names + " FROM " + Sql.readParquet(table.files()) + " AS stored";
        StringJoiner leaving = new StringJoiner(" UNION ");
        if (options.deletes) {
            Rows present = options.since != null
                    ? keysAtSource(attempt, key, listing, folder)
                    : upsert == null ? Rows.NONE : upsert.rows();
            if (present.count() == 0 && !job.options().commit.allowShrink) {
                throw DecantException.badData(
                        job.place(),
                        "the source has no rows, and --deletes would remove the table's "
                                + Words.count(attempt.state().rows(), "row"),
                        "check the source, or add --allow-shrink to empty the table");
            }
            leaving.add(stored
                    + (present.count() == 0
                            ? ""
                            : " ANTI JOIN " + Sql.readParquet(present.files()) + " AS present USING (" + names + ")"));
        }
        if (upsert != null && options.deleteWhen != null) {
            StringJoiner wins = new StringJoiner(" AND ");
            key.forEach(name -> wins.add("stored." + Sql.name(name) + " = marked." + Sql.name(name)));
            if (latest != null) {
                wins.add(Operation.Upsert.isLater("stored." + Sql.name(latest), "marked." + Sql.name(latest))
                        + " IS NOT TRUE");
            }
            leaving.add(
                    stored + " SEMI JOIN (FROM " + Sql.readParquet(upsert.rows().files()) + " "
                            + marked(options.deleteWhen) + ") AS marked ON " + wins);
        }
        Path file = folder.resolve("keys.parquet");
        ParquetCopy keys =
                ParquetCopy.write(duck, "SELECT DISTINCT * FROM (" + leaving + ") WHERE COLUMNS(*) IS NOT NULL", file);
        return keys.rows() == 0
                ? null
                : new Operation.DeleteKeys(new Rows(keys.schema(), List.of(new Part(file, keys.rows(), ""))));
    }

    /** They are of the same snapshot as the rows, and get the types that the table has for them. */
    private static Rows keysAtSource(Attempt attempt, List<String> key, InputListing listing, Path folder)
            throws IOException {
        Schema types = new Schema(attempt.state().schema().columns().stream()
                .filter(column -> key.contains(column.name()))
                .toList());
        Unpacker unpacker = new Unpacker(new UnpackOptions(), Reporter.SILENT);
        InputSet extracts = visitor -> {
            for (Origin origin : listing.origins()) {
                Path file = requireNonNull(requireNonNull(origin.table()).keys());
                try (Origins one = Origins.ofFile(origin.name(), origin.values(), file, folder)) {
                    unpacker.inputs(one.list()).forEach(visitor);
                }
            }
        };
        Staged keys = new Stager(
                        new DecodeOptions(),
                        new ReadOptions(),
                        new JqOptions(),
                        new TypeOptions(),
                        Map.of(),
                        Reporter.SILENT)
                .stage(
                        extracts,
                        new StageRequest(attempt.folder("keys"), types, null, List.of(), false, RejectLimit.NONE));
        return new Rows(keys.schema(), keys.parts());
    }

    /** PostgreSQL reads a text as bytes in a way of its own, so here no stored key would match. */
    private static void requireComparable(Job job, List<String> key, Schema stored, Schema added) {
        for (String name : key) {
            if (stored.find(name)
                            .filter(column -> column.type().kind() == Kind.BLOB)
                            .isPresent()
                    && added.find(name)
                            .filter(column -> column.type().kind() == Kind.TEXT)
                            .isPresent()) {
                throw DecantException.usage(
                        job.place(),
                        "rows cannot be deleted by the key " + name
                                + ", which is bytes in the table and text in the source",
                        "make bytes of it in --sql, with unhex()");
            }
        }
    }

    private static void requireValid(Job job, String condition, Schema schema, DuckDb duck) {
        try {
            duck.describe("FROM (" + Sql.noRows(schema) + ") " + marked(condition));
        } catch (DecantException invalid) {
            throw DecantException.usage(
                    job.place(),
                    "--delete-when: " + invalid.reason().lines().findFirst().orElse(""),
                    "the columns are " + String.join(", ", schema.names())
                            + "; give the rows one that they lack so far as in --jq '.deleted //= null'");
        }
    }

    private static String marked(String condition) {
        // The line break ends a comment.
        return "WHERE (" + condition + "\n)";
    }
}
