package dev.decant.cli.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestArchives;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A load that is divided into tasks ends as the embedded engine's does: rows, types, rejects, warnings and errors. */
class DividedLoadTest {
    private static final String TASKS = "tasks://700";
    private static final String[][] VALUES = {
        {"1", "22", "", "1.5"},
        {"3", "NA", "4", "007"},
        {"", "", "", "2024-01-31"},
        {"05/12/2014", "01/02/2014", "", "31/01/2024"},
        {"1.613", "2.500", "", "1,5"},
        {"true", "false", "", "maybe"},
        {"2024-01-31", "", "2024-02-01", "2024-01-31 10:00:00"},
        {"7", "8", "9", "9007199254740993"}
    };
    private static final String[][] JSON = {
        {"1", "2", "null", "2.5"},
        {"{\"a\":1}", "{\"b\":2}", "null", "3"},
        {"null", "null", "null", "{\"c\":\"2024-01-31\"}"},
        {"\"x\"", "\"\"", "null", "[1]"},
        {"{}", "{}", "null", "{\"d\":1}"},
        {"{\"a\":{\"b\":1}}", "{}", "null", "{\"a\":5}"}
    };

    @TempDir
    Path folder;

    private int tables;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void rareValuesInOnePieceSettleTheTypesOfAll(int seed) {
        Random random = new Random(seed);
        String end = random.nextBoolean() ? "\n" : "\r\n";
        decant().write(
                        "a.csv",
                        "a;b;c;d;e;f;g;h" + end
                                + lines(
                                        150,
                                        row -> Stream.of(VALUES)
                                                        .map(values -> pick(values, random))
                                                        .collect(Collectors.joining(";"))
                                                + end));
        decant().write(
                        "a.json",
                        lines(
                                100,
                                row -> IntStream.range(0, JSON.length)
                                        .filter(key -> random.nextInt(9) > 0)
                                        .mapToObj(key -> "\"k" + key + "\":" + pick(JSON[key], random))
                                        .collect(Collectors.joining(",", "{", "}" + end))));

        assertThat(alike("a.csv").exitCode()).isZero();
        assertThat(alike("a.json").exitCode()).isZero();
    }

    @Test
    void codesAndUnitsInDifferentPiecesMeet() {
        decant().write("a.csv", "v,w\n1.1,1 kg\n" + lines(400, row -> row + ".25,2 kg\n") + "1.10,3 lb\n");

        assertThat(alike("a.csv").succeeded().err()).contains("column v stays text");
        alike("a.csv", "--types", "w=double").failed(1, "line 403", "another unit than kg");
        alike("a.csv", "--types", "w=double", "--max-rejects", "1").succeeded();
    }

    @Test
    void aFileIsCutIntoPiecesAndKnownAsOneInput() {
        decant().write("a.csv", "A title\n\nid,name\n" + lines(400, row -> row + ",n" + row + "\n"));
        decant().load("t", "a.csv", "--engine", TASKS).succeeded();

        // A changed hash would be refused, and a forgotten input loaded twice.
        decant().load("t", "a.csv", "--engine", TASKS).succeeded();
        decant().write("a.csv", "A title\n\nid,name\n" + lines(400, row -> row + ",n" + row + "\n"));
        decant().load("t", "a.csv").succeeded();

        assertThat(decant().rows("SELECT count(*), sum(id) FROM t")).containsExactly("400,79800");
    }

    @Test
    void lineBreaksInQuotesAreNeverTakenForSeams() {
        decant().write("a.csv", "id,text\n" + lines(200, row -> row + ",\"one\n" + row + ",two\nthree\"\n"));

        alike("a.csv").succeeded();
    }

    @Test
    void rejectsAndErrorsKeepTheirLines() {
        decant().write(
                        "a.csv",
                        "id,n\n"
                                + lines(
                                        500,
                                        row -> row % 170 == 169 ? "1,2,3\n" : row + (row == 400 ? ",x\n" : ",5\n")));
        decant().write("a.json", lines(300, row -> row == 250 ? "{\"id\": oops}\n" : "{\"id\": " + row + "}\n"));

        alike("a.csv", "--max-rejects", "3", "--types", "n=bigint").succeeded();
        alike("a.csv", "--max-rejects", "2", "--types", "n=bigint").failed(1, "line 171");
        alike("a.csv", "--max-rejects", "0.1%").failed(1, "line 171");
        alike("a.json", "--max-rejects", "1").succeeded();
        alike("a.json").failed(1, "line 251");
    }

    @Test
    void warningsAndProgramsSeeTheTrueLines() {
        decant().write(
                        "a.csv",
                        "id,n\r\n"
                                + lines(
                                        900,
                                        row -> row + (row == 700 ? ",seven" : ",5") + (row % 7 == 0 ? "\r" : "\r\n")));
        decant().write("b.csv", "id,n\n" + lines(900, row -> "r" + row + ",5\n") + "\nSource,\n");
        decant().write("a.json", lines(300, row -> "{\"id\": " + row + "}\n\n"));

        assertThat(alike("a.csv").succeeded().err()).contains("line 702");
        assertThat(alike("b.csv").err()).contains("line 903");
        alike("a.json", "--jq", "def at: input_line_number; {id, line: at}").succeeded();
    }

    @Test
    void titlesThatFillSeveralPiecesAreNoRows() {
        decant().write(
                        "a.csv",
                        lines(12, row -> "Note " + row + " on the figures" + " below".repeat(30) + "\n") + "\nid,n,m\n"
                                + lines(400, row -> row + ",5,6\n"));

        alike("a.csv").succeeded();
    }

    @Test
    void optionsMayNameColumnsThatOnlySomeInputsHave() {
        decant().write("in/a.csv", "id,Name\n1,a\n2,b\n");
        decant().write("in/b.csv", "id,day,name,NAME\n3,2024-01-31,c,d\n4,2024-02-01,e,f\n");
        decant().write(
                        "in/c.zip",
                        TestArchives.zip(TestArchives.member("c.json", "{\"id\":4.5,\"day\":null,\"extra\":true}\n")));

        alike("in", "--tag", "input").succeeded();
        alike("in", "--columns", "id,extra").succeeded();
        alike("in", "--partition", "month(day)").succeeded();
        alike("in", "--mode", "merge", "--key", "day", "--max-rejects", "5").succeeded();
        alike("in", "--partition", "month(id)").failed(2);
        alike("in", "--columns", "absent").failed(2);
    }

    @Test
    void aMergeDoesNotTrustTheOrderInWhichAClusterScansRows() {
        decant().write("a.csv", "id,n\n1,1\n1,2\n");
        Function<String, Decant.Result> merge =
                sql -> decant().load("t", "a.csv", "--mode", "merge", "--key", "id", "--sql", sql, "--engine", TASKS);

        merge.apply("FROM input").failed(1, "ORDER BY");
        merge.apply("FROM input ORDER BY n").succeeded();

        assertThat(decant().rows("FROM t")).containsExactly("1,2");
    }

    @Test
    void aProgramThatReadsFurtherRecordsSeesThemAll() {
        decant().write("a.json", lines(300, row -> "{\"id\": " + row + "}\n"));

        alike("a.json", "--jq", "{count: ([., inputs] | length)}").succeeded();
    }

    @Test
    void aProgramThatReadsTheEnvironmentIsRefused() {
        decant().write("a.json", "{}");

        decant().load("t", "a.json", "--engine", TASKS, "--jq", "{home: $ENV.HOME}")
                .failed(2, "--var");
        decant().load("t", "a.json", "--engine", TASKS, "--jq", "env as $all | {home: $all.HOME}")
                .failed(2, "--var");
        decant().load("t", "a.json", "--engine", TASKS, "--jq", "{env: \"the env.file\"}")
                .succeeded();
    }

    private Decant.Result alike(String... arguments) {
        String here = "t" + tables++;
        String there = "t" + tables++;
        Decant.Result embedded = decant().load(here, arguments);
        Decant.Result divided = decant().load(
                        there,
                        Stream.concat(Stream.of(arguments), Stream.of("--engine", TASKS))
                                .toArray(String[]::new));

        assertThat(divided.err().replace(there, here))
                .isEqualTo(embedded.err().substring(Math.max(0, embedded.err().indexOf("error:"))));
        assertThat(divided.exitCode()).isEqualTo(embedded.exitCode());
        for (String query :
                embedded.exitCode() == 0 ? List.of("DESCRIBE %s", "FROM %s", "FROM %s__rejects") : List.<String>of()) {
            assertThat(decant().rows(query.formatted(there))).isEqualTo(decant().rows(query.formatted(here)));
        }
        return divided;
    }

    private Decant decant() {
        return Decant.in(folder);
    }

    /** The last value is rare, so that most pieces lack it. */
    private static String pick(String[] values, Random random) {
        return values[random.nextInt(120) == 0 ? values.length - 1 : random.nextInt(values.length - 1)];
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining());
    }
}
