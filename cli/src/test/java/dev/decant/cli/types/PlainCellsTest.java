package dev.decant.cli.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fast way through a column answers to the JDK's parsers, and to the slow way, which a leading blank forces. */
class PlainCellsTest {
    private static final int ROWS = 20_000;

    @TempDir
    Path folder;

    private final Random random = new Random(1);

    @Test
    void doublesAreTheNearestToTheirDigits() {
        List<String> cells = cells(row -> {
            // Halfway between two doubles is where a rounding error would show.
            double near = Math.scalb(1 + random.nextDouble(), random.nextInt(-10, 60));
            BigDecimal half = new BigDecimal(near).add(new BigDecimal(Math.ulp(near) / 2));
            return (random.nextBoolean() ? "-" : "")
                    + half.round(new MathContext(random.nextInt(1, 21))).toPlainString();
        });
        Decant decant = Decant.in(folder);
        decant.write("a.csv", lines("v,w", cells, cell -> cell + ",x"));
        decant.run("load", "t", "a.csv", "--types", "v=double");

        assertThat(decant.rows("SELECT v FROM t").stream().map(Double::valueOf))
                .isEqualTo(cells.stream().map(Double::valueOf).toList());
    }

    @Test
    void daysAreThoseOfTheCalendar() {
        long first = LocalDate.of(1, 1, 1).toEpochDay();
        long last = LocalDate.of(9999, 12, 31).toEpochDay();
        List<String> cells = cells(row -> LocalDate.ofEpochDay(row < 800 ? row + 10_900 : random.nextLong(first, last))
                .toString());
        Decant decant = Decant.in(folder);
        decant.write("a.csv", lines("v,w", cells, cell -> cell + ",x"));
        decant.output("load", "t", "a.csv");

        assertThat(decant.rows("SELECT v + 0 FROM t")).isEqualTo(cells);
    }

    @Test
    void timesAreThoseOfTheCalendarAndTheClock() {
        // Neighbours share their month, as a rule, and the first are those that a scanner starts with.
        List<LocalDateTime> times = IntStream.range(0, ROWS)
                .mapToObj(row -> LocalDateTime.ofEpochSecond(
                        row * 9000L + random.nextInt(200_000),
                        random.nextInt(1_000_000) / (1 + row % 4 * 333) * 1000,
                        ZoneOffset.UTC))
                .toList();
        Decant decant = Decant.in(folder);
        decant.write(
                "a.csv",
                lines(
                        "v,w",
                        times,
                        time -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + ","
                                + DateTimeFormatter.ISO_INSTANT.format(time.toInstant(ZoneOffset.UTC))));
        decant.output("load", "t", "a.csv");

        assertThat(decant.rows("SELECT epoch_us(v) FROM t WHERE epoch_us(v) = epoch_us(w)"))
                .isEqualTo(times.stream()
                        .map(time ->
                                Long.toString(time.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + time.getNano() / 1000))
                        .toList());
    }

    @Test
    void booleansOfJsonKeepTheirRows() {
        List<String> cells = cells(row -> row % 7 == 0 ? "null" : Boolean.toString(random.nextBoolean()));
        Decant decant = Decant.in(folder);
        decant.write("a.json", lines("", cells, cell -> "{\"v\":" + cell + "}"));
        decant.output("load", "t", "a.json");

        assertThat(decant.rows("SELECT coalesce(v::VARCHAR, 'null') FROM t")).isEqualTo(cells);
    }

    @Test
    void aRareCellAmongPlainOnesHasTheSayThatItHasAmongOthers() {
        List<String> rare = List.of(
                "007",
                "-",
                "1.",
                ".5",
                "1.500",
                "0.500",
                "1e3",
                "1.2.3",
                "12:30",
                "1-2",
                "--1",
                "1.5x",
                "9007199254740993",
                "123456789012345678",
                "1234567890123456789012",
                "0.12345678901234567",
                "NA",
                "TRUE",
                "truer",
                "",
                "-0",
                "1é",
                "1900-02-29",
                "2024-02-30",
                "2024-01-31 24:00:00",
                "2024-01-31T10:00:00Z",
                "2024-01-31 10:00:00",
                "31/01/2024");
        List<IntFunction<String>> usual = List.of(
                row -> Long.toString(random.nextLong() >> random.nextInt(12, 64)),
                row -> BigDecimal.valueOf(random.nextInt(), random.nextInt(6)).toPlainString(),
                row -> Boolean.toString(random.nextBoolean()),
                row -> LocalDate.ofEpochDay(random.nextInt(20_000)).toString(),
                row -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                        LocalDateTime.ofEpochSecond(random.nextInt(), 0, ZoneOffset.UTC)));
        List<List<String>> table = IntStream.range(0, 60)
                .mapToObj(row -> usual.stream()
                        .flatMap(kind -> rare.stream().map(cell -> row == 50 ? cell : kind.apply(row)))
                        .toList())
                .toList();
        String header = IntStream.range(0, table.get(0).size())
                .mapToObj(column -> "v" + column)
                .collect(Collectors.joining(";"));
        Decant decant = Decant.in(folder);
        for (char mark : ".,".toCharArray()) {
            decant.write(
                    "fast.csv",
                    lines(header, table, row -> String.join(";", row).replace('.', mark)));
            decant.write(
                    "slow.csv",
                    lines(header, table, row -> " " + String.join("; ", row).replace('.', mark)));
            decant.run("load", "fast", "fast.csv", "--mode", "replace", "--rebuild");
            decant.run("load", "slow", "slow.csv", "--mode", "replace", "--rebuild");

            assertThat(decant.rows("DESCRIBE fast")).isEqualTo(decant.rows("DESCRIBE slow"));
            String trimmed = "SELECT nullif(trim(COLUMNS(*)::VARCHAR), '') FROM ";
            assertThat(decant.rows(trimmed + "fast")).hasSize(60).isEqualTo(decant.rows(trimmed + "slow"));
        }
    }

    @Test
    void nullWordsAndTheDictionariesOfAWideTableKeepTheirRows() {
        List<List<String>> table = IntStream.range(0, 60)
                .mapToObj(row ->
                        random.ints(900, -4, 4).mapToObj(Integer::toString).toList())
                .toList();
        String header = IntStream.range(0, 900).mapToObj(column -> "v" + column).collect(Collectors.joining(","));
        Decant decant = Decant.in(folder);
        decant.write("a.csv", lines(header, table, row -> String.join(",", row)));
        decant.output("load", "t", "a.csv", "--nulls", "-1");

        assertThat(decant.rows("FROM t"))
                .isEqualTo(table.stream()
                        .map(row -> String.join(",", row).replace("-1", ""))
                        .toList());
    }

    private static List<String> cells(IntFunction<String> cell) {
        return IntStream.range(0, ROWS).mapToObj(cell).toList();
    }

    private static <T> String lines(String header, List<T> rows, Function<T, String> line) {
        return Stream.concat(Stream.of(header), rows.stream().map(line)).collect(Collectors.joining("\n", "", "\n"));
    }
}
