package dev.decant.format.json;

import dev.decant.flow.Chunk;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Fault;
import dev.decant.flow.ParsedChunk;
import dev.decant.json.Dialect;
import dev.decant.json.EventParser;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.json.JsonSyntaxException;
import dev.decant.json.JsonSyntaxException.Problem;
import dev.decant.json.Value;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a document of any size as the path and leaf events of {@code jq --stream}. It ends at the first mistake. */
public final class EventReader implements ChunkReader {
    private final InputStream in;
    private final int maxTokenSize;
    private final boolean reportsErrorsAsEvents;
    private final EventParser parser = new EventParser(Dialect.JQ, this::add);
    private final byte[] buffer = new byte[1 << 15];
    private Events events = new Events(1);
    private boolean ended;

    public EventReader(InputStream utf8, int maxTokenSize, boolean reportsErrorsAsEvents) {
        this.in = utf8;
        this.maxTokenSize = maxTokenSize;
        this.reportsErrorsAsEvents = reportsErrorsAsEvents;
    }

    @Override
    public @Nullable Chunk next() throws IOException {
        if (ended) {
            return null;
        }
        events = new Events(parser.line());
        int count = in.read(buffer);
        try {
            if (count < 0) {
                ended = true;
                parser.finish();
            } else {
                parser.feed(buffer, 0, count);
            }
            if (parser.tokenSize() > maxTokenSize) {
                fail(Fault.tooLarge(maxTokenSize));
            }
        } catch (JsonSyntaxException error) {
            ended = true;
            boolean encoding = error.problem() == Problem.NOT_UTF8;
            if (reportsErrorsAsEvents && !encoding) {
                add(JsonArray.of(JsonString.of(error.getMessage()), parser.path()));
            } else {
                int column = (int) Math.min(Integer.MAX_VALUE, error.column());
                fail(new Fault(error.reason(), encoding ? TextChunk.ENCODING_REMEDY : "", 0, column, true));
            }
        }
        events.lineCount = parser.line() - events.firstLine;
        return events;
    }

    @Override
    public String description() {
        return "JSON events";
    }

    /** The stream belongs to whoever made the input. */
    @Override
    public void close() {}

    private void add(Value event) {
        events.add(event, parser.line());
    }

    private void fail(Fault fault) {
        ended = true;
        add(Value.NULL);
        events.lastFault = fault;
    }

    private static final class Events implements ParsedChunk {
        private final long firstLine;
        private final List<Value> values = new ArrayList<>();
        private int[] lines = new int[64];
        private long lineCount;
        private @Nullable Fault lastFault;

        Events(long firstLine) {
            this.firstLine = firstLine;
        }

        void add(Value event, long line) {
            if (values.size() == lines.length) {
                lines = Arrays.copyOf(lines, 2 * lines.length);
            }
            lines[values.size()] = (int) (line - firstLine);
            values.add(event);
        }

        @Override
        public int size() {
            return values.size();
        }

        @Override
        public @Nullable Fault fault(int record) {
            return record == values.size() - 1 ? lastFault : null;
        }

        @Override
        public Value value(int record) {
            return values.get(record);
        }

        @Override
        public String raw(int record) {
            return value(record).toJson();
        }

        @Override
        public long linesBefore(int record) {
            return lines[record];
        }

        @Override
        public long lineCount() {
            return lineCount;
        }
    }
}
