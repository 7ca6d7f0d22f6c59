package dev.decant.cli.serving;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestClock;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.error.DecantException;
import dev.decant.serve.ServerOptions;
import dev.decant.server.trigger.Triggers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project whose time passes only by the test's clock. Each tick does its work before it returns. */
abstract class TriggeredProject {
    @TempDir
    Path folder;

    @AutoClose
    final TestWebServer web = TestWebServer.start();

    final TestClock clock = new TestClock("2025-03-29T12:00:00Z");
    final List<DecantException> errors = new ArrayList<>();
    Decant decant;
    Triggers triggers;

    @BeforeEach
    void offerAFileThatAlwaysChanges() {
        AtomicInteger requests = new AtomicInteger();
        decant = Decant.in(folder.resolve("project"))
                .withEnv(
                        "API",
                        web.on(
                                "/api",
                                request -> Reply.of(
                                        200, "n,at\n" + requests.incrementAndGet() + "," + clock.instant() + "\n")));
    }

    void declare(String... tables) {
        decant.write("decant.yaml", "tables:\n  " + String.join("\n  ", tables) + "\n");
    }

    void start(String... tables) throws Exception {
        declare(tables);
        restart();
    }

    void restart() throws Exception {
        triggers = new Triggers(decant.serverContext(new ServerOptions(), clock, errors::add), Runnable::run);
        triggers.tick();
    }

    void passSeconds(int seconds) {
        pass(Duration.ofSeconds(seconds), Duration.ofSeconds(1));
    }

    void pass(Duration span, Duration step) {
        for (long tick = 0; tick < span.dividedBy(step); tick++) {
            clock.advance(step);
            triggers.tick();
        }
    }
}
