package dev.decant.cli.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeGoogle.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds of every bucket as a source, and of its failures. */
abstract class BucketContract extends FilesContract {
    private static final String[] REPLACE = {"--mode", "replace", "--layout", "t/${name}.csv"};

    /** The variable that names the server. */
    abstract String endpointVariable();

    /** The same project, which the server now refuses. */
    abstract Decant denied(Decant decant);

    /** Decides the fate of each request from now on. */
    abstract void inject(Supplier<Fault> chooser);

    /** Leaves nothing at {@link #to()}. */
    abstract void empty();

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

    @ParameterizedTest
    @EnumSource(names = {"UNAVAILABLE", "TOO_MANY_REQUESTS", "LOST_REPLY", "ERROR_AFTERWARDS"})
    void passingFaultsAreRiddenOut(Fault fault) throws IOException {
        AtomicInteger requests = startOver();
        inject(() -> requests.getAndIncrement() % 4 == fault.ordinal() % 4 ? fault : Fault.NONE);

        load(changed(), REPLACE).succeeded();

        assertThat(rows()).containsExactly("3", "4");
    }

    @ParameterizedTest
    @EnumSource(names = {"UNAVAILABLE", "TOO_MANY_REQUESTS", "LOST_REPLY"})
    void aFaultAtAnyStepIsRiddenOut(Fault fault) throws IOException {
        for (int step = 0, steps = stepsOfAChange(); step < steps; step++) {
            int unlucky = step;
            AtomicInteger requests = startOver();
            inject(() -> requests.getAndIncrement() == unlucky ? fault : Fault.NONE);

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
            inject(() -> requests.getAndIncrement() >= last ? Fault.DENIED : Fault.NONE);
            Decant.Result dying = load(changed(), REPLACE);
            assertThat(dying.exitCode()).as(dying.err()).isEqualTo(requests.get() > last ? 4 : 0);
            inject(() -> Fault.NONE);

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
            inject(() -> {
                if (requests.getAndIncrement() == meeting) {
                    rival.set(load(project("a.csv", "n\n5\n", "b.csv", "n\n2\n"), REPLACE));
                }
                return Fault.NONE;
            });

            load(changed(), REPLACE).succeeded();

            Optional.ofNullable(rival.get()).ifPresent(Decant.Result::succeeded);
            assertThat(rows()).as("step %d", step).isIn(List.of("3", "4"), List.of("5", "2"));
            load(changed(), REPLACE).succeeded();
            assertThat(rows()).as("step %d", step).containsExactly("3", "4");
        }
    }

    private Decant original() {
        return project("a.csv", "n\n1\n", "b.csv", "n\n2\n");
    }

    /** One file is rewritten, one is new, and one goes. */
    private Decant changed() {
        return project("a.csv", "n\n3\n", "c.csv", "n\n4\n");
    }

    private AtomicInteger startOver() {
        inject(() -> Fault.NONE);
        empty();
        load(original(), REPLACE).succeeded();
        return new AtomicInteger();
    }

    private int stepsOfAChange() {
        AtomicInteger requests = startOver();
        inject(() -> {
            requests.incrementAndGet();
            return Fault.NONE;
        });
        load(changed(), REPLACE).succeeded();
        return requests.get();
    }
}
