package dev.decant.chart.filter;

import dev.decant.query.Query;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A control of the dashboard, whose value charts read as variables.
 *
 * @param choices those that are listed
 * @param query gives the choices, if they are not listed
 * @param offersAll whether a choice may be left open, which makes its variable NULL
 * @param defaults by variable
 */
public record Filter(
        String name,
        String title,
        Type type,
        List<String> choices,
        @Nullable Query query,
        boolean offersAll,
        Map<String, String> defaults) {

    /** The kinds of filter. */
    public enum Type {
        CHOICE,
        DATES,
        NUMBERS,
        TEXT;

        public boolean isRange() {
            return this == DATES || this == NUMBERS;
        }

        /** The variables of a filter of this type: one, or the two ends of a range. */
        public List<String> variables(String name) {
            return isRange() ? List.of(name + "_from", name + "_to") : List.of(name);
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public List<String> variables() {
        return type.variables(name);
    }

    /** Refuses a value that one of its variables cannot take. An empty one leaves the filter open. */
    public void check(String variable, String value) {
        if (!value.isEmpty()) {
            Parameter.of(this, variable, value, Parameter.Dialect.STANDARD);
        }
    }
}
