package dev.decant.cli.sources;

import static dev.decant.cli.harness.TestArchives.gzip;
import static dev.decant.cli.harness.TestArchives.member;
import static dev.decant.cli.harness.TestArchives.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import dev.decant.cli.harness.TestSftpServer;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.cli.harness.TestWebServer.Request;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.Handle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What loads add to fetching: the kept downloads, and names that outlive a run. */
class SourceLoadTest extends CommandTest {
    private static final String SUMMARY = "SELECT count(*), min(n), max(n) FROM t";
    private static final byte[] FIRST = numbers(0);
    private static final byte[] SECOND = numbers(10_000);

    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    @Test
    void asksWhetherADownloadHasChangedRatherThanFetchItAgain() {
        String url = web.serve("/a.csv", FIRST);
        decant.output("load", "t", url, "--mode=replace");
        decant.output("load", "other", url);
        assertThat(lastRequest().header("If-None-Match")).isNotEmpty();
        assertThat(decant.rows("SELECT count(*) FROM other")).containsExactly("5000");
        web.serve("/a.csv", SECOND);
        decant.output("load", "t", url, "--mode=replace");
        assertThat(decant.rows(SUMMARY)).containsExactly("5000,10000,14999");
        assertThat(downloads()).as("the lock, the state and one copy").hasSize(3);
        decant.output("clean");
        assertThat(downloads()).isEmpty();
        decant.output("load", "t", url, "--mode=append");
        assertThat(decant.rows(SUMMARY)).containsExactly("5000,10000,14999");
    }

    @Test
    void aRebuildDoesWithTheKeptDownloads() {
        web.serve("/2024-01-01.csv", FIRST);
        web.serve("/2024-01-02.csv", SECOND);
        String url = web.url("/${date}.csv");
        decant.output("load", "t", url, "--date=2024-01-01,2024-01-02");
        web.on("/2024-01-01.csv", request -> Reply.of(404, ""));
        web.on("/2024-01-02.csv", request -> Reply.of(503, ""));

        Decant.Result rebuilt =
                decant.load("t", url, "--date=2024-01-02", "--retries=0", "--jq={n: (.n | tonumber + 1)}");
        assertThat(rebuilt.succeeded().err()).contains("kept download", "503");
        assertThat(decant.rows(SUMMARY)).containsExactly("10000,1,15000");

        decant.output("load", "t", web.serve("/new.csv", "n\n0\n"));
        assertThat(decant.rows(SUMMARY)).containsExactly("10001,0,14999");

        decant.load("t", web.url("/new.csv"), "--edition=2").failed(2, "would lose 10,000 rows");
        decant.output("clean");
        decant.load("t", web.url("/new.csv"), "--jq=.").failed(2, "would lose 10,000 rows");
    }

    @Test
    void noticesAFileThatWasReplacedByAnOlderOne() {
        String url = web.on("/a.csv", request -> dated(request, FIRST, "Tue, 02 Jan 2024 00:00:00 GMT"));
        decant.output("load", "t", url, "--mode=replace");
        web.on("/a.csv", request -> dated(request, SECOND, "Mon, 01 Jan 2024 00:00:00 GMT"));
        decant.output("load", "t", url, "--mode=replace");
        assertThat(decant.rows(SUMMARY)).containsExactly("5000,10000,14999");
    }

    @Test
    void theNextRunResumesADownloadThatWasCut() {
        String url = failHalfWay();
        web.serve("/a.csv", FIRST);
        decant.output("load", "t", url);
        assertThat(lastRequest().header("Range")).isEqualTo("bytes=10000-");
        assertThat(decant.rows(SUMMARY)).containsExactly("5000,0,4999");
    }

    @Test
    void aServerThatIgnoresIfRangeCannotJoinTwoVersions() {
        String url = failHalfWay();
        web.on(
                "/a.csv",
                request -> request.header("Range").isEmpty()
                        ? Reply.file(request, SECOND)
                        : Reply.of(206, Arrays.copyOfRange(SECOND, 10_000, SECOND.length))
                                .with("ETag", "\"another\"")
                                .with(
                                        "Content-Range",
                                        "bytes 10000-%d/%d".formatted(SECOND.length - 1, SECOND.length)));
        decant.output("load", "t", url);
        assertThat(decant.rows(SUMMARY)).containsExactly("5000,10000,14999");
    }

    @Test
    void startsOverWhenTheFileChangesDuringItsDownload() {
        String url = web.inTurn(
                "/a.csv",
                request -> Reply.file(request, FIRST).cutAfter(10_000),
                request -> Reply.file(request, SECOND));
        decant.output("load", "t", url);
        assertThat(decant.rows(SUMMARY)).containsExactly("5000,10000,14999");
    }

    @Test
    void aLargeDownloadIsReadAsItArrivesAndFailsAsItDoes() {
        byte[] large = ("n\n" + "1234567\n".repeat(500_000)).getBytes(UTF_8);
        byte[] other = ("n\n" + "7654321\n".repeat(500_000)).getBytes(UTF_8);
        String url = web.inTurn(
                "/a.csv",
                request -> Reply.file(request, large).cutAfter(2_000_001),
                request -> Reply.file(request, other));
        decant.load("t", url).failed(4, "has changed");

        url = web.on("/b.csv", request -> Reply.file(request, large).cutAfter(1_500_001));
        decant.load("t", url, "--retries=0").failed(4, "/b.csv");
        decant.output("load", "t", url);
        decant.output("load", "t", web.serve("/c.zip", zip(member("c.csv", other))));
        assertThat(decant.rows(SUMMARY)).containsExactly("1000000,1234567,7654321");
    }

    @Test
    void aKeptDownloadThatACrashHasSpoiledIsFetchedAgain() throws IOException {
        String url = web.serve("/a.csv", FIRST);
        decant.output("load", "other", url);
        filesHolding("4998\n4999").forEach(name -> decant.write(name, new byte[FIRST.length]));

        decant.output("load", "t", url);
        assertThat(decant.rows(SUMMARY)).containsExactly("5000,0,4999");
    }

    @Test
    void anErrorPageIsNeitherLoadedNorKept() throws IOException {
        web.serve("/1.csv", FIRST);
        String[] load = {"load", "t", web.url("/${month}.csv"), "--each=month=1..2"};
        for (int status : new int[] {200, 403, 404}) {
            web.on(
                    "/2.csv",
                    request -> Reply.of(status, "<html>Out of order</html>").with("ETag", "\"same\""));
            decant.run(load).failed(3, "/2.csv");
            assertThat(filesHolding("Out of order")).isEmpty();
        }
        web.serve("/2.csv", SECOND);
        decant.output(load);
        assertThat(decant.rows(SUMMARY)).containsExactly("10000,0,14999");
    }

    @Test
    void aRotatedKeyLoadsNothingTwiceAndNoFileHoldsAKey() throws IOException {
        web.on("/", request -> Reply.of(200, "<a href='/a.zip?key=" + request.parameter("key") + "'>a</a>"));
        web.serve("/a.zip", zip(member("a.csv", FIRST)));
        String[] load = {
            "load",
            "t",
            web.url("/"),
            "--links=zip",
            "--params=key=${env.KEY}",
            "--headers=X-Key=${env.KEY}",
            "--tag=input"
        };
        decant.withEnv("KEY", "hunter22-first").output(load);
        decant.withEnv("KEY", "hunter22-second").output(load);
        assertThat(lastRequest().header("If-None-Match")).isNotEmpty();
        assertThat(decant.rows("SELECT input, count(*) FROM t GROUP BY 1"))
                .containsExactly(web.url("/a.zip?key=${env.KEY}!a.csv,5000"));
        web.on("/a.zip", request -> Reply.of(400, "bad key " + request.parameter("key")));
        decant.withEnv("KEY", "hunter22-third").run(load).failed(4, "bad key ${env.KEY}");
        assertThat(decant.output("status", "t", "-o", "json")).doesNotContain("hunter22");
        assertThat(filesHolding("hunter22")).isEmpty();
    }

    @Test
    void aKeyThatIsWrittenIntoTheUrlReachesNoFileAndNoError() throws IOException {
        web.on(
                "/a.csv",
                request -> Reply.of(200, "n\n" + request.uri().getQuery().length() + "\n"));
        String signed = web.serve("/", "<a href='/a.csv?X-Amz-Signature=hunter22&report=sales'>a</a>");
        decant.output(
                "load", "t", web.url("/a.csv?api_key=hunter22"), web.url("/a.csv?api_key=hunter222"), "--tag=input");
        decant.output("load", "t", signed, "--links=csv", "--tag=input");
        web.on("/a.csv", request -> Reply.of(401, "no such key as " + request.parameter("access_token")));

        assertThat(decant.load("t", web.url("/a.csv"), "--params=access_token=hunter22", "--tag=input")
                        .failed(4)
                        .err())
                .doesNotContain("hunter22");
        assertThat(decant.rows("SELECT input FROM t"))
                .hasSize(3)
                .noneMatch(name -> name.contains("hunter"))
                .anyMatch(name -> name.endsWith("report=sales"));
        assertThat(filesHolding("hunter22")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"key", "token", "pwd", "auth", "appid", "subscription-key", "%24%24app_token", "user[pass]"})
    void aCredentialIsKnownByItsNameWhateverItsValue(String name) throws IOException {
        String url = web.serve("/a.csv", "n\n1\n") + "?" + name + "=$Qx7,Zk9!Wv5&city=Rome";

        decant.output("load", "t", url, "--tag=input");
        decant.output("load", "t", url, "--tag=input");

        assertThat(lastRequest().uri().getQuery()).contains("=$Qx7,Zk9!Wv5&");
        assertThat(decant.rows("SELECT input FROM t"))
                .singleElement()
                .asString()
                .matches(".*=\\*{3}\\p{XDigit}*&city=Rome");
        assertThat(decant.output("status", "t", "-o", "json")).doesNotContain("Qx7", "Zk9", "Wv5");
        assertThat(filesHolding("Zk9")).isEmpty();
    }

    @Test
    void addressesThatDifferOnlyInAKeyStayTwoInputs() {
        String url = web.on("/a.csv", request -> Reply.of(200, "n\n" + request.parameter("key") + "\n"));

        decant.output("load", "t", url + "?key=sales", "--mode=sync");
        decant.output("load", "t", url + "?key=costs", "--mode=sync");

        assertThat(decant.rows("SELECT n FROM t")).containsExactlyInAnyOrder("sales", "costs");
    }

    @Test
    void addressesThatDifferOnlyInAPasswordAreNotTakenForOne() {
        String url =
                web.on("/a.csv", request -> Reply.of(200, "n\n" + request.uri().getQuery() + "\n"));

        decant.load("t", url + "?pwd=${n}", "--each=n=1..2").failed(2, "differ only in a password");
        decant.withEnv("A", "1").withEnv("B", "2").output("load", "t", url + "?pwd=${env.A}", url + "?pwd=${env.B}");
        decant.output("load", "t", url + "?pass=${n}", "--each=n=1..2");

        assertThat(decant.rows("SELECT n FROM t")).containsExactlyInAnyOrder("pwd=1", "pwd=2", "pass=1", "pass=2");
    }

    @Test
    void pagesThatFallShortLeaveTheTableAsItWas() {
        String[] load = {
            "load",
            "t",
            web.url("/api"),
            "--mode=replace",
            "--paging=style=offset",
            "--paging=records=.items",
            "--paging=total=.total"
        };
        web.serve("/api", "{\"total\": 2, \"items\": [{\"n\": 1}, {\"n\": 2}]}");
        decant.output(load);
        web.inTurn(
                "/api",
                request -> Reply.of(200, "{\"total\": 2, \"items\": [{\"n\": 3}]}"),
                request -> Reply.of(200, "{\"total\": 2, \"items\": []}"));
        decant.run(load).failed(4, "1 of the 2");
        assertThat(decant.rows(SUMMARY)).containsExactly("2,1,2");
    }

    @Test
    void fetchesOnlyTheNewFilesOfAnSftpFolder(@TempDir Path served) throws IOException, GeneralSecurityException {
        Decant remote = Decant.in(served);
        Files.setLastModifiedTime(remote.write("in/b.csv", FIRST), FileTime.fromMillis(2_000_000));
        AtomicInteger opened = new AtomicInteger();
        try (TestSftpServer server = new TestSftpServer(served)) {
            server.listen(new SftpEventListener() {
                @Override
                public void opening(ServerSession session, String handle, Handle file) {
                    opened.addAndGet(Files.isDirectory(file.getFile()) ? 0 : 1);
                }
            });
            server.trustedBy(decant).output("load", "t", server.url("/in/*.csv"));
            Files.setLastModifiedTime(remote.write("in/a.csv", SECOND), FileTime.fromMillis(1_000_000));
            server.trustedBy(decant).output("load", "t", server.url("/in/*.csv"));
        }
        assertThat(opened).hasValue(2);
        assertThat(decant.rows(SUMMARY)).containsExactly("10000,0,14999");
        assertThat(filesHolding("w0rd")).isEmpty();
    }

    private String failHalfWay() {
        String url = web.on("/a.csv", request -> Reply.file(request, FIRST).cutAfter(10_000));
        decant.run("load", "t", url, "--retries=0").failed(4, "/a.csv");
        return url;
    }

    private Request lastRequest() {
        return web.requests().get(web.requests().size() - 1);
    }

    private List<String> downloads() {
        return decant.files().stream()
                .filter(name -> name.startsWith(".decant/raw/"))
                .toList();
    }

    private List<String> filesHolding(String text) throws IOException {
        List<String> names = new ArrayList<>();
        for (String name : decant.files()) {
            if (Files.readString(folder.resolve(name), ISO_8859_1).contains(text)) {
                names.add(name);
            }
        }
        return names;
    }

    /** Answers as a server does that has no tags, and takes any file for no newer than the client's. */
    private static Reply dated(Request request, byte[] content, String time) {
        Reply reply = request.header("If-Modified-Since").isEmpty() ? Reply.of(200, content) : Reply.of(304, "");
        return reply.with("Last-Modified", time);
    }

    private static byte[] numbers(int from) {
        return IntStream.range(from, from + 5000)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining("\n", "n\n", "\n"))
                .getBytes(UTF_8);
    }

    @Test
    void aBadRowDoesNotWaitForTheRestOfItsDownload() throws IOException {
        int pieces = 200;
        byte[] piece =
                gzip(new Random(1).longs(30_000).mapToObj(n -> "1," + n + "\n").collect(Collectors.joining()));
        AtomicInteger sent = new AtomicInteger();
        HttpServer slow = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        slow.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream body = exchange.getResponseBody()) {
                body.write(gzip("a,b\n1,2\n1,2,3\n"));
                for (; sent.get() < pieces; sent.incrementAndGet()) {
                    body.write(piece);
                    body.flush();
                    LockSupport.parkNanos(100_000_000);
                }
            }
        });
        slow.start();
        try {
            decant.load("t", "http://127.0.0.1:" + slow.getAddress().getPort() + "/a.csv.gz")
                    .failed(1, "line 3");
            assertThat(sent).hasValueLessThan(pieces);
        } finally {
            slow.stop(0);
        }
    }
}
