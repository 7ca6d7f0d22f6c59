package dev.decant.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceHttpsTest {
    private static final String PASSWORD = "changeit";

    private static TestWebServer web;
    private static Decant wary;
    private static Decant trusting;
    private static String url;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException, InterruptedException, GeneralSecurityException {
        Path file = folder.resolve("server.p12");
        List<String> keytool = new ArrayList<>(
                List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", file.toString()));
        keytool.addAll(List.of(
                "-genkeypair -alias own -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass".split(" ")));
        keytool.add(PASSWORD);
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        web = TestWebServer.startSecure(context);
        url = web.serve("/a.csv", "n\n1\n");
        wary = Decant.in(folder);
        String encoded = Base64.getMimeEncoder()
                .encodeToString(store.getCertificate("own").getEncoded());
        Path pem = wary.write("own.pem", "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");
        trusting = wary.withEnv("SSL_CERT_FILE", pem.toString());
    }

    @AfterAll
    static void stop() {
        web.close();
    }

    @Test
    void readsFromAServerOnlyIfItsCertificateIsTrustedAndItsOwn() {
        assertThat(trusting.output("cat", url)).isEqualTo("n\n1\n");
        wary.run("cat", url).failed(4, "not trusted", "SSL_CERT_FILE");
        trusting.run("cat", url.replace("127.0.0.1", "localhost")).failed(4, "not trusted", "localhost");
        wary.withEnv("SSL_CERT_FILE", "absent.pem").run("cat", url).failed(2, "absent.pem", "SSL_CERT_FILE");
    }

    @Test
    void aProxyTunnelsAndSeesNoHeaders() throws IOException {
        List<String> seen = new CopyOnWriteArrayList<>();
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            new Thread(new FutureTask<>(() -> tunnel(proxy, seen))).start();
            Decant proxied = trusting.withEnv("https_proxy", "http://127.0.0.1:" + proxy.getLocalPort());
            assertThat(proxied.output("cat", url, "--headers=X-Key=hunter22")).isEqualTo("n\n1\n");
        }
        assertThat(seen.get(0)).startsWith("CONNECT 127.0.0.1:" + web.port());
        assertThat(seen).noneMatch(line -> line.contains("hunter22"));
    }

    private static long tunnel(ServerSocket proxy, List<String> seen) throws IOException {
        try (Socket client = proxy.accept();
                Socket server = new Socket(proxy.getInetAddress(), web.port())) {
            BufferedReader request = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
            request.lines().takeWhile(line -> !line.isEmpty()).forEach(seen::add);
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
            new Thread(new FutureTask<>(() -> client.getInputStream().transferTo(server.getOutputStream()))).start();
            return server.getInputStream().transferTo(client.getOutputStream());
        }
    }
}
