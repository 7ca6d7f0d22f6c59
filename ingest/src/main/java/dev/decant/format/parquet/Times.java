package dev.decant.format.parquet;

import dev.decant.json.ByteSink;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import java.time.LocalDate;

/** Spells dates and times as {@code decant sql} does. */
final class Times {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final int NANOS_PER_MICRO = 1000;
    private static final int DAY_SECONDS = 86_400;

    private Times() {}

    /** Turns nanoseconds into microseconds in place or, if that would cut one of them, gives them all as text. */
    static ColumnVector fromNanoseconds(ColumnVector nanos) {
        long[] values = nanos.values();
        long remainders = 0;
        for (int row = 0; row < nanos.rows(); row++) {
            remainders |= values[row] % NANOS_PER_MICRO;
        }
        if (remainders == 0) {
            for (int row = 0; row < nanos.rows(); row++) {
                values[row] /= NANOS_PER_MICRO;
            }
            return nanos;
        }
        ColumnVector texts = new ColumnVector();
        texts.reset(ColumnType.TEXT, nanos.rows());
        ByteSink text = new ByteSink();
        for (int row = 0; row < nanos.rows(); row++) {
            if (nanos.nulls()[row]) {
                texts.setNull(row);
            } else {
                text.clear();
                writeTime(values[row], NANOS_PER_SECOND, nanos.type(), text);
                texts.values()[row] = texts.store(text.bytes(), 0, text.size());
            }
        }
        return texts;
    }

    static void write(long value, ColumnType type, ByteSink out) {
        if (type.kind() != ColumnType.Kind.DATE) {
            writeTime(value, MICROS_PER_SECOND, type, out);
        } else if (value == Integer.MAX_VALUE || value == -Integer.MAX_VALUE) {
            out.append(value > 0 ? "infinity" : "-infinity");
        } else {
            writeDate(value, out);
        }
    }

    private static void writeTime(long ticks, long ticksPerSecond, ColumnType type, ByteSink out) {
        if (ticks == Long.MAX_VALUE || ticks == -Long.MAX_VALUE) {
            out.append(ticks > 0 ? "infinity" : "-infinity");
            return;
        }
        long seconds = Math.floorDiv(ticks, ticksPerSecond);
        int ofDay = Math.floorMod(seconds, DAY_SECONDS);
        writeDate(Math.floorDiv(seconds, DAY_SECONDS), out);
        writePair(ofDay / 3600, out.append(' '));
        writePair(ofDay / 60 % 60, out.append(':'));
        writePair(ofDay % 60, out.append(':'));
        long fraction = ticks - seconds * ticksPerSecond;
        if (fraction != 0) {
            out.append('.');
            for (long place = ticksPerSecond / 10; fraction != 0; place /= 10) {
                out.append('0' + (int) (fraction / place));
                fraction %= place;
            }
        }
        if (type.kind() == ColumnType.Kind.TIMESTAMPTZ) {
            writePair(0, out.append('+'));
        }
    }

    private static void writeDate(long day, ByteSink out) {
        LocalDate date = LocalDate.ofEpochDay(day);
        if (date.getYear() < 0 || date.getYear() > 9999) {
            out.append(date.toString());
            return;
        }
        writePair(date.getYear() / 100, out);
        writePair(date.getYear() % 100, out);
        writePair(date.getMonthValue(), out.append('-'));
        writePair(date.getDayOfMonth(), out.append('-'));
    }

    private static void writePair(int number, ByteSink out) {
        out.append('0' + number / 10).append('0' + number % 10);
    }
}
