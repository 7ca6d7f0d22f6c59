package dev.decant.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the text of numbers. */
final class NumberLiteral {
    private static final int MAX_JQ_DIGITS = 17;
    private static final long MAX_EXACT_INTEGER = 1L << 53;
    private static final int MAX_PLAIN_ZEROS = 5;

    private NumberLiteral() {}

    static @Nullable JsonNumber parse(byte[] text, int start, int end) {
        if (start == end) {
            return null;
        }
        int whole = text[start] == '-' || text[start] == '+' ? start + 1 : start;
        int point = skipDigits(text, whole, end);
        boolean hasPoint = point < end && text[point] == '.';
        int index = hasPoint ? skipDigits(text, point + 1, end) : point;
        if (index - whole == (hasPoint ? 1 : 0)) {
            return word(text, whole, end, text[start] == '-');
        } else if (index < end) {
            return isExponent(text, index, end) ? new JsonNumber(text, start, end, false) : null;
        }
        boolean canonical = text[start] != '+'
                && point > whole
                && text[end - 1] != '.'
                && (text[whole] != '0' || (point == whole + 1 && !isTiny(text, point + 1, end)));
        return new JsonNumber(text, start, end, canonical);
    }

    /** Whether a number that jq reads is also spelled as JSON demands, or is one of the words for NaN and infinity. */
    static boolean isStrict(JsonNumber number) {
        if (!number.isLiteral()) {
            return true;
        }
        byte[] text = number.bytes();
        int end = number.end();
        int whole = text[number.start()] == '-' ? number.start() + 1 : number.start();
        int point = skipDigits(text, whole, end);
        return point > whole
                && (text[whole] != '0' || point == whole + 1)
                && (point == end || text[point] != '.' || skipDigits(text, point + 1, end) > point + 1);
    }

    /** Whether the digits after "0." begin with so many zeros that jq prints an exponent instead. */
    static boolean isTiny(byte[] text, int fraction, int end) {
        return end - fraction > MAX_PLAIN_ZEROS + 1
                && Words.readPartial(text, fraction, MAX_PLAIN_ZEROS + 1) == 0x303030303030L;
    }

    static double toDouble(byte[] text, int start, int end) {
        boolean negative = text[start] == '-';
        int first = negative ? start + 1 : start;
        if (end - first > MAX_JQ_DIGITS + 1) {
            return toDoubleSlowly(text, start, end);
        }
        long digits = 0;
        int scale = 0;
        for (int index = first; index < end; index++) {
            int digit = text[index] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (text[index] == '.') {
                scale = end - index - 1;
            } else {
                return toDoubleSlowly(text, start, end);
            }
        }
        if (digits > MAX_EXACT_INTEGER) {
            return toDoubleSlowly(text, start, end);
        }
        // Both operands are exact, so the one division rounds correctly.
        double magnitude = scale == 0 ? (double) digits : (double) digits / (double) DoubleFormat.powerOfTen(scale);
        return negative ? -magnitude : magnitude;
    }

    private static double toDoubleSlowly(byte[] text, int start, int end) {
        int significant = 0;
        for (int index = start; index < end && (text[index] | 0x20) != 'e'; index++) {
            significant += text[index] > '0' || (text[index] == '0' && significant > 0) ? 1 : 0;
        }
        return significant > MAX_JQ_DIGITS
                ? Double.parseDouble(DecimalDigits.of(text, start, end).roundedTo(MAX_JQ_DIGITS))
                : JavaDoubleParser.parseDouble(text, start, end - start);
    }

    private static boolean isExponent(byte[] text, int marker, int end) {
        int digits = marker + 1 < end && (text[marker + 1] == '-' || text[marker + 1] == '+') ? marker + 2 : marker + 1;
        return (text[marker] | 0x20) == 'e' && digits < end && skipDigits(text, digits, end) == end;
    }

    private static @Nullable JsonNumber word(byte[] text, int start, int end, boolean negative) {
        if (end - start > "infinity".length()) {
            return null;
        }
        return switch (new String(text, start, end - start, ISO_8859_1).toLowerCase(Locale.ROOT)) {
            case "nan" -> JsonNumber.of(Double.NaN);
            case "inf", "infinity" -> JsonNumber.of(negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
            default -> null;
        };
    }

    private static int skipDigits(byte[] text, int from, int end) {
        int index = from;
        while (index < end && text[index] >= '0' && text[index] <= '9') {
            index++;
        }
        return index;
    }
}
