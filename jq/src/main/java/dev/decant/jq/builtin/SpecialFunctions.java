package dev.decant.jq.builtin;

import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Gamma;
import org.apache.commons.numbers.gamma.LogGamma;

/** The gamma functions with C's answers at their poles, and the Bessel functions, which no kept library has. */
final class SpecialFunctions {
    private static final double EULER_GAMMA = 0.5772156649015329;
    private static final double HANKEL_FROM = 25;
    private static final int HANKEL_TERMS = 30;
    private static final int MAX_ORDER = 1_000_000;
    private static final double TINY = 1e-9;

    private SpecialFunctions() {}

    static double gamma(double value) {
        return value == 0 ? 1 / value : Gamma.value(value);
    }

    /** The logarithm of gamma's magnitude. */
    static double logGamma(double value) {
        if (Double.isInfinite(value) || (value <= 0 && value == Math.rint(value))) {
            return Double.POSITIVE_INFINITY;
        }
        return value < 0
                ? Math.log(Math.PI / Math.abs(Math.sin(Math.PI * (value % 2)))) - LogGamma.value(1 - value)
                : LogGamma.value(value);
    }

    static double erf(double value) {
        return Erf.value(value);
    }

    static double erfc(double value) {
        return Erfc.value(value);
    }

    static double besselJ(int order, double value) {
        if (Double.isNaN(value) || Math.abs((long) order) > MAX_ORDER) {
            return Double.NaN;
        } else if (order < 0 || value < 0) {
            return (order % 2 != 0 && (order < 0) != (value < 0) ? -1 : 1) * besselJ(Math.abs(order), Math.abs(value));
        } else if (value < TINY) {
            return Math.pow(value / 2, order) / gamma(order + 1.0);
        } else if (value >= HANKEL_FROM && order < value) {
            return ascend(order, value, hankel(0, value, 0), hankel(1, value, 0));
        }
        return descend(order, value)[order];
    }

    static double besselY(int order, double value) {
        if (!(value >= 0) || Math.abs((long) order) > MAX_ORDER) {
            return Double.NaN;
        } else if (order < 0) {
            return (order % 2 == 0 ? 1 : -1) * besselY(-order, value);
        } else if (value >= HANKEL_FROM) {
            return ascend(order, value, hankel(0, value, Math.PI / 2), hankel(1, value, Math.PI / 2));
        }
        double logarithm = Math.log(value / 2) + EULER_GAMMA;
        if (value < TINY) {
            return ascend(order, value, 2 / Math.PI * logarithm, -2 / (Math.PI * value));
        }
        // Neumann's series, and its derivative.
        double[] first = descend(0, value);
        double zeroth = logarithm * first[0];
        double next = logarithm * first[1] - first[0] / value;
        for (int term = 1; 2 * term + 1 < first.length; term++) {
            double weight = (term % 2 == 0 ? 1.0 : -1.0) / term;
            zeroth -= 2 * weight * first[2 * term];
            next += weight * (first[2 * term - 1] - first[2 * term + 1]);
        }
        return ascend(order, value, 2 / Math.PI * zeroth, 2 / Math.PI * next);
    }

    /** Steps up from the orders 0 and 1. */
    private static double ascend(int order, double value, double zeroth, double first) {
        double previous = zeroth;
        double current = first;
        for (int reached = 1; reached < order && Double.isFinite(current); reached++) {
            double next = 2 * reached / value * current - previous;
            previous = current;
            current = next;
        }
        return order == 0 ? zeroth : current;
    }

    /** Miller's method: J of every order, from the ratios of neighbours, starting well above the one that is wanted. */
    private static double[] descend(int order, double value) {
        double highest = Math.max(order, value);
        double[] values = new double[(int) (highest + 40 + 10 * Math.sqrt(highest))];
        for (int index = values.length - 2; index > 0; index--) {
            values[index] = value / (2 * index - value * values[index + 1]);
        }
        values[0] = 1;
        double sum = 1;
        for (int index = 1; index < values.length; index++) {
            values[index] *= values[index - 1];
            sum += index % 2 == 0 ? 2 * values[index] : 0;
        }
        for (int index = 0; index < values.length; index++) {
            values[index] /= sum;
        }
        return values;
    }

    /** Hankel's expansion for a large argument: J with no shift, and Y with a shift of a quarter turn. */
    private static double hankel(int order, double value, double shift) {
        if (Double.isInfinite(value)) {
            return 0;
        }
        double sum = 0;
        double term = 1;
        for (int index = 0; index < HANKEL_TERMS; index++) {
            double phase = (index - order - 0.5) * Math.PI / 2 - shift;
            sum += term * (Math.cos(value) * Math.cos(phase) - Math.sin(value) * Math.sin(phase));
            term *= (4.0 * order * order - (2 * index + 1) * (2 * index + 1)) / (8 * (index + 1) * value);
        }
        return Math.sqrt(2 / (Math.PI * value)) * sum;
    }
}
