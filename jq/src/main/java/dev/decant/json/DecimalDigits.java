package dev.decant.json;

/**
 * A literal taken apart: its digits, less leading zeros, times a power of ten. Unlike a BigDecimal it has a negative
 * zero and exponents of any size, and it is built in linear time.
 */
record DecimalDigits(boolean negative, String digits, long exponent) {
    private static final long MAX_EXPONENT = 999_999_999;
    private static final long MIN_EXPONENT = -1_147_483_646;
    private static final long SATURATED = 1L << 40;
    private static final int MIN_PLAIN_MAGNITUDE = -6;

    static DecimalDigits of(byte[] text, int start, int end) {
        StringBuilder digits = new StringBuilder();
        long exponent = 0;
        boolean inFraction = false;
        int index = start;
        for (; index < end && (text[index] | 0x20) != 'e'; index++) {
            if (text[index] == '.') {
                inFraction = true;
            } else if (text[index] >= '0') {
                exponent -= inFraction ? 1 : 0;
                if (text[index] != '0' || !digits.isEmpty()) {
                    digits.append((char) text[index]);
                }
            }
        }
        long written = 0;
        for (int at = index + 1; at < end; at++) {
            written = text[at] >= '0' ? Math.min(SATURATED, written * 10 + text[at] - '0') : 0;
        }
        exponent += index < end && text[index + 1] == '-' ? -written : written;
        return new DecimalDigits(text[start] == '-', digits.isEmpty() ? "0" : digits.toString(), exponent);
    }

    boolean isZero() {
        return digits.equals("0");
    }

    int compare(DecimalDigits other) {
        if (sign() != other.sign() || isZero()) {
            return sign() - other.sign();
        }
        int order = Long.compare(magnitude(), other.magnitude());
        for (int index = 0; order == 0 && index < Math.max(digits.length(), other.digits.length()); index++) {
            order = digit(index) - other.digit(index);
        }
        return sign() * order;
    }

    /** The text of this number rounded, half to even, to fewer digits than it has. */
    String roundedTo(int count) {
        long kept = Long.parseLong(digits, 0, count, 10);
        boolean pastHalf = kept % 2 == 1;
        for (int index = count + 1; index < digits.length(); index++) {
            pastHalf |= digit(index) != 0;
        }
        kept += digit(count) > 5 || (digit(count) == 5 && pastHalf) ? 1 : 0;
        return (negative ? "-" : "") + kept + "e" + (exponent + digits.length() - count);
    }

    /** Appends the scientific string of the General Decimal Arithmetic, which is how jq prints a literal. */
    void writeTo(ByteSink sink) {
        if (!isZero() && magnitude() > MAX_EXPONENT) {
            sink.appendDouble(negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
            return;
        } else if (magnitude() < MIN_EXPONENT || magnitude() > MAX_EXPONENT) {
            new DecimalDigits(negative, "0", exponent < 0 ? MIN_EXPONENT : MAX_EXPONENT).writeTo(sink);
            return;
        }
        if (negative) {
            sink.append('-');
        }
        if (exponent > 0 || magnitude() < MIN_PLAIN_MAGNITUDE) {
            writeWithPoint(sink, 1);
            sink.append(magnitude() < 0 ? "E" : "E+").appendLong(magnitude());
        } else if (magnitude() < 0) {
            sink.append("0.").append("0".repeat((int) -magnitude() - 1)).append(digits);
        } else {
            writeWithPoint(sink, (int) magnitude() + 1);
        }
    }

    private void writeWithPoint(ByteSink sink, int point) {
        sink.append(digits.substring(0, point));
        if (point < digits.length()) {
            sink.append('.').append(digits.substring(point));
        }
    }

    private int sign() {
        return isZero() ? 0 : negative ? -1 : 1;
    }

    /** The power of ten of the first digit. */
    private long magnitude() {
        return exponent + digits.length() - 1;
    }

    private int digit(int index) {
        return index < digits.length() ? digits.charAt(index) - '0' : 0;
    }
}
