package dev.decant.cli.projects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import dev.decant.cli.harness.Corpus;
import dev.decant.cli.harness.TestArchives;
import dev.decant.cli.harness.TestSftpServer;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Runs each example on its sample and on a source like the real one, in a copy that {@code decant init} makes. */
class ExamplesTest extends CommandTest {
    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    @Test
    void bicimad() {
        runQuietly("bicimad");

        assertThat(decant.rows("SELECT count(*), count(DISTINCT trip), count_if(address LIKE '%Ñ%') FROM points"))
                .containsExactly("1976,257,49");
        assertThat(decant.rows("SELECT sum(trips) FROM minutes_by_age")).containsExactly("257");
        assertThat(decant.files()).anyMatch(file -> file.startsWith("warehouse/points/started_month=2019-06/"));
    }

    @Test
    void boba() {
        runQuietly("boba");

        // Of 26 shops, two are food trucks and one is in Sacramento.
        assertThat(decant.rows("SELECT city, shops FROM shops_by_city ORDER BY city"))
                .containsExactly("Fremont,2", "Oakland,10", "San Jose,11");
    }

    @Test
    void taxi() {
        runQuietly("taxi");

        assertThat(decant.rows("SELECT count(*) FROM trips")).containsExactly("1800");
        assertThat(decant.rows("FROM trips_on_day, longest_trip, quietest_zone"))
                .containsExactly("20,0.9,Brooklyn,Sample zone 1,15");
    }

    @Test
    void dailySftp() {
        runQuietly("daily-sftp");

        assertThat(decant.rows("SELECT order_date, sum(orders), string_agg(channel, ' ' ORDER BY channel)"
                        + " FROM sales_by_day GROUP BY 1 ORDER BY 1"))
                .containsExactly(
                        "2024-03-01,40,direct email search",
                        "2024-03-02,40,direct email search",
                        "2024-03-03,40,direct email search");
    }

    @Test
    void shop() {
        runQuietly("shop");

        assertThat(decant.rows("FROM revenue")).containsExactly("tea,21.0", "coffee,4.2", "cocoa,3.9");
    }

    @Test
    void weblogs() {
        runQuietly("weblogs");

        assertThat(decant.rows("SELECT date, hits FROM daily"))
                .containsExactly("2014-12-01,86", "2014-12-02,86", "2014-12-03,86");
    }

    @Test
    void aTerminalShowsTheAnswerOnce() {
        decant.run("init", "bicimad").succeeded();

        Decant.Result first = decant.withTerminal(100).run("run").succeeded();

        assertThat(first.err()).contains("points: loaded 1,976 rows from 2 inputs", "Updated 2 tables");
        assertThat(first.out()).contains("minutes_by_age", "age_range │ trips │ median_minutes");
        assertThat(decant.withTerminal(100).run("run").succeeded().out()).isEmpty();
    }

    @Test
    void bicimadOnRealFilesReplacesTheSampleOnlyWhenAsked() throws IOException {
        byte[] may = Files.readAllBytes(Corpus.path("bicimad/201905_Usage_Bicimad.json"));
        web.serve("/files/05/Bicimad.aspx", TestArchives.zip(TestArchives.member("may.json", may)));
        String page = "page=" + web.serve("/Datos-generales-(1)", "<a href='/files/05/Bicimad.aspx'>May</a>");
        runQuietly("bicimad");

        decant.run("run", "--var", page).failed(2, "--edition changed", "--rebuild");
        decant.run("run", "--var", page, "--rebuild").succeeded();
        decant.run("run").failed(2, "--edition changed");

        assertThat(decant.rows("SELECT count(*), count_if(address LIKE '%Ñ%') FROM points"))
                .containsExactly("555,10");
    }

    @Test
    void bobaOnAnApi() {
        String search = web.on("/search", request -> {
            String file = request.parameter("location").equals("Oakland, CA") ? "oakland" : "san-jose";
            return request.header("Authorization").equals("Bearer key-1")
                    ? Reply.of(200, Files.readAllBytes(folder.resolve("sample/" + file + ".json")))
                    : Reply.of(401, "");
        });
        decant.run("init", "boba").succeeded();

        decant.run("run", "--var", "search=" + search).failed(2, "YELP_KEY");
        decant.withEnv("YELP_KEY", "key-1")
                .run("run", "--var", "search=" + search)
                .succeeded();

        assertThat(decant.rows("SELECT count(*) FROM shops")).containsExactly("23");
    }

    @Test
    void taxiOnASiteWhoseLastMonthIsNotOutYet() throws IOException {
        decant.run("init", "taxi").succeeded();
        for (String file : decant.files()) {
            web.serve("/" + file, Files.readAllBytes(folder.resolve(file)));
        }
        web.on("/sample/trip-data/fhv_tripdata_2019-12.parquet", request -> Reply.of(403, ""));

        Decant.Result run =
                decant.run("run", "--var", "site=" + web.url("/sample"), "--var", "months=2019-10..2019-12");

        assertThat(run.succeeded().err()).contains("2019-12");
        assertThat(decant.rows("SELECT month, count(*) FROM trips GROUP BY 1 ORDER BY 1"))
                .containsExactly("2019-10,600", "2019-11,600");
    }

    @Test
    void dailySftpOnAServer() throws IOException, GeneralSecurityException {
        decant.run("init", "daily-sftp").succeeded();
        try (TestSftpServer server = new TestSftpServer(folder)) {
            String export = "export=" + server.url("/sample/input-${date-1d}.zip");

            server.trustedBy(decant)
                    .run("run", "--var", export, "--date", "2024-03-02")
                    .succeeded();
            server.trustedBy(decant)
                    .run("run", "--var", export, "--date", "2024-03-02..2024-03-03")
                    .succeeded();
        }

        assertThat(decant.rows("SELECT order_date, count(*) FROM orders GROUP BY 1 ORDER BY 1"))
                .containsExactly("2024-03-01,40", "2024-03-02,40");
    }

    @Test
    void theBlankProjectRunsToo() {
        decant.run("init").succeeded();
        decant.run("run").succeeded();

        assertThat(decant.rows("FROM countries ORDER BY 1")).containsExactly("Portugal,1", "Spain,2");
    }

    @Test
    void initOverwritesNothing() {
        Path mine = decant.write("sample/index.html", "mine");

        decant.run("init", "bicimad").failed(2, "sample/index.html", "exists already");
        decant.run("init", "taxy").failed(2, "did you mean taxi?");

        assertThat(mine).hasContent("mine");
        assertThat(decant.files()).containsExactly("sample/index.html");
    }

    private void runQuietly(String example) {
        decant.run("init", example).succeeded();
        List<String> before = decant.files();

        assertThat(decant.run("run").succeeded().err()).isEmpty();

        assertThat(decant.files())
                .filteredOn(file -> !file.startsWith(".decant/") && !file.startsWith("warehouse/"))
                .isEqualTo(before);
    }
}
