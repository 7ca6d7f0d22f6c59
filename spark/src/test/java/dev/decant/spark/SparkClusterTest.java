package dev.decant.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Every job starts Spark anew, so each test asks much of one. {@code DividedLoadTest} has the finer cases. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SparkClusterTest {
    @TempDir
    static Path clusterFolder;

    private static StandaloneCluster cluster;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws Exception {
        cluster = new StandaloneCluster(clusterFolder);
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    void theBicimadExampleLoadsAlikeThroughSparkSubmit() throws IOException {
        // Under this address the job's folder is reached as a bucket is, through Hadoop.
        Path home = cluster.homeWithSubmitScript("""
touch "$0.ran"
set -- --conf spark.hadoop.fs.viewfs.mounttable.disk.linkFallback=file:/// "${@:1:$#-1}" "viewfs://disk${!#:7}"
""");
        Decant embedded = example("bicimad", "here", "points", "duckdb");
        Decant spark = example("bicimad", "there", "points", cluster.engine());

        embedded.output("run");
        spark.withEnv("SPARK_HOME", home.toString()).output("run");

        assertAlike(spark, embedded, "points");
        assertThat(home.resolve("bin/spark-submit.ran")).exists();
    }

    @Test
    void theTaxiExampleLoadsAlikeAndAnswersSparkSql() throws IOException {
        Decant embedded = example("taxi", "here", "trips", "duckdb");
        Decant spark = example("taxi", "año [1]", "trips", cluster.engine());
        embedded.output("run");
        spark.output("run");
        assertAlike(spark, embedded, "trips");
        spark.load("nyc.zones", "--sql", "FROM zones").succeeded();

        spark.load("answers", "--engine", cluster.engine(), "--var", "day=2019-10-15", "--sql", """
SELECT
  (SELECT COUNT(1) FROM trips WHERE DATE(pickup_datetime) = $day) AS on_day,
  (SELECT MAX((UNIX_TIMESTAMP(dropoff_datetime) - UNIX_TIMESTAMP(pickup_datetime)) / 3600) FROM `trips`) AS hours,
  (SELECT COUNT(*) AS TripCount FROM trips f INNER JOIN nyc.zones z ON f.PULocationID = z.LocationID
   GROUP BY z.LocationID, z.Borough, z.Zone ORDER BY TripCount ASC LIMIT 1) AS fewest,
  (SELECT percentile_approx(LocationID, array(0.0, 1.0))[1] FROM zones) AS highest,
  (SELECT mean(LocationID) FROM zones) AS mean,
  (SELECT min(pickup_datetime) FROM trips) AS first,
  (SELECT count(*) FROM trips__rejects) AS rejects, 'it\\'s; $5' AS text, NULL AS nothing;
""")
                .succeeded();

        assertThat(spark.rows("FROM answers")).isEqualTo(embedded.rows("""
SELECT (FROM trips_on_day), (SELECT max(epoch(dropoff_datetime - pickup_datetime)) / 3600 FROM trips),
  (SELECT trips FROM quietest_zone), max(locationid), avg(locationid),
  (SELECT min(pickup_datetime) FROM trips), 0, 'it''s; $5', NULL FROM zones
"""));
    }

    @Test
    void aMistakeInSparkSqlIsAUsageError() {
        Decant decant = Decant.in(folder);
        decant.write("a.csv", "id\n1\n");

        decant.run("sql", "SELECT idd FROM input", "a.csv", "--engine", "spark").failed(2, "`idd`", "`id`");
    }

    @Test
    void anUnreachableMasterIsNamed() throws IOException {
        String master = "spark://127.0.0.1:" + StandaloneCluster.freePort();

        Decant.in(folder).run("sql", "SELECT 1", "--engine", master).failed(4, master, "cannot be reached", "refused");
    }

    @Test
    void aMasterThatNeverAnswersIsGivenUp() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            String engine = "spark://127.0.0.1:" + silent.getLocalPort() + "?wait=2&log=" + folder.resolve("log");

            Decant.in(folder).run("sql", "SELECT 1", "--engine", engine).failed(4, "no Spark master has answered");
        }
    }

    @Test
    void aStagingFolderThatWorkersCannotSeeIsNamed() throws IOException {
        Decant decant = Decant.in(folder);
        decant.write("a.csv", "id\n1\n");
        // Processes on one machine share its disks, but each sees its own folder here; only the driver's is the
        // command's.
        Path link = Path.of("/proc/self/cwd/staging");
        Assumptions.assumeTrue(Files.exists(link.getParent()));
        Path home = cluster.homeWithSubmitScript("cd '" + folder + "'");

        ProcessBuilder load = decant.withEnv("SPARK_HOME", home.toString())
                .process(
                        List.of("-Ddecant.spark=" + clusterFolder),
                        "load",
                        "t",
                        "a.csv",
                        "--engine",
                        cluster.engine() + "&staging=" + link + "&log=" + folder.resolve("log"));
        Process process = load.start();

        assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
                .contains("workers cannot see", "staging=");
        assertThat(process.onExit().join().exitValue()).isEqualTo(4);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aKilledWorkerAndALateWideningChangeNoRow() throws Exception {
        Decant embedded = Decant.in(Files.createDirectory(folder.resolve("here")));
        Decant spark = Decant.in(Files.createDirectory(folder.resolve("there")));
        for (Decant decant : List.of(embedded, spark)) {
            decant.write(
                    "in/a.json",
                    IntStream.range(0, 60_000)
                            .mapToObj(row ->
                                    row % 9000 == 8999 ? "{\"id\": oops}\n" : "{\"id\": " + row + ", \"speed\": 3}\n")
                            .collect(Collectors.joining()));
            decant.write("in/b.json", "{\"id\": -1, \"speed\": 3.5}\n");
        }
        Path staging = Files.createDirectory(folder.resolve("staging"));
        Path log = folder.resolve("spark.log");
        String engine =
                cluster.engine() + "&split=25k&spark.scheduler.minRegisteredResourcesRatio=1&spark.cores.max=2&staging="
                        + staging + "&log=" + log;
        embedded.load("t", "in", "--max-rejects", "10").succeeded();

        CompletableFuture<Decant.Result> load =
                CompletableFuture.supplyAsync(() -> spark.load("t", "in", "--max-rejects", "10", "--engine", engine));
        StandaloneCluster.await(() -> load.isDone() || bothHaveWrittenParts(log));
        cluster.killWorker();

        load.join().succeeded();
        assertAlike(spark, embedded, "t");
        assertThat(spark.rows("SELECT typeof(speed), count(*) FROM t GROUP BY ALL"))
                .containsExactly("DOUBLE,59995");
        assertThat(log).content().contains("Lost executor");
        assertThat(staging).isEmptyDirectory();
    }

    /** The first two stages probe the workers and count lines. */
    private static boolean bothHaveWrittenParts(Path log) throws IOException {
        String text = Files.exists(log) ? Files.readString(log, ISO_8859_1) : "";
        return Pattern.compile("Finished task .* in stage [2-9].*\\(executor (\\d+)\\)")
                        .matcher(text)
                        .results()
                        .map(match -> match.group(1))
                        .distinct()
                        .count()
                == 2;
    }

    private Decant example(String example, String name, String table, String engine) throws IOException {
        Path project = Files.createDirectory(folder.resolve(name));
        Decant decant = Decant.in(project);
        decant.output("init", example);
        String key = "\n  " + table + ":\n";
        decant.write(
                "decant.yaml",
                Files.readString(project.resolve("decant.yaml"))
                        .replace(key, key + "    engine: \"" + engine + "\"\n"));
        return decant;
    }

    private static void assertAlike(Decant spark, Decant embedded, String table) {
        assertThat(embedded.rows("FROM " + table)).isNotEmpty();
        for (String query : List.of("DESCRIBE " + table, "FROM " + table, "FROM " + table + "__rejects")) {
            assertThat(spark.rows(query)).isEqualTo(embedded.rows(query));
        }
    }
}
