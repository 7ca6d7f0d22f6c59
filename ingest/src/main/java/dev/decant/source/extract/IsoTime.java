package dev.decant.source.extract;

import dev.decant.schema.ColumnType;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as MySQL and SQLite write them. It takes no day or hour that does not exist. */
public final class IsoTime {
    private static final long SECOND = 1_000_000;
    private static final long MINUTE = 60 * SECOND;
    private static final long DAY = 24 * 60 * MINUTE;

    /** Of the last text that was read: microseconds since 1970, or for a time of day since midnight. */
    public long micros;

    private byte[] text = {};
    private int at;
    private int end;

    /** Gives the type of a text, or null if it is no date or time. */
    public @Nullable ColumnType read(byte[] bytes, int start, int length) {
        text = bytes;
        at = start;
        end = start + length;
        micros = 0;
        if (length > 2 && bytes[start + 2] == ':') {
            return addClock() && at == end ? ColumnType.TIME : null;
        }
        int year = digits(4);
        int month = skip('-') ? digits(2) : -1;
        int day = skip('-') ? digits(2) : -1;
        if (year < 1
                || month < 1
                || month > 12
                || day < 1
                || day > Month.of(month).length(Year.isLeap(year))) {
            return null;
        }
        micros = LocalDate.of(year, month, day).toEpochDay() * DAY;
        if (at == end) {
            return ColumnType.DATE;
        } else if (!(skip(' ') || skip('T')) || !addClock()) {
            return null;
        }
        return at == end ? ColumnType.TIMESTAMP : removeOffset() && at == end ? ColumnType.TIMESTAMPTZ : null;
    }

    /** The last text's days since 1970. */
    public long days() {
        return Math.floorDiv(micros, DAY);
    }

    private boolean addClock() {
        int hour = digits(2);
        int minute = skip(':') ? digits(2) : -1;
        boolean hasSeconds = skip(':');
        int second = hasSeconds ? digits(2) : 0;
        micros += (hour * 60L + minute) * MINUTE + second * SECOND;
        if (hasSeconds && skip('.')) {
            for (long unit = SECOND / 10;
                    at < end && text[at] >= '0' && text[at] <= (unit > 0 ? '9' : '0');
                    unit /= 10) {
                micros += (text[at++] - '0') * unit;
            }
        }
        return (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60;
    }

    private boolean removeOffset() {
        if (skip('Z')) {
            return true;
        }
        int sign = skip('+') ? 1 : skip('-') ? -1 : 0;
        int hours = digits(2);
        int minutes = skip(':') || at < end ? digits(2) : 0;
        micros -= sign * (hours * 60L + minutes) * MINUTE;
        return sign != 0 && (hours | minutes) >= 0 && hours < 24 && minutes < 60;
    }

    private boolean skip(char wanted) {
        boolean found = at < end && text[at] == wanted;
        at += found ? 1 : 0;
        return found;
    }

    /** Gives -1 unless so many digits follow. */
    private int digits(int count) {
        int number = 0;
        for (int index = 0; index < count; index++) {
            if (at == end || text[at] < '0' || text[at] > '9') {
                return -1;
            }
            number = number * 10 + text[at++] - '0';
        }
        return number;
    }
}
