package dev.decant.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.flow.Chunk;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Fault;
import dev.decant.flow.Records;
import dev.decant.flow.TextRows;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.json.Tape;
import dev.decant.json.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a web server's access log. Its chunks are those of plain lines, which the workers cut into cells. */
final class AccessLogReader implements ChunkReader {
    private static final Pattern HOST = Pattern.compile("\\S+:\\d++ ");

    private final Framer framer;
    private final LinesReader lines;
    private List<String> names = List.of();
    private Keys keys = Keys.EMPTY;
    private int firstCell;

    AccessLogReader(Framer framer) {
        this.framer = framer;
        this.lines = new LinesReader(framer);
    }

    @Override
    public @Nullable Chunk next() throws IOException {
        if (names.isEmpty()) {
            findColumns();
        }
        Chunk chunk = lines.next();
        return chunk == null ? null : new Entries(chunk);
    }

    /** The first line says whether there is a host, and anything past the user agent. */
    private void findColumns() throws IOException {
        TextWindow window = framer.window();
        int end = window.lineEnd(0);
        while (end == 0 && window.size() > 0) {
            window.consume(window.nextLine(0), 1);
            end = window.lineEnd(0);
        }
        int start = window.start();
        byte[] line = Arrays.copyOfRange(window.data(), start, start + end + RowScanner.PADDING);
        int cells = new AccessLogLine(line.clone(), false).cut(0, end);
        boolean hasHost =
                cells < 0 && HOST.matcher(new String(line, 0, end, ISO_8859_1)).lookingAt();
        cells = hasHost ? new AccessLogLine(line, true).cut(0, end) : cells;
        int all = AccessLogLine.NAMES.size();
        firstCell = hasHost ? 0 : 1;
        names = AccessLogLine.NAMES.subList(firstCell, cells == all ? all : all - 1);
        keys = Keys.of(names);
    }

    @Override
    public boolean hasOneHeader() {
        return true;
    }

    @Override
    public String description() {
        return "access log";
    }

    @Override
    public void close() {
        // Whoever made the input closes its stream.
    }

    private final class Entries implements Chunk, TextRows {
        private final Chunk chunk;
        private final Map<Integer, Fault> faults = new HashMap<>();
        private final TextRows whole;
        private final Buffers buffers = framer.buffers();

        Entries(Chunk chunk) {
            this.chunk = chunk;
            this.whole = (TextRows) chunk;
        }

        @Override
        public Records parse() {
            chunk.parse();
            // The lines stay as they were, for errors and rejects.
            if (buffers.text.length < whole.data().length) {
                buffers.text = new byte[whole.data().length];
            }
            System.arraycopy(whole.data(), 0, buffers.text, 0, whole.data().length);
            if (buffers.cells.length < names.size() * size()) {
                buffers.cells = new long[Buffers.roomFor(names.size() * size())];
            }
            AccessLogLine line = new AccessLogLine(buffers.text, firstCell == 0);
            for (int record = 0; record < size(); record++) {
                Fault fault = whole.fault(record);
                long text = whole.cells()[record];
                int cells = fault == null ? line.cut(Tape.position(text), Tape.end(text)) : -1;
                if (cells < 0 || cells > firstCell + names.size()) {
                    faults.put(record, fault != null ? fault : otherFormat(cells));
                }
                for (int column = 0; column < names.size(); column++) {
                    buffers.cells[column * size() + record] = line.cells[firstCell + column];
                }
            }
            return this;
        }

        private static Fault otherFormat(int cells) {
            return Fault.badRow(
                    cells < 0
                            ? "the line is not in the common or the combined log format"
                            : "the line has fields past the user agent, which the log's first line has not",
                    "leave it out with --lines or --keep-lines, or read whole lines with --format lines");
        }

        @Override
        public boolean isHuge() {
            return chunk.isHuge();
        }

        @Override
        public void release() {
            chunk.release();
            buffers.release();
        }

        @Override
        public int size() {
            return whole.size();
        }

        @Override
        public @Nullable Fault fault(int record) {
            return faults.isEmpty() ? null : faults.get(record);
        }

        @Override
        public Value value(int record) {
            Value[] values = new Value[names.size()];
            for (int column = 0; column < values.length; column++) {
                long cell = buffers.cells[column * size() + record];
                values[column] = cell == NULL_CELL
                        ? Value.NULL
                        : JsonString.untyped(buffers.text, Tape.position(cell), Tape.end(cell));
            }
            return JsonObject.of(keys, values);
        }

        @Override
        public String raw(int record) {
            return whole.raw(record);
        }

        @Override
        public long linesBefore(int record) {
            return whole.linesBefore(record);
        }

        @Override
        public long lineCount() {
            return whole.lineCount();
        }

        @Override
        public int emptyRows() {
            return whole.emptyRows();
        }

        @Override
        public List<String> names() {
            return names;
        }

        @Override
        public byte[] data() {
            return buffers.text;
        }

        @Override
        public long[] cells() {
            return buffers.cells;
        }

        @Override
        public int stride() {
            return size();
        }

        @Override
        public boolean hasFaults() {
            return !faults.isEmpty();
        }
    }
}
