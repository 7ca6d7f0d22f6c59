package dev.decant.googlesql.runtime;

import static dev.decant.googlesql.runtime.Zones.MICROS;

import dev.decant.time.Strftime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.IsoFields;
import java.util.Set;

/** Writes one time for {@code FORMAT_TIMESTAMP} and its kin. */
final class TimeFormatter {
    /** The elements that BigQuery writes as C does. */
    private static final Set<String> AS_IN_C =
            Set.of("A a B b c D d e F G g H h I j k l M m n P p R r S s T t U u V W w X x Y y z % -d -H -I -j -M -m -S"
                    .split(" "));

    private final TimeType type;
    private final int offsetMinutes;
    private final ZonedDateTime time;

    TimeFormatter(long instant, ZoneId zone, TimeType type) {
        this.type = type;
        // An offset is written without its seconds, so the time leaves them out too.
        this.offsetMinutes = Zones.offsetAt(instant, zone) / 60;
        this.time = Zones.dateTime(instant + offsetMinutes * 60L * MICROS)
                .atZone(ZoneOffset.ofTotalSeconds(offsetMinutes * 60));
    }

    /** As {@code STRING} writes a TIMESTAMP. */
    static String canonical(long instant, ZoneId zone) {
        long fraction = Math.floorMod(instant, MICROS);
        int places = fraction == 0 ? 0 : fraction % 1000 == 0 ? 3 : 6;
        String text =
                new TimeFormatter(instant, zone, TimeType.TIMESTAMP).format("%E4Y-%m-%d %H:%M:%E" + places + "S%Ez");
        return text.endsWith(":00") ? text.substring(0, text.length() - 3) : text;
    }

    /** An element that has no meaning for the type stays as it is written. */
    String format(String format) {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', copied)) {
            Element element = Element.at(format, at);
            text.append(format, copied, at).append(type.has(element.letter()) ? write(element) : "%" + element.name());
            copied = at + 1 + element.name().length();
        }
        return text.append(format, copied, format.length()).toString();
    }

    private String write(Element element) {
        if (AS_IN_C.contains(element.name())) {
            return Strftime.format(time, "%" + element.name());
        }
        if (element.places() >= 0) {
            String fraction = padded(time.getNano(), 9).substring(0, element.places());
            return padded(time.getSecond(), 2) + (fraction.isEmpty() ? "" : "." + fraction);
        }
        return switch (element.name()) {
            case "C" -> Integer.toString(time.getYear() / 100);
            case "Q" -> Integer.toString(time.get(IsoFields.QUARTER_OF_YEAR));
            case "Z" -> "UTC" + (offsetMinutes == 0 ? "" : shortOffset());
            case "Ez" ->
                new StringBuilder(Strftime.format(time, "%z")).insert(3, ':').toString();
            case "E4Y" -> padded(time.getYear(), 4);
            case "E*S" -> format("%E6S").replaceFirst("\\.?0*$", "");
            default -> throw element.refusal();
        };
    }

    private String shortOffset() {
        return offsetMinutes % 60 != 0
                ? Strftime.format(time, "%z")
                : (offsetMinutes > 0 ? "+" : "") + offsetMinutes / 60;
    }

    private static String padded(int number, int width) {
        String digits = Integer.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }
}
