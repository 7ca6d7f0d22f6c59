package dev.decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.google.FakeGoogle.Fault;
import dev.decant.cli.google.FakeStorage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cloud Storage, through Google's client and a fake. Its faults also try the commit that all files share. */
class CloudStorageTest extends BucketContract {
    private static final String[] REPLACE = {"--mode", "replace", "--layout", "t/${name}.csv"};

    @AutoClose
    final FakeStorage storage = new FakeStorage();

    @Override
    String to() {
        return "gs://lake/out";
    }

    @Override
    Decant connected(Decant decant) {
        return storage.serving(decant);
    }

    @Override
    Map<String, byte[]> stored() {
        Map<String, byte[]> files = new TreeMap<>();
        storage.objects.forEach((uri, bytes) -> files.put(uri.substring(to().length() + 1), bytes));
        files.keySet().removeIf(path -> path.startsWith("."));
        return files;
    }

    @Override
    void store(String path, byte[] bytes) {
        storage.put(to() + "/" + path, bytes);
    }

    @Override
    String endpointVariable() {
        return "STORAGE_EMULATOR_HOST";
    }

    @Override
    Decant denied(Decant decant) {
        storage.inject(request -> Fault.DENIED);
        return decant;
    }

    @Test
    void missingCredentialsAreOneError() {
        Decant decant = project("a.csv", "n\n1\n")
                .withEnv(endpointVariable(), "")
                .withEnv(
                        "GOOGLE_APPLICATION_CREDENTIALS",
                        folder.resolve("absent.json").toString());

        assertOneError(decant, "no usable credentials for Cloud Storage");
    }

    @ParameterizedTest
    @EnumSource(names = {"UNAVAILABLE", "TOO_MANY_REQUESTS", "LOST_REPLY", "ERROR_AFTERWARDS"})
    void aPassingFaultAtAnyStepIsRiddenOut(Fault fault) throws IOException {
        for (int step = 0, steps = stepsOfAChange(); step < steps; step++) {
            int unlucky = step;
            AtomicInteger requests = startOver();
            storage.inject(request -> requests.getAndIncrement() == unlucky ? fault : Fault.NONE);

            load(changed(), REPLACE).succeeded();

            assertThat(rows()).as("step %d", step).containsExactly("3", "4");
        }
    }

    /** To the bucket, a run whose every further request is refused is a run that was killed. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunThatDiesAtAnyStepIsMendedByTheNext(boolean inputsChangeBack) throws IOException {
        for (int step = 0, steps = stepsOfAChange(); step < steps; step++) {
            int last = step;
            AtomicInteger requests = startOver();
            storage.inject(request -> requests.getAndIncrement() >= last ? Fault.DENIED : Fault.NONE);
            load(changed(), REPLACE).failed(4);
            storage.inject(request -> Fault.NONE);

            load(inputsChangeBack ? original() : changed(), REPLACE).succeeded();

            assertThat(rows()).as("step %d", step).isEqualTo(inputsChangeBack ? List.of("1", "2") : List.of("3", "4"));
        }
    }

    @Test
    void aSecondWriterAtAnyStepLeavesFilesAndRecordAgreed() throws IOException {
        for (int step = 0, steps = stepsOfAChange(); step < steps; step++) {
            int meeting = step;
            AtomicInteger requests = startOver();
            AtomicReference<Decant.Result> rival = new AtomicReference<>();
            storage.inject(request -> {
                if (requests.getAndIncrement() == meeting) {
                    rival.set(load(project("a.csv", "n\n5\n", "b.csv", "n\n2\n"), REPLACE));
                }
                return Fault.NONE;
            });

            load(changed(), REPLACE).succeeded();

            rival.get().succeeded();
            assertThat(rows()).as("step %d", step).isIn(List.of("3", "4"), List.of("5", "2"));
            load(changed(), REPLACE).succeeded();
            assertThat(rows()).as("step %d", step).containsExactly("3", "4");
        }
    }

    @Test
    void anUploadResumesAfterAFailedChunk() {
        String csv = largeCsv();
        AtomicInteger lateChunks = new AtomicInteger();
        storage.inject(request ->
                String.valueOf(request.headers().getFirst("Content-Range")).matches("bytes [1-9].*")
                                && lateChunks.getAndIncrement() == 0
                        ? Fault.UNAVAILABLE
                        : Fault.NONE);

        load(project("a.csv", csv), "--layout", "a.csv").succeeded();

        assertThat(lateChunks.get()).isGreaterThan(1);
        assertThat(storage.requests())
                .filteredOn(request -> request.body().path("name").asText().equals("out/a.csv"))
                .hasSize(1);
        assertThat(Arrays.mismatch(stored().get("a.csv"), csv.getBytes(UTF_8))).isEqualTo(-1);
    }

    @Test
    void aCutDownloadResumesAndIsThenKept() {
        store("a.csv", ("n\n" + "1\n".repeat(100_000)).getBytes(UTF_8));
        storage.inject(request ->
                request.query().containsKey("alt") && !request.headers().containsKey("Range")
                        ? Fault.CUT_SHORT
                        : Fault.NONE);
        Decant decant = project();

        decant.output("load", "t", to() + "/*.csv");
        decant.output("load", "t", to() + "/*.csv", "--rebuild");

        assertThat(decant.rows("SELECT sum(n) FROM t")).containsExactly("100000");
        assertThat(storage.requests())
                .filteredOn(request -> request.query().containsKey("alt"))
                .hasSize(2);
    }

    private Decant original() {
        return project("a.csv", "n\n1\n", "b.csv", "n\n2\n");
    }

    /** One file is rewritten, one is new, and one goes. */
    private Decant changed() {
        return project("a.csv", "n\n3\n", "c.csv", "n\n4\n");
    }

    private AtomicInteger startOver() {
        storage.inject(request -> Fault.NONE);
        storage.objects.clear();
        load(original(), REPLACE).succeeded();
        return new AtomicInteger();
    }

    private int stepsOfAChange() {
        startOver();
        int before = storage.requests().size();
        load(changed(), REPLACE).succeeded();
        return storage.requests().size() - before;
    }
}
