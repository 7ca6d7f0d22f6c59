package dev.decant.cli.clusters;

import static dev.decant.cli.google.FakeDataproc.REGION;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.auth.oauth2.ServiceAccountCredentials;
import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeDataproc;
import dev.decant.cli.google.FakeGoogle.Fault;
import dev.decant.cli.google.FakeStorage;
import dev.decant.cli.harness.TestCertificate;
import dev.decant.cluster.Jobs;
import dev.decant.cluster.SharedFolder;
import dev.decant.connectors.google.GoogleApi;
import dev.decant.error.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fake runs the driver's own code on the job's files, without Spark. */
class DataprocEngineTest {
    private static final String SERVERLESS = REGION + "?staging=gs://lake/tmp";
    private static final String JARS_PROPERTY = "decant.spark";

    @AutoClose
    final FakeDataproc dataproc = new FakeDataproc();

    @AutoClose
    final FakeStorage storage = new FakeStorage();

    @TempDir
    Path cloud;

    private final List<String> driven = new CopyOnWriteArrayList<>();
    private final String realJars = System.getProperty(JARS_PROPERTY);
    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        Decant.in(cloud).write("spark-job/decant-spark.jar", "stands for the driver");
        System.setProperty(JARS_PROPERTY, cloud.toString());
        dataproc.driver = this::drive;
        decant = dataproc.serving(storage.serving(Decant.in(folder)));
        decant.write("a.csv", "zip,n\n94107,1\n");
        decant.write("b.csv", "zip,n\n01220,1.5\n");
    }

    @AfterEach
    void restoreJars() {
        System.getProperties().compute(JARS_PROPERTY, (key, value) -> realJars);
    }

    @Test
    void aBatchLoadsOnceDespiteALostAnswerAndLeavesOnlyItsJars() {
        AtomicBoolean first = new AtomicBoolean(true);
        dataproc.inject(request -> first.getAndSet(false) ? Fault.ERROR_AFTERWARDS : Fault.NONE);

        Decant.Result result = decant.withTerminal(200).load("t", "*.csv", "--engine", SERVERLESS);

        assertThat(result.succeeded().err()).contains("dataproc/batches/europe-west1/decant-", "SUCCEEDED");
        assertThat(decant.rows("FROM t ORDER BY n")).containsExactly("94107,1.0", "01220,1.5");
        assertThat(driven).singleElement().asString().startsWith("gs://lake/tmp/decant-");
        assertThat(storage.objects.keySet()).singleElement().asString().startsWith("gs://lake/tmp/jars/");
    }

    @Test
    void withNoStagingOneBucketIsMadeAndTheJarsAreSentOnce() {
        decant.load("t", "a.csv", "--engine", REGION).succeeded();
        decant.load("u", "b.csv", "--engine", REGION).succeeded();

        assertThat(storage.madeBuckets.findValuesAsText("location")).containsExactly("europe-west1");
        assertThat(driven).hasSize(2).allMatch(folder -> folder.startsWith("gs://decant-europe-west1-"));
        assertThat(storage.requests())
                .filteredOn(request -> request.body().path("name").asText().endsWith(".jar"))
                .hasSize(1);
    }

    @Test
    void aBatchRunsAsTheAccountThatIsNamedWhereNoPersonHasConsented() {
        dataproc.hasConsented = false;

        decant.load("t", "a.csv", "--engine", SERVERLESS).failed(4, "End user credentials", "account=");
        decant.load("t", "a.csv", "--engine", SERVERLESS + "&account=etl@example.org")
                .succeeded();

        assertThat(decant.rows("SELECT count(*) FROM t")).containsExactly("1");
    }

    @Test
    void theKeyOfAServiceAccountNamesTheAccountForItsBatches() {
        GoogleApi api = new GoogleApi(
                "Dataproc",
                Place.NOWHERE,
                "",
                Map.of(),
                transport -> ServiceAccountCredentials.fromPkcs8(
                        "1", "etl@example.org", TestCertificate.get().key(), "1", List.of()));

        assertThat(api.serviceAccount()).contains("etl@example.org");
    }

    @Test
    void aClusterUsesItsOwnBucket() {
        decant.output("cloud", "cluster", "create", REGION + "/lab");

        decant.load("t", "*.csv", "--engine", REGION + "/lab").succeeded();

        assertThat(decant.rows("SELECT count(*) FROM t")).containsExactly("2");
        assertThat(driven).singleElement().asString().startsWith("gs://cluster-bucket/decant/");
    }

    @Test
    void sparkSubmitMayStageInABucketAndIsNotHandedSecretsInItsArguments() throws Exception {
        Path script = Decant.in(cloud).write("bin/spark-submit", """
                #!/bin/sh
                cd "${0%/*}"
                printf '%s\\n' "$DECANT_SPARK_SECRETS" "$@" >given.part && mv given.part given
                until [ -e driven ]; do sleep 0.05; done
                """);
        assertThat(script.toFile().setExecutable(true)).isTrue();
        String engine =
                "yarn?staging=gs://lake/tmp&spark.hadoop.fs.secret.key=hunter2&spark.hadoop.fs.azure.account.key.lake=hunter2&spark.executorEnv.API_KEY=hunter2&spark.hadoop.fs.azure.sas.lake=hunter2";

        CompletableFuture<Decant.Result> load = CompletableFuture.supplyAsync(
                () -> decant.withEnv("SPARK_HOME", cloud.toString()).load("t", "*.csv", "--engine", engine));
        while (!load.isDone() && !Files.exists(script.resolveSibling("given"))) {
            Thread.sleep(20);
        }
        List<String> given = Files.readAllLines(script.resolveSibling("given"));
        try {
            driveIn(given.get(given.size() - 1) + "/");
        } finally {
            Files.createFile(script.resolveSibling("driven"));
        }

        load.join().succeeded();
        assertThat(decant.rows("FROM t ORDER BY n")).containsExactly("94107,1.0", "01220,1.5");
        assertThat(given.get(0)).contains("spark.hadoop.fs.secret.key=hunter2", "account.key.lake=hunter2");
        assertThat(given.subList(1, given.size())).contains("yarn").noneMatch(word -> word.contains("hunter2"));
        assertThat(storage.objects).isEmpty();
    }

    @Test
    void failuresNameTheirCause() {
        decant.load("t", "*.csv", "--engine", REGION + "?staging=/tmp").failed(2, "staging=gs://");
        decant.load("t", "*.csv", "--engine", REGION + "/gone").failed(4, "no such cluster");
        decant.load("t", "*.csv", "--types", "n=bigint", "--engine", SERVERLESS).failed(1, "b.csv", "1.5");
        dataproc.failure = "Insufficient CPUS quota";
        decant.load("t", "*.csv", "--engine", SERVERLESS).failed(4, "FAILED", "CPUS quota", "console.cloud.google.com");
    }

    @Test
    void aBatchThatCannotBeFollowedIsCancelled() {
        AtomicBoolean first = new AtomicBoolean(true);
        dataproc.inject(request -> request.verb().equals("GET") && first.getAndSet(false) ? Fault.DENIED : Fault.NONE);

        decant.load("t", "*.csv", "--engine", SERVERLESS).failed(4, "denies permission");

        assertThat(dataproc.requests()).anyMatch(request -> request.path().endsWith(":cancel"));
    }

    private void drive(JsonNode spark) throws IOException {
        assertThat(storage.objects).containsKey(spark.at("/jarFileUris/0").asText());
        driveIn(spark.at("/args/0").asText() + "/");
    }

    private void driveIn(String uri) throws IOException {
        driven.add(uri);
        Path folder = Files.createTempDirectory(cloud, "job");
        Decant files = Decant.in(folder);
        storage.objects.subMap(uri, uri + '~').forEach((key, bytes) -> files.write(key.substring(uri.length()), bytes));
        Jobs.run(
                SharedFolder.local(folder),
                tasks -> tasks.stream().map(Jobs::perform).toList());
        for (String name : files.files()) {
            storage.put(uri + name, Files.readAllBytes(folder.resolve(name)));
        }
    }
}
