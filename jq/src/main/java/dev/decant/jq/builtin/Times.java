package dev.decant.jq.builtin;

import dev.decant.jq.ops.RaisedError;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import dev.decant.time.Strftime;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** Converts between seconds since 1970 and jq's arrays of year, month from 0, day, hour, minute, second, weekday, yearday. */
final class Times {
    private static final int FIELDS = 8;

    private Times() {}

    static Value now() {
        Instant now = Instant.now();
        return JsonNumber.of((now.getEpochSecond() * 1e6 + Math.floor(now.getNano() / 1e3)) / 1e6);
    }

    /** {@code mktime}. */
    static Value toEpoch(Value input) {
        if (!(input instanceof JsonArray)) {
            throw new RaisedError("mktime requires array inputs");
        }
        return JsonNumber.of((double) assemble(input, "mktime").toEpochSecond(ZoneOffset.UTC));
    }

    /** {@code gmtime} and {@code localtime}. */
    static Value breakDown(Value input, ZoneId zone, String function) {
        if (!(input instanceof JsonNumber seconds)) {
            throw new RaisedError(function + "() requires numeric inputs");
        }
        return fields(at(seconds, zone).toLocalDateTime(), seconds.doubleValue() - Math.floor(seconds.doubleValue()));
    }

    /** {@code strftime} and {@code strflocaltime}. */
    static Value format(Value input, Value format, ZoneId zone, String function) {
        ZonedDateTime time = input instanceof JsonNumber seconds
                ? at(seconds, zone)
                : assemble(input, function).atZone(zone);
        if (!(format instanceof JsonString pattern)) {
            throw new RaisedError(function + " requires a string format");
        }
        return Strftime.format(time, pattern);
    }

    static JsonArray fields(LocalDateTime time, double fraction) {
        return JsonArray.of(
                JsonNumber.of(time.getYear()),
                JsonNumber.of(time.getMonthValue() - 1),
                JsonNumber.of(time.getDayOfMonth()),
                JsonNumber.of(time.getHour()),
                JsonNumber.of(time.getMinute()),
                JsonNumber.of(time.getSecond() + fraction),
                JsonNumber.of(Strftime.weekday(time.toLocalDate())),
                JsonNumber.of(time.getDayOfYear() - 1));
    }

    /** The time that the fields add up to: as in C, one that is out of range carries over. */
    static LocalDateTime normalized(int year, int month, int day, long seconds) {
        LocalDate first = LocalDate.of(year, 1, 1).plusMonths(month);
        return LocalDateTime.ofEpochSecond((first.toEpochDay() + day - 1) * 86_400 + seconds, 0, ZoneOffset.UTC);
    }

    private static ZonedDateTime at(JsonNumber seconds, ZoneId zone) {
        try {
            double exact = seconds.doubleValue();
            return Instant.ofEpochSecond(Double.isNaN(exact) ? Long.MAX_VALUE : (long) Math.floor(exact))
                    .atZone(zone);
        } catch (DateTimeException error) {
            throw new RaisedError("error converting number of seconds since epoch to datetime");
        }
    }

    private static LocalDateTime assemble(Value input, String function) {
        if (!(input instanceof JsonArray array)) {
            throw new RaisedError(function + " requires parsed datetime inputs");
        }
        int[] fields = new int[FIELDS];
        for (int index = 0; index < Math.min(FIELDS, array.size()); index++) {
            if (!(array.valueAt(index) instanceof JsonNumber number) || Double.isNaN(number.doubleValue())) {
                throw new RaisedError(function + " requires parsed datetime inputs");
            }
            fields[index] = (int) number.doubleValue();
        }
        try {
            return normalized(fields[0], fields[1], fields[2], fields[3] * 3600L + fields[4] * 60L + fields[5]);
        } catch (DateTimeException error) {
            throw new RaisedError("invalid gmtime representation");
        }
    }
}
