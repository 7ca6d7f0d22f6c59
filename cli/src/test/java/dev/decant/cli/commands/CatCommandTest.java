package dev.decant.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestArchives;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatCommandTest {
    private static final String SALES =
            "Id,Paid On,Amount,Zip\n1,05/12/2014,\"1,234.50\",01220\n2,06/12/2014,NULL,94107\n";

    @TempDir
    Path folder;

    private Decant.Result cat(String text, String... options) {
        return Decant.in(folder).cat(text, options);
    }

    @Test
    void convertsNothingUnasked() {
        assertThat(cat(SALES).out()).isEqualTo(SALES);
    }

    @Test
    void picksColumnsByEitherSpelling() {
        assertThat(cat(SALES, "--columns", "zip,Paid On").lines())
                .containsExactly("zip,Paid On", "01220,05/12/2014", "94107,06/12/2014");
        assertThat(cat("{\"a\":1,\"b\":{\"c\":2}}\n{\"b\":{\"c\":3}}\n", "--columns", "b_c,a")
                        .lines())
                .containsExactly("b_c,a", "2,1", "3,");
        cat(SALES, "--columns", "amuont").failed(2, "amuont", "mount");
    }

    @Test
    void convertsOnlyTheColumnsThatAreAskedFor() {
        assertThat(cat(SALES, "--types", "amount=double,paid_on=date", "--date-format", "%d/%m/%Y", "-o", "jsonl")
                        .lines())
                .containsExactly(
                        "{\"Id\":\"1\",\"Paid On\":\"2014-12-05\",\"Amount\":1234.5,\"Zip\":\"01220\"}",
                        "{\"Id\":\"2\",\"Paid On\":\"2014-12-06\",\"Amount\":null,\"Zip\":\"94107\"}");
        cat(SALES, "--types", "paid_on=date").failed(1, "line 2", "--date-format");
        cat(SALES, "--types", "amount=bigint").failed(1, "line 2", "1,234.50");
    }

    @Test
    void tagsRowsWithTheirInput() {
        Decant decant = Decant.in(folder);
        decant.write("a.csv", "id\n1\n");
        decant.write("b.csv", "id\n2\n");
        assertThat(decant.output("cat", "a.csv", "b.csv", "--tag", "input")).isEqualTo("id,input\n1,a.csv\n2,b.csv\n");
        assertThat(decant.output("cat", "a.csv", "--tag", "input", "--columns", "input,id"))
                .isEqualTo("input,id\na.csv,1\n");
    }

    @Test
    void shapesRowsWithJq() {
        assertThat(cat(SALES, "--jq", "select(.Zip != $skip) | {Id}, {Zip}", "--var", "skip=94107")
                        .out())
                .isEqualTo("Id,Zip\n1,\n,01220\n");
        assertThat(cat(SALES, "--jq", "[.Zip, .Id]", "--columns", "code,n:bigint", "-o", "jsonl")
                        .lines())
                .startsWith("{\"code\":\"01220\",\"n\":1}");
        assertThat(cat(SALES, "--jq", "empty").succeeded().err()).contains("warning");
        cat(SALES, "--jq", "{}").failed(1, "no columns");
        cat(SALES, "--jq", "[.Id, .Zip] | @csv").failed(1, "@csv");
    }

    @Test
    void placesAJqErrorOnAMiddleRecordUnlessTheLimitComesFirst() {
        String records = "{\"n\":1}\n".repeat(100_000) + "{\"n\":\"x\"}\n{\"n\":2}\n";
        assertThat(cat(records, "--jq", "{n: (.n + 1)}", "-o", "jsonl")
                        .failed(1, "line 100001")
                        .lines())
                .hasSize(100_000);
        assertThat(cat(records, "--jq", "{n: (.n + 1)}", "--limit", "100000")
                        .succeeded()
                        .lines())
                .hasSize(100_001);
    }

    @Test
    void losesNoKeyThatOnlyOneRecordHas() {
        List<String> lines = cat("{\"a\":1}\n".repeat(100_000) + "{\"late\":\"x\",\"a\":2}\n")
                .lines();
        assertThat(lines).startsWith("a,late", "1,").endsWith("2,x").hasSize(100_002);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sales.parquet", "sales.xlsx"})
    void writesTypedFilesWholeOrNotAtAll(String name) {
        cat(SALES + "3\n", "--out", name).failed(1, "line 4");
        assertThat(Decant.in(folder).files()).isEmpty();
        cat(SALES, "--out", name, "--columns", "id,amount,zip", "--limit", "1").succeeded();
        assertThat(Decant.in(folder).output("cat", name, "-o", "jsonl"))
                .isEqualTo("{\"id\":1,\"amount\":1234.5,\"zip\":\"01220\"}\n");
    }

    @Test
    void streamsAGzipTenTimesItsHeap() throws IOException, InterruptedException {
        byte[] rows = "1234567,some words that stand for a note,\"x, y\"\n"
                .repeat(100_000)
                .getBytes(UTF_8);
        byte[] member = TestArchives.gzip(rows);
        try (OutputStream file = Files.newOutputStream(folder.resolve("big.csv.gz"))) {
            for (int copy = 0; copy < 70; copy++) {
                file.write(member);
            }
        }
        Process process = Decant.in(folder)
                .process(
                        List.of("-Xmx32m", "-XX:ActiveProcessorCount=2", "-XX:TieredStopAtLevel=4"),
                        "cat",
                        "big.csv.gz",
                        "--no-header")
                .start();
        try (InputStream out = process.getInputStream()) {
            assertThat(out.transferTo(OutputStream.nullOutputStream()))
                    .isEqualTo("c1,c2,c3\n".length() + 70L * rows.length);
        }
        assertThat(process.waitFor()).isZero();
    }
}
