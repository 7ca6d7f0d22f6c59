package dev.decant.chart;

/** The values from low to high. The arithmetic works on halves, since a difference of doubles may overflow. */
record Range(double low, double high) {
    /** Where a value lies, from 0 to 1. */
    double share(double value) {
        return low == high ? 0.5 : (value / 2 - low / 2) / (high / 2 - low / 2);
    }

    /** SQL for the number of the equal step in which a column's value lies. */
    String bin(String column, int steps) {
        String share = "(" + column + " / 2 - " + literal(low / 2) + ") / "
                + literal(Math.max(Double.MIN_NORMAL, high / 2 - low / 2));
        return "least(floor(" + share + " * " + steps + "), " + (steps - 1) + ")";
    }

    static String literal(double value) {
        return "'" + value + "'::DOUBLE";
    }
}
