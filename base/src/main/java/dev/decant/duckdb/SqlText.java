package dev.decant.duckdb;

import dev.decant.json.ByteSink;
import dev.decant.schema.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;

/** Spells values as DuckDB's cast to text does, in a fraction of its time. Years before 1 are ISO's, without "BC". */
public final class SqlText {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int DAY_SECONDS = 86_400;
    /** From here on, a double is written with an exponent. */
    private static final double LARGE = 1e16;
    /** Most doubles have at most four decimals. With at most 15 digits in all, no shorter text gives the same one. */
    private static final int SHORT_SCALE = 10_000;

    private static final double SHORT_LIMIT = 1e11;

    private SqlText() {}

    /** Appends a {@link dev.decant.schema.ColumnVector}'s integer, double, date, time or timestamp. */
    public static void write(long value, ColumnType type, ByteSink out) {
        switch (type.kind()) {
            case BIGINT -> out.appendLong(value);
            case DOUBLE -> writeDouble(Double.longBitsToDouble(value), out);
            case DATE -> {
                if (Math.abs(value) == Integer.MAX_VALUE) {
                    out.append(value > 0 ? "infinity" : "-infinity");
                } else {
                    writeDate(value, out);
                }
            }
            case TIME -> writeTimeOfDay(value, MICROS_PER_SECOND, out);
            default -> writeTime(value, MICROS_PER_SECOND, type, out);
        }
    }

    public static void writeTime(long ticks, long ticksPerSecond, ColumnType type, ByteSink out) {
        if (ticks == Long.MAX_VALUE || ticks == -Long.MAX_VALUE) {
            out.append(ticks > 0 ? "infinity" : "-infinity");
            return;
        }
        long ticksPerDay = ticksPerSecond * DAY_SECONDS;
        writeDate(Math.floorDiv(ticks, ticksPerDay), out);
        writeTimeOfDay(Math.floorMod(ticks, ticksPerDay), ticksPerSecond, out.append(' '));
        if (type.kind() == ColumnType.Kind.TIMESTAMPTZ) {
            writePair(0, out.append('+'));
        }
    }

    /** Takes less than 100 hours. */
    public static void writeTimeOfDay(long ticks, long ticksPerSecond, ByteSink out) {
        int seconds = (int) (ticks / ticksPerSecond);
        writePair(seconds / 3600, out);
        writePair(seconds / 60 % 60, out.append(':'));
        writePair(seconds % 60, out.append(':'));
        long fraction = ticks - seconds * ticksPerSecond;
        if (fraction != 0) {
            out.append('.');
            for (long place = ticksPerSecond / 10; fraction != 0; place /= 10) {
                out.append('0' + (int) (fraction / place));
                fraction %= place;
            }
        }
    }

    private static void writeDouble(double number, ByteSink out) {
        double magnitude = Math.abs(number);
        long scaled = (long) (magnitude * SHORT_SCALE + 0.5);
        if (magnitude < SHORT_LIMIT && scaled / (double) SHORT_SCALE == magnitude) {
            if (Double.doubleToRawLongBits(number) < 0) {
                out.append('-');
            }
            writeShort(scaled, out);
        } else if (magnitude < LARGE) {
            out.appendDouble(number);
            if (number == Math.rint(number)) {
                out.append('.').append('0');
            }
        } else if (Double.isFinite(number)) {
            BigDecimal shortest =
                    new BigDecimal(new ByteSink(32).appendDouble(number).toString()).stripTrailingZeros();
            int exponent = shortest.precision() - shortest.scale() - 1;
            out.append(shortest.movePointLeft(exponent).toPlainString())
                    .append("e+")
                    .appendLong(exponent);
        } else {
            out.append(Double.isNaN(number) ? "nan" : number > 0 ? "inf" : "-inf");
        }
    }

    private static void writeShort(long scaled, ByteSink out) {
        int fraction = (int) (scaled % SHORT_SCALE);
        writePair(fraction / 100, out.appendLong(scaled / SHORT_SCALE).append('.'));
        if (fraction % 100 != 0) {
            writePair(fraction % 100, out);
        }
        out.setSize(out.size() - (out.bytes()[out.size() - 1] == '0' ? 1 : 0));
    }

    private static void writeDate(long day, ByteSink out) {
        LocalDate date = LocalDate.ofEpochDay(day);
        if (date.getYear() < 0 || date.getYear() > 9999) {
            out.append(date.toString().replace("+", ""));
            return;
        }
        writePair(date.getYear() / 100, out);
        writePair(date.getYear() % 100, out);
        writePair(date.getMonthValue(), out.append('-'));
        writePair(date.getDayOfMonth(), out.append('-'));
    }

    private static void writePair(int number, ByteSink out) {
        byte[] bytes = out.reserve(2);
        int at = out.size();
        bytes[at] = (byte) ('0' + number / 10);
        bytes[at + 1] = (byte) ('0' + number % 10);
        out.setSize(at + 2);
    }
}
