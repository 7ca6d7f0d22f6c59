package dev.decant.source.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.schema.ColumnType;
import dev.decant.source.extract.IsoTime;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value of the column that an increment follows.
 *
 * @param type a date, a timestamp, or {@code DOUBLE} for any number
 * @param value the number, or microseconds since 1970
 */
public record Watermark(ColumnType type, BigDecimal value) implements Comparable<Watermark> {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,3})?");
    private static final int DATE_LENGTH = 10;
    private static final int MORNING = 4;
    private static final int EVENING = 22;
    private static final BigDecimal TWO_DAYS =
            BigDecimal.valueOf(Duration.ofDays(2).toSeconds());

    /** The furthest that any clock is ahead of UTC. */
    private static final Duration FURTHEST_ZONE = Duration.ofHours(14);

    /** Null unless the text is a number, or a date or a timestamp in ISO 8601. */
    public static @Nullable Watermark tryParse(String text) {
        if (NUMBER.matcher(text).matches()) {
            return new Watermark(ColumnType.DOUBLE, new BigDecimal(text));
        }
        IsoTime time = new IsoTime();
        byte[] bytes = text.getBytes(UTF_8);
        ColumnType type = time.read(bytes, 0, bytes.length);
        return type == null || !type.isTemporal() ? null : new Watermark(type, BigDecimal.valueOf(time.micros));
    }

    /** The latest time that a column of this type can truly hold now. A row of the year 9999 must not become the mark. */
    public static Watermark present(ColumnType type) {
        Instant now = Instant.now().plus(type.equals(ColumnType.TIMESTAMPTZ) ? Duration.ZERO : FURTHEST_ZONE);
        return new Watermark(type, BigDecimal.valueOf(now.toEpochMilli() + 1).movePointRight(3));
    }

    public boolean isTime() {
        return type.isTemporal();
    }

    /** Goes back by so much, or for a time by so many microseconds. */
    public Watermark minus(BigDecimal margin) {
        return new Watermark(type, value.subtract(margin));
    }

    /**
     * Goes back by the whole seconds that have passed since a moment, if it could be a time of that day: in any zone, or as
     * a count of seconds, milliseconds or microseconds since 1970.
     */
    public Watermark minusTimeSince(Instant start) {
        BigDecimal seconds =
                BigDecimal.valueOf(Duration.between(start, Instant.now()).toSeconds() + 1);
        for (int digits : isTime() ? List.of(6) : List.of(0, 3, 6)) {
            BigDecimal distance = value.movePointLeft(digits)
                    .subtract(BigDecimal.valueOf(start.getEpochSecond()))
                    .abs();
            if (distance.compareTo(TWO_DAYS.add(seconds)) < 0) {
                return minus(seconds.movePointRight(digits));
            }
        }
        return this;
    }

    /**
     * When clocks are set back, later rows get earlier times. A time without a zone may be of any, so this goes back to the
     * start of an hour that repeats in one of them.
     */
    public Watermark beforeRepeatedHour() {
        if (!type.equals(ColumnType.TIMESTAMP)) {
            return this;
        }
        LocalDateTime time =
                LocalDateTime.ofInstant(Instant.EPOCH.plus(value.longValue(), ChronoUnit.MICROS), ZoneOffset.UTC);
        // Clocks change only at night, and the zones take long to load.
        if (time.getHour() >= MORNING && time.getHour() < EVENING) {
            return this;
        }
        return ZoneId.getAvailableZoneIds().stream()
                .map(zone -> ZoneId.of(zone).getRules().getTransition(time))
                .filter(change -> change != null && change.isOverlap())
                .map(ZoneOffsetTransition::getDateTimeAfter)
                .min(Comparator.naturalOrder())
                .map(start -> minus(BigDecimal.valueOf(ChronoUnit.MICROS.between(start, time))))
                .orElse(this);
    }

    /** A literal for any SQL whose session is in UTC. */
    public String sql() {
        return isTime() ? "'" + toString().replace('T', ' ').replace("Z", "") + "'" : toString();
    }

    @Override
    public int compareTo(Watermark other) {
        return value.compareTo(other.value);
    }

    /** In ISO 8601, if it is a time. */
    @Override
    public String toString() {
        if (!isTime()) {
            return value.stripTrailingZeros().toPlainString();
        }
        String instant =
                Instant.EPOCH.plus(value.longValue(), ChronoUnit.MICROS).toString();
        return switch (type.kind()) {
            case DATE -> instant.substring(0, DATE_LENGTH);
            case TIMESTAMP -> instant.replace("Z", "");
            default -> instant;
        };
    }
}
