package dev.decant.load;

import dev.decant.destination.Change;
import dev.decant.destination.Layout;
import dev.decant.destination.Ledger;
import dev.decant.destination.PreparedTable;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.destination.TableState;
import dev.decant.destination.Transaction;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.digest.ContentHash;
import dev.decant.load.plan.Settings;
import dev.decant.query.Select;
import dev.decant.report.Reporter;
import dev.decant.report.Words;
import dev.decant.schema.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The tables of a project that live outside the warehouse. Local SQL reads such a table from its destination, and never
 * a table of the same name in the warehouse, which would be that of another environment.
 */
public final class RemoteTables {
    public static final RemoteTables NONE = new RemoteTables(Set.of(), name -> Optional.empty());

    private final Set<TableName> declared;
    private final Function<TableName, Optional<TableLocation>> locator;

    /** The locator says where a table lives, or nothing if that is the warehouse. */
    public RemoteTables(Set<TableName> declared, Function<TableName, Optional<TableLocation>> locator) {
        this.declared = declared;
        this.locator = locator;
    }

    boolean has(TableName name) {
        return locator.apply(name.owner()).isPresent();
    }

    /** Those that a query reads, by name or by a wildcard. */
    Set<TableName> readBy(Select select) {
        Set<TableName> names = new TreeSet<>(select.tables());
        declared.stream()
                .filter(name -> select.tables().stream().anyMatch(read -> read.covers(name)))
                .forEach(names::add);
        names.removeIf(name -> name.isWildcard() || !has(name));
        return names;
    }

    /** The table without its rows, under a version that changes when they do. Empty if it is not loaded. */
    Optional<StoredTable> outline(TableName name) throws IOException {
        TableLocation location = locationOf(name);
        TableState state = location.destination().peek(name);
        if (!state.exists() || state.schema().columns().isEmpty()) {
            return Optional.empty();
        }
        Ledger ledger = state.ledger();
        StringJoiner record = new StringJoiner("\n").add(location.label()).add(Long.toString(state.rows()));
        state.schema().columns().forEach(column -> record.add(column.name() + " " + column.type()));
        ledger.inputs().forEach(input -> record.add(input.name() + " " + input.hash() + " " + input.loadedAt()));
        Settings settings = new Settings(ledger.settings());
        record.add(settings.ofRows().toString())
                .add(settings.isModel() ? ledger.stamps().toString() : "");
        // The warehouse's versions are positive, so none of them can be taken for this one.
        long version = Long.parseUnsignedLong(ContentHash.of(record.toString()).substring(0, 15), 16);
        return Optional.of(new StoredTable(name, -version - 1, state.schema(), List.of()));
    }

    /** Copies at least some columns of a table into a folder. The table's lock is held only meanwhile. */
    StoredTable fetch(TableName name, Predicate<String> columns, Path folder, Reporter reporter) throws IOException {
        TableLocation location = locationOf(name);
        reporter.note("fetching " + name + " from " + location.label());
        try (Transaction transaction = location.destination().begin(name, reporter)) {
            PreparedTable table = transaction.prepare(Change.none(Layout.PLAIN));
            if (table.rows() == 0) {
                return new StoredTable(name, 0, table.schema(), List.of());
            }
            // A table has at least one column, even for a count.
            Set<String> wanted = new HashSet<>(table.schema().names().subList(0, 1));
            table.schema().names().stream().filter(columns).forEach(wanted::add);
            StoredTable fetched = table.contents().fetch(wanted);
            if (fetched.rows() != table.rows()) {
                throw DecantException.badData(
                        Place.of(location.label()),
                        name + " has " + Words.count(fetched.rows(), "row") + " there, and its record says "
                                + table.rows(),
                        "load it again with decant run " + name + " --rebuild");
            }
            List<Part> parts = new ArrayList<>();
            for (Part part : fetched.parts()) {
                Path copy = Files.move(part.file(), folder.resolve(parts.size() + ".parquet"));
                parts.add(new Part(copy, part.rows(), ""));
            }
            return new StoredTable(name, 0, fetched.schema(), parts);
        }
    }

    private TableLocation locationOf(TableName name) {
        if (name.isRejects()) {
            throw DecantException.usage(
                    name + " can be read only from the warehouse, and " + name.owner() + " is not kept there",
                    "add warehouse to the 'to' of " + name.owner());
        }
        return locator.apply(name).orElseThrow();
    }
}
