package dev.decant.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeDataproc;
import dev.decant.cli.google.FakeStorage;
import dev.decant.cli.harness.Loopback;
import dev.decant.cli.harness.RandomLists;
import dev.decant.cli.harness.Waits;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
    private static final String EAGER_SPECULATION = "&spark.speculation=true&spark.speculation.interval=1ms"
            + "&spark.speculation.quantile=0.01&spark.speculation.multiplier=0&spark.speculation.minTaskRuntime=1ms"
            + "&spark.speculation.efficiency.enabled=false";

    private static final Pattern SECOND_ATTEMPT = Pattern.compile("Starting task \\d+\\.1 in stage 1\\.");
    private static final String LAKE = "gs://lake/";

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
        // The first load has left a class archive, without which these executors refuse to start.
        spark.load("nyc.zones", "sample/misc/taxi_zone_lookup.csv", "--engine", cluster.engine() + " -Xshare:on")
                .succeeded();

        installed(spark)
                .load("answers", "--engine", cluster.engine(), "--var", "day=2019-10-15", "--sql", """
SELECT
  (SELECT COUNT(1) FROM trips WHERE DATE(pickup_datetime) = $day) AS on_day,
  (SELECT count(*) FROM `trips`) AS trips,
  (SELECT COUNT(*) AS TripCount FROM trips f INNER JOIN nyc.zones z ON f.PULocationID = z.LocationID
   GROUP BY z.LocationID, z.Borough, z.Zone ORDER BY TripCount ASC LIMIT 1) AS fewest,
  (SELECT max(LocationID) FROM zones) AS highest,
  (SELECT min(pickup_datetime) FROM trips) AS first,
  (SELECT count(*) FROM trips__rejects) AS rejects, 'it\\'s; $5' AS text, NULL AS nothing;
""")
                .succeeded();

        assertThat(spark.rows("FROM answers")).isEqualTo(embedded.rows("""
SELECT (FROM trips_on_day), (SELECT count(*) FROM trips),
  (SELECT trips FROM quietest_zone), max(locationid),
  (SELECT min(pickup_datetime) FROM trips), 0, 'it''s; $5', NULL FROM zones
"""));
    }

    @Test
    void theRecipesQueriesMakeAModelAndAChartOnThisMachine() throws IOException {
        Decant decant = installed(example("taxi", "here", "trips", "duckdb"));
        decant.output("run");
        // Each gives one row, so one job can answer them all.
        String joined = recipeQueries("sql").stream().collect(Collectors.joining("), (", "SELECT * FROM (", ")"));
        decant.write(
                "decant.yaml",
                Files.readString(folder.resolve("here/decant.yaml"))
                        .replaceFirst("(?m)^tables:$", "tables:\n  answers: {engine: spark, sql-file: answers.sql}"));
        decant.write("answers.sql", joined);

        decant.output("run");
        String chart = decant.output(
                "chart", "--engine", "spark", recipeQueries("chart").get(0));

        assertThat(decant.rows("FROM answers")).isEqualTo(decant.rows("""
SELECT * FROM trips_on_day, (SELECT max(epoch(dropoff_datetime - pickup_datetime)) / 3600 FROM trips), quietest_zone,
  (SELECT quantile_disc(pulocationid, [0.25, 0.5, 0.75]), avg(pulocationid) FROM trips)
"""));
        assertThat(chart).containsPattern("2019-09.*600\n.*2019-10.*600\n.*2019-11.*600");
    }

    @Test
    void aChartIsDrawnFromSparkSqlOnDataproc() throws IOException {
        try (FakeDataproc dataproc = new FakeDataproc();
                FakeStorage storage = new FakeStorage()) {
            Path home = cluster.homeWithSubmitScript("");
            dataproc.driver = job -> driveOnBucket(job, storage, home);
            Decant decant = dataproc.serving(storage.serving(Decant.in(folder)));
            decant.write("a.csv", "city,n\nLugo,700\nSoria,5\nLugo,77\n");
            decant.load("shop.sales", "a.csv").succeeded();

            String chart = decant.output(
                    "chart",
                    "SELECT city, sum(n) AS n FROM shop.sales GROUP BY city SORT BY city",
                    "--engine",
                    FakeDataproc.REGION + "?staging=gs://lake/tmp");

            assertThat(chart).containsPattern("Lugo.*777").containsPattern("Soria.*5");
            assertThat(storage.objects.keySet()).allMatch(key -> key.startsWith("gs://lake/tmp/jars/"));
        }
    }

    @Test
    void listsAreLoadedAndReadAlike() throws IOException {
        List<String> rows = new RandomLists(11, 0).rows(3000, 12);
        Decant decant = installed(Decant.in(folder));
        decant.write("a.jsonl", String.join("\n", rows.subList(0, 2)));
        decant.write("b.jsonl", String.join("\n", rows.subList(2, rows.size())));

        decant.load("t", "a.jsonl", "b.jsonl", "--engine", cluster.engine()).succeeded();

        for (String engine : List.of("duckdb", "spark")) {
            String read = decant.output("sql", "SELECT * FROM t ORDER BY id", "-o", "jsonl", "--engine", engine);
            assertThat(RandomLists.meaningOf(read.lines().toList())).isEqualTo(RandomLists.meaningOf(rows));
        }
    }

    @Test
    void aMistakeInSparkSqlIsAUsageError() {
        Decant decant = Decant.in(folder);
        decant.write("a.csv", "id\n1\n");

        decant.run("sql", "SELECT idd FROM input", "a.csv", "--engine", "spark").failed(2, "`idd`", "`id`");
    }

    @Test
    void anUnreachableMasterIsNamed() throws IOException {
        String master = "spark://127.0.0.1:" + Loopback.freePort();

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
    void aKilledWorkerSpeculationAndALateWideningChangeNoRow() throws Exception {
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
                        + staging + "&log=" + log + EAGER_SPECULATION;
        embedded.load("t", "in", "--max-rejects", "10").succeeded();

        Decant installed = installed(spark);
        CompletableFuture<Decant.Result> load = CompletableFuture.supplyAsync(
                () -> installed.load("t", "in", "--max-rejects", "10", "--engine", engine));
        Waits.await("the second pass starts", () -> load.isDone() || isRunningAgainAfterSpeculating(log));
        cluster.killWorker();

        load.join().succeeded();
        assertAlike(spark, embedded, "t");
        assertThat(spark.rows("SELECT typeof(speed), count(*) FROM t GROUP BY ALL"))
                .containsExactly("DOUBLE,59995");
        assertThat(log).content().contains("Lost executor").containsPattern(SECOND_ATTEMPT);
        assertThat(staging).isEmptyDirectory();
    }

    private static List<String> recipeQueries(String command) throws IOException {
        return Pattern.compile("decant " + command + " --engine spark \"([^\"]+)\"")
                .matcher(Files.readString(Path.of("../docs/recipes.md")))
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    /** The first stage counts lines, the second types the pieces, and the third types most of them again. */
    private static boolean isRunningAgainAfterSpeculating(Path log) throws IOException {
        return Files.exists(log) && Files.readString(log, ISO_8859_1).contains(" in stage 2.");
    }

    /** Runs a batch's own arguments on Spark, to which a copy of the bucket is mounted under its {@code gs://} name. */
    private void driveOnBucket(JsonNode job, FakeStorage storage, Path home) throws IOException {
        Path bucket = Files.createDirectory(folder.resolve("bucket"));
        Decant files = Decant.in(bucket);
        storage.objects.forEach((key, bytes) -> files.write(key.substring(LAKE.length()), bytes));
        List<String> jars = job.get("jarFileUris")
                .valueStream()
                .map(jar ->
                        bucket.resolve(jar.asText().substring(LAKE.length())).toString())
                .toList();
        List<String> command = new ArrayList<>(List.of(home + "/bin/spark-submit", "--master", "local"));
        for (String setting : List.of(
                "spark.ui.enabled=false",
                "spark.driver.host=127.0.0.1",
                "spark.sql.catalogImplementation=hive",
                "spark.hadoop.fs.gs.impl=org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme",
                "spark.hadoop.fs.viewfs.mounttable.lake.linkFallback=" + bucket.toUri())) {
            command.addAll(List.of("--conf", setting));
        }
        command.addAll(List.of(
                "--jars",
                String.join(",", jars),
                "--class",
                job.get("mainClass").asText()));
        command.addAll(List.of(jars.get(0), job.at("/args/0").asText()));
        ProcessBuilder driver = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("driver.log").toFile());
        driver.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        driver.start().onExit().join();
        for (String name : files.files()) {
            if (!storage.objects.containsKey(LAKE + name)) {
                storage.put(LAKE + name, Files.readAllBytes(bucket.resolve(name)));
            }
        }
    }

    /** An installed Spark gets no class archive, which takes longer to make than one job saves. */
    private static Decant installed(Decant decant) throws IOException {
        return decant.withEnv("SPARK_HOME", cluster.homeWithSubmitScript("").toString());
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
