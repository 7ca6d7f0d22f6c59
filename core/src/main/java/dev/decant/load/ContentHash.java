package dev.decant.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Tells one content from another by its length and two CRCs of different polynomials. The processor computes those at
 * the speed of memory, where SHA-256 would add a quarter to a load. It guards against accidents, not forgery.
 */
final class ContentHash {
    private final CRC32C first = new CRC32C();
    private final CRC32 second = new CRC32();
    private long bytes;

    static String of(String text) {
        ContentHash hash = new ContentHash();
        byte[] encoded = text.getBytes(UTF_8);
        hash.update(encoded, 0, encoded.length);
        return hash.value();
    }

    void update(byte[] block, int offset, int length) {
        first.update(block, offset, length);
        second.update(block, offset, length);
        bytes += length;
    }

    long bytes() {
        return bytes;
    }

    String value() {
        return HexFormat.of().toHexDigits(first.getValue() << Integer.SIZE | second.getValue());
    }
}
