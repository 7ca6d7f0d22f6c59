package dev.decant.chart.filter;

import dev.decant.error.DecantException;
import dev.decant.error.Spelling;
import dev.decant.options.EngineOptions;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;

/**
 * A filter's value as a query takes it. Values are bound as text, so the ends of a range are cast: left to DuckDB,
 * {@code quantity <= '3.5'} would round to 4.
 *
 * @param sql what stands in the query in place of {@code $name}; never any of the value
 * @param text the value to bind
 */
record Parameter(String sql, String text) {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");

    /** How one SQL spells some types, and a text that is null. */
    record Dialect(String whole, String real, String moment, String nullText) {
        /** Of DuckDB and Spark. */
        static final Dialect STANDARD = new Dialect("BIGINT", "DOUBLE", "TIMESTAMP", "NULL");

        private static final Dialect GOOGLE_SQL = new Dialect("INT64", "FLOAT64", "DATETIME", "CAST(NULL AS STRING)");

        static Dialect of(EngineOptions engine) {
            return engine.isGoogleSql() ? GOOGLE_SQL : STANDARD;
        }
    }

    static Parameter of(Filter filter, String variable, String value, Dialect dialect) {
        boolean isStart = variable.equals(filter.variables().get(0));
        return switch (filter.type()) {
            case TEXT -> new Parameter("$" + variable, value);
            case CHOICE -> choice(filter, value, dialect);
            case NUMBERS ->
                value.isEmpty()
                        ? cast(variable, dialect.real(), isStart ? "-inf" : "inf")
                        : number(variable, value, dialect);
            // The last day is included whole, also where the column holds times.
            case DATES ->
                isStart
                        ? cast(variable, "DATE", value.isEmpty() ? "0001-01-01" : day(variable, value))
                        : cast(
                                variable,
                                dialect.moment(),
                                (value.isEmpty() ? "9999-12-31" : day(variable, value)) + " 23:59:59.999999");
        };
    }

    private static Parameter choice(Filter filter, String value, Dialect dialect) {
        if (value.isEmpty()) {
            return new Parameter(dialect.nullText(), value);
        }
        if (filter.query() == null && !filter.choices().contains(value)) {
            throw DecantException.usage(
                    "'" + value + "' is not a choice of the filter " + filter.name(),
                    Spelling.closest(value, filter.choices())
                            .map(closest -> "did you mean " + closest + "?")
                            .orElse("its choices are " + String.join(", ", filter.choices())));
        }
        return new Parameter("$" + filter.name(), value);
    }

    private static Parameter number(String variable, String value, Dialect dialect) {
        if (!NUMBER.matcher(value).matches()) {
            throw DecantException.usage(variable + " is '" + value + "', which is no number", "write one such as 3.5");
        }
        BigDecimal number = new BigDecimal(value).stripTrailingZeros();
        boolean isWhole = number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE;
        return cast(variable, isWhole ? dialect.whole() : dialect.real(), number.toPlainString());
    }

    private static String day(String variable, String value) {
        try {
            return LocalDate.parse(value).toString();
        } catch (DateTimeParseException e) {
            throw DecantException.usage(
                    variable + " is '" + value + "', which is no date", "write one such as 2024-03-31");
        }
    }

    private static Parameter cast(String variable, String type, String text) {
        return new Parameter("CAST($" + variable + " AS " + type + ")", text);
    }
}
