package dev.decant.source.extract;

import dev.decant.schema.ColumnType;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as MySQL and SQLite write them. It takes no day or hour that does not exist. */
public final class IsoTime {
    private static final int DATE_LENGTH = 10;
    private static final long SECOND = 1_000_000;
    private static final long MINUTE = 60 * SECOND;
    private static final long DAY = 24 * 60 * MINUTE;

    /** Of the last text that was read: microseconds since 1970, or for a time of day since midnight. */
    public long micros;

    private byte[] text = {};
    private int at;
    private int end;

    /** The month that was last met, since the next text is likely to have it too. */
    private YearMonth month = YearMonth.of(1970, 1);

    private long firstDay;
    private int monthLength = month.lengthOfMonth();

    /** Gives the type of a text, or null if it is no date or time. */
    public @Nullable ColumnType read(byte[] bytes, int start, int length) {
        text = bytes;
        at = start;
        end = start + length;
        micros = 0;
        if (length > 2 && bytes[start + 2] == ':') {
            return addClock() && at == end ? ColumnType.TIME : null;
        }
        if (length < DATE_LENGTH || !readDate()) {
            return null;
        }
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

    private boolean readDate() {
        int century = pair(at);
        int year = pair(at + 2);
        int number = pair(at + 5);
        int day = pair(at + 8);
        if ((century | year) <= 0 || number < 1 || number > 12 || text[at + 4] != '-' || text[at + 7] != '-') {
            return false;
        }
        if (month.getYear() != 100 * century + year || month.getMonthValue() != number) {
            month = YearMonth.of(100 * century + year, number);
            firstDay = month.atDay(1).toEpochDay();
            monthLength = month.lengthOfMonth();
        }
        at += DATE_LENGTH;
        micros = (firstDay + day - 1) * DAY;
        return day >= 1 && day <= monthLength;
    }

    private boolean addClock() {
        int hour = twoDigits();
        int minute = skip(':') ? twoDigits() : -1;
        boolean hasSeconds = skip(':');
        int second = hasSeconds ? twoDigits() : 0;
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
        int hours = twoDigits();
        int minutes = skip(':') || at < end ? twoDigits() : 0;
        micros -= sign * (hours * 60L + minutes) * MINUTE;
        return sign != 0 && (hours | minutes) >= 0 && hours < 24 && minutes < 60;
    }

    private boolean skip(char wanted) {
        boolean found = at < end && text[at] == wanted;
        at += found ? 1 : 0;
        return found;
    }

    /** Gives -1 unless they follow. */
    private int twoDigits() {
        if (end - at < 2) {
            return -1;
        }
        at += 2;
        return pair(at - 2);
    }

    /** Gives -1 unless there are two digits at a position. */
    private int pair(int position) {
        int tens = text[position] - '0';
        int ones = text[position + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : 10 * tens + ones;
    }
}
