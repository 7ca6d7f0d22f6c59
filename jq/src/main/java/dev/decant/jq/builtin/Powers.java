package dev.decant.jq.builtin;

/**
 * Powers and logarithms rounded to the nearest double, as the C library's nearly always are. Java's may be one unit
 * off, so that {@code pow(10; -5)} would print as 9.999999999999999e-06.
 */
final class Powers {
    private static final Wide ONE = new Wide(1, 0);
    private static final Wide LN_2 = new Wide(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);
    private static final int HALVINGS = 6;
    private static final int MAX_MULTIPLIED = 64;

    /** Within these bounds no part of a wide number underflows or overflows. */
    private static final double LEAST = 1e-280;

    private static final double GREATEST = 1e280;

    /** A number of about 100 bits, as the sum of two doubles. */
    private record Wide(double high, double low) {
        static Wide sum(double left, double right) {
            double sum = left + right;
            double ofRight = sum - left;
            return new Wide(sum, (left - (sum - ofRight)) + (right - ofRight));
        }

        Wide plus(Wide other) {
            Wide sum = sum(high, other.high);
            return sum(sum.high, sum.low + low + other.low);
        }

        Wide times(Wide other) {
            double product = high * other.high;
            return sum(product, Math.fma(high, other.high, -product) + high * other.low + low * other.high);
        }

        Wide times(double factor) {
            return times(new Wide(factor, 0));
        }
    }

    private Powers() {}

    static double exp(double exponent) {
        double rough = Math.exp(exponent);
        return isOrdinary(rough) ? wideExp(new Wide(exponent, 0)).high : rough;
    }

    static double log(double value) {
        return isOrdinary(value) ? wideLog(value).high : Math.log(value);
    }

    static double pow(double base, double exponent) {
        double rough = base == 1 ? 1 : Math.pow(base, exponent);
        double magnitude = Math.abs(base);
        if (!isOrdinary(Math.abs(rough)) || !isOrdinary(magnitude) || magnitude == 1) {
            return rough;
        } else if (exponent < 0 || exponent > MAX_MULTIPLIED || exponent != Math.rint(exponent)) {
            return Math.copySign(wideExp(wideLog(magnitude).times(exponent)).high, rough);
        }
        Wide power = ONE;
        for (int bit = Integer.highestOneBit((int) exponent); bit > 0; bit >>= 1) {
            power = power.times(power).times(((int) exponent & bit) == 0 ? 1 : base);
        }
        return power.high;
    }

    private static boolean isOrdinary(double value) {
        return value > LEAST && value < GREATEST;
    }

    /** Takes out the powers of two, sums the series for a small fraction of the rest, and squares that back up. */
    private static Wide wideExp(Wide exponent) {
        double twos = Math.rint(exponent.high / LN_2.high);
        Wide small = exponent.plus(LN_2.times(-twos)).times(1.0 / (1 << HALVINGS));
        double rest = 0;
        for (int term = 9; term >= 3; term--) {
            rest = (1 + rest) * small.high / term;
        }
        Wide power = ONE.plus(small).plus(small.times(small).times(0.5).times(Wide.sum(1, rest)));
        for (int halving = 0; halving < HALVINGS; halving++) {
            power = power.times(power);
        }
        return power.times(Math.scalb(1.0, (int) twos));
    }

    /** One step of Newton's method from Java's answer. */
    private static Wide wideLog(double value) {
        double rough = Math.log(value);
        Wide excess = wideExp(new Wide(-rough, 0)).times(value).plus(new Wide(-1, 0));
        return Wide.sum(rough, excess.high);
    }
}
