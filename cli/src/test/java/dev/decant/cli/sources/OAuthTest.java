package dev.decant.cli.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OAuthTest {
    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    private final AtomicInteger issued = new AtomicInteger();

    @TempDir
    Path state;

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder).withEnv("XDG_STATE_HOME", state.toString());
    }

    @Test
    void anIndependentServerGrantsTokens() throws IOException, InterruptedException {
        Path program =
                Path.of(System.getenv().getOrDefault("DECANT_TOOLS", ""), "node_modules/.bin/oauth2-mock-server");
        assumeTrue(Files.exists(program) || System.getenv("CI") != null, "oauth2-mock-server is not installed");
        Process server = new ProcessBuilder(program.toString(), "-a", "127.0.0.1", "-p", "0")
                .redirectErrorStream(true)
                .start();
        try {
            String address = server.inputReader(UTF_8)
                    .lines()
                    .filter(line -> line.contains("listening on"))
                    .findFirst()
                    .orElseThrow()
                    .replaceFirst(".* ", "");
            String url = web.on(
                    "/claims",
                    request -> Reply.of(
                            200,
                            Base64.getUrlDecoder()
                                    .decode(request.header("Authorization").split("\\.", -1)[1])));
            String options = " --oauth token-url=" + address
                    + "/token --oauth client-id=me --oauth scope=orders --jq {scope} -o jsonl --oauth ";
            assertThat(run("cat " + url + options + "client-secret=s3cret")
                            .succeeded()
                            .lines())
                    .containsExactly("{\"scope\":\"orders\"}");
            assertThat(run("cat " + url + options + "refresh-token=first")
                            .succeeded()
                            .lines())
                    .containsExactly("{\"scope\":\"orders\"}");
            assertThat(kept()).singleElement().asString().matches("[-0-9a-f]{36}");
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    @Test
    void aRotatedTokenOutlivesAFailedRunAndStaysPrivate() throws IOException {
        rotate("\"3600\"");
        String url = web.inTurn(
                "/a",
                request -> Reply.of(400, "bad " + request.header("Authorization")),
                request -> Reply.of(200, "[{\"n\":1}]"));
        assertThat(run("load t " + url + options()).failed(4, "400").err()).doesNotContain("access-1");
        run("cat " + url + options()).succeeded();
        run("load t " + url + options()).succeeded();
        assertThat(kept()).containsExactly("refresh-3");
        for (String file : Decant.in(state).files()) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(state.resolve(file))))
                    .isEqualTo("rw-------");
        }
        Path project = decant.write("empty", "").getParent();
        for (String file : decant.files()) {
            assertThat(Files.readString(project.resolve(file), ISO_8859_1))
                    .doesNotContain("refresh-", "access-", "s3cret");
        }
    }

    @Test
    void aRefusedTokenIsRenewedOnceForAllRequests() {
        rotate("3600");
        web.otherwise(request ->
                Reply.of(request.header("Authorization").equals("Bearer access-2") ? 200 : 401, "[{\"n\":1}]"));
        assertThat(run("cat " + web.url("/${n}") + " --each n=1..8 -o jsonl" + options())
                        .succeeded()
                        .lines())
                .hasSize(8);
        assertThat(issued).hasValue(2);
        run("cat " + web.url("/1") + options()).failed(4, "401");
        assertThat(issued).hasValue(4);
    }

    @Test
    void aTokenThatExpiresBetweenRetriesIsNotSentAgain() {
        rotate("1");
        String url = web.inTurn(
                "/a", request -> Reply.of(503, "").with("Retry-After", "1"), request -> Reply.of(200, "[{\"n\":1}]"));
        run("cat " + url + options()).succeeded();
        assertThat(web.requests("/a"))
                .extracting(request -> request.header("Authorization"))
                .containsExactly("Bearer access-1", "Bearer access-2");
    }

    @Test
    void aTokenStaysWithItsOrigin() {
        rotate("3600");
        try (TestWebServer other = TestWebServer.start()) {
            String away = other.serve("/data", "[{\"n\":1}]");
            run("cat " + web.on("/a", request -> Reply.redirect(away)) + options())
                    .succeeded();
            assertThat(other.requests().get(0).header("Authorization")).isEmpty();
        }
    }

    @Test
    void aRefusedGrantIsExplainedWithoutItsSecrets() {
        rotate("3600");
        issued.set(5);
        assertThat(run("cat " + web.url("/a") + options())
                        .failed(4, "invalid_grant", "authorize again")
                        .err())
                .doesNotContain("refresh-0", "s3cret");
        run("cat " + web.url("/a") + options().replace("=body", "=basic")).failed(4, "Basic ***");
        run("cat " + web.url("/a") + " --oauth token_url=x").failed(2, "did you mean token-url");
    }

    @Test
    void aTokenIsNotUsedUpWhereItsSuccessorCannotBeKept() throws IOException {
        rotate("3600");
        Files.writeString(state.resolve("decant"), "");
        run("cat " + web.url("/a") + options()).failed(2, "XDG_STATE_HOME");
        assertThat(web.requests()).isEmpty();
    }

    /** Each refresh token works once. */
    private void rotate(String lifetime) {
        web.on("/token", request -> {
            if (!request.body().contains("refresh_token=refresh-" + issued.get())) {
                return Reply.of(
                                400,
                                "{\"error\":\"invalid_grant\",\"error_description\":\"" + request.body() + " "
                                        + request.header("Authorization") + "\"}")
                        .with("Content-Type", "application/json");
            }
            return Reply.of(
                    200,
                    "{\"access_token\":\"access-%d\",\"refresh_token\":\"refresh-%<d\",\"expires_in\":%s}"
                            .formatted(issued.incrementAndGet(), lifetime));
        });
    }

    private String options() {
        return " --oauth token-url=" + web.url("/token")
                + " --oauth client-id=me --oauth client-secret=s3cret --oauth refresh-token=refresh-0 --oauth client-auth=body";
    }

    private Decant.Result run(String line) {
        return decant.run(line.split(" ", -1));
    }

    private List<String> kept() throws IOException {
        List<String> tokens = new ArrayList<>();
        for (String file : Decant.in(state).files()) {
            if (!file.endsWith(".lock")) {
                tokens.add(Files.readString(state.resolve(file)));
            }
        }
        return tokens;
    }
}
