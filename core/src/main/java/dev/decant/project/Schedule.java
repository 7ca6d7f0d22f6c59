package dev.decant.project;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.decant.error.DecantException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Map;

/** A cron expression on the clocks of one zone. The library sees only what clocks read; their changes are ours. */
public final class Schedule {
    private static final String FORM =
            "write minute, hour, day, month and weekday, as in \"30 2 * * *\", or @hourly, @daily, @weekly or @monthly";
    private static final Map<String, String> NICKNAMES = Map.of(
            "@hourly", "0 * * * *",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@weekly", "0 0 * * 0",
            "@monthly", "0 0 1 * *",
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *");

    private final String cron;
    private final ZoneId zone;
    private final ExecutionTime readings;
    private final boolean isEveryHour;

    /** Refuses an expression that is malformed, or that no day ever meets. */
    public Schedule(String text, ZoneId zone) {
        this.zone = zone;
        this.cron = NICKNAMES.getOrDefault(
                text.strip().toLowerCase(Locale.ROOT), text.strip().replaceAll("\\s+", " "));
        try {
            readings = ExecutionTime.forCron(
                    new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX)).parse(cron));
        } catch (RuntimeException e) {
            String cause = String.valueOf(e.getMessage()).replace("Failed to parse cron expression. ", "");
            throw DecantException.usage("'" + text + "' is not a schedule: " + cause, FORM);
        }
        isEveryHour = cron.matches("\\S+ (\\*|0-23)(/1)? .*");
        readingAfter(LocalDateTime.of(2000, 1, 1, 0, 0));
    }

    /** The five fields, with a nickname spelled out. */
    public String cron() {
        return cron;
    }

    /**
     * The first time after the given one. A time of day comes once: when the clocks skip it, as they jump; when they
     * repeat it, the first time. What runs in every hour keeps its pace instead.
     */
    public Instant next(Instant after) {
        return isEveryHour ? nextAtPace(after) : nextTimeOfDay(after);
    }

    private Instant nextTimeOfDay(Instant after) {
        LocalDateTime reading = LocalDateTime.ofInstant(after, zone);
        while (true) {
            reading = readingAfter(reading);
            ZoneOffsetTransition change = zone.getRules().getTransition(reading);
            Instant time = change != null && change.isGap()
                    ? change.getInstant()
                    : reading.atZone(zone).toInstant();
            if (time.isAfter(after)) {
                return time;
            }
        }
    }

    private Instant nextAtPace(Instant after) {
        ZoneOffset offset = zone.getRules().getOffset(after);
        ZoneOffsetTransition change = zone.getRules().nextTransition(after);
        Instant time = readingAfter(LocalDateTime.ofInstant(after, offset)).toInstant(offset);
        while (change != null && !time.isBefore(change.getInstant())) {
            time = readingAfter(change.getDateTimeAfter().minusSeconds(1)).toInstant(change.getOffsetAfter());
            change = zone.getRules().nextTransition(change.getInstant());
        }
        return time;
    }

    private LocalDateTime readingAfter(LocalDateTime reading) {
        return readings.nextExecution(reading.truncatedTo(ChronoUnit.MINUTES).atZone(ZoneOffset.UTC))
                .orElseThrow(() -> DecantException.usage("the schedule '" + cron + "' names no day that exists", FORM))
                .toLocalDateTime();
    }

    @Override
    public String toString() {
        return cron + " (" + zone + ")";
    }
}
