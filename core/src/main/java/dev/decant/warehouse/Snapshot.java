package dev.decant.warehouse;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The warehouse as of one commit. Its files stay until it is closed, whatever is loaded or dropped meanwhile. */
public final class Snapshot implements Closeable {
    private final List<StoredTable> tables;
    private final Closeable hold;
    private boolean closed;

    Snapshot(List<StoredTable> tables, Closeable hold) {
        this.tables = List.copyOf(tables);
        this.hold = hold;
    }

    /** Every table that has columns, rejects included, by name. */
    public List<StoredTable> tables() {
        return tables;
    }

    public Optional<StoredTable> table(TableName name) {
        return tables.stream().filter(table -> table.name().equals(name)).findFirst();
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            hold.close();
        }
    }
}
