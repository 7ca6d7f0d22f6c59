package dev.decant.format.xlsx;

import dev.decant.flow.BlockStream;
import dev.decant.json.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The XML of a sheet, which the parser and {@link PlainRow} read in turns. As a stream it gives the parser no more than
 * one row at a time, so that the rows after it can be taken from here instead.
 */
final class SheetBytes extends BlockStream {
    private static final int CAPACITY = 256 << 10;
    /** A longer row may be left to the parser. */
    private static final int LOOK_AHEAD = 64 << 10;
    /** Zeros follow the text, which end any scan without a check of its bounds. */
    private static final int PADDING = 16;

    final byte[] data = new byte[CAPACITY + PADDING];

    /** The first byte that nobody has read. */
    int start;

    private final InputStream part;
    private int end;
    private boolean ended;
    private long streamed;

    SheetBytes(InputStream part) {
        this.part = part;
    }

    /** How many bytes the parser has been given. */
    long streamed() {
        return streamed;
    }

    void lookAhead() throws IOException {
        if (end - start < LOOK_AHEAD && !ended) {
            System.arraycopy(data, start, data, 0, end - start);
            end -= start;
            start = 0;
            end += part.readNBytes(data, end, CAPACITY - end);
            ended = end < CAPACITY;
            Arrays.fill(data, end, end + PADDING, (byte) 0);
        }
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
        lookAhead();
        if (start == end) {
            return -1;
        }
        int count = afterRow(Math.min(end, start + length)) - start;
        System.arraycopy(data, start, target, offset, count);
        start += count;
        streamed += count;
        return count;
    }

    /** Where the next tag that may be a row's last ends, or else the limit. */
    private int afterRow(int limit) {
        for (int at = Words.indexOf(data, start, limit, 'w'); at >= 0; at = Words.indexOf(data, at + 1, limit, 'w')) {
            if (data[at + 1] == '>') {
                return Math.min(limit, at + 2);
            }
        }
        return limit;
    }

    @Override
    public void close() throws IOException {
        part.close();
    }
}
