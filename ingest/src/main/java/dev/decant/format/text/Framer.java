package dev.decant.format.text;

import dev.decant.flow.Chunk;
import dev.decant.flow.Fault;
import dev.decant.options.ReadOptions;
import java.io.IOException;
import java.util.Queue;

/** Cuts whole records off the front of a window, as chunks. */
final class Framer {
    /** A short row takes as much room for its cells as a full one, so a chunk is limited in cells as well. */
    static final int MOST_CELLS = 1 << 19;

    /** The first chunks are small, since their cells are read one by one until something is known of the columns. */
    private static final int FIRST_SIZE = 16 << 10;

    private final TextWindow window;
    private final ReadOptions options;
    private final Queue<Buffers> spares;
    private final int chunkSize;
    private int nextSize;
    private long nextChunkLine = 1;
    private boolean afterGap;

    Framer(TextWindow window, ReadOptions options, Queue<Buffers> spares, int chunkSize) {
        this.window = window;
        this.options = options;
        this.spares = spares;
        this.chunkSize = chunkSize;
        this.nextSize = Math.min(FIRST_SIZE, chunkSize);
    }

    TextWindow window() {
        return window;
    }

    Buffers buffers() {
        return Buffers.take(spares);
    }

    /** Reads until the window starts with whole records, and returns their length; 0 at the end of the text. */
    int wholeRecords(Dialect dialect) throws IOException {
        int span = nextSize;
        nextSize = Math.min(chunkSize, 2 * span);
        window.fill(1, nextSize);
        if (window.hasEnded()) {
            span = nextSize;
        }
        while (true) {
            if (window.hasEnded() && window.size() <= span) {
                return window.size();
            }
            int length = dialect.lastRecordEnd(window.data(), window.start(), window.limit(span)) - window.start();
            if (length > 0) {
                return length;
            }
            if (window.size() < span) {
                window.fill(window.size() + 1, span);
                continue;
            }
            // Two more than the limit leaves room for a CRLF.
            if (span >= options.maxRecordSize + 2) {
                throw RowFaults.error(window.placeOf(0), Fault.tooLarge(options.maxRecordSize));
            }
            span = (int) Math.min(2L * span, options.maxRecordSize + 2);
            window.fill(span, span);
        }
    }

    /** Shortens a run of whole records until its cells fit a chunk, and counts its lines. */
    Cut fit(int length, RowLayout layout) {
        byte[] data = window.data();
        int start = window.start();
        int lines = LineEnds.count(data, start, start + length);
        if ((long) lines * layout.names.size() > MOST_CELLS) {
            int limit = start;
            for (int line = Math.max(1, MOST_CELLS / layout.names.size()); line > 0; line--) {
                limit = LineEnds.skip(data, LineEnds.first(data, limit, start + length), start + length);
            }
            int end = layout.dialect.lastRecordEnd(data, start, limit);
            while (end == start && limit < start + length) {
                limit = window.limit(Math.min(length, 2 * (limit - start) + 2));
                end = layout.dialect.lastRecordEnd(data, start, limit);
            }
            if (end > start) {
                return new Cut(end - start, LineEnds.count(data, start, end));
            }
        }
        return new Cut(length, length > 0 && !LineEnds.is(data[start + length - 1]) ? lines + 1 : lines);
    }

    /** Hands the front of the window over as a chunk. */
    Chunk take(Cut cut, RowLayout layout) {
        Buffers buffers = buffers();
        int length = window.copyTo(buffers, cut.length());
        RowChunk.Lines lines = new RowChunk.Lines(window.line(), cut.lines(), window.line() - nextChunkLine, afterGap);
        int end = length - (length > 1 && buffers.text[length - 2] == '\r' && buffers.text[length - 1] == '\n' ? 2 : 1);
        afterGap = end >= 0 && layout.dialect.isBlank(buffers.text, LineEnds.afterLast(buffers.text, 0, end), end);
        window.consume(cut.length(), cut.lines());
        nextChunkLine = window.line();
        return new RowChunk(buffers, length, lines, layout, options);
    }

    /** The size of a chunk, in bytes and in lines. */
    record Cut(int length, int lines) {}
}
