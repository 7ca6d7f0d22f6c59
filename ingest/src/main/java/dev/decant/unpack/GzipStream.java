package dev.decant.unpack;

import dev.decant.flow.BlockStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;

/**
 * Reads every member of a gzip file (RFC 1952). The JDK's own stream ends without complaint when the next member is
 * slow to arrive, or is cut off within its header.
 */
final class GzipStream extends BlockStream {
    private static final int HAS_HEADER_CHECKSUM = 2;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int HAS_COMMENT = 16;
    private static final int TIME_AND_SYSTEM_BYTES = 6;

    private final InflateBuffer inflow;
    private final CRC32 checksum = new CRC32();
    private boolean isInMember;
    private int memberSize;

    GzipStream(InputStream source) {
        this.inflow = new InflateBuffer(source, InflateBuffer.BUFFER_SIZE);
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
        while (isInMember || startMember()) {
            int count = inflow.inflate(target, offset, length);
            if (count > 0) {
                checksum.update(target, offset, count);
                memberSize += count;
                return count;
            }
            if (readNumber(4) != (int) checksum.getValue() || readNumber(4) != memberSize) {
                throw new IOException("its checksum does not match");
            }
            isInMember = false;
        }
        return -1;
    }

    @Override
    public int available() throws IOException {
        return isInMember && inflow.isReady() ? 1 : 0;
    }

    @Override
    public void close() throws IOException {
        inflow.close();
    }

    private boolean startMember() throws IOException {
        int first = inflow.nextByte();
        // Tapes and some servers pad the end with zeros.
        while (first == 0) {
            first = inflow.nextByte();
        }
        if (first < 0) {
            return false;
        }
        if (first != 0x1F || readNumber(2) != 0x088B) {
            throw new IOException("other bytes follow its end");
        }
        int flags = readNumber(1);
        skipBytes(TIME_AND_SYSTEM_BYTES);
        skipBytes((flags & HAS_EXTRA) == 0 ? 0 : readNumber(2));
        for (int texts = Integer.bitCount(flags & (HAS_NAME | HAS_COMMENT)); texts > 0; ) {
            texts -= readNumber(1) == 0 ? 1 : 0;
        }
        skipBytes((flags & HAS_HEADER_CHECKSUM) == 0 ? 0 : 2);
        checksum.reset();
        memberSize = 0;
        isInMember = true;
        return true;
    }

    private void skipBytes(int count) throws IOException {
        for (int index = 0; index < count; index++) {
            readNumber(1);
        }
    }

    private int readNumber(int byteCount) throws IOException {
        int number = 0;
        for (int index = 0; index < byteCount; index++) {
            int next = inflow.nextByte();
            if (next < 0) {
                throw new EOFException();
            }
            number |= next << (8 * index);
        }
        return number;
    }
}
