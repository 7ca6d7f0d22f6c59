package dev.decant.cli.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who is sent what: headers, passwords and proxies. */
class SourceSecretsTest {
    private static final String KEY = "s3cr3t/k+y";
    private static final String HEADER = "--headers=X-Key=Bearer ${env.KEY}";

    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    @AutoClose
    private final TestWebServer other = TestWebServer.start();

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder).withEnv("KEY", KEY);
    }

    @Test
    void headersFollowRedirectsLinksAndNextPagesOnlyWithinTheOrigin() {
        String elsewhere = other.serve("/b.json", "[{\"n\":2}]");
        web.on("/a.json", request -> Reply.of(200, "[{\"n\":1}]").with("Link", "<" + elsewhere + ">; rel=next"));
        web.on("/moved.json", request -> Reply.redirect(elsewhere));
        String page = web.serve("/", "<a href=a.json>a</a><a href=moved.json>b</a><a href=" + elsewhere + ">b</a>");
        assertThat(decant.output("cat", page, "--links=json", "--as-is", HEADER))
                .isEqualTo("n\n1\n2\n2\n");
        assertThat(decant.output("cat", web.url("/a.json"), "--paging=style=link", HEADER))
                .isEqualTo("n\n1\n2\n");
        assertThat(web.requests())
                .hasSize(4)
                .allMatch(request -> request.header("X-Key").equals("Bearer " + KEY));
        assertThat(other.requests())
                .hasSize(3)
                .allMatch(request -> request.header("X-Key").isEmpty());
    }

    @Test
    void aRefusalElsewhereSaysThatTheHeadersStayedBehind() {
        String elsewhere = other.on("/a", request -> Reply.of(401, ""));
        decant.run("cat", web.on("/a", request -> Reply.redirect(elsewhere)), HEADER)
                .failed(4, "gets no --headers");
    }

    @Test
    void aPasswordInTheUrlIsBasicAuthenticationForThatOriginAlone() {
        web.on("/a", request -> Reply.redirect(other.url("/absent")));
        Decant.Result result = decant.run("cat", web.url("/a").replace("//", "//etl:${env.KEY}@"));
        assertThat(result.failed(3, "etl@127.0.0.1").err()).doesNotContain("s3cr3t");
        assertThat(web.requests().get(0).header("Authorization")).isEqualTo(basic("etl:" + KEY));
        assertThat(other.requests().get(0).header("Authorization")).isEmpty();
    }

    @Test
    void aKeyThatTheServerEchoesIsNotShown() {
        String url = web.on("/a", request -> Reply.of(400, "bad " + request.uri() + " " + request.header("X-Key")));
        Decant.Result result = decant.run("cat", url, "--params=key=${env.KEY}", HEADER);
        assertThat(result.failed(4, "?key=${env.KEY}", "400").err()).doesNotContain("s3cr3t");
        assertThat(web.requests().get(0).parameter("key")).isEqualTo(KEY);
    }

    @Test
    void aHeaderCannotSmuggleAnother() {
        Decant.Result result = decant.withEnv("KEY", KEY + "\r\nHost: x").run("cat", web.url("/a"), HEADER);
        assertThat(result.failed(2, "line break").err()).doesNotContain("s3cr3t");
        assertThat(web.requests()).isEmpty();
    }

    @Test
    void goesThroughTheProxyOfTheEnvironmentUnlessExempt() {
        String url = web.serve("/a", "via\ndirect\n");
        other.on(
                "/a",
                request -> request.header("Proxy-Authorization").equals(basic("me:p@ss"))
                        ? Reply.of(200, "via\n" + request.uri() + "\n")
                        : Reply.of(407, "").with("Proxy-Authenticate", "Basic realm=\"proxy\""));
        Decant proxied = decant.withEnv("HTTP_PROXY", "me:p%40ss@127.0.0.1:" + other.port());
        assertThat(proxied.output("cat", url)).isEqualTo("via\n" + url + "\n");
        for (String exempt : new String[] {"*", "example.org, 127.0.0.1", "127.0.0.0/8", "127.0.0.1:" + web.port()}) {
            assertThat(proxied.withEnv("no_proxy", exempt).output("cat", url)).isEqualTo("via\ndirect\n");
        }
        assertThat(proxied.withEnv("no_proxy", "127.0.0.1:1,10.0.0.0/8").output("cat", url))
                .contains(url);
        decant.withEnv("all_proxy", other.url("")).run("cat", url).failed(4, "407", "the proxy's user and password");
    }

    private static String basic(String credentials) {
        return "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    }

    @Test
    void aSecretMayNameAParameter() {
        assertThat(decant.run("cat", web.url("/absent"), "--params=${env.KEY}=1")
                        .failed(3, "${env.KEY}=1")
                        .err())
                .doesNotContain("s3cr3t");
    }

    @Test
    void aSessionInThePathOfALinkIsNeitherShownNorPartOfItsName() {
        for (String session : List.of("A1B2C3D4.node1", "E5F6A7B8.node2")) {
            web.serve("/a.csv;jsessionid=" + session, "n\n1\n");
            String page = web.serve("/", "<a href='a.csv;jsessionid=" + session + "'>a</a>");
            assertThat(decant.load("t", page, "--links", "csv", "--mode", "append")
                            .succeeded()
                            .err())
                    .doesNotContain(session);
            assertThat(decant.output("status", "t", "--show", "inputs"))
                    .contains("a.csv;jsessionid=***")
                    .doesNotContain(session);
        }

        assertThat(decant.rows("FROM t")).containsExactly("1");
        assertThat(decant.run("cat", web.url("/absent;JSESSIONID=C0FFEE99?page=2"))
                        .failed(3, "absent;JSESSIONID=***?page=2")
                        .err())
                .doesNotContain("C0FFEE99");
    }
}
