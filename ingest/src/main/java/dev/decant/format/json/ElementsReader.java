package dev.decant.format.json;

import dev.decant.flow.Chunk;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Fault;
import dev.decant.flow.Records;
import dev.decant.json.ByteSink;
import dev.decant.json.Dialect;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonObject;
import dev.decant.json.Keys;
import dev.decant.json.Tape;
import dev.decant.json.Value;
import dev.decant.json.Words;
import dev.decant.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Streams a large array inside a document, for a jq program that looks at nothing but its elements. Each element comes
 * as a document of its own, such as {@code {"features":[element]}}, so the program runs unchanged. Last comes the
 * document with the array emptied, which gives no rows but has all the rest of it checked.
 */
public final class ElementsReader implements ChunkReader {
    /** A document with a smaller array stays one record. */
    private static final int LARGE_BYTES = 1 << 20;

    private static final int READ_BYTES = 64 << 10;

    private final InputStream in;
    private final ReadOptions options;
    private final List<Keys> path;
    private final Dialect dialect;
    private final DepthScanner scanner = new DepthScanner();
    private final Queue<TextChunk> spares = new ConcurrentLinkedQueue<>();

    /** The document up to the array's bracket. */
    private final byte[] opening;

    private final long firstLine;
    private long column;
    private JsonChunk filling;
    private @Nullable ChunkReader rest;
    private boolean ended;

    private ElementsReader(InputStream in, List<String> path, ByteSink seen, int array, ReadOptions options) {
        this.in = in;
        this.options = options;
        this.path = path.stream().map(key -> Keys.of(List.of(key))).toList();
        int nesting = Math.max(1, options.maxNesting - path.size() - 1);
        this.dialect = new Dialect(nesting, false, false);
        this.opening = Arrays.copyOf(seen.bytes(), array);
        this.firstLine = 1L + Words.count(seen.bytes(), 0, array, '\n');
        this.column = (long) array - Lines.lineStart(seen.bytes(), array);
        this.filling = chunkOf(seen.bytes(), array, seen.size());
        scanner.restart(true);
    }

    /** A plain reader, unless the input's first document has a large array at the path. */
    public static ChunkReader open(InputStream utf8, List<String> path, ReadOptions options) throws IOException {
        // A later key of the same name would have to win over elements that are long gone.
        if (path.isEmpty() || options.lastKeyWins) {
            return new JsonReader(utf8, options);
        }
        ByteSink seen = new ByteSink();
        ArrayFinder finder = new ArrayFinder(path);
        boolean more = true;
        while (more && finder.scan(seen.bytes(), seen.size()) && seen.size() <= options.maxRecordSize) {
            int count = utf8.read(seen.reserve(READ_BYTES), seen.size(), READ_BYTES);
            more = count >= 0;
            seen.setSize(seen.size() + Math.max(count, 0));
        }
        if (finder.array() < 0) {
            return new JsonReader(joined(seen.toByteArray(), utf8), options);
        }
        ElementsReader reader = new ElementsReader(utf8, path, seen, finder.array(), options);
        if (reader.fill(LARGE_BYTES) && reader.scanner.firstEnd() == 0) {
            return reader;
        }
        seen.setSize(finder.array());
        return new JsonReader(
                joined(
                        seen.append(reader.filling.bytes, 0, reader.filling.length)
                                .toByteArray(),
                        utf8),
                options);
    }

    @Override
    public @Nullable Chunk next() throws IOException {
        if (rest != null || ended) {
            return rest == null ? null : rest.next();
        }
        JsonChunk chunk = filling;
        long most = (long) options.maxRecordSize + TextReader.CHUNK_BYTES;
        boolean more = fill(TextReader.CHUNK_BYTES);
        while (more && scanner.valueCut() == 0 && chunk.length < most) {
            more = fill((int) Math.min(Math.min(most, Integer.MAX_VALUE - 1024), 2L * chunk.length));
        }
        int cut = scanner.firstEnd() > 0 ? scanner.firstEnd() : more ? scanner.valueCut() : 0;
        ended = cut == 0;
        chunk.overflows = ended && more;
        chunk.frame = new JsonChunk.Frame(true, true, column, ended);
        if (scanner.firstEnd() > 0) {
            rest = emptiedDocument(chunk, cut);
        } else if (!ended) {
            filling = chunkOf(chunk.bytes, cut, chunk.length);
            scanner.restart(true);
        }
        chunk.length = ended ? chunk.length : cut;
        int lineStart = Lines.lineStart(chunk.bytes, chunk.length);
        column = (lineStart == 0 ? column : 0) + chunk.length - lineStart;
        return new Elements(chunk, path);
    }

    @Override
    public long firstLine() {
        return firstLine;
    }

    @Override
    public String description() {
        return "JSON, the elements of an array in a document";
    }

    /** The stream belongs to whoever made the input. */
    @Override
    public void close() {}

    /** Reads until so much is held or the array has ended; false at the end of the input. */
    private boolean fill(int wanted) throws IOException {
        scanner.scan(filling.bytes, filling.length, true);
        while (filling.length < wanted && scanner.firstEnd() == 0) {
            filling.reserve(wanted);
            int count =
                    in.read(filling.bytes, filling.length, Math.min(TextReader.CHUNK_BYTES, wanted - filling.length));
            if (count < 0) {
                return false;
            }
            filling.length += count;
            scanner.scan(filling.bytes, filling.length, true);
        }
        return true;
    }

    private JsonChunk chunkOf(byte[] bytes, int from, int to) {
        TextChunk spare = spares.poll();
        JsonChunk chunk = spare == null ? new JsonChunk(spares, dialect, options.maxRecordSize) : (JsonChunk) spare;
        chunk.length = to - from;
        chunk.reserve(Math.max(1, chunk.length));
        System.arraycopy(bytes, from, chunk.bytes, 0, chunk.length);
        return chunk;
    }

    /** The lines of its opening have been counted already. */
    private ChunkReader emptiedDocument(JsonChunk last, int end) {
        ByteSink start = new ByteSink();
        for (byte character : opening) {
            start.append(character == '\n' ? '\r' : character);
        }
        start.append(']').append(last.bytes, end, last.length);
        return new JsonReader(joined(start.toByteArray(), in), options);
    }

    private static InputStream joined(byte[] start, InputStream rest) {
        return new SequenceInputStream(new ByteArrayInputStream(start), CloseShieldInputStream.wrap(rest));
    }

    private record Elements(JsonChunk chunk, List<Keys> path) implements Chunk, Records {
        @Override
        public Records parse() {
            chunk.parse();
            return this;
        }

        @Override
        public void release() {
            chunk.release();
        }

        @Override
        public int size() {
            return chunk.size();
        }

        @Override
        public @Nullable Fault fault(int record) {
            return chunk.fault(record);
        }

        @Override
        public Value value(int record) {
            Value value = JsonArray.of(chunk.value(record));
            for (int step = path.size() - 1; step >= 0; step--) {
                value = JsonObject.of(path.get(step), value);
            }
            return value;
        }

        @Override
        public Value element(int record) {
            return chunk.value(record);
        }

        @Override
        public Tape tape() {
            return chunk.tape();
        }

        @Override
        public String raw(int record) {
            return chunk.raw(record);
        }

        @Override
        public long linesBefore(int record) {
            return chunk.linesBefore(record);
        }

        @Override
        public long lineCount() {
            return chunk.lineCount();
        }

        @Override
        public long linesBeforeEnd(int record) {
            return chunk.linesBeforeEnd(record);
        }

        @Override
        public int byteCount() {
            return chunk.byteCount();
        }
    }
}
