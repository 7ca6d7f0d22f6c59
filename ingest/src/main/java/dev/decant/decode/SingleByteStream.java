package dev.decant.decode;

import dev.decant.json.Words;
import java.io.IOException;
import java.io.InputStream;

/** Decodes Latin-1 and its relatives: runs of ASCII are copied, and only the bytes between them are looked up. */
final class SingleByteStream extends DecodingStream {
    /** How many bytes go through the table once one is not ASCII; such bytes tend to come in company. */
    private static final int LOOKUP_RUN = 16;

    private final int[] entries;
    private final boolean canFail;
    private final TextPosition position;
    private final byte[] block = new byte[BLOCK_SIZE];
    private final Utf8Lookalike lookalike = new Utf8Lookalike();
    private int start;
    private int end;

    SingleByteStream(InputStream source, ByteTable table, TextPosition position) {
        super(source);
        this.entries = table.entries;
        this.canFail = table.hasGaps();
        this.position = position;
    }

    @Override
    int decode(byte[] target, int from, int to) throws IOException {
        while (start == end) {
            int count = source.read(block, 0, block.length);
            if (count < 0) {
                if (lookalike.isUtf8()) {
                    throw position.isUtf8(lookalike.first());
                }
                return -1;
            }
            start = 0;
            end = count;
        }
        int written = from;
        while (start < end) {
            int run = asciiEnd(block, start, start + Math.min(end - start, to - written)) - start;
            System.arraycopy(block, start, target, written, run);
            start += run;
            written += run;
            if (run > 0) {
                lookalike.addAscii();
            }
            int after = to - written < LEAST_ROOM ? written : lookUp(target, written);
            if (after == written) {
                break;
            }
            written = after;
        }
        if (written == from) {
            throw position.badBytes(block, start, start + 1);
        }
        if (canFail) {
            position.advance(target, from, written);
        }
        return written - from;
    }

    @Override
    int pending() {
        return end - start;
    }

    /** Stops before an invalid byte. Each entry is stored as a whole word, of which only its length counts. */
    private int lookUp(byte[] target, int from) {
        int written = from;
        int index = start;
        for (int stop = Math.min(end, start + LOOKUP_RUN); index < stop; index++) {
            int entry = entries[block[index] & 0xFF];
            if (entry == ByteTable.INVALID) {
                break;
            }
            Words.write(target, written, entry);
            written += entry >>> 24;
        }
        lookalike.add(block, start, index);
        start = index;
        return written;
    }

    private static int asciiEnd(byte[] bytes, int from, int to) {
        int index = from;
        for (; index < to - 32; index += 32) {
            long any = Words.read(bytes, index)
                    | Words.read(bytes, index + 8)
                    | Words.read(bytes, index + 16)
                    | Words.read(bytes, index + 24);
            if ((any & Words.TOP_BITS) != 0) {
                break;
            }
        }
        while (index < to && bytes[index] >= 0) {
            index++;
        }
        return index;
    }
}
