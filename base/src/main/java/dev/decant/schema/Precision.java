package dev.decant.schema;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Says whether a number would lose digits in another type. Quicker tests for numbers of some size answer to these. */
public final class Precision {
    /** Past this, a double no longer tells neighbouring whole numbers apart. */
    public static final long LARGEST_EXACT_DOUBLE = 1L << 53;

    /** Up to this many digits always survive a double. */
    public static final int DOUBLE_DIGITS = 15;

    /** No double needs more digits than this. */
    public static final int ROUND_TRIP_DIGITS = 17;

    private Precision() {}

    public static boolean fitsDouble(long whole) {
        return whole >= -LARGEST_EXACT_DOUBLE && whole <= LARGEST_EXACT_DOUBLE;
    }

    /** The same in the SQL of any engine. */
    public static String fitsDouble(String whole) {
        return "(" + whole + " BETWEEN " + -LARGEST_EXACT_DOUBLE + " AND " + LARGEST_EXACT_DOUBLE + ")";
    }

    /** Whether the nearest double, written with as many digits as a number needs, is that number again. */
    public static boolean fitsDouble(BigDecimal number, double nearest) {
        BigDecimal shortest = number.stripTrailingZeros();
        int digits = shortest.precision();
        if (digits > ROUND_TRIP_DIGITS || !Double.isFinite(nearest)) {
            return false;
        }
        return (digits <= DOUBLE_DIGITS && Math.abs(nearest) >= Double.MIN_NORMAL)
                || new BigDecimal(nearest)
                                .round(new MathContext(digits, RoundingMode.HALF_EVEN))
                                .compareTo(shortest)
                        == 0;
    }

    /** Whether a decimal type has room for so many digits before the point, and after it. */
    public static boolean fitsDecimal(int whole, int scale, ColumnType decimal) {
        return whole <= decimal.precision() - decimal.scale() && scale <= decimal.scale();
    }
}
