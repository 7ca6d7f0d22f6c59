package dev.decant.cli.sources;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestCertificate;
import dev.decant.cli.harness.TestTunnel;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Certificates and proxies, for web servers and for the clouds' clients. */
class SourceHttpsTest {
    @AutoClose
    private TestWebServer web;

    @AutoClose
    private TestTunnel proxy;

    private Decant wary;
    private Decant trusting;
    private String url;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        web = TestWebServer.startSecure(TestCertificate.get().server());
        proxy = new TestTunnel(web.port());
        url = web.serve("/a.csv", "n\n1\n");
        wary = Decant.in(folder)
                .withEnv("STORAGE_EMULATOR_HOST", web.url(""))
                .withEnv("AWS_ENDPOINT_URL", web.url(""))
                .withEnv("AWS_REGION", "us-east-1")
                .withEnv("AWS_ACCESS_KEY_ID", "id")
                .withEnv("AWS_SECRET_ACCESS_KEY", "secret");
        Path pem = wary.write("own.pem", TestCertificate.get().certificate());
        trusting = wary.withEnv("SSL_CERT_FILE", pem.toString());
    }

    @Test
    void readsFromAServerOnlyIfItsCertificateIsTrustedAndItsOwn() {
        assertThat(trusting.output("cat", url)).isEqualTo("n\n1\n");
        wary.run("cat", url).failed(4, "not trusted", "SSL_CERT_FILE");
        trusting.run("cat", url.replace("127.0.0.1", "localhost")).failed(4, "not trusted", "localhost");
        wary.withEnv("SSL_CERT_FILE", "absent.pem").run("cat", url).failed(2, "absent.pem", "SSL_CERT_FILE");
    }

    @Test
    void aProxyTunnelsAndSeesNoHeaders() {
        Decant proxied = trusting.withEnv("https_proxy", proxy.url());

        assertThat(proxied.output("cat", url, "--headers=X-Key=hunter22")).isEqualTo("n\n1\n");

        assertThat(proxy.seen.get(0)).startsWith("CONNECT 127.0.0.1:" + web.port());
        assertThat(proxy.seen).noneMatch(line -> line.contains("hunter22"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gs://lake/a.csv", "s3://lake/a.csv"})
    void theCloudsClientsFollowTheSameSettings(String object) {
        web.otherwise(request -> Reply.of(403, ""));
        Decant proxied = trusting.withEnv("https_proxy", proxy.url());

        wary.run("cat", object).failed(4, "SSL_CERT_FILE");
        assertThat(web.requests()).isEmpty();
        proxied.withEnv("no_proxy", "127.0.0.1").run("cat", object).failed(4, "denies permission");
        assertThat(proxy.seen).isEmpty();
        proxied.run("cat", object).failed(4, "denies permission");
        assertThat(proxy.seen).first().asString().startsWith("CONNECT 127.0.0.1:" + web.port());
    }

    @Test
    void soDoesSigningInToGoogle() throws IOException {
        String tokens = web.on("/token", request -> Reply.of(400, "{\"error\":\"invalid_grant\"}"));
        Map<String, String> account = Map.of(
                "type", "service_account",
                "client_id", "1",
                "client_email", "etl@example.org",
                "private_key_id", "1",
                "private_key", TestCertificate.get().key(),
                "token_uri", tokens);
        Path key = wary.write("key.json", new ObjectMapper().writeValueAsString(account));

        trusting.withEnv("https_proxy", proxy.url())
                .withEnv("STORAGE_EMULATOR_HOST", "")
                .withEnv("GOOGLE_APPLICATION_CREDENTIALS", key.toString())
                .run("cat", "gs://lake/a.csv")
                .failed(4, "cannot sign in");

        assertThat(web.requests("/token")).isNotEmpty();
        assertThat(proxy.seen).first().asString().startsWith("CONNECT 127.0.0.1:" + web.port());
    }
}
