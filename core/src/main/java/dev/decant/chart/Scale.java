package dev.decant.chart;

import dev.decant.output.ResultColumn;

/** How a column's values are placed along an axis. */
enum Scale {
    /** By their order in the result. */
    CATEGORY,
    NUMBER,
    /** By their milliseconds since 1970, in UTC. */
    TIME;

    private static final int MILLIS_PER_DAY = 86_400_000;

    static Scale of(ResultColumn column) {
        if (column.isExactNumber() || column.isFloat()) {
            return NUMBER;
        }
        return column.type().matches("DATE|TIMESTAMP[A-Z_ ]*") ? TIME : CATEGORY;
    }

    /** One, or a day: values that are all multiples of it get no finer ticks. */
    double unit() {
        return this == TIME ? MILLIS_PER_DAY : 1;
    }

    /** SQL for a value's place, which is null if it has none. */
    String position(ResultColumn column) {
        String value = "#" + column.position();
        return switch (this) {
            case CATEGORY -> "NULL::DOUBLE";
            case NUMBER -> column.isFloat() ? "if(isfinite(%1$s), %1$s, NULL)".formatted(value) : value;
            case TIME -> "if(isfinite(%1$s), epoch_us(%1$s) / 1000, NULL)".formatted(value);
        };
    }
}
