package dev.decant.format.text;

import dev.decant.error.Place;
import dev.decant.flow.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The bytes of a text that have been read but not handed on, and the number of the line that they start at. */
final class TextWindow {
    private static final int FIRST_CAPACITY = 16 << 10;

    private final Place input;
    private final int maxRecordSize;
    private byte[] data = new byte[FIRST_CAPACITY / 4];
    private InputStream source;
    private int start;
    private int end;
    private long line = 1;
    private boolean ended;

    TextWindow(InputStream source, Place input, int maxRecordSize) {
        this.source = source;
        this.input = input;
        this.maxRecordSize = maxRecordSize;
    }

    /** Lets go of all that it holds, and goes on with another part of the text. */
    void restart(InputStream part, long firstLine) {
        source = part;
        start = 0;
        end = 0;
        line = firstLine;
        ended = false;
    }

    /** The backing array, which reading may replace or shift. */
    byte[] data() {
        return data;
    }

    int start() {
        return start;
    }

    int size() {
        return end - start;
    }

    long line() {
        return line;
    }

    /** Whether the source has nothing left beyond this window. */
    boolean hasEnded() {
        return ended;
    }

    /** The end of the first {@code count} bytes, short of a CR that may be half of a CRLF. */
    int limit(int count) {
        int limit = start + Math.min(count, size());
        boolean halved = limit > start && data[limit - 1] == '\r' && (limit < end ? data[limit] == '\n' : !ended);
        return halved ? limit - 1 : limit;
    }

    /** Reads until {@code needed} bytes are held, and on up to {@code wanted} for as long as they come at once. */
    void fill(int needed, int wanted) throws IOException {
        while (!ended && size() < wanted && (size() < needed || source.available() > 0)) {
            makeRoom(wanted);
            int count = source.read(data, end, Math.min(data.length - end, wanted - size()));
            ended = count < 0;
            end += Math.max(count, 0);
        }
    }

    /** Reads until the line at an offset from the start is whole, and returns the offset of its end. */
    int lineEnd(int offset) throws IOException {
        int searched = offset;
        while (true) {
            int found = LineEnds.first(data, start + searched, end) - start;
            if (found - offset > maxRecordSize) {
                throw RowFaults.error(placeOf(offset), Fault.tooLarge(maxRecordSize));
            }
            if (ended || found < limit(size()) - start) {
                return found;
            }
            searched = found;
            fill(size() + 1, size() + FIRST_CAPACITY);
        }
    }

    /** The offset of the line after the one that ends at an offset. */
    int nextLine(int lineEnd) {
        return LineEnds.skip(data, start + lineEnd, end) - start;
    }

    Place placeOf(int offset) {
        return input.at(line + LineEnds.count(data, start, start + offset));
    }

    /** Lets go of the first bytes, which end {@code lines} lines. */
    void consume(int count, int lines) {
        start += count;
        line += lines;
    }

    /** Copies the first bytes for a {@link RowScanner}, ending their last line if need be; returns the length. */
    int copyTo(Buffers buffers, int count) {
        if (buffers.text.length < count + 1 + RowScanner.PADDING) {
            buffers.text = new byte[Buffers.roomFor(count + 1 + RowScanner.PADDING)];
        }
        System.arraycopy(data, start, buffers.text, 0, count);
        if (count == 0 || LineEnds.is(buffers.text[count - 1])) {
            return count;
        }
        buffers.text[count] = '\n';
        return count + 1;
    }

    private void makeRoom(int wanted) {
        if (start > 0 && (end == data.length || start >= size())) {
            System.arraycopy(data, start, data, 0, size());
            end -= start;
            start = 0;
        }
        if (end == data.length) {
            long capacity = Math.min(2L * data.length, Math.max(wanted, data.length + data.length / 4L));
            data = Arrays.copyOf(data, (int) Math.min(capacity, Integer.MAX_VALUE - 8));
        }
    }
}
