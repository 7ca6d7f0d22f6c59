package dev.decant.jq.builtin;

/** The gamma, error and Bessel functions, which Java lacks, to about 13 digits. */
final class SpecialFunctions {
    private static final double EULER_GAMMA = 0.5772156649015329;
    private static final double STIRLING_FROM = 12;
    /** B(2k) / (2k (2k - 1)), for the Bernoulli numbers B. */
    private static final double[] STIRLING_TERMS = {
        1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360_360, 1.0 / 156
    };

    private static final double LARGEST_GAMMA_ARGUMENT = 171.7;
    private static final double ERF_SERIES_UP_TO = 1.5;
    private static final int ERF_TERMS = 200;
    private static final double HANKEL_FROM = 25;
    private static final int HANKEL_TERMS = 30;
    private static final int MAX_ORDER = 1_000_000;
    private static final double TINY = 1e-9;

    private SpecialFunctions() {}

    static double gamma(double value) {
        if (value == 0) {
            return 1 / value;
        } else if (value < 0) {
            return value == Math.rint(value) ? Double.NaN : Math.PI / (sinPi(value) * gamma(1 - value));
        } else if (!(value < LARGEST_GAMMA_ARGUMENT)) {
            return value * Double.POSITIVE_INFINITY;
        } else if (value == Math.rint(value)) {
            return value == 1 ? 1 : (value - 1) * gamma(value - 1);
        } else if (value < STIRLING_FROM) {
            return gamma(value + 1) / value;
        }
        double root = Math.pow(value, (value - 0.5) / 2);
        return root * Math.exp(-value) * root * Math.sqrt(2 * Math.PI) * Math.exp(stirlingCorrection(value));
    }

    static double logGamma(double value) {
        if (Double.isInfinite(value) || (value <= 0 && value == Math.rint(value))) {
            return Double.POSITIVE_INFINITY;
        } else if (value < 0) {
            return Math.log(Math.PI / Math.abs(sinPi(value))) - logGamma(1 - value);
        } else if (value < STIRLING_FROM) {
            return Math.log(gamma(value));
        }
        return (value - 0.5) * Math.log(value) - value + Math.log(2 * Math.PI) / 2 + stirlingCorrection(value);
    }

    static double erf(double value) {
        if (!(Math.abs(value) <= ERF_SERIES_UP_TO)) {
            return Math.copySign(1 - erfc(Math.abs(value)), value);
        }
        double sum = 1;
        for (int term = ERF_TERMS; term > 0; term--) {
            sum = 1 + sum * 2 * value * value / (2 * term + 1);
        }
        return 2 / Math.sqrt(Math.PI) * value * Math.exp(-value * value) * sum;
    }

    static double erfc(double value) {
        if (value <= ERF_SERIES_UP_TO) {
            return 1 - erf(value);
        }
        double fraction = value;
        for (int term = ERF_TERMS; term > 0; term--) {
            fraction = value + term / 2.0 / fraction;
        }
        return Math.exp(-value * value) / (Math.sqrt(Math.PI) * fraction);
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

    private static double sinPi(double value) {
        return Math.sin(Math.PI * (value % 2));
    }

    private static double stirlingCorrection(double value) {
        double sum = 0;
        for (int index = STIRLING_TERMS.length - 1; index >= 0; index--) {
            sum = sum / (value * value) + STIRLING_TERMS[index];
        }
        return sum / value;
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
