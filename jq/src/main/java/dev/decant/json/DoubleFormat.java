package dev.decant.json;

import java.math.BigInteger;

/**
 * Prints a double with the fewest digits that read back as it, which {@code Double.toString} fails to do before Java
 * 19. The digits come from Giulietti's Schubfach method: scale the double and the bounds of its rounding interval by a
 * power of ten, so that the interval holds at least one whole number and at most one multiple of ten.
 */
final class DoubleFormat {
    private static final long[] POWERS_OF_TEN = new long[19];
    private static final int FRACTION_BITS = 52;
    private static final int MIN_BINARY_EXPONENT = -1074;
    private static final int MIN_DECIMAL_EXPONENT = -324;
    private static final int MAX_PADDING_ZEROS = 15;
    private static final int MAX_LEADING_ZEROS = 3;
    /** Filled as needed, since most runs meet only a few magnitudes. */
    private static final Scale[] SCALES = new Scale[617];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int power = 1; power < POWERS_OF_TEN.length; power++) {
            POWERS_OF_TEN[power] = POWERS_OF_TEN[power - 1] * 10;
        }
    }

    private DoubleFormat() {}

    static long powerOfTen(int power) {
        return POWERS_OF_TEN[power];
    }

    static int digitCount(long value) {
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(value | 1)) * 1233) >>> 12;
        return (value | 1) >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate;
    }

    static void write(double value, ByteSink sink) {
        if (Double.isNaN(value)) {
            sink.append("null");
            return;
        }
        if (Double.doubleToRawLongBits(value) < 0) {
            sink.append('-');
        }
        double magnitude = Math.min(Math.abs(value), Double.MAX_VALUE);
        if (magnitude < 1e15 && magnitude == Math.rint(magnitude)) {
            sink.appendLong((long) magnitude);
        } else {
            writeShortest(Double.doubleToRawLongBits(magnitude), sink);
        }
    }

    private static void writeShortest(long bits, ByteSink sink) {
        int biased = (int) (bits >>> FRACTION_BITS);
        long fraction = bits & ((1L << FRACTION_BITS) - 1);
        long significand = biased == 0 ? fraction : fraction | 1L << FRACTION_BITS;
        int binaryExponent = MIN_BINARY_EXPONENT + Math.max(0, biased - 1);
        // Just above a power of two, the neighbour below is half as far away as the one above.
        boolean lopsided = fraction == 0 && biased > 1;
        // floor(log10(width of the interval)), with log10(2) and log10(3/4) in 41-bit fixed point.
        int exponent = (int) ((binaryExponent * 661_971_961_083L - (lopsided ? 274_743_187_321L : 0)) >> 41);

        Scale scale = scale(exponent);
        int shift = binaryExponent + scale.binaryExponent + 2;
        long excluded = significand & 1;
        long quarters = significand << 2;
        long middle = scale.times(quarters << shift);
        long lowest = scale.times((quarters - (lopsided ? 1 : 2)) << shift) + excluded;
        long highest = scale.times((quarters + 2) << shift) - excluded;

        long below = middle >> 2;
        long tenBelow = below / 10 * 10;
        long digits;
        if (lowest <= tenBelow << 2) {
            digits = tenBelow;
        } else if ((tenBelow + 10) << 2 <= highest) {
            digits = tenBelow + 10;
        } else if ((lowest <= below << 2) != ((below + 1) << 2 <= highest)) {
            digits = lowest <= below << 2 ? below : below + 1;
        } else {
            long pastHalf = middle - (below << 2) - 2;
            digits = pastHalf < 0 || (pastHalf == 0 && below % 2 == 0) ? below : below + 1;
        }
        layOut(digits, exponent, sink);
    }

    private static void layOut(long paddedDigits, int exponent, ByteSink sink) {
        int point = digitCount(paddedDigits) + exponent;
        long digits = paddedDigits;
        while (digits % 10_000 == 0) {
            digits /= 10_000;
        }
        while (digits % 10 == 0) {
            digits /= 10;
        }
        int count = digitCount(digits);
        if (point < -MAX_LEADING_ZEROS || point > count + MAX_PADDING_ZEROS) {
            writeWithPoint(digits, count, 1, sink);
            sink.append('e').append(point > 0 ? '+' : '-');
            writeZeros(Math.abs(point - 1) < 10 ? 1 : 0, sink);
            sink.appendLong(Math.abs(point - 1));
        } else if (point <= 0) {
            writeZeros(-point, sink.append('0').append('.'));
            sink.appendLong(digits);
        } else {
            writeWithPoint(digits, count, point, sink);
            writeZeros(point - count, sink);
        }
    }

    private static void writeWithPoint(long digits, int count, int point, ByteSink sink) {
        int at = sink.size() + point;
        sink.appendLong(digits);
        if (point < count) {
            byte[] text = sink.append('.').bytes();
            System.arraycopy(text, at, text, at + 1, count - point);
            text[at] = '.';
        }
    }

    private static void writeZeros(int count, ByteSink sink) {
        for (int written = 0; written < count; written++) {
            sink.append('0');
        }
    }

    private static Scale scale(int exponent) {
        Scale scale = SCALES[exponent - MIN_DECIMAL_EXPONENT];
        if (scale == null) {
            scale = new Scale(exponent);
            SCALES[exponent - MIN_DECIMAL_EXPONENT] = scale;
        }
        return scale;
    }

    /** The leading 126 bits, rounded up, of ten to the power of minus an exponent. */
    private static final class Scale {
        private final int binaryExponent;
        private final long high;
        private final long low;

        Scale(int exponent) {
            BigInteger power = BigInteger.TEN.pow(Math.abs(exponent));
            binaryExponent = exponent > 0 ? -power.bitLength() : power.bitLength() - 1;
            BigInteger leading = exponent > 0
                    ? BigInteger.ONE.shiftLeft(125 - binaryExponent).divide(power)
                    : power.shiftLeft(125 - binaryExponent);
            leading = leading.add(BigInteger.ONE);
            high = leading.shiftRight(63).longValue();
            low = leading.longValue() & Long.MAX_VALUE;
        }

        /** The product over 2^127, made odd if it is inexact, so that comparisons with even numbers stay exact. */
        long times(long factor) {
            long middle = ((high * factor) >>> 1) + Math.multiplyHigh(low, factor);
            long whole = Math.multiplyHigh(high, factor) + (middle >>> 63);
            return (middle & Long.MAX_VALUE) == 0 ? whole : whole | 1;
        }
    }
}
