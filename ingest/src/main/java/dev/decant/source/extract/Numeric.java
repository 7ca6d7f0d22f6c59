package dev.decant.source.extract;

import static dev.decant.source.extract.BigEndian.int16;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.stream.LongStream;

/** PostgreSQL's binary {@code numeric}: four shorts (count, weight, sign, scale), and digits to the base 10,000. */
public final class Numeric {
    private static final int BASE = 10_000;
    private static final int BASE_DIGITS = 4;
    private static final int HEADER = 8;
    private static final int NEGATIVE = 0x4000;
    private static final short NAN = (short) 0xC000;
    private static final short INFINITY = (short) 0xD000;

    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(16).toArray();

    private Numeric() {}

    static boolean isFinite(byte[] bytes, int at) {
        return sign(bytes, at) >= 0;
    }

    static int scale(byte[] bytes, int at) {
        return int16(bytes, at + 6);
    }

    /** How many digits it has before the point. */
    public static int whole(byte[] bytes, int at) {
        int weight = int16(bytes, at + 2);
        if (weight < 0 || count(bytes, at) == 0) {
            return 0;
        }
        int first = int16(bytes, at + HEADER);
        return BASE_DIGITS * weight + (first > 999 ? 4 : first > 99 ? 3 : first > 9 ? 2 : 1);
    }

    /** Its digits up to a scale, of which there must be no more than 15. */
    public static long unscaled(byte[] bytes, int at, int scale) {
        int count = count(bytes, at);
        long digits = 0;
        for (int index = 0; index < count; index++) {
            digits = digits * BASE + int16(bytes, at + HEADER + 2 * index);
        }
        int shift = count == 0 ? 0 : exponent(bytes, at) + scale;
        digits = shift < 0 ? digits / POWERS_OF_TEN[-shift] : digits * POWERS_OF_TEN[shift];
        return sign(bytes, at) == NEGATIVE ? -digits : digits;
    }

    public static BigDecimal decimal(byte[] bytes, int at) {
        BigInteger digits = BigInteger.ZERO;
        for (int index = 0; index < count(bytes, at); index++) {
            digits = digits.multiply(BigInteger.valueOf(BASE))
                    .add(BigInteger.valueOf(int16(bytes, at + HEADER + 2 * index)));
        }
        return new BigDecimal(sign(bytes, at) == NEGATIVE ? digits.negate() : digits, -exponent(bytes, at));
    }

    /** As the server spells it. */
    public static String text(byte[] bytes, int at) {
        if (isFinite(bytes, at)) {
            return decimal(bytes, at).setScale(scale(bytes, at)).toPlainString();
        }
        return sign(bytes, at) == NAN ? "NaN" : sign(bytes, at) == INFINITY ? "Infinity" : "-Infinity";
    }

    private static int count(byte[] bytes, int at) {
        return int16(bytes, at) & 0xFFFF;
    }

    private static int sign(byte[] bytes, int at) {
        return int16(bytes, at + 4);
    }

    private static int exponent(byte[] bytes, int at) {
        return BASE_DIGITS * (int16(bytes, at + 2) - count(bytes, at) + 1);
    }
}
