package dev.decant.format.sheet;

import dev.decant.json.JsonNumber;
import dev.decant.schema.Precision;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** Spells a number as it was typed: a workbook saves 1.1 as 1.1000000000000001, and 0.1 + 0.2 with a stray 4. */
final class Digits {
    private static final int SHOWN = 15;
    /** The most that it takes to tell one double from the next. */
    private static final int PRINTED = 17;
    /** A double holds ten to this power exactly. */
    private static final int MOST_DECIMALS = 22;

    private Digits() {}

    /** Whether a number is short and has no needless zero, so that {@link #of} would leave it as it is. */
    static boolean isAsTyped(byte[] text, int from, int to) {
        int first = text[from] == '-' ? from + 1 : from;
        int point = to;
        for (int at = first; at < to; at++) {
            if (text[at] == '.' && point == to) {
                point = at;
            } else if (text[at] < '0' || text[at] > '9') {
                return false;
            }
        }
        return to - from <= SHOWN
                && point > first
                && (text[first] != '0' || (point == first + 1 && (first == from || point < to)))
                && (point == to || text[to - 1] > '0');
    }

    /**
     * A quick way to what {@link #of} gives for most long numbers: those that are the double of a short one, printed
     * to 16 or 17 digits. Null for any other.
     */
    static @Nullable String ofPrintedDouble(byte[] text, int from, int to) {
        long written = 0;
        int digits = 0;
        int point = -1;
        for (int at = text[from] == '-' ? from + 1 : from; at < to; at++) {
            if (text[at] == '.' && point < 0) {
                point = at;
            } else if (text[at] < '0' || text[at] > '9') {
                return null;
            } else {
                written = 10 * written + text[at] - '0';
                digits += digits > 0 || written > 0 ? 1 : 0;
            }
        }
        int decimals = to - point - 1;
        int scale = decimals - (digits - SHOWN);
        if (point < 0 || digits <= SHOWN || digits > PRINTED || decimals > MOST_DECIMALS || scale < 0) {
            return null;
        }
        long dropped = digits == PRINTED ? 100 : 10;
        long shown = (written + dropped / 2) / dropped;
        double binary = shown / Math.pow(10, scale);
        double power = Math.pow(10, decimals);
        double product = binary * power;
        // The last term is what the product lost by rounding.
        double error = ((long) product - written) + (product - (long) product) + Math.fma(binary, power, -product);
        if (Math.abs(error) >= 0.499) {
            return null;
        }
        for (; scale > 0 && shown % 10 == 0; scale--) {
            shown /= 10;
        }
        return BigDecimal.valueOf(text[from] == '-' ? -shown : shown, scale).toPlainString();
    }

    /** A workbook that is exact has no noise in its numbers. */
    static String of(BigDecimal written, boolean exact) {
        BigDecimal number = written;
        double binary = written.doubleValue();
        if (written.scale() != 0 && written.precision() > SHOWN && Double.isFinite(binary)) {
            BigDecimal shown = written.round(new MathContext(SHOWN)).stripTrailingZeros();
            BigDecimal shortest = new BigDecimal(JsonNumber.of(binary).toJson());
            boolean isPrintedDouble = shortest.compareTo(written) == 0
                    || new BigDecimal(binary)
                                    .round(new MathContext(written.precision()))
                                    .compareTo(written)
                            == 0;
            boolean isNoise = !exact
                    && shown.precision() <= 12
                    && written.precision() - written.scale() < 13
                    && Math.abs(shown.doubleValue() - binary) <= 4 * Math.ulp(binary);
            if (isPrintedDouble) {
                number = isNoise ? shown : shortest;
            }
        }
        number = number.stripTrailingZeros();
        // Written out, a large double would pass for a whole number whose every digit counts.
        boolean isLarge = written.scale() < 0 && Math.abs(binary) > Precision.LARGEST_EXACT_DOUBLE;
        return isLarge || Math.abs(number.scale()) > 40 ? number.toString() : number.toPlainString();
    }
}
