package dev.decant.flow.digest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Tells one content from another by its length and two CRCs of different polynomials. The processor computes those at
 * the speed of memory, where SHA-256 would add a quarter to a load. It guards against accidents, not forgery.
 */
public final class ContentHash {
    private static final int CRC32C_POLYNOMIAL = 0x82F63B78;
    private static final int CRC32_POLYNOMIAL = 0xEDB88320;

    private final CRC32C first = new CRC32C();
    private final CRC32 second = new CRC32();
    private long bytes;

    public static String of(String text) {
        ContentHash hash = new ContentHash();
        byte[] encoded = text.getBytes(UTF_8);
        hash.update(encoded, 0, encoded.length);
        return hash.value();
    }

    public void update(byte[] block, int offset, int length) {
        first.update(block, offset, length);
        second.update(block, offset, length);
        bytes += length;
    }

    public long bytes() {
        return bytes;
    }

    public String value() {
        return HexFormat.of().toHexDigits(first.getValue() << Integer.SIZE | second.getValue());
    }

    /** The hash of two contents, one after the other. */
    public static String join(String front, String back, long backBytes) {
        long hash = HexFormat.fromHexDigitsToLong(front);
        long high = shift((int) (hash >>> Integer.SIZE), backBytes, CRC32C_POLYNOMIAL);
        long low = Integer.toUnsignedLong(shift((int) hash, backBytes, CRC32_POLYNOMIAL));
        return HexFormat.of().toHexDigits((high << Integer.SIZE | low) ^ HexFormat.fromHexDigitsToLong(back));
    }

    /** Multiplies a CRC by x to the power of the bits that follow it. Its highest bit stands for x to the power 0. */
    private static int shift(int crc, long bytes, int polynomial) {
        int product = crc;
        int power = Integer.MIN_VALUE >>> Byte.SIZE;
        for (long rest = bytes; rest > 0; rest >>= 1) {
            product = (rest & 1) == 0 ? product : multiply(product, power, polynomial);
            power = multiply(power, power, polynomial);
        }
        return product;
    }

    private static int multiply(int one, int other, int polynomial) {
        int product = 0;
        int term = other;
        for (int bits = one; bits != 0; bits <<= 1) {
            product ^= bits < 0 ? term : 0;
            term = (term >>> 1) ^ ((term & 1) == 0 ? 0 : polynomial);
        }
        return product;
    }
}
