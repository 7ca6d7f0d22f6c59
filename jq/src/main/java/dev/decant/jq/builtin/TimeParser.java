package dev.decant.jq.builtin;

import dev.decant.jq.ops.RaisedError;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import dev.decant.time.Strftime;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;

/** C's {@code strptime}. Unlike in jq, an offset read by {@code %z} is applied, so the result is always in UTC. */
final class TimeParser {
    /** What jq leaves in the weekday and the yearday when the text names no date. */
    private static final int NO_WEEKDAY = 8;

    private static final int NO_YEARDAY = 367;
    private static final int MAX_EPOCH_DIGITS = 16;

    private final JsonString text;
    private int at;
    private boolean failed;

    private int year = 1900;
    private int century = -1;
    private int month;
    private int day;
    private int dayOfYear;
    private int weekday = -1;
    private int week = -1;
    private int firstWeekday;
    private boolean dated;
    private int hour;
    private int minute;
    private int second;
    private boolean twelveHours;
    private boolean afternoon;
    private int offsetSeconds;

    private TimeParser(JsonString text) {
        this.text = text;
        this.at = text.start();
    }

    static Value parse(Value input, Value format) {
        String complaint = "strptime/1 requires string inputs and arguments";
        TimeParser parser = new TimeParser(Strings.require(input, complaint));
        parser.read(Strings.require(format, complaint));
        JsonString rest = parser.text.slice(parser.at, parser.text.end());
        if (parser.failed || (rest.byteLength() > 0 && !isSpace(parser.peek()))) {
            throw new RaisedError("date \"" + input + "\" does not match format \"" + format + "\"");
        }
        return rest.byteLength() == 0 ? parser.fields() : parser.fields().append(rest);
    }

    private void read(JsonString format) {
        byte[] bytes = format.bytes();
        int index = format.start();
        while (index < format.end() && !failed) {
            int unit = bytes[index++];
            if (isSpace(unit)) {
                skipSpaces();
            } else if (unit != '%' || index == format.end()) {
                failed = !accept(unit);
            } else {
                while (index < format.end() - 1 && (isDigit(bytes[index]) || "-_^#EO".indexOf(bytes[index]) >= 0)) {
                    index++;
                }
                directive(bytes[index++]);
            }
        }
    }

    private void directive(int letter) {
        dated |= "YyCmBbhdejs".indexOf(letter) >= 0;
        switch (letter) {
            case 'Y' -> year = number(0, 9999, 4);
            case 'y' -> year = 1969 + (number(0, 99, 2) + 31) % 100;
            case 'C' -> century = number(0, 99, 2);
            case 'm' -> month = number(1, 12, 2) - 1;
            case 'B', 'b', 'h' -> month = name(Strftime.MONTHS);
            case 'd', 'e' -> day = number(1, 31, 2);
            case 'j' -> dayOfYear = number(1, 366, 3);
            case 'H', 'k', 'I', 'l' -> {
                twelveHours = letter == 'I' || letter == 'l';
                hour = twelveHours ? number(1, 12, 2) % 12 : number(0, 23, 2);
            }
            case 'M' -> minute = number(0, 59, 2);
            case 'S' -> second = number(0, 61, 2);
            case 'p' -> afternoon = name(List.of("AM", "PM")) == 1;
            case 'A', 'a' -> weekday = name(Strftime.WEEKDAYS);
            case 'u' -> weekday = number(1, 7, 1) % 7;
            case 'w' -> weekday = number(0, 6, 1);
            case 'U', 'W' -> {
                week = number(0, 53, 2);
                firstWeekday = letter == 'U' ? 0 : 1;
            }
            case 'V', 'g', 'G' -> number(0, 9999, letter == 'G' ? 4 : 2);
            case 's' -> epochSeconds();
            case 'z' -> offset();
            case 'Z' -> zoneName();
            case 'n', 't' -> skipSpaces();
            case '%' -> failed = !accept('%');
            default -> {
                String expansion = Strftime.expansion(letter);
                failed = expansion == null;
                read(JsonString.of(expansion == null ? "" : expansion));
            }
        }
    }

    private JsonArray fields() {
        year = century < 0 ? year : century * 100 + year % 100;
        hour += twelveHours && afternoon ? 12 : 0;
        if (day == 0 && (dayOfYear > 0 || (week >= 0 && weekday >= 0))) {
            int untilFirstWeek = Math.floorMod(firstWeekday - Strftime.weekday(LocalDate.of(year, 1, 1)), 7);
            int fromWeek = untilFirstWeek + (week - 1) * 7 + Math.floorMod(weekday - firstWeekday, 7);
            setDate(LocalDate.of(year, 1, 1).plusDays(dayOfYear > 0 ? dayOfYear - 1 : fromWeek));
        }
        LocalDateTime time = Times.normalized(year, month, day, hour * 3600L + minute * 60L + second - offsetSeconds);
        if (offsetSeconds != 0) {
            return Times.fields(time, 0);
        }
        int yearday = (int)
                (time.toLocalDate().toEpochDay() - LocalDate.of(year, 1, 1).toEpochDay());
        return JsonArray.of(
                JsonNumber.of(year),
                JsonNumber.of(month),
                JsonNumber.of(day),
                JsonNumber.of(hour),
                JsonNumber.of(minute),
                JsonNumber.of(second),
                JsonNumber.of(weekday >= 0 ? weekday : dated ? Strftime.weekday(time.toLocalDate()) : NO_WEEKDAY),
                JsonNumber.of(dated ? yearday : NO_YEARDAY));
    }

    private void setDate(LocalDate date) {
        year = date.getYear();
        month = date.getMonthValue() - 1;
        day = date.getDayOfMonth();
    }

    private void epochSeconds() {
        int start = at;
        long seconds = 0;
        for (; isDigit(peek()) && at - start < MAX_EPOCH_DIGITS; at++) {
            seconds = seconds * 10 + peek() - '0';
        }
        failed = at == start;
        LocalDateTime time = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
        setDate(time.toLocalDate());
        hour = time.getHour();
        minute = time.getMinute();
        second = time.getSecond();
    }

    /** {@code Z}, {@code +02}, {@code +0200} or {@code +02:00}. */
    private void offset() {
        skipSpaces();
        if (accept('Z')) {
            return;
        }
        int sign = accept('-') ? -1 : accept('+') ? 1 : 0;
        int start = at;
        int minutes = 60 * number(0, 99, 2);
        failed |= sign == 0 || at != start + 2;
        if (accept(':') || isDigit(peek())) {
            start = at;
            minutes += number(0, 59, 2);
            failed |= at != start + 2;
        }
        offsetSeconds = sign * minutes * 60;
    }

    /** As in C, the name is read and has no effect. */
    private void zoneName() {
        skipSpaces();
        while (at < text.end() && !isSpace(peek())) {
            at++;
        }
    }

    private int number(int least, int most, int digits) {
        skipSpaces();
        int start = at;
        int value = 0;
        for (; isDigit(peek()) && at - start < digits && (at == start || value * 10 <= most); at++) {
            value = value * 10 + peek() - '0';
        }
        failed |= at == start || value < least || value > most;
        return value;
    }

    private int name(List<String> names) {
        for (int index = 0; index < names.size(); index++) {
            String name = names.get(index);
            int shortLength = Math.min(name.length(), Strftime.SHORT_LENGTH);
            int matched = 0;
            while (matched < name.length()
                    && at + matched < text.end()
                    && Character.toLowerCase((char) text.bytes()[at + matched])
                            == Character.toLowerCase(name.charAt(matched))) {
                matched++;
            }
            if (matched >= shortLength) {
                at += matched == name.length() ? matched : shortLength;
                return index;
            }
        }
        failed = true;
        return 0;
    }

    private boolean accept(int unit) {
        boolean found = at < text.end() && peek() == unit;
        at += found ? 1 : 0;
        return found;
    }

    private void skipSpaces() {
        while (isSpace(peek())) {
            at++;
        }
    }

    private int peek() {
        return at < text.end() ? text.bytes()[at] : 0;
    }

    private static boolean isDigit(int unit) {
        return unit >= '0' && unit <= '9';
    }

    private static boolean isSpace(int unit) {
        return unit == ' ' || (unit >= '\t' && unit <= '\r');
    }
}
