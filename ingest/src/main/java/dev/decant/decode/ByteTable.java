package dev.decant.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import org.jspecify.annotations.Nullable;

/** What the JDK's strict decoder makes of each byte, for encodings that extend ASCII with one byte a character. */
final class ByteTable {
    /** The entry of a byte that the encoding leaves undefined. */
    static final int INVALID = 0;

    private static final int ASCII = 128;

    /** UTF-8 in the three low bytes, first byte lowest, and its length in the top byte. */
    final int[] entries = new int[256];

    private boolean hasGaps;

    private ByteTable() {}

    /** Returns null for an encoding of another kind. */
    static @Nullable ByteTable of(Charset encoding) {
        if (!encoding.canEncode() || encoding.newEncoder().maxBytesPerChar() > 1) {
            return null;
        }
        ByteTable table = new ByteTable();
        CharsetDecoder decoder = encoding.newDecoder();
        for (int code = 0; code < table.entries.length; code++) {
            CharBuffer decoded = CharBuffer.allocate(1);
            boolean isDefined = !decoder.reset()
                    .decode(ByteBuffer.wrap(new byte[] {(byte) code}), decoded, true)
                    .isError();
            if (code < ASCII && (!isDefined || decoded.get(0) != code)) {
                return null;
            }
            table.entries[code] = isDefined ? pack(decoded.flip().toString().getBytes(UTF_8)) : INVALID;
            table.hasGaps |= !isDefined;
        }
        return table;
    }

    boolean hasGaps() {
        return hasGaps;
    }

    private static int pack(byte[] utf8) {
        int entry = utf8.length << 24;
        for (int index = 0; index < utf8.length; index++) {
            entry |= (utf8[index] & 0xFF) << (8 * index);
        }
        return entry;
    }
}
