package dev.decant.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            30 2 * * *    | Europe/Madrid       | 2025-03-29T00:00+01:00 | 29T02:30+01:00 30T03:00+02:00 31T02:30+02:00
            30 2 * * *    | Europe/Madrid       | 2025-10-25T00:00+02:00 | 25T02:30+02:00 26T02:30+02:00 27T02:30+01:00
            30 2 * * *    | Europe/Madrid       | 2025-10-26T02:10+01:00 | 27T02:30+01:00
            30 2 * * *    | America/New_York    | 2025-03-08T12:00-05:00 | 09T03:00-04:00 10T02:30-04:00
            30 1 * * *    | America/New_York    | 2025-11-01T12:00-04:00 | 02T01:30-04:00 03T01:30-05:00
            0,30 2,3 * * *| Europe/Madrid       | 2025-03-30T00:00+01:00 | 30T03:00+02:00 30T03:30+02:00 31T02:00+02:00
            @daily        | America/Santiago    | 2025-09-06T12:00-04:00 | 07T01:00-03:00 08T00:00-03:00
            15 2 * * *    | Australia/Lord_Howe | 2025-10-04T12:00+10:30 | 05T02:30+11:00 06T02:15+11:00
            @hourly       | Europe/Madrid       | 2025-10-26T01:30+02:00 | 26T02:00+02:00 26T02:00+01:00 26T03:00+01:00
            30 * * * *    | Europe/Madrid       | 2025-03-30T01:00+01:00 | 30T01:30+01:00 30T03:30+02:00
            0 * 1 * *     | Europe/Madrid       | 2025-10-02T00:00+02:00 | 01T00:00+01:00 01T01:00+01:00
            0 9 * * mon-fri | UTC               | 2025-01-03T09:00Z      | 06T09:00Z 07T09:00Z
            0 9 * * 7     | UTC                 | 2025-01-03T09:00Z      | 05T09:00Z 12T09:00Z
            """)
    void keepsToTheClocksOfItsZone(String cron, String zone, String start, String expected) {
        Schedule schedule = new Schedule(cron, ZoneId.of(zone));
        Instant time = OffsetDateTime.parse(start).toInstant();
        for (String next : expected.split(" ")) {
            time = schedule.next(time);
            assertThat(time.atZone(ZoneId.of(zone)).toOffsetDateTime().toString())
                    .endsWith("-" + next);
        }
    }

    @Test
    void agreesWithTryingEveryMinute() {
        Random random = new Random(7);
        int[][] ranges = {{0, 59}, {0, 23}, {1, 28}, {1, 12}, {0, 6}};
        for (int round = 0; round < 1500; round++) {
            BitSet[] allowed = new BitSet[ranges.length];
            String[] fields = new String[ranges.length];
            for (int field = 0; field < ranges.length; field++) {
                allowed[field] = new BitSet();
                fields[field] = field(random, ranges[field][0], ranges[field][1], allowed[field]);
            }
            LocalDateTime start = LocalDateTime.of(2024, 1, 1, 0, 0).plusSeconds(random.nextInt(60_000_000));
            boolean isEitherDay = !fields[2].equals("*") && !fields[4].equals("*");
            LocalDateTime time = start.truncatedTo(ChronoUnit.MINUTES).plusMinutes(1);
            while (true) {
                boolean isDate = allowed[2].get(time.getDayOfMonth());
                boolean isWeekday = allowed[4].get(time.getDayOfWeek().getValue() % 7);
                if (!allowed[3].get(time.getMonthValue())
                        || !(isEitherDay ? isDate || isWeekday : isDate && isWeekday)) {
                    time = time.toLocalDate().plusDays(1).atStartOfDay();
                } else if (allowed[1].get(time.getHour()) && allowed[0].get(time.getMinute())) {
                    break;
                } else {
                    time = time.plusMinutes(1);
                }
            }
            String cron = String.join(" ", fields);
            assertThat(new Schedule(cron, ZoneOffset.UTC).next(start.toInstant(ZoneOffset.UTC)))
                    .as("%s after %s", cron, start)
                    .isEqualTo(time.toInstant(ZoneOffset.UTC));
        }
    }

    private static String field(Random random, int least, int most, BitSet allowed) {
        int first = least + random.nextInt(most - least);
        int last = first + 1 + random.nextInt(most - first);
        int step = 2 + random.nextInt(3);
        switch (random.nextInt(7)) {
            case 0 -> {
                allowed.set(first);
                return "" + first;
            }
            case 1 -> {
                allowed.set(first);
                allowed.set(last);
                return first + "," + last;
            }
            case 2 -> {
                allowed.set(first, last + 1);
                return first + "-" + last;
            }
            case 3 -> {
                IntStream.iterate(first, value -> value <= last, value -> value + step)
                        .forEach(allowed::set);
                return first + "-" + last + "/" + step;
            }
            case 4 -> {
                IntStream.iterate(least, value -> value < 60, value -> value + step)
                        .forEach(allowed::set);
                return "*/" + step;
            }
            default -> {
                allowed.set(0, 60);
                return "*";
            }
        }
    }
}
