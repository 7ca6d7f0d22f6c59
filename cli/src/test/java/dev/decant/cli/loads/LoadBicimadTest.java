package dev.decant.cli.loads;

import static dev.decant.cli.harness.TestArchives.member;
import static dev.decant.cli.harness.TestArchives.zip;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.Corpus;
import dev.decant.cli.harness.TestWebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Madrid's real bicycle trips, from a page of links to zipped Latin-1 JSON into a table. */
class LoadBicimadTest {
    private static final String MAY = "bicimad/201905_Usage_Bicimad.json";
    private static final String JUNE = "bicimad/201906_Usage_Bicimad.sample_10e4.json";
    private static final String JULY = "bicimad/201907_movements.json";
    private static final String PAGE = "/Datos-generales-(1)";
    private static final String COLUMNS = "oid,user_day_code,idplug_base,user_type,idunplug_base,travel_time,"
            + "idunplug_station,ageRange,idplug_station,unplug_hourTime,zip_code,longitude,latitude,var,speed,seconds";

    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    private Path folder;
    private Decant decant;
    private String program;

    @BeforeEach
    void start(@TempDir Path temporary) throws IOException {
        folder = temporary;
        decant = Decant.in(folder);
        program = Files.readString(Corpus.named("flatten-tracks.jq")).replace("|@csv", "");
        web.serve("/files/201905_Usage_Bicimad.aspx", zipped(MAY));
        link("201905");
    }

    @Test
    void mayEqualsWhatIconvAndJqGiveCellForCell() throws IOException, InterruptedException {
        load("--encoding", "iso-8859-1").succeeded();
        assertThat(decant.rows("SELECT count(*), count(*) FILTER (var LIKE '%Ñ%') FROM points"))
                .containsExactly("555,10");

        Process peers = new ProcessBuilder(
                        "sh",
                        "-c",
                        "iconv -f ISO-8859-1 -t UTF-8 \"$0\" | jq -c \"$1\"",
                        Corpus.path(MAY).toString(),
                        program)
                .start();
        Path expected = decant.write("expected.json", peers.getInputStream().readAllBytes());
        assertThat(peers.waitFor()).isZero();
        List<String> types = decant.rows("SELECT column_type FROM (DESCRIBE points)");
        String cells = IntStream.range(0, types.size())
                .mapToObj(index -> "(json ->> " + index + ")::" + types.get(index))
                .collect(joining(", "));
        assertThat(decant.rows("FROM points"))
                .isEqualTo(decant.rows("SELECT " + cells + " FROM read_ndjson_objects('" + expected + "')"));
        assertThat(decant.rows("SELECT DISTINCT typeof(zip_code), typeof(speed), typeof(unplug_hourtime) FROM points"))
                .containsExactly("VARCHAR,DOUBLE,TIMESTAMP WITH TIME ZONE");
    }

    @Test
    void juneAddsItsOneTrackAndASecondRunAddsNothing() throws IOException {
        load("--encoding", "iso-8859-1").succeeded();
        web.serve("/files/201906_Usage_Bicimad.aspx", zipped(JUNE));
        link("201905", "201906");
        load("--encoding", "iso-8859-1").succeeded();
        List<String> files = decant.files();
        load("--encoding", "iso-8859-1").succeeded();
        assertThat(decant.files()).isEqualTo(files);
        assertThat(decant.rows("SELECT count(*) FROM '" + folder + "/warehouse/points/*.parquet'"))
                .containsExactly("563");
    }

    @Test
    void mayToJulyShareOneColumnOfTimesTogetherOrInTurn() {
        List<String> months = Stream.of(MAY, JUNE, JULY)
                .map(name -> Corpus.path(name).toString())
                .toList();
        decant.load("together", months.get(0), months.get(1), months.get(2), "--encoding", "latin1")
                .succeeded();
        for (int index = months.size() - 1; index >= 0; index--) {
            decant.load("in_turn", months.get(index), "--encoding", "latin1").succeeded();
        }
        for (String table : List.of("together", "in_turn")) {
            assertThat(decant.rows("SELECT column_name, column_type FROM (DESCRIBE " + table
                            + ") WHERE column_name ~ 'unplug_h.*'"))
                    .containsExactly("unplug_hourtime,TIMESTAMP WITH TIME ZONE");
            assertThat(decant.rows("SELECT count(*), count(unplug_hourtime), count(track_features) FROM " + table))
                    .containsExactly("10200,10200,78");
        }
    }

    @Test
    void eachErrorNamesItsPlaceAndLeavesTheTableAsItWas() throws IOException {
        load().failed(1, "201905_Usage_Bicimad", "line", "--encoding");
        load("--encoding", "iso-8859-1").succeeded();
        List<String> before = decant.rows("FROM points");
        link("201905", "201906");

        load("--encoding", "iso-8859-1").failed(3, "201906_Usage_Bicimad.aspx", "404", "hint:");
        byte[] june = zipped(JUNE);
        web.serve("/files/201906_Usage_Bicimad.aspx", Arrays.copyOf(june, june.length / 2));
        load("--encoding", "iso-8859-1").failed(1, "201906_Usage_Bicimad.aspx", "hint:");
        String trips = Files.readString(Corpus.path(JUNE));
        web.serve("/files/201906_Usage_Bicimad.aspx", zip(member("june.json", trips + "{\"_id\": oops}\r\n" + trips)));
        load("--encoding", "iso-8859-1").failed(1, "june.json", "line 10001", "--max-rejects");
        link();
        load("--encoding", "iso-8859-1").failed(3, "Datos-generales", "--links");

        assertThat(decant.rows("FROM points")).isEqualTo(before);
    }

    private Decant.Result load(String... more) {
        Stream<String> always =
                Stream.of(web.url(PAGE), "--links", "Bicimad\\.aspx$", "--jq", program, "--columns", COLUMNS);
        return decant.load("points", Stream.concat(always, Stream.of(more)).toArray(String[]::new));
    }

    private void link(String... months) {
        web.serve(
                PAGE,
                Stream.of(months)
                        .map(month -> "<a href=\"/files/" + month + "_Usage_Bicimad.aspx\">" + month + "</a>")
                        .collect(joining("", "<html><body><a href=\"/Contacto.aspx\">Contacto</a>", "</body></html>")));
    }

    private static byte[] zipped(String name) throws IOException {
        return zip(member(name.substring(name.indexOf('/') + 1), Files.readAllBytes(Corpus.path(name))));
    }
}
