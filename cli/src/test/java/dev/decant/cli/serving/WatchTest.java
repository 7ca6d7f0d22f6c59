package dev.decant.cli.serving;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.TestSftpServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.destination.TableName;
import dev.decant.server.trigger.Cause;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatchTest extends TriggeredProject {
    @Test
    void aFileWrittenInTwoBurstsIsLoadedOnceAndWhole() throws Exception {
        start("t: {from: in, watch: true}");
        decant.write("in/ready.csv", "n\n1\n");
        decant.write("in/x.csv.part", "n\n9\n");
        passSeconds(5);
        Path slow = decant.write("in/slow.csv", "n\n2\n3");
        passSeconds(8);
        assertThat(decant.rows("FROM t")).containsExactly("1");

        Files.writeString(slow, "3\n4\n", StandardOpenOption.APPEND);
        passSeconds(30);

        assertThat(decant.rows("FROM t")).containsExactly("1", "2", "33", "4");
        assertThat(errors).isEmpty();
    }

    @Test
    void aFileThatEndsInMidLineWaitsLonger() throws Exception {
        start("t: {from: in, watch: true}");
        decant.write("in/ready.csv", "n\n1\n");
        decant.write("in/unended.csv", "n\n2");
        passSeconds(25);
        assertThat(decant.rows("FROM t")).containsExactly("1");
        passSeconds(10);

        assertThat(decant.rows("FROM t")).containsExactly("1", "2");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFileWaitsWhileItsWriterHoldsItOpen() throws Exception {
        start("t: {from: in, watch: true}");
        decant.write("in/ready.csv", "n\n1\n");
        try (Writer slow = Files.newBufferedWriter(decant.write("in/slow.csv", ""))) {
            slow.append("n\n2\n").flush();
            pass(Duration.ofMinutes(30), Duration.ofMinutes(5));
            assertThat(decant.rows("FROM t")).containsExactly("1");
        }
        passSeconds(2);

        assertThat(decant.rows("FROM t")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode: once", "mode: append", "mode: sync", "mode: replace", "mode: merge, key: n"})
    void aFileThatGrowsAfterItsLoadIsPutRight(String mode) throws Exception {
        start("t: {from: in, watch: true, " + mode + "}");
        decant.write("in/ready.csv", "n\n1\n");
        Path slow = decant.write("in/slow.csv", "");
        for (String burst : List.of("", "n\n", "2\n3", "3\n4\n", "5\n")) {
            Files.writeString(slow, burst, StandardOpenOption.APPEND);
            pass(Duration.ofMinutes(2), Duration.ofMinutes(1));
        }

        assertThat(errors).isEmpty();
        assertThat(decant.rows("SELECT n FROM t ORDER BY n")).containsExactly("1", "2", "4", "5", "33");
    }

    @Test
    void aGrownFileCostsNoRowsOfFilesThatAreGone() throws Exception {
        start("t: {from: in, watch: true, mode: append}");
        Path archived = decant.write("in/a.csv", "n\n1\n");
        decant.write("in/b.csv", "n\n2\n");
        passSeconds(12);
        Files.delete(archived);
        decant.write("in/b.csv", "n\n2\n3\n");
        passSeconds(12);

        assertThat(errors).isEmpty();
        assertThat(decant.rows("FROM t")).containsExactly("1", "2", "3");
    }

    @Test
    void anEmptyFileMayBeFilledAfterItsLoadIntoAFolder() {
        decant.write("in/a.csv", "");
        decant.write("in/b.csv", "n\n1\n");
        decant.load("t", "in", "--to", "lake/").succeeded();
        decant.write("in/a.csv", "n\n2\n");
        decant.load("t", "in", "--to", "lake/").succeeded();

        assertThat(decant.output("sql", "SELECT sum(n) AS n FROM input", "lake/**/*.parquet"))
                .isEqualTo("n\n3\n");
    }

    @Test
    void aRunByHandLeavesAFileThatIsStillBeingWritten() throws Exception {
        start("t: {from: in, watch: true}");
        decant.write("in/a.csv", "n\n1\n");
        passSeconds(12);
        decant.write("in/b.csv", "n\n2\n");

        triggers.runner().request(triggers.project(), Set.of(TableName.parse("t")), Cause.REQUEST);
        assertThat(decant.rows("FROM t")).containsExactly("1");

        passSeconds(12);
        assertThat(decant.rows("FROM t")).containsExactly("1", "2");
    }

    @Test
    void aReplacementWaitsForAllItsFiles() throws Exception {
        Path first = decant.write("in/a.csv", "n\n1\n");
        decant.write("in/b.csv", "n\n2\n");
        start("t: {from: in, watch: true, mode: replace}");
        passSeconds(12);

        Files.delete(first);
        passSeconds(5);
        decant.write("in/a.csv", "n\n10\n");
        passSeconds(8);
        assertThat(decant.rows("FROM t")).containsExactly("1", "2");

        passSeconds(5);
        assertThat(decant.rows("FROM t")).containsExactly("10", "2");
    }

    @Test
    void aBadFileFailsOnceAndItsRemovalLetsTheOthersIn() throws Exception {
        Path bad = decant.write("in/a.csv", "n,m\n1,2\n3,4\n5,6,7\n8,9\n");
        decant.write("in/b.csv", "n,m\n1,2\n");
        start("t: {from: in, watch: true}");
        passSeconds(100);
        assertThat(errors).singleElement().asString().contains("in/a.csv, line 4");

        Files.delete(bad);
        passSeconds(12);
        assertThat(decant.rows("FROM t")).containsExactly("1,2");
    }

    @Test
    void anSftpFolderIsWatched() throws Exception {
        Path incoming = Files.createDirectories(folder.resolve("server/incoming"));
        try (TestSftpServer server = new TestSftpServer(incoming.getParent())) {
            decant = server.trustedBy(decant);
            start("t: {from: '" + server.url("/incoming/*.csv") + "', watch: true}");
            Files.writeString(incoming.resolve("a.csv"), "n\n1");
            passSeconds(12);
            Files.writeString(incoming.resolve("a.csv"), "1\n", StandardOpenOption.APPEND);
            passSeconds(30);

            assertThat(decant.rows("FROM t")).containsExactly("11");
            assertThat(errors).isEmpty();
        }
    }

    @Test
    void aServerThatCannotBeListedIsReportedOnce() throws Exception {
        String hook = web.on("/hook", request -> Reply.of(200, ""));
        try (TestSftpServer server = new TestSftpServer(Files.createDirectories(folder.resolve("server")))) {
            decant = server.trustedBy(decant);
            decant.write(
                    "decant.yaml",
                    "tables: {t: {from: '%s', watch: true, retries: 0}}\nnotify: {webhook: '%s'}"
                            .formatted(server.url("/*.csv"), hook));
        }
        restart();
        passSeconds(35);

        assertThat(web.requests("/hook")).singleElement().asString().contains("t: failed");
    }
}
