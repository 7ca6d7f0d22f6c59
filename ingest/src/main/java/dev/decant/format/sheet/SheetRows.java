package dev.decant.format.sheet;

import dev.decant.options.ReadOptions;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a sheet that the options choose, in batches. */
final class SheetRows implements Closeable {
    private static final int BATCH_BYTES = 8 << 20;

    private final Book.Rows rows;
    private final ReadOptions options;
    private final Deque<SheetRow> ahead = new ArrayDeque<>();
    private long lastNumber;
    private boolean ended;
    private boolean hasDropped;

    SheetRows(Book.Rows rows, ReadOptions options) {
        this.rows = rows;
        this.options = options;
    }

    /** Up to {@code count} further rows, and fewer if they are large. */
    List<SheetRow> next(int count) throws IOException {
        List<SheetRow> found = new ArrayList<>();
        long bytes = 0;
        while (found.size() < count && (bytes < BATCH_BYTES || found.size() < 2)) {
            SheetRow row = next();
            if (row == null) {
                break;
            } else if (isChosen(row)) {
                found.add(row);
                bytes += row.bytes();
            } else {
                hasDropped = true;
            }
        }
        return found;
    }

    /** Whether the options have left any row out so far. */
    boolean hasDropped() {
        return hasDropped;
    }

    /** The number of the last row that has been read, chosen or not. */
    long lastNumber() {
        return lastNumber;
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }

    /** A row is handed on once it is known not to be among the last, which {@code --lines} may leave out. */
    private @Nullable SheetRow next() throws IOException {
        int leftAtEnd = options.lines == null ? 0 : options.lines.leftAtEnd();
        while (ahead.isEmpty() || ahead.getFirst().number() > lastNumber - leftAtEnd) {
            SheetRow row = ended ? null : rows.next();
            if (row == null) {
                ended = true;
                return null;
            }
            lastNumber = row.number();
            ahead.add(row);
        }
        return ahead.removeFirst();
    }

    private boolean isChosen(SheetRow row) {
        return (options.lines == null || options.lines.contains(row.number()))
                && (options.comment == null || !row.joined().startsWith(options.comment))
                && (options.keepLines == null
                        || options.keepLines.matcher(row.joined()).find());
    }
}
