package dev.decant.typing;

import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import java.math.BigDecimal;

/**
 * What the values of a typed column show together, found without spelling them.
 *
 * @param whole the most digits before a decimal point. Those after it are left uncounted: they matter only to a plan of
 *     another decimal type, under which every value is spelled
 * @param row the value that stands for them in messages
 */
record VectorTraits(int traits, int whole, int row) {
    /** Up to here, every whole number is a double. */
    private static final long LARGEST_EXACT = 1L << 53;

    private static final double PAST_LONG = 0x1p63;

    static VectorTraits of(ColumnType type, boolean nested, ColumnVector vector) {
        int first = 0;
        while (vector.nulls()[first]) {
            first++;
        }
        return switch (type.kind()) {
            case BIGINT -> ofIntegers(vector, first);
            case DOUBLE -> ofDoubles(vector, first);
            case DECIMAL -> plain(Traits.NUMBER, first);
            case BOOLEAN -> plain(Traits.BOOLEAN, first);
            case DATE -> plain(Traits.TIME | Traits.DATE, first);
            case TIMESTAMP -> plain(Traits.TIME | Traits.TIMESTAMP, first);
            case TIMESTAMPTZ -> plain(Traits.TIME | Traits.TIMESTAMPTZ, first);
            case TEXT, JSON, OTHER -> plain(nested ? Traits.ARRAY : 0, first);
        };
    }

    /** Whether no number is so large that a bigint and a double could differ about it. */
    boolean isSmall() {
        return whole <= Digits.DOUBLE_DIGITS;
    }

    private static VectorTraits plain(int traits, int row) {
        return new VectorTraits(Traits.complete(traits), 0, row);
    }

    private static VectorTraits ofIntegers(ColumnVector vector, int first) {
        long[] values = vector.values();
        long largest = 0;
        int row = first;
        for (int at = first; at < vector.rows(); at++) {
            long size = Math.abs(Math.max(values[at], -Long.MAX_VALUE));
            if (size > largest) {
                largest = size;
                row = at;
            }
        }
        int traits = Traits.NUMBER | (largest > LARGEST_EXACT ? Traits.PAST_DOUBLE : 0);
        return new VectorTraits(Traits.complete(traits), Long.toString(largest).length(), row);
    }

    private static VectorTraits ofDoubles(ColumnVector vector, int first) {
        long[] values = vector.values();
        // Without their signs, doubles sort as their bits do, and NaN comes last.
        long bits = 0;
        for (int at = first; at < vector.rows(); at++) {
            if ((values[at] & Long.MAX_VALUE) > bits) {
                bits = values[at] & Long.MAX_VALUE;
            }
        }
        double largest = Double.longBitsToDouble(bits);
        int traits = Traits.complete(Traits.NUMBER | Traits.FRACTIONAL) | (largest < PAST_LONG ? 0 : Traits.PAST_LONG);
        if (!Double.isFinite(largest)) {
            return new VectorTraits(traits | Traits.NOT_WHOLE, ColumnType.MAX_PRECISION + 1, first);
        }
        int whole = largest < PAST_LONG ? Long.toString((long) largest).length() : new BigDecimal(largest).precision();
        for (int at = first; at < vector.rows(); at++) {
            double number = Double.longBitsToDouble(values[at]);
            if (number != Math.rint(number)) {
                return new VectorTraits(traits | Traits.NOT_WHOLE, whole, at);
            }
        }
        return new VectorTraits(traits, whole, first);
    }
}
