package dev.decant.server.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.text.NumberFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Numbers and times as the pages write them. */
final class Formats {
    private static final List<String> BYTE_UNITS = List.of("B", "kB", "MB", "GB", "TB");

    /** A time in words, such as "5 min ago", and exactly. */
    record Moment(String words, String exact) {}

    private Formats() {}

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** Such as "1.2M rows". */
    static String roughRows(long count) {
        NumberFormat compact = NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
        compact.setMaximumFractionDigits(1);
        return compact.format(count) + (count == 1 ? " row" : " rows");
    }

    static String bytes(long count) {
        int unit = count == 0 ? 0 : Math.min(BYTE_UNITS.size() - 1, (int) (Math.log10((double) count) / 3));
        return String.format(
                Locale.ROOT, unit == 0 ? "%.0f %s" : "%.1f %s", count / Math.pow(1000, unit), BYTE_UNITS.get(unit));
    }

    static String duration(Duration span) {
        if (span.toSeconds() < 1) {
            return span.toMillis() + " ms";
        }
        return span.toSeconds() < 60 ? String.format(Locale.ROOT, "%.1f s", span.toMillis() / 1000.0) : roughly(span);
    }

    static Moment moment(Instant time, Instant now) {
        Duration span = Duration.between(time, now).abs();
        String words =
                time.isAfter(now) ? "in " + roughly(span) : span.toSeconds() < 60 ? "just now" : roughly(span) + " ago";
        return new Moment(words, time.truncatedTo(ChronoUnit.SECONDS).toString());
    }

    /** A name as one part of a URL's path. */
    static String pathPart(Object name) {
        return URLEncoder.encode(name.toString(), UTF_8);
    }

    static String roughly(Duration span) {
        if (span.toMinutes() < 120) {
            return span.toSeconds() < 60 ? span.toSeconds() + " s" : span.toMinutes() + " min";
        }
        return span.toHours() < 48 ? span.toHours() + " h" : span.toDays() + " days";
    }
}
