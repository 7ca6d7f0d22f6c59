package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeStorage;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of request, against the folder in {@code DECANT_TEST_BUCKET}, or else the fake. */
class OwnBucketTest {
    private static final String OWN = System.getenv().getOrDefault("DECANT_TEST_BUCKET", "");

    private final String address = (OWN.isEmpty() ? "gs://lake" : OWN) + "/decant-test-" + UUID.randomUUID();

    @Test
    void writesRewritesListsReadsAndDeletes(@TempDir Path folder) {
        try (FakeStorage fake = new FakeStorage()) {
            Decant decant = OWN.isEmpty() ? fake.serving(Decant.in(folder)) : signedIn(Decant.in(folder));
            decant.write("a.csv", FilesContract.largeCsv());
            decant.write("b.csv", "text\nb\n");
            decant.output("load", "t", "a.csv", "b.csv", "--to", address, "--mode", "replace");
            assertThat(decant.output("sql", "SELECT count(*) > 2000 AS whole FROM input", address + "/t"))
                    .contains("true");

            decant.write("b.csv", "text\nc\n");
            decant.output("load", "t", "b.csv", "--to", address, "--mode", "replace");

            assertThat(decant.output("cat", address + "/t/*.parquet")).isEqualTo("text\nc\n");
        }
    }

    private static Decant signedIn(Decant plain) {
        Decant decant = plain;
        for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
            if (variable.getKey().matches("(AWS|GOOGLE)_.*")) {
                decant = decant.withEnv(variable.getKey(), variable.getValue());
            }
        }
        return decant;
    }
}
