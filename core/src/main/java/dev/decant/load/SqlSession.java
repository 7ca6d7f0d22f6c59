package dev.decant.load;

import static java.util.Objects.requireNonNull;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.query.Query;
import dev.decant.query.QueryContext;
import dev.decant.report.Reporter;
import dev.decant.schema.Schema;
import dev.decant.scratch.Scratch;
import dev.decant.warehouse.PartChanges;
import dev.decant.warehouse.Snapshot;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A DuckDB in which each query sees the warehouse as of one commit. Neither is opened until it is needed. */
final class SqlSession implements Closeable {
    private final Job job;
    private final LoadContext context;
    private final Map<TableName, StoredTable> defined = new LinkedHashMap<>();
    private final Map<Query, Snapshot> snapshots = new HashMap<>();
    private final Map<TableName, Optional<StoredTable>> outlines = new HashMap<>();
    private final Scratch downloads = Scratch.create();
    private @Nullable DuckDb duck;
    private int fetches;

    SqlSession(Job job, LoadContext context) {
        this.job = job;
        this.context = context;
    }

    DuckDb duck() {
        if (duck == null) {
            duck = job.options().isModel() ? DuckDb.openForQueries() : DuckDb.open();
        }
        return duck;
    }

    Reporter reporter() {
        return context.reporter();
    }

    /** Adds a table, which hides the warehouse's of the same name. */
    void define(StoredTable table) {
        defined.put(table.name(), table);
    }

    /** The columns of a table; none if there is no such table. */
    Schema schemaOf(TableName name) throws IOException {
        if (defined.containsKey(name)) {
            return defined.get(name).schema();
        }
        if (isRemote(name)) {
            return outlineOf(name).map(StoredTable::schema).orElse(Schema.EMPTY);
        }
        try (Snapshot snapshot = context.warehouse().snapshot(name::equals)) {
            return snapshot.table(name).map(StoredTable::schema).orElse(Schema.EMPTY);
        }
    }

    /** The tables that a query can see. Those outside the warehouse have no parts yet. */
    List<StoredTable> tablesFor(Query query) throws IOException {
        Snapshot snapshot = snapshots.get(query);
        if (snapshot == null && query.select().readsBeyond(defined.keySet())) {
            snapshot = context.warehouse().snapshot(query.select()::mayRead);
            snapshots.put(query, snapshot);
        }
        List<StoredTable> tables = new ArrayList<>(snapshot == null ? List.of() : snapshot.tables());
        if (query.select().tables().stream().anyMatch(TableName::isWildcard)) {
            // A table that its own wildcard matches would take in its rows again with every run.
            tables.removeIf(table -> table.name().equals(job.table()));
        }
        for (TableName name : remoteTablesOf(query)) {
            tables.removeIf(table -> table.name().equals(name));
            outlineOf(name).ifPresent(tables::add);
        }
        tables.addAll(defined.values());
        return tables;
    }

    /** A table that the query reads, as an earlier commit left it; empty if that version is not kept. */
    Optional<StoredTable> earlierVersion(Query query, TableName table, long commit) throws IOException {
        return requireNonNull(snapshots.get(query)).changesSince(table, commit).map(PartChanges::before);
    }

    /** Forgets what queries have set up, and goes on seeing the same commits. */
    void restart() {
        if (duck != null) {
            duck.close();
            duck = null;
        }
    }

    /** Gives a query for {@link #duck()} that yields the rows, fit to stand in brackets. */
    String prepare(Query query, Path scratch) throws IOException {
        Set<TableName> remote = remoteTablesOf(query);
        List<StoredTable> tables = new ArrayList<>();
        for (StoredTable table : tablesFor(query)) {
            tables.add(remote.contains(table.name()) ? fetch(table.name(), query) : table);
        }
        return query.prepare(new QueryContext(
                duck(),
                tables,
                job.variables().bindings(),
                context.environment(),
                context.base(),
                scratch,
                context.reporter()));
    }

    /** Whether a query reads a table from outside the warehouse. */
    boolean fetchesFor(Query query) {
        return !remoteTablesOf(query).isEmpty();
    }

    /** BigQuery reads its tables where they are. */
    private Set<TableName> remoteTablesOf(Query query) {
        Set<TableName> names = new TreeSet<>();
        if (!query.options().isBigQuery()) {
            context.remote().readBy(query.select()).stream()
                    .filter(this::isRemote)
                    .forEach(names::add);
        }
        return names;
    }

    /** To fetch the job's own table would wait for the lock that the job holds. */
    private boolean isRemote(TableName name) {
        return !defined.containsKey(name)
                && !name.owner().equals(job.table())
                && context.remote().has(name);
    }

    private Optional<StoredTable> outlineOf(TableName name) throws IOException {
        Optional<StoredTable> outline = outlines.get(name);
        if (outline == null) {
            outline = context.remote().outline(name);
            outlines.put(name, outline);
        }
        return outline;
    }

    private StoredTable fetch(TableName name, Query query) throws IOException {
        Path folder = Files.createDirectory(downloads.folder().resolve("table-" + ++fetches));
        Predicate<String> columns = query.select().columnsUsed(name).orElse(column -> true);
        return context.remote().fetch(name, columns, folder, context.reporter());
    }

    @Override
    public void close() throws IOException {
        try (downloads) {
            if (duck != null) {
                duck.close();
            }
        } finally {
            for (Snapshot snapshot : snapshots.values()) {
                snapshot.close();
            }
        }
    }
}
