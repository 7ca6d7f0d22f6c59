package dev.decant.unpack;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Deflated data and the plain bytes around it, through one large buffer. It inflates into the caller's array. */
final class InflateBuffer implements Closeable {
    static final int BUFFER_SIZE = 128 << 10;

    private final InputStream source;
    private final byte[] buffer;
    private final Inflater inflater = new Inflater(true);
    private int start;
    private int end;
    private boolean filledTarget;

    InflateBuffer(InputStream source, int bufferSize) {
        this.source = source;
        this.buffer = new byte[bufferSize];
    }

    /** The next plain byte, or -1 at the end of the source. */
    int nextByte() throws IOException {
        return start < end || fill() ? buffer[start++] & 0xFF : -1;
    }

    /** Inflates at least one byte; returns -1 where the deflated data ends, after which more may follow. */
    int inflate(byte[] target, int offset, int length) throws IOException {
        while (!inflater.finished()) {
            inflater.setInput(buffer, start, end - start);
            int count;
            try {
                count = inflater.inflate(target, offset, length);
            } catch (DataFormatException e) {
                throw new IOException(e.getMessage());
            }
            start = end - inflater.getRemaining();
            filledTarget = count == length;
            if (count > 0) {
                return count;
            }
            if (start == end && !inflater.finished() && !fill()) {
                throw new EOFException();
            }
        }
        inflater.reset();
        return -1;
    }

    /** Whether more can be inflated without waiting for the source. */
    boolean isReady() throws IOException {
        return !inflater.finished() && (filledTarget || start < end || source.available() > 0);
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        source.close();
    }

    private boolean fill() throws IOException {
        start = 0;
        end = Math.max(0, source.read(buffer, 0, buffer.length));
        return end > 0;
    }
}
