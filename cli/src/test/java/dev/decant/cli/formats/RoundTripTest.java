package dev.decant.cli.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Decant writes, in any format, it loads back the same. DuckDB compares the table with the query. */
class RoundTripTest {
    private static final int ROWS = 60;
    private static final List<String> FORMATS = List.of("csv", "tsv", "json", "jsonl", "parquet", "xlsx");
    private static final List<String> TEXTS = List.of(
            " ",
            "  ",
            "\t",
            "\n",
            " x",
            "x ",
            "\u00a0",
            "NA",
            "null",
            "007",
            "1.10",
            "a,b",
            "a;b",
            "\"",
            "\"\"",
            "'",
            "a\r\nb",
            "=1+1",
            "#x",
            "\\N",
            "_x0041_",
            "\u00e9\ud83d\ude00",
            "2024-01-31",
            "true",
            "[1]",
            "-",
            "\u001a");

    private record Kind(String type, Function<Random, Object> value) {}

    private static final List<Kind> KINDS = List.of(
            new Kind("BIGINT", random -> random.nextLong() >> random.nextInt(64)),
            new Kind("DOUBLE", random -> random.nextInt(100_000) / 1000.0),
            new Kind("DOUBLE", random -> Math.scalb(random.nextDouble() - 0.5, random.nextInt(-1000, 1000))),
            new Kind("DOUBLE", random -> random.nextInt(1, 10) + "e" + random.nextInt(-30, 30)),
            new Kind("DOUBLE", random -> random.nextInt(10) / 10.0 + random.nextInt(10) / 10.0),
            new Kind("DOUBLE", random -> random.nextInt(5) > 0 ? "0.5" : random.nextBoolean() ? "inf" : "-inf"),
            new Kind("DECIMAL(38,9)", random -> new BigDecimal(new BigInteger(100, random), 9)),
            new Kind("BOOLEAN", Random::nextBoolean),
            new Kind("DATE", RoundTripTest::day),
            new Kind("TIME", RoundTripTest::time),
            new Kind("TIMESTAMP", random -> day(random) + " " + time(random)),
            new Kind("TIMESTAMPTZ", random -> day(random) + " " + time(random) + "+00"),
            new Kind("VARCHAR", random -> TEXTS.get(random.nextInt(TEXTS.size()))));

    @TempDir
    Path folder;

    static Stream<Arguments> formatsAndSeeds() {
        return FORMATS.stream().map(format -> Arguments.of(format, FORMATS.indexOf(format)));
    }

    @ParameterizedTest
    @MethodSource("formatsAndSeeds")
    void aQuerysRowsComeBack(String format, long seed) {
        Random random = new Random(seed);
        StringJoiner rows = new StringJoiner(", ", "(VALUES ", ")");
        for (int row = 0; row < ROWS; row++) {
            boolean isEmpty = random.nextInt(10) == 0;
            StringJoiner cells = new StringJoiner(", ", "(", ")");
            for (Kind kind : KINDS) {
                cells.add(literal(kind, isEmpty || random.nextInt(8) == 0, random));
            }
            rows.add(cells.toString());
        }
        Decant decant = Decant.in(folder);
        decant.output("sql", "FROM " + rows, "--out", "rows." + format);

        // JSON has no word for an infinity, and a workbook none for an offset.
        List<String> arguments = new ArrayList<>(List.of("rows." + format));
        arguments.addAll(format.startsWith("json") ? List.of("--types", "col5=double") : List.of());
        arguments.addAll(format.equals("xlsx") ? List.of("--types", "col11=timestamptz") : List.of());
        assertThat(decant.load("t", arguments.toArray(String[]::new))
                        .succeeded()
                        .err())
                .isEmpty();

        assertThat(decant.rows("SELECT column_name, column_type FROM (DESCRIBE t)"))
                .isEqualTo(decant.rows("SELECT column_name, column_type FROM (DESCRIBE FROM " + rows + ")"));
        assertThat(decant.output("sql", "FROM t", "-o", "jsonl"))
                .isEqualTo(decant.output("sql", "FROM " + rows, "-o", "jsonl"));
    }

    @ParameterizedTest
    @MethodSource("formatsAndSeeds")
    void listsComeBack(String format, long seed) {
        Random random = new Random(seed);
        List<Kind> kinds = KINDS.stream().filter(kind -> kind != KINDS.get(5)).toList();
        StringJoiner rows = new StringJoiner(", ", "(VALUES ", ")");
        for (int row = 0; row < ROWS / 4; row++) {
            StringJoiner struct = new StringJoiner(", ", "[{", "}, NULL]");
            for (int member = 0; member < kinds.size(); member++) {
                String value = literal(kinds.get(member), random.nextInt(8) == 0, random);
                struct.add("m" + member + ": " + (member % 2 == 0 ? value : "[" + value + "]"));
            }
            rows.add("(" + row + ", " + (row % 7 == 5 ? "[]" : row % 7 == 6 ? "NULL" : struct) + ")");
        }
        Decant decant = Decant.in(folder);
        decant.output("sql", "FROM " + rows, "--out", "rows." + format);
        String type =
                decant.rows("SELECT DISTINCT typeof(col1) FROM " + rows).get(0).replace("\"", "");

        // A cell holds a list as its JSON, which only a declared type reads.
        boolean hasLists = format.matches("json|jsonl|parquet");
        Decant.Result load = hasLists
                ? decant.load("t", "rows." + format)
                : decant.load("t", "rows." + format, "--types", "col1=" + type);

        assertThat(load.succeeded().err()).isEmpty();
        assertThat(decant.output("sql", "FROM t", "-o", "jsonl"))
                .isEqualTo(decant.output("sql", "FROM " + rows, "-o", "jsonl"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "json", "jsonl", "parquet", "xlsx"})
    void emptyRowsAndBlanksComeBackWhereverTheyStand(String format) {
        Decant decant = Decant.in(folder);
        List<String> inputs = List.of(
                "{\"a\":null}\n{\"a\":\" \"}\n{\"a\":\"x\"}\n{\"a\":null}\n",
                "{\"a\":null,\"b\":null}\n{\"a\":\" \",\"b\":\" \"}\n{\"a\":\"x\",\"b\":\" \"}\n{\"a\":null,\"b\":null}\n",
                "{\"a\":null,\"b\":null,\"c\":null}\n");
        for (String rows : inputs) {
            decant.write("in.jsonl", rows);
            for (List<String> command : List.of(List.of("cat"), List.of("sql", "FROM input"))) {
                decant.output(Stream.concat(command.stream(), Stream.of("in.jsonl", "--out", "out." + format))
                        .toArray(String[]::new));

                assertThat(decant.output("sql", "FROM input", "out." + format, "-o", "jsonl"))
                        .as("%s", command)
                        .isEqualTo(rows);
            }
        }
    }

    private static String literal(Kind kind, boolean isNull, Random random) {
        String text = "'" + kind.value().apply(random).toString().replace("'", "''") + "'";
        return (isNull ? "NULL" : text) + "::" + kind.type();
    }

    private static LocalDate day(Random random) {
        return LocalDate.ofEpochDay(random.nextInt(-100_000, 100_000));
    }

    private static String time(Random random) {
        long unit = new long[] {1_000, 1_000_000, 1_000_000_000}[random.nextInt(3)];
        LocalTime time = LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L / unit) * unit);
        return time.toString().length() == 5 ? time + ":00" : time.toString();
    }
}
