package dev.decant.typing.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One value of the {@code date-format} option. */
public final class DateFormat {
    private static final String EXCEL = "excel";
    private static final Pattern USUAL = Pattern.compile("%-?[dme]([/.-])%-?[dme]\\1%Y(?: %H:%M(?::%S)?)?");
    private static final Pattern YEAR_DAY_MONTH = Pattern.compile(".*%[Yy].*%-?[de].*%-?m.*");
    private static final Pattern DAY_FIRST = Pattern.compile("[^%]*%-?[de].*%-?m.*");
    private static final Pattern MONTH_FIRST = Pattern.compile("[^%]*%(?:-?m.*%-?[de]|D).*");
    private static final long EXCEL_SERIAL_OF_1970 = 25_569;
    private static final int EXCEL_FALSE_LEAP_DAY = 60;
    private static final int EXCEL_LAST_DAY = 2_958_465;
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final int LAST_YEAR = 9999;

    private static final Pattern ABBREVIATION = Pattern.compile("(?i)(?<![a-z/_])[a-z]{3,4}(?![\\w/])");

    /** Java takes CET for a region with summer time. Those with several meanings, such as CST and IST, are left out. */
    private static final Map<String, String> OFFSETS = Map.ofEntries(
            Map.entry("WET", "+00:00"),
            Map.entry("WEST", "+01:00"),
            Map.entry("CET", "+01:00"),
            Map.entry("CEST", "+02:00"),
            Map.entry("MET", "+01:00"),
            Map.entry("MEST", "+02:00"),
            Map.entry("EET", "+02:00"),
            Map.entry("EEST", "+03:00"),
            Map.entry("JST", "+09:00"),
            Map.entry("AEST", "+10:00"),
            Map.entry("AEDT", "+11:00"),
            Map.entry("EST", "-05:00"),
            Map.entry("EDT", "-04:00"),
            Map.entry("MST", "-07:00"),
            Map.entry("MDT", "-06:00"),
            Map.entry("PDT", "-07:00"),
            Map.entry("HST", "-10:00"));

    private static final List<Partner> PARTNERS = List.of(
            new Partner("M", "HkIlTR", "a minute but no hour", "the month is %m, and the hour %H"),
            new Partner("S", "MTR", "a second but no minute", "the minute is %M"),
            new Partner("f", "STs", "a fraction but no second", "the second is %S"),
            new Partner("UWV", "aAudejFD", "a week but no day", "add a day with --jq, and %u to the format"),
            new Partner("V", "GdejFD", "an ISO week but not its year", "that year is %G"));

    /** Directives whose value the parser reads and then drops, unless one of some others is there too. */
    private record Partner(String directives, String needed, String lack, String remedy) {
        void check(String pattern) {
            if (has(pattern, directives) && !has(pattern, needed)) {
                throw DecantException.usage("--date-format " + pattern + " has " + lack, remedy);
            }
        }
    }

    public final String pattern;

    /** What the format says of the order of day and month, which then holds for dates with a time too. */
    public final Choice order;

    private final @Nullable DateTimeFormatter parser;
    private final boolean usual;
    private final boolean hasZone;
    private final boolean timeOnly;
    private final boolean contradictsIso;

    public DateFormat(String pattern) {
        this.pattern = pattern;
        try {
            parser = pattern.equalsIgnoreCase(EXCEL) ? null : Strptime.parser(pattern);
        } catch (IllegalArgumentException e) {
            throw DecantException.usage("--date-format " + pattern + ": " + e.getMessage(), "write it as %d/%m/%Y");
        }
        timeOnly = has(pattern, "HkIlTR") && !pattern.replace("%%", "").matches("(?s).*%-?[^-HkIlTRMSfp].*");
        if (parser != null && !timeOnly && !has(pattern, "YyGsFD")) {
            throw DecantException.usage(
                    "--date-format " + pattern + " has no year",
                    "give a strftime format, such as %d/%m/%Y, or 'excel' for serial numbers");
        }
        PARTNERS.forEach(partner -> partner.check(pattern));
        hasZone = has(pattern, "Z");
        usual = USUAL.matcher(pattern).matches();
        contradictsIso = YEAR_DAY_MONTH.matcher(pattern).matches();
        order = DAY_FIRST.matcher(pattern).matches()
                ? Choice.FIRST
                : MONTH_FIRST.matcher(pattern).matches() ? Choice.SECOND : Choice.OPEN;
    }

    /** Whether nearly any number would pass for a date, so that the format is only for columns that ask for one. */
    public boolean readsAnyNumber() {
        return parser == null || pattern.equals("%s");
    }

    /** As {@link TimeScanner#scan}. A cell that is not in this format may still be in one that is beyond doubt. */
    public long scan(TimeScanner scanner, byte[] text, int from, int to, boolean human) {
        long flags = usual ? scanner.scan(text, from, to, true) : 0;
        if (flags != 0) {
            return flags;
        }
        String cell = new String(text, from, to - from, UTF_8);
        if (hasZone) {
            cell = ABBREVIATION
                    .matcher(cell)
                    .replaceAll(word -> OFFSETS.getOrDefault(word.group().toUpperCase(Locale.ROOT), word.group()));
        }
        flags = parser == null ? readSerial(cell, scanner.scanned) : parse(parser, cell, scanner.scanned);
        return flags != 0 || usual || contradictsIso ? flags : scanner.scan(text, from, to, human);
    }

    private static boolean has(String pattern, String directives) {
        return pattern.replace("%%", "").matches("(?s).*%-?[" + directives + "].*");
    }

    private long parse(DateTimeFormatter parser, String cell, ScannedTime scanned) {
        try {
            ParsePosition position = new ParsePosition(0);
            // This refuses most cells without the cost of an exception.
            if (parser.parseUnresolved(cell, position) == null || position.getIndex() < cell.length()) {
                return 0;
            }
            TemporalAccessor parsed = parser.parse(cell);
            return timeOnly ? readTime(LocalTime.from(parsed), scanned) : read(parsed, scanned);
        } catch (DateTimeException | ArithmeticException noSuchDate) {
            return 0;
        }
    }

    private static long read(TemporalAccessor parsed, ScannedTime scanned) {
        LocalTime time = parsed.query(TemporalQueries.localTime());
        boolean isInstant = parsed.isSupported(ChronoField.INSTANT_SECONDS);
        if (!isInstant && time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
            return 0;
        }
        ZoneId region = parsed.isSupported(ChronoField.OFFSET_SECONDS) ? null : parsed.query(TemporalQueries.zoneId());
        // When clocks change, an hour comes twice or never.
        if (region != null
                && time != null
                && region.getRules().getValidOffsets(date(parsed).atTime(time)).size() != 1) {
            return 0;
        }
        LocalDateTime local = isInstant
                ? LocalDateTime.ofInstant(Instant.from(parsed), ZoneOffset.UTC)
                : date(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time);
        scanned.day = local.toLocalDate().toEpochDay();
        scanned.micros = local.toLocalTime().toNanoOfDay() / 1000;
        long kind = isInstant ? CellFlags.TIMESTAMPTZ : time == null ? CellFlags.DATE : CellFlags.TIMESTAMP;
        long fineness = local.toLocalTime().toNanoOfDay() % 1000 == 0 ? 0 : CellFlags.PAST_MICROSECONDS;
        return local.getYear() < 1 || local.getYear() > LAST_YEAR ? 0 : CellFlags.TIME | kind | fineness;
    }

    private static long readTime(LocalTime time, ScannedTime scanned) {
        scanned.day = 0;
        scanned.micros = time.toNanoOfDay() / 1000;
        return CellFlags.TIME
                | CellFlags.TIME_OF_DAY
                | (time.toNanoOfDay() % 1000 == 0 ? 0 : CellFlags.PAST_MICROSECONDS);
    }

    /** A month, or a year, is its first day. */
    private static LocalDate date(TemporalAccessor parsed) {
        if (parsed.isSupported(ChronoField.DAY_OF_MONTH) || !parsed.isSupported(ChronoField.YEAR)) {
            return LocalDate.from(parsed);
        }
        int month = parsed.isSupported(ChronoField.MONTH_OF_YEAR) ? parsed.get(ChronoField.MONTH_OF_YEAR) : 1;
        return LocalDate.of(parsed.get(ChronoField.YEAR), month, 1);
    }

    /** Excel keeps times to the millisecond, and counts a 29 February 1900 that never was. */
    private static long readSerial(String cell, ScannedTime scanned) {
        if (!cell.matches("\\d{1,7}(?:[.,]\\d{1,20})?")) {
            return 0;
        }
        long millis = Math.round(Double.parseDouble(cell.replace(',', '.')) * MILLIS_PER_DAY);
        long day = millis / MILLIS_PER_DAY;
        if (day < 1 || day == EXCEL_FALSE_LEAP_DAY || day > EXCEL_LAST_DAY) {
            return 0;
        }
        scanned.day = day - EXCEL_SERIAL_OF_1970 + (day < EXCEL_FALSE_LEAP_DAY ? 1 : 0);
        scanned.micros = millis % MILLIS_PER_DAY * 1000;
        return CellFlags.TIME | (scanned.micros == 0 ? CellFlags.DATE : CellFlags.TIMESTAMP);
    }
}
