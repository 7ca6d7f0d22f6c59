package dev.decant.googlesql.runtime;

import static dev.decant.googlesql.runtime.Zones.MICROS;

import dev.decant.time.Strftime;
import java.time.LocalDate;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one text for {@code PARSE_TIMESTAMP} and its kin. What the format leaves out comes from 1970-01-01 00:00:00,
 * and of two elements that say the same thing the later counts.
 */
final class TimeParser {
    private static final int ABSENT = -1;
    private static final int LONGEST_SECONDS = 15;

    private final String text;
    private final TimeType type;
    private ZoneId zone;
    private String whole = "";
    private int at;

    private int year = 1970;
    private int century = ABSENT;
    private int shortYear = ABSENT;
    private int isoYear = ABSENT;
    private int month = 1;
    private int day = 1;
    private int weekday = ABSENT;

    /** The last of the elements that place a day in its year: {@code d}, {@code j}, or a kind of week. */
    private char placedBy = ' ';

    private int place;
    private int hour;
    private boolean twelveHours;
    private boolean afternoon;
    private int minute;
    private int second;
    private String fraction = "";
    private @Nullable Long epochSecond;

    TimeParser(String text, ZoneId zone, TimeType type) {
        this.text = text;
        this.zone = zone;
        this.type = type;
    }

    long parse(String format) {
        whole = format;
        skipBlanks();
        read(format);
        skipBlanks();
        require(at == text.length());
        if (epochSecond != null) {
            require(Math.abs(epochSecond) < Long.MAX_VALUE / MICROS);
            return type.inRange(epochSecond * MICROS);
        }
        int hours = twelveHours ? hour % 12 + (afternoon ? 12 : 0) : hour;
        long local = date().toEpochDay() * TimeType.DAY + TimeType.clock(hours, minute, second, fraction);
        return type.inRange(Zones.instant(local, zone));
    }

    private void read(String format) {
        int position = 0;
        while (position < format.length()) {
            char next = format.charAt(position);
            if (next == '%') {
                Element element = Element.at(format, position);
                read(element);
                position += element.name().length();
            } else if (Character.isWhitespace(next)) {
                skipBlanks();
            } else {
                require(skip(next));
            }
            position++;
        }
    }

    private void read(Element element) {
        if (!type.has(element.letter())) {
            throw new EvaluationError("a " + type + " has no %" + element.name());
        }
        String expansion = element.expansion();
        if (expansion != null) {
            read(expansion);
        } else if (element.places() >= 0 || element.name().equals("E*S")) {
            second = number(2, 0, 60);
            fraction = skip('.') ? digits(element.places() < 0 ? Integer.MAX_VALUE : element.places()) : "";
        } else if (!readDay(element.name()) && !readClock(element.name())) {
            // BigQuery writes the likes of %-d, and does not read them.
            require(!element.name().startsWith("-"));
            throw element.refusal();
        }
    }

    private boolean readDay(String element) {
        switch (element) {
            case "Y", "E4Y" -> {
                int start = at;
                year = number(4, 0, 9999);
                require(element.equals("Y") || at - start == 4);
                century = ABSENT;
                shortYear = ABSENT;
            }
            case "C" -> century = number(2, 0, 99);
            case "y" -> shortYear = number(2, 0, 99);
            case "G" -> isoYear = number(4, 0, 9999);
            case "g" -> isoYear = withCentury(number(2, 0, 99));
            case "m" -> placeOn(number(2, 1, 12), day);
            case "B", "b" -> placeOn(name(Strftime.MONTHS) + 1, day);
            case "Q" -> placeOn(number(1, 1, 4) * 3 - 2, 1);
            case "d", "e" -> placeOn(month, blankPadded(element.equals("e"), 1, 31));
            case "j" -> placeBy('j', number(3, 1, 366));
            case "U", "W" -> placeBy(element.charAt(0), number(2, 0, 53));
            case "V" -> placeBy('V', number(2, 1, 53));
            case "A", "a" -> weekday = name(Strftime.WEEKDAYS);
            case "u" -> weekday = number(1, 1, 7) % 7;
            case "w" -> weekday = number(1, 0, 6);
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean readClock(String element) {
        switch (element) {
            case "H", "k", "I", "l" -> {
                twelveHours = element.equals("I") || element.equals("l");
                boolean padded = element.equals("k") || element.equals("l");
                hour = twelveHours ? blankPadded(padded, 1, 12) : blankPadded(padded, 0, 23);
            }
            case "P", "p" -> afternoon = name(List.of("AM", "PM")) == 1;
            case "M" -> minute = number(2, 0, 59);
            case "S" -> second = number(2, 0, 60);
            case "s" -> epochSecond = Long.parseLong((skip('-') ? "-" : "") + digits(LONGEST_SECONDS));
            case "z" -> zone = offset(false);
            case "Ez" -> zone = skip('Z') || skip('z') ? ZoneOffset.UTC : offset(true);
            case "Z" -> {
                int start = at;
                while (at < text.length() && !Character.isWhitespace(text.charAt(at))) {
                    at++;
                }
                zone = Zones.named(text.substring(start, at));
            }
            case "n", "t" -> skipBlanks();
            case "%" -> require(skip('%'));
            default -> {
                return false;
            }
        }
        return true;
    }

    private LocalDate date() {
        if (isoYear != ABSENT) {
            return isoDate();
        }
        if (century != ABSENT) {
            year = century * 100 + Math.max(shortYear, 0);
        } else if (shortYear != ABSENT) {
            year = withCentury(shortYear);
        }
        if (placedBy == 'j') {
            require(place <= Year.of(year).length());
            return LocalDate.ofYearDay(year, place);
        }
        if (placedBy == 'U' || placedBy == 'W') {
            int weekStart = placedBy == 'U' ? 0 : 1;
            LocalDate first = LocalDate.of(year, 1, 1);
            LocalDate weekOne = first.plusDays(
                    Math.floorMod(weekStart - first.getDayOfWeek().getValue(), 7));
            LocalDate start = weekOne.plusWeeks(place - 1L);
            LocalDate date = start.plusDays(weekday == ABSENT ? 0 : Math.floorMod(weekday - weekStart, 7));
            require(date.getYear() == year || (weekday == ABSENT && place == 0 && !weekOne.equals(first)));
            return date;
        }
        require(TimeType.isDay(year, month, day));
        return LocalDate.of(year, month, day);
    }

    private LocalDate isoDate() {
        if (placedBy != ' ' && placedBy != 'V') {
            throw EvaluationError.refusal("a format that mixes the ISO year with other parts than %V and a weekday");
        }
        // The fourth of January is always in the first week.
        LocalDate fourth = LocalDate.of(isoYear, 1, 4);
        LocalDate date = fourth.minusDays(fourth.getDayOfWeek().getValue() - 1L);
        if (placedBy == 'V') {
            date = date.plusWeeks(place - 1L).plusDays(weekday == ABSENT ? 0 : (weekday + 6) % 7);
        }
        require(date.get(IsoFields.WEEK_BASED_YEAR) == isoYear);
        return date;
    }

    private void placeOn(int newMonth, int newDay) {
        month = newMonth;
        day = newDay;
        placedBy = 'd';
    }

    private void placeBy(char element, int number) {
        placedBy = element;
        place = number;
    }

    private static int withCentury(int shortYear) {
        return shortYear + (shortYear < 69 ? 2000 : 1900);
    }

    private ZoneOffset offset(boolean mayHaveColon) {
        int sign = skip('-') ? -1 : 1;
        require(sign < 0 || skip('+'));
        int start = at;
        int minutes = number(2, 0, 14) * 60;
        require(at - start == 2);
        if ((mayHaveColon && skip(':')) || isDigit()) {
            start = at;
            minutes += number(2, 0, 59);
            require(at - start == 2);
        }
        return ZoneOffset.ofTotalSeconds(sign * minutes * 60);
    }

    /** Either a whole name or its first three letters, in any case, whichever element asks for it. */
    private int name(List<String> names) {
        for (int index = 0; index < names.size(); index++) {
            String name = names.get(index);
            for (int length : new int[] {name.length(), 3}) {
                if (text.regionMatches(true, at, name, 0, length)) {
                    at += length;
                    return index;
                }
            }
        }
        throw mismatch();
    }

    private int blankPadded(boolean padded, int least, int most) {
        return number(padded && skip(' ') ? 1 : 2, least, most);
    }

    private int number(int width, int least, int most) {
        int number = Integer.parseInt(digits(width));
        require(number >= least && number <= most);
        return number;
    }

    private String digits(int most) {
        int start = at;
        while (at - start < most && isDigit()) {
            at++;
        }
        require(at > start);
        return text.substring(start, at);
    }

    private boolean isDigit() {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    private boolean skip(char wanted) {
        boolean found = at < text.length() && text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private void skipBlanks() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private void require(boolean condition) {
        if (!condition) {
            throw mismatch();
        }
    }

    private EvaluationError mismatch() {
        return new EvaluationError("cannot parse '" + text + "' as " + whole);
    }
}
