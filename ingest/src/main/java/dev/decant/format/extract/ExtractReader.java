package dev.decant.format.extract;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.Chunk;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Input;
import dev.decant.json.Keys;
import dev.decant.source.extract.BigEndian;
import dev.decant.source.extract.ExtractColumn;
import dev.decant.source.extract.ExtractWriter;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Cuts an {@linkplain ExtractWriter extract} into {@link ExtractRows}. A row's number stands for its line. */
public final class ExtractReader implements ChunkReader {
    private static final int MOST_ROWS = 4096;
    private static final int MOST_CELLS = 1 << 17;
    private static final int MOST_BYTES = 1 << 20;
    private static final int READ_BYTES = 1 << 16;

    private final Place place;
    private final InputStream in;
    private final List<ExtractColumn> columns = new ArrayList<>();
    private final Keys keys;
    private final int mostRows;
    private final Queue<ExtractRows> recycled = new ConcurrentLinkedQueue<>();
    private byte[] rest = {};
    private byte[] bytes = {};
    private int size;
    private boolean hasEnded;

    public ExtractReader(Input input) throws IOException {
        place = input.place();
        in = input.bytes();
        DataInputStream header = new DataInputStream(in);
        header.readFully(new byte[ExtractWriter.SIGNATURE.length()]);
        for (int count = header.readUnsignedShort(); count > 0; count--) {
            columns.add(ExtractColumn.read(header));
        }
        keys = Keys.of(columns.stream().map(ExtractColumn::name).toList());
        mostRows = Math.min(MOST_ROWS, MOST_CELLS / Math.max(1, columns.size()));
    }

    @Override
    public @Nullable Chunk next() throws IOException {
        if (hasEnded) {
            return null;
        }
        ExtractRows rows = recycled.poll();
        rows = rows != null ? rows : new ExtractRows(columns, keys, mostRows, recycled);
        bytes = rows.bytes.length < rest.length ? new byte[rest.length] : rows.bytes;
        System.arraycopy(rest, 0, bytes, 0, rest.length);
        size = rest.length;
        int count = 0;
        int at = 0;
        for (; !isEnd(at) && count < mostRows && at < MOST_BYTES; count++) {
            rows.positions[count] = at + Integer.BYTES;
            at += Integer.BYTES + BigEndian.int32(bytes, at);
        }
        hasEnded = isEnd(at);
        rest = Arrays.copyOfRange(bytes, at, size);
        rows.bytes = bytes;
        rows.count = count;
        return rows;
    }

    @Override
    public boolean hasOneHeader() {
        return true;
    }

    @Override
    public String description() {
        return "a database's rows";
    }

    @Override
    public void close() {}

    private boolean isEnd(int row) throws IOException {
        reach(row + Integer.BYTES);
        return BigEndian.int32(bytes, row) < 0;
    }

    private void reach(int end) throws IOException {
        while (size < end) {
            if (bytes.length < end + READ_BYTES) {
                bytes = Arrays.copyOf(bytes, Math.addExact(end, Math.max(READ_BYTES, size / 2)));
            }
            int count = in.read(bytes, size, READ_BYTES);
            if (count < 0) {
                throw DecantException.badData(place, "its rows are cut off", "run again");
            }
            size += count;
        }
    }
}
