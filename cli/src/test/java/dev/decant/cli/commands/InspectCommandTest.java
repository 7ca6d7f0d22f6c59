package dev.decant.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestArchives;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
    private static final String SALES = """
            Shop;Paid on;Amount;Zip
            North;05/12/2014;1.234,5;01220
            South;06/12/2014;20,25;94107

            North;07/12/2014;;94107
            """;

    @TempDir
    Path folder;

    private Decant decant;

    @BeforeEach
    void writeSales() {
        decant = Decant.in(folder);
        decant.write("sales-2014.csv", SALES);
    }

    private String picked(String filter, String... arguments) {
        return decant.withStdin(decant.output(arguments))
                .output("jq", "-c", filter)
                .strip();
    }

    @Test
    void countsEveryValueOfEachColumn() {
        assertThat(picked(
                                ".columns[] | [.name, .type, .nulls, .distinct, .min, .max, .top[0].count]",
                                "inspect",
                                "sales-2014.csv",
                                "-o",
                                "json")
                        .lines())
                .containsExactly(
                        "[\"shop\",\"text\",0,2,\"North\",\"South\",2]",
                        "[\"paid_on\",\"text\",0,3,\"05/12/2014\",\"07/12/2014\",1]",
                        "[\"amount\",\"double\",1,2,20.25,1234.5,1]",
                        "[\"zip\",\"text\",0,2,\"01220\",\"94107\",2]");
    }

    @Test
    void countsTheFieldsOfAFileThatWouldNotLoad() {
        decant = decant.withStdin("a,b\n" + "1,2\n".repeat(1000) + "1,2,3\n".repeat(29_000) + "4\n");
        assertThat(decant.output("inspect"))
                .contains(
                        "2 in 1,000 records, first on line 2",
                        "3 in 29,000 records, first on line 1002",
                        "1 in 1 record, first on line 30002",
                        "1,000 rows of 2 columns, besides 29,001 bad rows")
                .containsPattern("stops a load: .*line 1002");
        assertThat(decant.output("inspect", "--yaml")).contains("# max-rejects: 29001");
    }

    @Test
    void namesTheContainersOfEachMember() throws IOException {
        decant.write(
                "all.zip",
                TestArchives.zip(
                        TestArchives.member("a.csv.gz", TestArchives.gzip(SALES.getBytes(UTF_8))),
                        TestArchives.member("b.json", "[{\"x\": [1]}, {\"x\": [2], \"y\": null}]")));
        assertThat(picked(
                                ".inputs[] | [.name, .containers, .records, .empty_rows, [.field_counts[].fields]]",
                                "inspect",
                                "all.zip",
                                "-o",
                                "json")
                        .lines())
                .containsExactly(
                        "[\"all.zip!a.csv.gz\",[\"zip\",\"gzip\"],3,1,[4]]",
                        "[\"all.zip!b.json\",[\"zip\"],2,0,[1,2]]");
    }

    @Test
    void declaresATableThatLoadsAsItWasInspected() {
        decant.write(
                "project/decant.yaml",
                decant.output(
                        "inspect",
                        "sales-2014.csv",
                        "-C",
                        "project",
                        "--yaml",
                        "--date-format",
                        "%d/%m/%Y",
                        "--trim",
                        "--var",
                        "shop=it's: #1",
                        "--jq",
                        ".Shop = $shop\n| .",
                        "--nulls",
                        "null",
                        "--nulls",
                        "20,25"));
        decant.output("run", "-C", "project");
        assertThat(decant.output("sql", "FROM sales", "-C", "project").lines())
                .containsExactly(
                        "shop,paid_on,amount,zip",
                        "it's: #1,2014-12-05,1234.5,01220",
                        "it's: #1,2014-12-06,,94107",
                        "it's: #1,2014-12-07,,94107");
    }

    @Test
    void leavesAnOpenColumnUndeclaredAndKeysUnwritten() {
        assertThat(decant.output("inspect", "sales-2014.csv", "--yaml", "--headers", "X-Api-Key=hunter2hunter2"))
                .contains("--date-format", "zip: text", "${env.X_API_KEY}")
                .doesNotContain("paid_on: text", "hunter2");
    }

    @Test
    void describesEmptyAndWideInputs() {
        assertThat(decant.output("inspect")).contains("0 rows of 0 columns");
        assertThat(decant.withStdin("a,b\n").run("inspect", "-o", "csv").lines())
                .hasSize(3);
        String header = IntStream.range(0, 250).mapToObj(column -> "n" + column).collect(Collectors.joining(","));
        decant = decant.withStdin(header + "\n" + header.replace("n", "") + "\n");
        assertThat(picked("[.columns[].max] == [range(250)]", "inspect", "-o", "json"))
                .isEqualTo("true");
    }
}
