package dev.decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What holds of every bucket as a source, and of its failures. */
abstract class BucketContract extends FilesContract {
    /** The variable that names the server. */
    abstract String endpointVariable();

    /** The same project, which the server now refuses. */
    abstract Decant denied(Decant decant);

    @Test
    void globsAndFoldersAreInputs() throws IOException {
        List<String> paths =
                List.of("in/1.csv", "in/2 +ü.csv", "in/3.csv", "in/4.csv", "in/sub/5.csv", "in/.6.csv", "inner/7.csv");
        for (String path : paths) {
            store(path, ("n\n" + (paths.indexOf(path) + 1) + "\n").getBytes(UTF_8));
        }
        Decant decant = project();

        assertThat(decant.output("cat", to() + "/in/*.csv")).isEqualTo("n\n1\n2\n3\n4\n");
        assertThat(decant.output("cat", to() + "/in")).isEqualTo("n\n1\n2\n3\n4\n5\n");
        assertThat(decant.output("cat", to() + "/**/[57].csv")).isEqualTo("n\n5\n7\n");
        decant.run("cat", to() + "/in/8.csv").failed(3, "no such file");
        decant.run("cat", to() + "/in/*.json").failed(3, "no file matches");
    }

    @Test
    void aChangedObjectIsFetchedAgain() throws IOException {
        Decant decant = project();
        for (String value : List.of("1", "2", "2")) {
            store("a.csv", ("n\n" + value + "\n").getBytes(UTF_8));

            decant.output("load", "t", to() + "/a.csv", "--mode", "append");
        }

        assertThat(decant.rows("FROM t")).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void aMissingBucketIsNamed() {
        String absent = to().replaceFirst("//[^/]+", "//no-such-bucket");

        project("a.csv", "n\n1\n").run("load", "t", "in", "--to", absent).failed(4, "no-such-bucket", "404");
        project().run("cat", absent + "/a.csv").failed(4, "no-such-bucket", "404");
    }

    @Test
    void aDeniedPermissionIsOneError() {
        assertOneError(denied(project("a.csv", "n\n1\n")), "denies permission");
    }

    @Test
    void aRefusedConnectionIsOneError() throws IOException {
        // A port that is bound, and on which nothing listens, can be nobody else's.
        try (Socket closed = new Socket()) {
            closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String url = "http://127.0.0.1:" + closed.getLocalPort();

            assertOneError(project("a.csv", "n\n1\n").withEnv(endpointVariable(), url), "Connection refused");
        }
    }

    void assertOneError(Decant decant, String reason) {
        for (Decant.Result result : List.of(load(decant), decant.run("cat", to() + "/a.csv"))) {
            assertThat(result.failed(4, reason).err().lines())
                    .hasSize(2)
                    .last()
                    .asString()
                    .contains("hint:");
        }
    }
}
