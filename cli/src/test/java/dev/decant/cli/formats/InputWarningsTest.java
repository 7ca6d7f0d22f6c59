package dev.decant.cli.formats;

import static dev.decant.cli.harness.TestArchives.gzip;
import static dev.decant.cli.harness.TestArchives.member;
import static dev.decant.cli.harness.TestArchives.zip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Inputs that could be left out, or come twice, with nobody the wiser. */
class InputWarningsTest {
    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    @TempDir
    Path folder;

    private Decant.Result load(String... arguments) {
        return Decant.in(folder).load("t", arguments).succeeded();
    }

    @Test
    void followsALinkUnderEachValueOfAHeader() {
        web.on("/a.csv", request -> Reply.of(200, "tenant\n" + request.header("X-Tenant") + "\n"));
        load(web.serve("/", "<a href=a.csv>"), "--links=csv", "--each=t=a,b", "--headers=X-Tenant=${t}");
        assertThat(Decant.in(folder).rows("FROM t ORDER BY 1")).containsExactly("a", "b");
    }

    @Test
    void namesLinksThatAreNotFollowed() {
        web.serve("/a.csv", "n\n1\n");
        String page = web.serve("/", "<a href=a.csv></a><a href=ftp://127.0.0.1/b.csv>");
        Decant.in(folder).load("t", page, "--links=csv").failed(2, "ftp://127.0.0.1/b.csv");
        load(page, "--links=a.csv");
    }

    @Test
    void namesADownloadWithoutRows() {
        assertThat(load(web.serve("/may", "n\n1\n"), web.serve("/june", "n\n")).err())
                .contains("no rows in " + web.url("/june"))
                .doesNotContain("/may");
        Decant.in(folder).load("t", web.serve("/july", "Service Unavailable")).failed(1, "/july", "another table");
    }

    @Test
    void namesMembersThatAGlobOnlyJustMisses() {
        byte[] archive = zip(
                member("a.csv", "n\n1\n"),
                member("B.CSV", "n\n2\n"),
                member("old/c.csv.gz", gzip("n\n3\n")),
                member("d.json", "{}"));
        Decant.in(folder).write("all.zip", archive);
        assertThat(load("all.zip", "--members=*.csv").err())
                .contains("B.CSV, old/c.csv.gz")
                .doesNotContain("d.json");
    }

    @Test
    void aLinkByWayOfAnotherFolderIsTheSameLink() {
        web.serve("/a.csv", "n\n1\n");
        load(web.serve("/", "<a href=a.csv?p=/../></a><a href=/old/./../a.csv?p=/../>"), "--links=csv");
        assertThat(Decant.in(folder).rows("FROM t")).containsExactly("1");
    }
}
