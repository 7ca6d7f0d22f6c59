package dev.decant.load.merge;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.decant.destination.DeclaredTypes;
import dev.decant.destination.Operation;
import dev.decant.destination.Rows;
import dev.decant.destination.SchemaUnion;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.destination.Widening;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.parquet.PartEditor;
import dev.decant.schema.Column;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Leaves one row for each key: the last, or the latest. A column that its input lacks comes from the row before. */
public final class MergeRows {
    private static final String POSITION = MergeOrder.POSITION;

    /** Gives some columns of the table as it is stored; nothing if it has no rows, or they are about to go. */
    @FunctionalInterface
    public interface Stored {
        Optional<StoredTable> fetch(Set<String> columns) throws IOException;
    }

    /** What has made the rows of the inputs' records. */
    public enum Program {
        NONE,
        JQ,
        /** It keeps the rows in order, or sorts them. */
        SQL,
        /** It may give them in any order. */
        SHUFFLING_SQL
    }

    private final TableName table;
    private final List<String> key;
    private final @Nullable String latest;
    private final DeclaredTypes declared;
    private final Program program;
    private final DuckDb duck;
    private final Path folder;

    /** The key and the latest column go by their names in the rows. */
    public MergeRows(
            TableName table,
            List<String> key,
            @Nullable String latest,
            DeclaredTypes declared,
            Program program,
            DuckDb duck,
            Path folder) {
        this.declared = declared;
        this.table = table;
        this.key = key;
        this.latest = latest;
        this.program = program;
        this.duck = duck;
        this.folder = folder;
    }

    /** Takes rows in the order of these inputs, which all have some. */
    public Operation.Upsert resolve(Rows rows, List<MergeInput> inputs, Stored stored) throws IOException {
        if (program == Program.SHUFFLING_SQL) {
            refuseRivals(rows);
        }
        boolean keepsInputs = program == Program.NONE || program == Program.JQ;
        List<Set<String>> lacking = keepsInputs ? lackingByInput(rows, inputs) : List.of(lackingAfterSql(rows, inputs));
        Set<String> byAll = new HashSet<>(lacking.get(0));
        Set<String> bySome = new HashSet<>();
        for (Set<String> columns : lacking) {
            byAll.retainAll(columns);
            bySome.addAll(columns);
        }
        bySome.removeAll(byAll);
        if (latest != null && byAll.remove(latest)) {
            throw DecantException.badData(
                    Place.of(inputs.get(0).name()),
                    "it lacks the column " + latest + ", by which --latest chooses a row",
                    "give its rows a value there, with --jq or --sql");
        }
        if (!keepsInputs) {
            refuseUnknownNulls(rows, inputs, byAll, stored);
        }
        Rows single = bySome.isEmpty() ? lastOfEachKey(rows) : folded(rows, inputs, lacking, bySome, byAll, stored);
        return new Operation.Upsert(single, key, byAll, latest);
    }

    /** A program that reads a column which is not there makes nulls of it, in every row and under any name. */
    private List<Set<String>> lackingByInput(Rows rows, List<MergeInput> inputs) {
        List<Set<String>> lacking = new ArrayList<>();
        long start = 0;
        for (MergeInput input : inputs) {
            Set<String> columns = new HashSet<>(input.lacking());
            if (input.lacksSource()) {
                String own = MergeOrder.numbered(rows) + " WHERE " + within(start, input.rows());
                columns.addAll(onlyNull(columnsBeyond(input.source(), rows), own));
            }
            key.forEach(columns::remove);
            lacking.add(columns);
            start += input.rows();
        }
        return lacking;
    }

    private Set<String> lackingAfterSql(Rows rows, List<MergeInput> inputs) {
        if (!inputs.stream().allMatch(MergeInput::lacksSource)) {
            return Set.of();
        }
        Set<String> given =
                inputs.stream().flatMap(input -> input.source().stream()).collect(toSet());
        return onlyNull(columnsBeyond(given, rows), Sql.readParquet(rows.files()));
    }

    private List<String> columnsBeyond(Set<String> source, Rows rows) {
        return rows.schema().names().stream()
                .filter(name -> !source.contains(name) && !key.contains(name))
                .toList();
    }

    private Set<String> onlyNull(List<String> columns, String rows) {
        if (columns.isEmpty()) {
            return Set.of();
        }
        String counts =
                columns.stream().map(name -> "count(" + Sql.name(name) + ")").collect(joining(", "));
        Set<String> empty = new HashSet<>();
        duck.list("SELECT " + counts + " FROM " + rows, row -> {
            for (int index = 0; index < columns.size(); index++) {
                if (row.getLong(index + 1) == 0) {
                    empty.add(columns.get(index));
                }
            }
            return empty;
        });
        return empty;
    }

    /** After SQL no row says which input it is from, and so whether its null is an empty cell or a missing column. */
    private void refuseUnknownNulls(Rows rows, List<MergeInput> inputs, Set<String> byAll, Stored stored)
            throws IOException {
        MergeInput narrow =
                inputs.stream().filter(MergeInput::lacksSource).findFirst().orElse(null);
        if (narrow == null
                || inputs.stream()
                        .allMatch(input -> input.lacksSource() && input.source().equals(narrow.source()))) {
            return;
        }
        Set<String> common = new HashSet<>(narrow.source());
        inputs.stream().filter(MergeInput::lacksSource).forEach(input -> common.retainAll(input.source()));
        common.addAll(byAll);
        List<String> open = columnsBeyond(common, rows);
        String all = withStored(rows, Set.copyOf(open), stored).query();
        for (String column : open) {
            String name = Sql.name(column);
            List<String> erased = duck.list(
                    "SELECT concat_ws(', ', " + Sql.names(key) + ") FROM " + all + " GROUP BY " + Sql.names(key)
                            + " HAVING count(" + name + ") > 0 AND last(" + name + " ORDER BY " + POSITION
                            + ") IS NULL LIMIT 1",
                    row -> row.getString(1));
            if (!erased.isEmpty()) {
                throw DecantException.badData(
                        Place.of(narrow.name()),
                        "it lacks columns that other inputs of this run have, and after --sql a null in " + column
                                + " may be for that reason, and would erase the value of the key " + erased.get(0),
                        "load the inputs that have different columns in runs of their own");
            }
        }
    }

    private Rows lastOfEachKey(Rows rows) throws IOException {
        // Few keys are contested as a rule, so only their rows are sorted.
        String names = Sql.names(key);
        String losers = "SEMI JOIN (SELECT " + names + " FROM " + Sql.readParquet(rows.files())
                + " GROUP BY ALL HAVING count(*) > 1) USING (" + names + ") QUALIFY row_number() OVER (PARTITION BY "
                + names
                + " ORDER BY " + (latest == null ? "" : Sql.name(latest) + " DESC NULLS LAST, ") + PartEditor.PART
                + " DESC, " + PartEditor.ROW + " DESC) > 1";
        return new Rows(rows.schema(), new PartEditor(() -> duck, folder).without(rows.parts(), rows.schema(), losers));
    }

    /** Where the inputs differ in their columns, a key's row is put together from all of its rows, the stored one first. */
    private Rows folded(
            Rows rows,
            List<MergeInput> inputs,
            List<Set<String>> lacking,
            Set<String> bySome,
            Set<String> byAll,
            Stored stored)
            throws IOException {
        Set<String> needed =
                new HashSet<>(latest == null ? bySome : rows.schema().names());
        needed.removeAll(byAll);
        Union all = withStored(rows, needed, stored);
        String order = " ORDER BY " + (latest == null ? "" : Sql.name(latest) + " NULLS FIRST, ") + POSITION + ")";
        StringJoiner values = new StringJoiner(", ", "SELECT ", "");
        for (String column : rows.schema().names()) {
            StringJoiner silent = new StringJoiner(" OR ", " FILTER (WHERE NOT (", "))").setEmptyValue("");
            long start = 0;
            long count = 0;
            for (int index = 0; index <= inputs.size() && bySome.contains(column); index++) {
                long size = index < inputs.size() ? inputs.get(index).rows() : 0;
                if (index < inputs.size() && lacking.get(index).contains(column)) {
                    count += size;
                } else {
                    if (count > 0) {
                        silent.add(within(start, count));
                    }
                    start += count + size;
                    count = 0;
                }
            }
            String name = Sql.name(column);
            values.add(
                    key.contains(column)
                            ? name
                            : "last(\"#all\"." + name + order.replace(" ORDER BY \"", " ORDER BY \"#all\".\"") + silent
                                    + " AS " + name);
        }
        String query =
                values + " FROM " + all.query() + " GROUP BY " + Sql.names(key) + " ORDER BY max(" + POSITION + ")";
        return MergeOrder.write(query, all.schema(), duck, folder.resolve("folded.parquet"));
    }

    /** The rows of the run with their positions, and at position 0 those that the table has for their keys. */
    private record Union(String query, Schema schema) {}

    private Union withStored(Rows rows, Set<String> columns, Stored stored) throws IOException {
        Set<String> wanted = new HashSet<>(columns);
        wanted.addAll(key);
        StoredTable old = stored.fetch(wanted).orElse(null);
        if (old == null) {
            return new Union(MergeOrder.numbered(rows) + " AS \"#all\"", rows.schema());
        }
        Schema fetched = new Schema(old.schema().columns().stream()
                .filter(column ->
                        wanted.contains(column.name()) && rows.schema().names().contains(column.name()))
                .toList());
        Schema both = SchemaUnion.of(table, fetched, rows.schema(), declared);
        Schema schema = new Schema(rows.schema().names().stream()
                .map(name -> both.find(name).orElseThrow())
                .toList());
        String added = "SELECT " + converted(rows.schema(), schema, rows.files()) + ", " + POSITION + " FROM "
                + MergeOrder.numbered(rows);
        String before =
                "SELECT " + converted(fetched, schema, old.files()) + ", 0 FROM " + Sql.readParquet(old.files());
        return new Union(
                "((" + added + ") UNION ALL (FROM (" + before + ") SEMI JOIN (" + added + ") USING (" + Sql.names(key)
                        + "))) AS \"#all\"",
                schema);
    }

    private String converted(Schema from, Schema to, List<Path> files) {
        StringJoiner values = new StringJoiner(", ");
        for (Column column : to.columns()) {
            Column old = from.columns().stream()
                    .filter(one -> one.name().equals(column.name()))
                    .findFirst()
                    .orElse(null);
            String value = "CAST(NULL AS " + column.type().sql() + ")";
            if (old != null && old.type().equals(column.type())) {
                value = Sql.name(column.name());
            } else if (old != null && old.filled()) {
                Widening widening = new Widening(column.name(), old.type(), column.type());
                widening.requireLossless(table, files, duck);
                value = widening.value();
            }
            values.add(value + " AS " + Sql.name(column.name()));
        }
        return values.toString();
    }

    private static String within(long start, long count) {
        return POSITION + " BETWEEN " + (start + 1) + " AND " + (start + count);
    }

    /** For rows in no certain order, where chance would choose among those that share a key and differ otherwise. */
    private void refuseRivals(Rows rows) {
        String names = Sql.names(key);
        String newest = latest == null
                ? ""
                : " QUALIFY rank() OVER (PARTITION BY " + names + " ORDER BY " + Sql.name(latest)
                        + " DESC NULLS LAST) = 1";
        List<String> contested = duck.list(
                "SELECT concat_ws(', ', " + names + ") FROM (SELECT DISTINCT * FROM " + Sql.readParquet(rows.files())
                        + newest + ") GROUP BY " + names + " HAVING count(*) > 1 LIMIT 1",
                row -> row.getString(1));
        if (!contested.isEmpty()) {
            throw DecantException.badData(
                    Place.of("--sql"),
                    "the result has different rows for the key " + contested.get(0)
                            + ", and no order that says which is the later",
                    "end the SQL with ORDER BY, so that the row to keep comes last");
        }
    }
}
