package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.services.bigquery.Bigquery;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.UserCredentials;
import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeBigQuery;
import dev.decant.cli.google.FakeBigQuery.Mishap;
import dev.decant.cli.google.FakeGoogle.Fault;
import dev.decant.cli.google.FakeGoogle.Request;
import dev.decant.cli.harness.Loopback;
import dev.decant.connectors.google.GoogleApi;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each row lands in BigQuery once, whatever becomes of requests, jobs and runs. */
class BigQueryFaultsTest {
    private static final String DATASET = "bigquery://p/d";

    @AutoClose
    FakeBigQuery bigQuery;

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder, @TempDir Path loads) {
        bigQuery = new FakeBigQuery(loads, uri -> null);
        decant = bigQuery.serving(Decant.in(folder));
    }

    private Decant.Result load(String name, String csv) {
        decant.write(name, csv);
        return decant.run("load", "t", name, "--to", DATASET, "--max-rejects", "1");
    }

    /** Nothing but the destination's own care keeps a pipe's rows from doubling. */
    private Decant.Result pipe(String csv) {
        return decant.withStdin(csv).run("load", "t", "-", "--to", DATASET, "--max-rejects", "1");
    }

    private List<String> values(String table, String column) {
        bigQuery.inject(request -> Fault.NONE);
        return decant.output("sql", "SELECT " + column + " FROM " + table + " ORDER BY 1", "--engine", DATASET)
                .lines()
                .skip(1)
                .toList();
    }

    /** Does something, once, just before a request is carried out. */
    private void before(Predicate<Request> moment, Runnable action) {
        AtomicBoolean done = new AtomicBoolean();
        bigQuery.inject(request -> {
            if (moment.test(request) && !done.getAndSet(true)) {
                action.run();
            }
            return Fault.NONE;
        });
    }

    private static Predicate<Request> job(String sql) {
        return request ->
                request.body().at("/configuration/query/query").asText().contains(sql);
    }

    @ParameterizedTest
    @EnumSource(names = {"UNAVAILABLE", "TOO_MANY_REQUESTS", "LOST_REPLY", "ERROR_AFTERWARDS"})
    void everyRequestFailsOnce(Fault fault) {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        bigQuery.inject(request -> seen.add(request + " " + request.media().length) ? fault : Fault.NONE);
        pipe("a\n1\n").succeeded();
        pipe("a,b\n2,x\n3,y\nbad\n").succeeded();
        assertThat(values("t", "a")).containsExactly("1", "2", "3");
        assertThat(values("t__rejects", "raw")).containsExactly("bad");
        assertThat(bigQuery.tableNames()).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyJobFailsOnce(boolean afterItsEffect) {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        // Only a script can fail after it has had an effect.
        bigQuery.failJobs(job -> seen.add(job.toString())
                ? new Mishap(
                        "backendError",
                        "Retrying may help.",
                        afterItsEffect && job.toString().contains(";\\n"))
                : null);
        pipe("a\n1\n").succeeded();
        pipe("a\n2\n").succeeded();
        pipe("a\n2.5\n").succeeded();
        assertThat(values("t", "a")).containsExactly("1.0", "2.0", "2.5");
    }

    /** To BigQuery, a run that is refused everything from some request on is a run that was killed there. */
    @Test
    void aRunThatStopsAtAnyChangeIsCompletedByTheNext() throws IOException {
        load("first.csv", "a,b,d\n1,x,y\n").succeeded();
        int runs = 0;
        for (boolean stopped = true; stopped; runs++) {
            AtomicInteger left = new AtomicInteger(runs);
            bigQuery.inject(
                    request -> left.addAndGet(request.verb().equals("GET") ? 0 : -1) < 0 ? Fault.DENIED : Fault.NONE);
            // The last column is new each time, and the one before it gets its type, so the table is defined anew.
            String csv = "a,b,d,c" + runs + ",c" + (runs + 1) + "\n" + (runs + 2) + ",x,y,1,\nbad\n";
            stopped = load(runs + ".csv", csv).exitCode() != 0;
            bigQuery.inject(request -> Fault.NONE);
            load(runs + ".csv", csv).succeeded();
        }
        assertThat(runs).isGreaterThan(10);
        assertThat(values("t", "a")).hasSize(runs + 1).doesNotHaveDuplicates();
        assertThat(values("t__rejects", "input")).hasSize(runs).doesNotHaveDuplicates();
    }

    @Test
    void anOvertakenRunPlansAgain() {
        before(job("BEGIN"), () -> load("a.csv", "n\n1\n").succeeded());
        load("a.csv", "n\n1\n").succeeded();
        before(job("BEGIN"), () -> load("c.csv", "n\n3.5\n").succeeded());
        load("b.csv", "n\n2\n").succeeded();
        before(
                request -> request.verb().equals("PATCH"),
                () -> load("e.csv", "n,more\n5,x\n").succeeded());
        load("d.csv", "n,more\n4,y\n").succeeded();
        assertThat(values("t", "n")).containsExactly("1.0", "2.0", "3.5", "4.0", "5.0");
        assertThat(bigQuery.tableNames()).hasSize(2);
    }

    @Test
    void aSlowRunDoesNotPublishOverALaterCommit() {
        before(job(" COPY "), () -> load("b.csv", "n\n2\n").succeeded());
        load("a.csv", "n\n1\n").succeeded();
        assertThat(values("t", "n")).containsExactly("1", "2");
    }

    @Test
    void aTransactionThatBigQueryCancelsIsTriedAgain() {
        AtomicBoolean cancelled = new AtomicBoolean();
        bigQuery.failJobs(job -> job.toString().contains("BEGIN") && !cancelled.getAndSet(true)
                ? new Mishap("invalidQuery", "Transaction is aborted due to concurrent update against table", false)
                : null);
        pipe("n\n1\n").succeeded();
        assertThat(values("t", "n")).containsExactly("1");
    }

    @Test
    void aLargeUploadResumesAtItsChunk() {
        StringBuilder csv = new StringBuilder("noise\n");
        Random random = new Random(1);
        for (int row = 0; row < 12_000; row++) {
            random.ints(1000, 'A', 'z').forEach(csv::appendCodePoint);
            csv.append('\n');
        }
        AtomicInteger chunks = new AtomicInteger();
        bigQuery.inject(request ->
                request.verb().equals("PUT") && chunks.incrementAndGet() == 2 ? Fault.UNAVAILABLE : Fault.NONE);
        load("noise.csv", csv.toString()).succeeded();
        assertThat(bigQuery.requests())
                .filteredOn(request -> request.media().length >= 10 << 20)
                .hasSize(1);
        assertThat(values("t", "SUM(LENGTH(noise))")).containsExactly("12000000");
    }

    @Test
    void whatNeedsAPersonIsNotRetried() {
        bigQuery.inject(request -> Fault.DENIED);
        assertOneError(load("a.csv", "n\n1\n"), "BigQuery denies permission: Access Denied");
        assertThat(bigQuery.requests()).hasSize(1);

        bigQuery.inject(request -> Fault.NONE);
        AtomicInteger jobs = new AtomicInteger();
        bigQuery.failJobs(job -> new Mishap("quotaExceeded", "Quota exceeded " + jobs.incrementAndGet(), false));
        assertOneError(load("a.csv", "n\n1\n"), "Quota exceeded 1");
    }

    @Test
    void aRefusedConnectionIsOneError() throws IOException {
        int port = Loopback.freePort();
        decant = decant.withEnv("BIGQUERY_EMULATOR_HOST", "127.0.0.1:" + port);
        assertOneError(load("a.csv", "n\n1\n"), "cannot reach BigQuery at 127.0.0.1:" + port);
        assertOneError(decant.run("sql", "SELECT 1", "--engine", DATASET), "cannot reach BigQuery");
    }

    @Test
    void missingCredentialsAreOneError() {
        Path key = decant.write("key.json", "{}");
        for (Path file : List.of(key, key.resolveSibling("absent.json"))) {
            decant = decant.withEnv("BIGQUERY_EMULATOR_HOST", "")
                    .withEnv("GOOGLE_APPLICATION_CREDENTIALS", file.toString());
            assertOneError(load("a.csv", "n\n1\n"), "no usable credentials for BigQuery");
        }
        assertThatThrownBy(() -> new GoogleApi("BigQuery", Place.NOWHERE, "", Map.of(), transport -> {
                    throw new IOException("Your default credentials were not found. To set up, see a page.");
                }))
                .isInstanceOf(DecantException.class)
                .hasMessage("no usable credentials for BigQuery: Your default credentials were not found");
    }

    @Test
    void credentialsSignEachRequestAndTheirRefusalIsOneError() {
        GoogleCredentials token = GoogleCredentials.create(new AccessToken("secret", null));
        readDatasetAs(token);
        assertThat(bigQuery.requests().get(0).headers().getFirst("Authorization"))
                .isEqualTo("Bearer secret");

        bigQuery.requests().clear();
        bigQuery.inject(request -> Fault.DENIED);
        GoogleCredentials revoked = UserCredentials.newBuilder()
                .setClientId("id")
                .setClientSecret("secret")
                .setRefreshToken("secret")
                .setTokenServerUri(URI.create(bigQuery.url() + "/token"))
                .build();
        assertThatThrownBy(() -> readDatasetAs(revoked))
                .hasMessageStartingWith("cannot sign in to BigQuery")
                .hasMessageNotContaining("secret");
        assertThat(bigQuery.requests()).hasSize(1);
    }

    private void readDatasetAs(GoogleCredentials credentials) {
        GoogleApi api = new GoogleApi("BigQuery", Place.NOWHERE, "", Map.of(), transport -> credentials);
        Bigquery client =
                api.client(Bigquery.Builder::new).setRootUrl(bigQuery.url()).build();
        api.callUnless(404, () -> client.datasets().get("p", "d").execute());
    }

    private static void assertOneError(Decant.Result result, String reason) {
        assertThat(result.failed(4, reason).err().lines())
                .hasSize(2)
                .last()
                .asString()
                .contains("hint:");
    }
}
