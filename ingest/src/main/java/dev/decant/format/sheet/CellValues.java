package dev.decant.format.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.decant.format.text.LineFilter;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import dev.decant.options.ReadOptions;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Turns cells into values. Text is untyped, as in CSV, since people type numbers and dates into text cells. */
public final class CellValues {
    /**
     * A number format.
     *
     * @param length that of its code, which is the number of digits if it pads them
     */
    public record Format(NumberStyle style, int length) {
        public static final Format GENERAL = new Format(NumberStyle.NUMBER, 0);

        public static Format of(String id, String code) {
            return new Format(NumberStyle.of(id, code), code.length());
        }
    }

    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final double SERIAL_OF_YEAR_10000 = 2_958_466;
    private static final int SERIAL_OF_FALSE_LEAP_DAY = 60;

    private static final Pattern OUTER_BLANKS = Pattern.compile("^[\\s\u00a0]+|(?<![\\s\u00a0])[\\s\u00a0]+$");

    private final boolean from1904;
    private final boolean exact;
    private final ReadOptions options;
    private final ByteSink spelling = new ByteSink();

    /** A workbook that is exact has no noise in its numbers. */
    public CellValues(boolean from1904, boolean exact, ReadOptions options) {
        this.exact = exact;
        this.from1904 = from1904;
        this.options = options;
    }

    public Value text(String written) {
        String text = written;
        if (options.stripControls) {
            byte[] bytes = text.getBytes(UTF_8);
            ByteSink stripped = new ByteSink();
            LineFilter.stripControls(bytes, 0, bytes.length, "", stripped);
            text = stripped.toString();
        }
        text = options.trim ? OUTER_BLANKS.matcher(text).replaceAll("") : text;
        return text.isEmpty() ? Value.NULL : untyped(text);
    }

    /** A length of time, or a time of day. */
    public Value duration(long millis) {
        return untyped((millis < 0 ? "-" : "") + clock(Math.abs(millis)));
    }

    public Value number(double number, Format format) {
        if (isMoment(number, format)) {
            return moment(number, format.style());
        }
        spelling.clear();
        if (number == Math.rint(number) && Math.abs(number) < 1e15) {
            spelling.appendLong((long) number);
        } else if (Double.isFinite(number)) {
            spelling.appendDouble(number);
        } else {
            return text(Double.toString(number));
        }
        return number(spelling.bytes(), 0, spelling.size(), format);
    }

    public Value number(String saved, Format format) {
        byte[] text = saved.getBytes(UTF_8);
        return number(text, 0, text.length, format);
    }

    /** Takes a text that is not empty. */
    public Value number(byte[] text, int from, int to, Format format) {
        boolean isAsTyped = Digits.isAsTyped(text, from, to);
        if (isAsTyped && format.style() == NumberStyle.NUMBER) {
            return requireNonNull(JsonNumber.parse(Arrays.copyOfRange(text, from, to), 0, to - from));
        }
        String digits = format.style() == NumberStyle.NUMBER ? Digits.ofPrintedDouble(text, from, to) : null;
        return digits != null
                ? JsonNumber.literal(digits)
                : formatted(new String(text, from, to - from, UTF_8), format);
    }

    private Value formatted(String saved, Format format) {
        BigDecimal number;
        try {
            number = new BigDecimal(saved.strip());
        } catch (NumberFormatException word) {
            // Some libraries save NaN or INF as a number.
            return text(saved);
        }
        if (format.style() != NumberStyle.NUMBER && isMoment(number.doubleValue(), format)) {
            return moment(number.doubleValue(), format.style());
        }
        String digits = Digits.of(number, exact);
        boolean pads =
                format.style() == NumberStyle.PADDED && digits.length() < format.length() && digits.matches("\\d+");
        return pads ? untyped("0".repeat(format.length() - digits.length()) + digits) : JsonNumber.literal(digits);
    }

    private static boolean isMoment(double serial, Format format) {
        return format.style() != NumberStyle.NUMBER
                && format.style() != NumberStyle.PADDED
                && serial >= 0
                && serial < SERIAL_OF_YEAR_10000;
    }

    /** A date, a time or both, from a number of days. */
    private Value moment(double serial, NumberStyle style) {
        long millis = Math.round(serial * MILLIS_PER_DAY);
        long days = millis / MILLIS_PER_DAY;
        if (style == NumberStyle.DURATION || (days == 0 && (style == NumberStyle.TIME || !from1904))) {
            return untyped(clock(millis));
        }
        boolean dateOnly = style == NumberStyle.DATE && millis % MILLIS_PER_DAY == 0;
        return untyped(dateOnly ? date(days) : date(days) + " " + clock(millis % MILLIS_PER_DAY));
    }

    /** The hours may pass 23. */
    private static String clock(long millis) {
        StringBuilder clock = new StringBuilder();
        for (long part : new long[] {millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60}) {
            clock.append(clock.isEmpty() ? "" : ":")
                    .append(part < 10 ? "0" : "")
                    .append(part);
        }
        if (millis % 1000 != 0) {
            clock.append(BigDecimal.valueOf(millis % 1000, 3)
                    .stripTrailingZeros()
                    .toPlainString()
                    .substring(1));
        }
        return clock.toString();
    }

    /** The 1900 system counts a 29 February 1900 that never was. */
    private String date(long days) {
        if (from1904) {
            return LocalDate.of(1904, 1, 1).plusDays(days).toString();
        }
        if (days == SERIAL_OF_FALSE_LEAP_DAY) {
            return "1900-02-29";
        }
        return LocalDate.of(1899, 12, days < SERIAL_OF_FALSE_LEAP_DAY ? 31 : 30)
                .plusDays(days)
                .toString();
    }

    private static Value untyped(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return JsonString.untyped(bytes, 0, bytes.length);
    }
}
