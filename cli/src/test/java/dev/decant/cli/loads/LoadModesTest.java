package dev.decant.cli.loads;

import static dev.decant.cli.harness.TestArchives.member;
import static dev.decant.cli.harness.TestArchives.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import dev.decant.cli.harness.TestArchives;
import dev.decant.cli.harness.TestWebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which inputs a load takes, under each mode. */
class LoadModesTest extends CommandTest {
    @Test
    void onceLoadsWhatIsNewHoweverOldItsFileLooks() throws IOException {
        decant.write("in/b.csv", "n\n2\n");
        assertThat(load("in").err()).isEmpty();
        Files.setLastModifiedTime(decant.write("in/a.csv", "n\n1\n"), FileTime.fromMillis(0));
        load("in");
        load("in", "in/a.csv", folder.resolve("in/b.csv").toString());
        assertThat(rows()).containsExactly("2", "1");
    }

    @Test
    void onceStopsAtAChangeThatKeepsSizeAndTime() throws IOException, InterruptedException {
        Path file = decant.write("a.csv", "n\n1\n");
        FileTime modified = Files.getLastModifiedTime(file);
        // Only a file that has lain still for a moment is trusted to its stamp.
        Thread.sleep(100);
        load("a.csv");
        Files.setLastModifiedTime(decant.write("a.csv", "n\n2\n"), modified);
        decant.write("b.csv", "n\n3\n");
        decant.run("load", "t", "*.csv").failed(1, "a.csv", "sync", "append", "merge", "replace");
        assertThat(rows()).containsExactly("1");
    }

    @Test
    void theModesThatTheErrorOffersAllWork() {
        Map<String, List<String>> expected = Map.of(
                "sync", List.of("1,new"),
                "append", List.of("1,old", "2,old", "1,new"),
                "replace", List.of("1,new"),
                "merge --key id", List.of("2,old", "1,new"));
        expected.forEach((mode, rows) -> {
            decant.write("a.csv", "id,v\n1,old\n2,old\n");
            load("a.csv");
            decant.write("a.csv", "id,v\n1,new\n");
            load(("a.csv --mode " + mode).split(" ", -1));
            assertThat(decant.rows("SELECT id, v FROM t")).as(mode).isEqualTo(rows);
            decant.output("drop", "t");
        });
    }

    @Test
    void aRenamedFileIsKnownAndACopyIsNot() throws IOException {
        Path first = decant.write("a.csv", "n\n1\n");
        load("a.csv");
        Path second = Files.move(first, folder.resolve("b.csv"));
        load("b.csv");
        assertThat(rows()).containsExactly("1");
        Files.copy(second, first);
        decant.load("t", "a.csv").failed(1, "same as b.csv", "--duplicates");
        load("a.csv", "--duplicates", "load");
        assertThat(rows()).containsExactly("1", "1");
    }

    @Test
    void anArchiveZippedAgainGivesOnlyItsNewMember() {
        decant.write("all.zip", zip(member("a.csv", "n\n1\n"), member("b.csv", "n\n2\n")));
        load("all.zip");
        decant.write("all.zip", zip(member("c.csv", "n\n3\n"), member("a.csv", "n\n1\n"), member("b.csv", "n\n2\n")));
        load("all.zip");
        load("all.zip");
        assertThat(rows()).containsExactly("1", "2", "3");
    }

    @Test
    void aMemberThatIsChosenLaterHasNotMoved() throws InterruptedException {
        decant.write("all.zip", zip(member("a.csv", "n\n1\n"), member("b.csv", "n\n1\n")));
        Thread.sleep(100);
        load("all.zip", "--members", "a.csv");
        decant.load("t", "all.zip", "--members", "b.csv").failed(1, "--duplicates");
        load("all.zip", "--members", "b.csv", "--duplicates", "load");
        load("all.zip");
        assertThat(rows()).containsExactly("1", "1");
    }

    @Test
    void aFileCompressedSinceItWasLoadedIsKnown() throws IOException {
        Path plain = decant.write("a.csv", "n\n1\n");
        load("a.csv*");
        Files.delete(plain);
        decant.write("a.csv.gz", TestArchives.gzip("n\n1\n"));
        load("a.csv*");
        assertThat(rows()).containsExactly("1");
    }

    @Test
    void aRotatedKeyLoadsNothingAgainAndIsNeverStored() throws IOException {
        try (TestWebServer web = TestWebServer.start()) {
            String url = web.serve("/a.csv", "n\n1\n") + "?key=${env.KEY}";
            decant.withEnv("KEY", "first-secret").output("load", "t", url);
            decant.withEnv("KEY", "second-secret").output("load", "t", url);
            decant.withEnv("KEY", "third-secret")
                    .run("load", "t", url.replace("a.csv", "b.csv"))
                    .failed(3);
        }
        assertThat(rows()).containsExactly("1");
        for (String file : decant.files()) {
            assertThat(Files.readString(folder.resolve(file), ISO_8859_1)).doesNotContain("-secret");
        }
    }

    @Test
    void twoDaysWithTheSameContentAreTwoInputs() throws IOException {
        Path monday = decant.write("2024-01-01.csv", "n\n1\n");
        load("${date}.csv", "--date", "2024-01-01", "--tag", "date");
        Files.move(monday, folder.resolve("2024-01-02.csv"));
        load("${date}.csv", "--date", "2024-01-02", "--tag", "date");
        assertThat(decant.rows("SELECT date FROM t")).containsExactly("2024-01-01", "2024-01-02");
    }

    @Test
    void theProjectsOwnFolderDoesNotFeedTheWarehouseToItself() {
        decant.write("a.csv", "n\n1\n");
        load(".");
        load(".");
        assertThat(rows()).containsExactly("1");
    }

    @Test
    void standardInputAlwaysAppends() {
        decant = decant.withStdin("n\n1\n");
        load("-");
        load("-");
        load("-", "--delimiter", ";");
        assertThat(rows()).containsExactly("1", "1", "1");
    }

    @Test
    void appendTakesEachContentOnceAsALogRotates() {
        decant.write("app.log", "{\"n\":1}");
        load("app.log*", "--mode", "append");
        decant.write("app.log.1", "{\"n\":1}");
        decant.write("app.log", "{\"n\":2}");
        load("app.log*", "--mode", "append");
        decant.write("app.log.2", "{\"n\":1}");
        decant.write("app.log.1", "{\"n\":2}");
        decant.write("app.log", "{\"n\":3}");
        load("app.log*", "--mode", "append");
        assertThat(rows()).containsExactly("1", "2", "3");
    }

    @Test
    void syncReplacesTheRowsAndRejectsOfAnInputEvenAfterARename() throws IOException {
        String[] arguments = {"*.json", "--mode", "sync", "--max-rejects", "5"};
        Path first = decant.write("a.json", "{\"n\":1}\n{oops}\n");
        decant.write("b.json", "{\"n\":2}\n");
        assertThat(load(arguments).err()).contains("1 bad row", "t__rejects");
        Files.move(first, folder.resolve("c.json"));
        load(arguments);
        assertThat(decant.rows("SELECT input FROM t__rejects")).containsExactly("c.json");
        decant.write("c.json", "{\"n\":3}\n");
        load(arguments);
        assertThat(decant.rows("SELECT n, input FROM t")).containsExactly("2,b.json", "3,c.json");
        assertThat(decant.rows("FROM t__rejects")).isEmpty();
    }

    @Test
    void syncIsNotMisledByDataThatHasAColumnNamedInput() {
        decant.write("a.csv", "input,n\nb.csv,1\n");
        decant.write("b.csv", "input,n\nx,2\n");
        load("*.csv", "--mode", "sync");
        decant.write("b.csv", "input,n\nx,3\n");
        load("*.csv", "--mode", "sync");
        assertThat(decant.rows("SELECT n FROM t")).containsExactly("1", "3");
    }

    @Test
    void aReplaceThatFailsKeepsTheOldRows() {
        decant.write("a.json", "{\"n\":1}\n");
        load("a.json", "--mode", "replace");
        decant.write("a.json", "{\"n\":2}\n{\"n\":\n");
        decant.run("load", "t", "a.json", "--mode", "replace").failed(1, "a.json");
        assertThat(rows()).containsExactly("1");
    }

    @Test
    void replaceDoesNothingIfNoInputChanged() throws IOException {
        Path file = decant.write("a.csv", "n\n1\n");
        load("*.csv", "--mode", "replace");
        List<String> files = decant.files();
        Files.move(file, folder.resolve("b.csv"));
        load("*.csv", "--mode", "replace");
        assertThat(decant.files())
                .containsAll(
                        files.stream().filter(name -> name.endsWith(".parquet")).toList());
    }

    @Test
    void replaceEmptiesATableOnlyIfAllowedTo() {
        decant.write("a.csv", "n,m\n1,2\n");
        load("a.csv", "--mode", "replace");
        decant.write("a.csv", "n,m\n");
        decant.run("load", "t", "a.csv", "--mode", "replace").failed(1, "--allow-shrink");
        assertThat(rows()).containsExactly("1,2");
        load("a.csv", "--mode", "replace", "--allow-shrink");
        assertThat(decant.output("sql", "SELECT n + 1 AS n FROM t")).isEqualTo("n\n");
    }

    @Test
    void replaceKeepsAMonthThatIsForbiddenToday() throws IOException {
        try (TestWebServer web = TestWebServer.start()) {
            web.serve("/1.csv", "n\n1\n");
            web.serve("/2.csv", "n\n2\n");
            String load = "load t " + web.url("/${m}.csv") + " --each m=1..3 --missing skip --mode replace";
            decant.output(load.split(" ", -1));
            decant.output(load.split(" ", -1));
            web.on("/2.csv", request -> TestWebServer.Reply.of(403, ""));
            decant.run(load.split(" ", -1)).failed(3, "2.csv", "--allow-shrink");
            assertThat(rows()).containsExactly("1", "2");
            decant.output((load + " --allow-shrink").split(" ", -1));
            assertThat(rows()).containsExactly("1");
        }
    }

    @Test
    void anErrorPageInPlaceOfAMonthIsNamedAndNeverLoaded() throws IOException {
        try (TestWebServer web = TestWebServer.start()) {
            web.serve("/1.csv", "n\n1\n");
            web.serve("/2.csv", "<!DOCTYPE html>\n<html><body>Try again later</body></html>\n");
            Decant.Result failure = decant.load("t", web.url("/${m}.csv"), "--each", "m=1..2");
            assertThat(failure.exitCode()).isNotZero();
            assertThat(failure.err()).contains("2.csv");
            web.serve("/2.csv", "n\n2\n");
            load(web.url("/${m}.csv"), "--each", "m=1..2");
        }
        assertThat(rows()).containsExactly("1", "2");
    }

    @Test
    void replaceKeepsTheFilesOfAGlobThatMatchesNothingToday() throws IOException {
        String[] arguments = {"load", "t", "${m}/*.csv", "--each", "m=1..2", "--missing", "skip", "--mode", "replace"};
        decant.write("1/a.csv", "n\n1\n");
        Path second = decant.write("2/a.csv", "n\n2\n");
        decant.output(arguments);
        Files.delete(second);
        decant.run(arguments).failed(3, "2/a.csv", "--allow-shrink");
    }

    @Test
    void mergeEndsAsTheContentThatCameLast() {
        for (String value : List.of("A", "B", "A")) {
            decant.write("a.csv", "id,v\n1," + value + "\n");
            load("a.csv", "--mode", "merge", "--key", "id");
        }
        assertThat(rows()).containsExactly("1,A");
    }

    @Test
    void mergeGoesByInputNameAndThenByRecord() {
        decant.write("z.zip", zip(member("2.csv", "id,v\n1,z2\n"), member("1.csv", "id,v\n1,z1\n2,z1\n")));
        decant.write("a.csv", "id,v\n1,a\n2,a\n3,first\n3,last\n");
        load("z.zip", "a.csv", "--mode", "merge", "--key", "id");
        assertThat(rows()).containsExactlyInAnyOrder("1,z2", "2,z1", "3,last");
    }

    @Test
    void mergeMovesARowBetweenPartitionsAndLeavesTheOthersAlone() {
        String[] arguments = {"*.csv", "--mode", "merge", "--key", "Shop,id", "--partition", "month(day)"};
        decant.write("a.csv", "Shop,id,day\nx,1,2024-01-05\ny,1,2024-02-05\n");
        load(arguments);
        List<String> february =
                decant.files().stream().filter(file -> file.contains("2024-02")).toList();
        decant.write("b.csv", "Shop,id,day\nx,1,2024-03-05\n");
        load(arguments);
        assertThat(rows()).containsExactlyInAnyOrder("x,1,2024-03-05", "y,1,2024-02-05");
        assertThat(decant.files()).containsAll(february).noneMatch(file -> file.contains("2024-01"));
    }

    @Test
    void aNullKeyIsABadRow() {
        decant.write("a.csv", "id,v\n1,a\n,b\n");
        decant.run("load", "t", "a.csv", "--mode", "merge", "--key", "id").failed(1, "line 3", "id");
        decant.run("load", "t", "a.csv", "--mode", "merge", "--key", "k", "--sql", "SELECT id AS k FROM input")
                .failed(1, "null");
        load("a.csv", "--mode", "merge", "--key", "id", "--max-rejects", "1");
        assertThat(rows()).containsExactly("1,a");
    }

    @Test
    void optionsThatDoNotGoTogetherAreRefusedBeforeAnythingIsWritten() {
        decant.write("a.csv", "id\n1\n");
        decant.run("load", "t").failed(2, "INPUT");
        decant.run("load", "t", "a.csv", "--mode", "merge").failed(2, "--key");
        decant.run("load", "t", "a.csv", "--key", "id").failed(2, "--mode merge");
        decant.run("load", "t", "a.csv", "--paging", "style=page").failed(2, "--mode");
        decant.run("load", "t", "a.csv", "--checks", "uniqe=id").failed(2, "did you mean unique?");
        decant.run("load", "t", "a.csv", "--to", "nowhere://x").failed(2, "nowhere://x");
        decant.run("load", "../t", "a.csv").failed(2, "cannot name a table");
        decant.run("load", "t__rejects", "a.csv").failed(2, "bad rows");
        assertThat(decant.files()).containsExactly("a.csv");
    }

    private Decant.Result load(String... arguments) {
        return decant.load("t", arguments).succeeded();
    }

    private List<String> rows() {
        return decant.rows("FROM t");
    }

    @Test
    void aForgottenModeDoesNotDoubleAMergedTablesKeys() {
        decant.write("k1.csv", "id,v\n1,a\n");
        decant.write("k2.csv", "id,v\n1,b\n");
        decant.load("keyed", "k1.csv", "--mode", "merge", "--key", "id").succeeded();
        decant.load("keyed", "k2.csv").failed(2, "merged by a key", "--mode once");
        decant.load("keyed", "k1.csv", "k2.csv", "--jq", ".").failed(2, "merged by a key");
        decant.load("keyed", "k2.csv", "--mode", "once").succeeded();
    }

    @Test
    void syncDoesNotDropWhatAppendHasGathered() {
        for (String day : List.of("1", "2")) {
            decant.write("export.csv", "day\n" + day + "\n");
            decant.load("days", "export.csv", "--mode", "append", "--tag", "input")
                    .succeeded();
        }
        decant.write("export.csv", "day\n3\n");
        decant.load("days", "export.csv", "--mode", "sync").failed(2, "would drop 1 row from export.csv");
        assertThat(decant.rows("SELECT day FROM days")).containsExactly("1", "2");
    }
}
