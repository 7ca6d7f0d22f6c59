package dev.decant.cli.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeGoogle.Fault;
import dev.decant.cli.google.FakeStorage;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Cloud Storage, through Google's client and a fake. */
class CloudStorageTest extends BucketContract {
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
    void remove(String path) {
        storage.objects.remove(to() + "/" + path);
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

    @Override
    void inject(Supplier<Fault> chooser) {
        storage.inject(request -> chooser.get());
    }

    @Override
    void empty() {
        storage.objects.clear();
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
}
