package dev.decant.cli.destinations;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestArchives;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sequences that concern the source or the project. {@link SequencesContract} has those that reach a destination. */
class LoadSequencesTest {
    private Path folder;
    private Decant decant;

    @BeforeEach
    void start(@TempDir Path temporary) {

        folder = temporary;
        decant = Decant.in(folder);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anOpenFileIsTakenOnlyAtTheEndOfALine() throws IOException {
        try (Writer slow = Files.newBufferedWriter(decant.write("a.csv", ""))) {
            slow.append("id,n\n1,5\n").flush();
            decant.load("t", "a.csv").succeeded();
            decant.load("whole", "a.csv", "--mode", "replace").failed(1, "still being written");
            slow.append("2,25").flush();
            decant.load("t", "a.csv").failed(1, "a.csv", "still being written");
            slow.append("000");
        }
        decant.load("t", "a.csv").succeeded();
        assertThat(decant.rows("FROM t")).containsExactly("1,5", "2,25000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"once", "sync", "append", "replace", "merge --key n"})
    void aLineThatWasCutIsPutRightOnceItIsWhole(String mode) {
        for (String text : List.of("id,n\n1,5\n2,25", "id,n\n1,5\n2,25000", "id,n\n1,5\n2,25000\n3,7\n")) {
            decant.write("a.csv", text);
            decant.load("t", ("a.csv --mode " + mode).split(" ", -1)).succeeded();
        }
        assertThat(decant.rows("SELECT id, n FROM t")).containsExactly("1,5", "2,25000", "3,7");
    }

    @Test
    void newRecordsAreFoundInALongFileOfAnyEncodingAndKeepTheirLines() {
        String rows = IntStream.range(0, 60_000)
                .mapToObj(row -> row + ",\"é\n" + row + "\"\r\n")
                .collect(joining("", "id,v\r\n", ""));
        decant.write("a.csv", ("\uFEFF" + rows).getBytes(StandardCharsets.UTF_16LE));
        decant.load("t", "a.csv").succeeded();
        decant.write("a.csv", ("\uFEFF" + rows + "60000,x\r\n1,2,3\r\n").getBytes(StandardCharsets.UTF_16LE));
        decant.load("t", "a.csv", "--max-rejects", "1").succeeded();

        assertThat(decant.rows("SELECT count(*), count(DISTINCT id) FROM t")).containsExactly("60001,60001");
        assertThat(decant.rows("SELECT line FROM t__rejects")).containsExactly("120003");
    }

    @Test
    void aProgramThatReadsAnInputWholeSeesAllOfAGrownOne() {
        for (String text : List.of("{\"n\":1}\n", "{\"n\":1}\n{\"n\":2}\n")) {
            decant.write("a.json", text);
            decant.load("t", "a.json", "--jq", "{sum: ([., inputs] | map(.n) | add)}")
                    .succeeded();
        }
        assertThat(decant.rows("FROM t")).containsExactly("3");
    }

    @Test
    void snapshotsAreTakenWholeOnEachDate() {
        decant.write("a.csv", "n\n1\n");
        decant.load("t", "a.csv", "--mode=append", "--tag=date", "--date=2024-01-01")
                .succeeded();
        decant.write("a.csv", "n\n1\n2\n");
        decant.load("t", "a.csv", "--mode=append", "--tag=date", "--date=2024-01-02")
                .succeeded();

        assertThat(decant.rows("FROM t")).containsExactly("1,2024-01-01", "1,2024-01-02", "2,2024-01-02");
    }

    @Test
    void cumulativeExportsAreDuplicatesWithinOneRunToo() {
        String january = IntStream.range(0, 500).mapToObj(row -> row + "\n").collect(joining("", "n\n", ""));
        decant.write("in/feb.csv", january + "500\n");
        decant.write("in/jan.csv", january);
        decant.write("in/none.csv", "n\n");
        decant.write("in/nothing.csv", "n\n");

        decant.load("t", "in").failed(1, "in/feb.csv", "begins with all of in/jan.csv");
        decant.load("t", "in", "--duplicates", "skip").succeeded();
        assertThat(decant.rows("SELECT count(*), count(DISTINCT n) FROM t")).containsExactly("501,501");
    }

    @ParameterizedTest
    @ValueSource(strings = {"once", "sync", "append", "replace"})
    void aFileThatIsCaughtEmptyLosesAndDoublesNothing(String mode) {
        decant.write("in/b.csv", "n\n2\n");
        for (String text : List.of("n\n1\n", "", "n\n1\n")) {
            decant.write("in/a.csv", text);
            boolean stops = text.isEmpty() && List.of("sync", "replace").contains(mode);
            assertThat(decant.load("t", "in", "--mode", mode).exitCode()).isEqualTo(stops ? 1 : 0);
            assertThat(decant.rows("SELECT n FROM t ORDER BY n")).containsExactly("1", "2");
        }
    }

    @Test
    void anAnswerWithNoLengthThatEndsInMidLineMustComeTwice() {
        try (TestWebServer web = TestWebServer.start()) {
            Iterator<String> answers = List.of("n\n1\n25", "n\n1\n25000", "n\n1\n25000", "n\n1\n25000")
                    .iterator();
            String url =
                    web.on("/a.csv", request -> Reply.of(200, answers.next()).withoutLength());
            decant.load("t", url).failed(4, "mid-line");
            decant.load("t", url).succeeded();
            assertThat(decant.rows("FROM t")).containsExactly("1", "25000");

            decant.load("j", web.on("/j", request -> Reply.of(200, "{\"n\":1}").withoutLength()))
                    .succeeded();
            assertThat(web.requests("/j")).hasSize(1);
        }
    }

    @Test
    void aProgramThatMakesNullsOfAnErrorMessageReplacesNoTable() {
        decant.write("a.json", "{\"id\":1}");
        decant.load("t", "a.json", "--mode=replace", "--jq={id}").succeeded();
        decant.write("a.json", "{\"error\":\"rate limit\"}");

        decant.load("t", "a.json", "--mode=replace", "--jq={id}").failed(1, "no values", "--allow-shrink");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--jq={id, name, mail: .email}", "--sql=SELECT id, name, lower(email) AS mail FROM input"})
    void aProgramDoesNotEraseWhatAnInputLacks(String program) {
        List<String> files = List.of("id,name,email\n1,a,a@x\n2,b,b@x\n", "id,name\n1,A\n", "id,name,email\n2,B,\n");
        for (String text : files) {
            decant.write("in/" + files.indexOf(text) + ".csv", text);
            decant.load("t", "in", "--mode=merge", "--key=id", program).succeeded();
        }
        assertThat(decant.rows("FROM t ORDER BY id")).containsExactly("1,A,a@x", "2,B,");
    }

    @Test
    void sheetsAndParquetFilesMayLackColumnsAndJsonRecordsAreWhole() {
        decant.write("a.csv", "id,name,email\n1,a,a@x\n2,b,b@x\n3,c,c@x\n");
        decant.output("sql", "SELECT 1::BIGINT AS id, 'A' AS name", "--out", "b.xlsx");
        decant.output("sql", "SELECT 2::BIGINT AS id, 'B' AS name", "--out", "c.parquet");
        decant.write("d.json", "{\"id\":3,\"name\":\"C\"}");
        for (String file : List.of("a.csv", "b.xlsx", "c.parquet", "d.json")) {
            decant.load("t", file, "--mode=merge", "--key=id").succeeded();
        }
        assertThat(decant.rows("FROM t ORDER BY id")).containsExactly("1,A,a@x", "2,B,b@x", "3,C,");
    }

    @Test
    void filesWithKeysOfTheirOwnMayChangeInAnyOrder() {
        for (int step = 0; step < 9; step++) {
            String region = step % 3 == 0 ? "eu" : "us";
            decant.write("in/" + region + ".csv", "id,v\n" + region + step + ",x\n" + region + "," + step + "x\n");
            decant.load("t", "in", "--mode=merge", "--key=id").succeeded();
        }
        assertThat(decant.rows("FROM t WHERE v <> 'x' ORDER BY id")).containsExactly("eu,6x", "us,8x");
    }

    @Test
    void aMendedFileDoesNotUndoWhatAnotherHasSinceDropped() {
        String[] merge = {"in", "--mode=merge", "--key=id"};
        decant.write("in/all.csv", "id,v\n1,old\n2,old\n3,tpyo\n");
        for (String changes : List.of("id,v\n1,nwe\n", "id,v\n1,new\n")) {
            decant.write("in/changes.csv", changes);
            decant.load("t", merge).succeeded();
        }
        decant.write("in/all.csv", "id,v\n1,old\n2,old\n3,typo\n");
        decant.load("t", merge).succeeded();
        decant.write("in/changes.csv", "id,v\n2,new\n");
        decant.load("t", merge).succeeded();

        decant.write("in/all.csv", "id,v\n1,old\n2,old\n3,Typo\n");
        decant.load("t", merge).failed(1, "in/all.csv", "in/changes.csv");
        assertThat(decant.rows("FROM t ORDER BY id")).containsExactly("1,new", "2,new", "3,typo");
    }

    @Test
    void theLatestAnswerOfAnApiWinsWhateverItsName() {
        try (TestWebServer web = TestWebServer.start()) {
            Map<String, String> answers = new ConcurrentHashMap<>();
            String url = web.on(
                    "/shops",
                    request -> Reply.of(
                            200,
                            request.parameter("page").equals("1") ? answers.get(request.parameter("near")) : "[]"));
            String[] load = {url + "?near=${city}", "--each=city=a,b", "--paging=style=page", "--mode=merge", "--key=id"
            };
            for (int day = 1; day <= 3; day++) {
                answers.put("a", "[{\"id\":0,\"day\":" + day + "}]");
                answers.put("b", "[{\"id\":" + (day - 1) + ",\"day\":" + day + "}]");
                decant.load("t", load).succeeded();
            }
        }
        assertThat(decant.rows("FROM t ORDER BY id")).containsExactly("0,3", "1,2", "2,3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sync", "merge --key input"})
    void sqlThatAddsUpSeesAllOfAGrownInput(String mode) {
        for (String text : List.of("n\n1\n", "n\n1\n2\n")) {
            decant.write("a.csv", text);
            List<String> arguments = new ArrayList<>(List.of(("a.csv --tag input --mode " + mode).split(" ", -1)));
            arguments.add("--sql=SELECT input, sum(n)::INT FROM input GROUP BY input");
            decant.load("t", arguments.toArray(String[]::new)).succeeded();
        }
        assertThat(decant.rows("FROM t")).containsExactly("a.csv,3");
    }

    @Test
    void sqlThatReadsOtherTablesIsNotRunAgainOnOldRecords() {
        String join = "--sql=SELECT id, price, input FROM input JOIN prices USING (id)";
        for (String rows : List.of("1\n", "1\n2\n")) {
            decant.write("prices.csv", "id,price\n" + rows.length() / 2 + ",10\n");
            decant.load("prices", "prices.csv", "--mode=replace").succeeded();
            decant.write("a.csv", "id\n" + rows);
            decant.load("t", "a.csv", "--mode=sync", join).succeeded();
            assertThat(decant.load("t", "a.csv", "--tag=input", "--to=out/", join)
                            .exitCode())
                    .isEqualTo(rows.length() - 2);
        }
        assertThat(decant.rows("SELECT id FROM t")).containsExactly("1", "2");
    }

    @Test
    void sqlThatReadsItsOwnTableLosesNoRowUnderSync() {
        String[] unseen = {"a.csv", "--mode=sync", "--sql=FROM input ANTI JOIN t USING (id)"};
        decant.write("a.csv", "id\n1\n");
        decant.load("t", "a.csv", "--mode=sync").succeeded();
        decant.load("t", unseen[0], unseen[1], unseen[2], "--rebuild").succeeded();
        decant.write("a.csv", "id\n1\n2\n");
        decant.load("t", unseen).succeeded();
        decant.write("a.csv", "id\n3\n2\n1\n");

        decant.load("t", unseen).failed(2, "reads those very rows");
        assertThat(decant.rows("SELECT id FROM t")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"once", "sync", "append", "merge --key id"})
    void logsMayRotateOutAndRunsBeMissed(String mode) throws IOException {
        for (int day = 1; day <= 6; day++) {
            if (day > 1) {
                Files.move(folder.resolve("app.log"), folder.resolve("app.log.1"), StandardCopyOption.REPLACE_EXISTING);
            }
            Path live = decant.write("app.log", "{\"id\":0,\"day\":" + day + "}\n{\"id\":" + day + "}\n");
            Files.setLastModifiedTime(live, FileTime.fromMillis(day * 86_400_000L));
            if (day != 5) {
                decant.load("t", ("app.log* --mode " + mode).split(" ", -1)).succeeded();
            }
        }
        assertThat(decant.rows("SELECT count(*) FILTER (id > 0), max(day) FROM t"))
                .containsExactly("6,6");
    }

    @Test
    void aMergeAsksAboutAnOldFileThatGrewAndWasRenamed() throws IOException {
        Path first = decant.write("in/a.csv", "id,v\n1,old\n");
        decant.write("in/b.csv", "id,v\n1,new\n");
        decant.load("t", "in", "--mode=merge", "--key=id").succeeded();
        Files.delete(first);
        decant.write("in/a-done.csv", "id,v\n1,old\n2,old\n");

        decant.load("t", "in", "--mode=merge", "--key=id").failed(1, "--duplicates");
        decant.load("t", "in", "--mode=merge", "--key=id", "--duplicates=skip").succeeded();
        assertThat(decant.rows("FROM t ORDER BY id")).containsExactly("1,new", "2,old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kept", "mended", "deleted"})
    void aCopyOfAnOldFileNeverBringsBackItsValues(String original) throws IOException {
        Path first = decant.write("in/1.csv", "id,v\n1,old\n2,tpyo\n");
        Files.setLastModifiedTime(first, FileTime.fromMillis(0));
        decant.write("in/2.csv", "id,v\n1,new\n");
        mergeFolder().succeeded();
        decant.write("in/backup.csv.gz", TestArchives.gzip(Files.readString(first)));
        if (original.equals("mended")) {
            decant.write("in/1.csv", "id,v\n1,old\n2,typo\n");
        }

        mergeFolder().failed(1, "in/backup.csv.gz", "same as in/1.csv", "--duplicates skip");
        mergeFolder("--duplicates=skip").succeeded();
        if (original.equals("deleted")) {
            Files.delete(first);
        }
        mergeFolder("--rebuild").succeeded();
        assertThat(decant.rows("FROM t ORDER BY id"))
                .containsExactly("1,new", original.equals("mended") ? "2,typo" : "2,tpyo");
    }

    @ParameterizedTest
    @CsvSource({"skip, new", "load, old"})
    void aRebuildAsksAboutACopyWhoseOriginalIsGone(String answer, String value) throws IOException {
        Path first = Files.setLastModifiedTime(decant.write("in/1.csv", "id,v\n1,old\n"), FileTime.fromMillis(0));
        decant.write("in/2.csv", "id,v\n1,new\n");
        mergeFolder().succeeded();
        decant.write("in/3.csv", Files.readString(first));
        Files.delete(first);

        mergeFolder("--jq=.").failed(1, "in/3.csv", "same as in/1.csv");
        mergeFolder("--jq=.", "--duplicates=" + answer).succeeded();
        assertThat(decant.rows("SELECT v FROM t")).containsExactly(value);
    }

    private Decant.Result mergeFolder(String... options) {
        return decant.load(
                "t",
                Stream.concat(Stream.of("in", "--mode=merge", "--key=id"), Stream.of(options))
                        .toArray(String[]::new));
    }

    @Test
    void aCopyThatOutlivesItsOriginalTakesItsPlace() throws IOException {
        Path original = decant.write("in/a.csv", "id,v\n1,a\n2,b\n");
        decant.write("in/b.csv", "id,v\n1,a\n2,b\n");
        decant.load("t", "in", "--mode=sync", "--duplicates=skip").succeeded();
        Files.delete(original);
        decant.write("in/b.csv", "id,v\n1,fixed\n2,b\n");

        decant.load("t", "in", "--mode=sync").succeeded();
        assertThat(decant.rows("SELECT id, v FROM t")).containsExactly("1,fixed", "2,b");
    }

    @Test
    void aDownloadThatIsReplacedByAnOlderFileIsNoticed() {
        try (TestWebServer web = TestWebServer.start()) {
            for (int year : List.of(2021, 2020)) {
                String url = web.on(
                        "/a.csv",
                        request -> request.header("If-Modified-Since").isEmpty()
                                ? Reply.of(200, "n\n" + year + "\n")
                                        .with(
                                                "Last-Modified",
                                                (year == 2020 ? "Wed" : "Fri") + ", 01 Jan " + year + " 00:00:00 GMT")
                                : Reply.of(304, ""));
                decant.load("t", url, "--mode=sync").succeeded();
            }
        }
        assertThat(decant.rows("SELECT n FROM t")).containsExactly("2020");
    }

    @Test
    void aRenameJoinsTwoSpellingsThatTheTableHasAlready() {
        decant.write("in/a.csv", "id,name,email\n1,a,a@x\n");
        decant.load("t", "in").succeeded();
        decant.write("in/b.csv", "id,name,e_mail\n2,b,b@x\n");
        assertThat(decant.load("t", "in").succeeded().err())
                .contains("lacks the column email", "brings the column e_mail", "--rename");

        decant.load("t", "in", "--rename", "e_mail=email").succeeded();
        assertThat(decant.output("sql", "FROM t")).isEqualTo("id,name,email\n1,a,a@x\n2,b,b@x\n");
    }

    @Test
    void aModelMayNotReadATableThatHasLeftTheProject() {
        decant.write("a.csv", "n\n1\n");
        decant.load("by_hand", "a.csv").succeeded();
        String project = "tables:\n  %s: {sql: FROM by_hand}\n  report: {sql: FROM clean}\n";
        decant.write("decant.yaml", project.formatted("clean"));
        decant.output("run");

        decant.write("decant.yaml", project.formatted("cleaned"));
        assertThat(decant.run("run").exitCode()).isNotZero();
        assertThat(decant.run("run").err()).contains("reads clean", "no longer declares");
        assertThat(decant.output("status").lines())
                .filteredOn(line -> line.contains("orphan"))
                .singleElement()
                .asString()
                .startsWith("clean,");
    }

    @Test
    void aReferenceIsCheckedAgainWhenItsTargetChanges() {
        decant.write("decant.yaml", """
                tables:
                  customers: {from: customers.csv, mode: replace}
                  orders: {from: orders.csv, checks: [references: customer=customers.id]}
                """);
        decant.write("customers.csv", "id\n1\n2\n");
        decant.write("orders.csv", "id,customer\n7,2\n");
        decant.output("run");

        decant.write("customers.csv", "id\n1\n");
        decant.run("run").failed(1, "references=customer=customers.id");
        decant.run("run").failed(1, "references=customer=customers.id");
    }

    @Test
    void aReplacedTableFollowsTheTablesThatItJoins() {
        decant.write("decant.yaml", """
                tables:
                  rates: {from: rates.csv, mode: replace}
                  sales: {from: sales.csv, mode: replace, sql: 'SELECT n * rate AS total FROM input, rates'}
                """);
        decant.write("sales.csv", "n\n10\n");
        for (int rate : List.of(2, 3)) {
            decant.write("rates.csv", "rate\n" + rate + "\n");
            decant.output("run");
        }
        List<String> files = decant.files();
        decant.output("run");

        assertThat(decant.rows("FROM sales")).containsExactly("30");
        assertThat(decant.files()).isEqualTo(files);
    }
}
