package dev.decant.cli.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestCertificate;
import dev.decant.cli.harness.TestPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which servers are trusted, and the addresses that hosted databases hand out. */
class PostgresAddressTest {
    private static int securePort;

    @TempDir
    Path home;

    private Decant decant;
    private Path authority;

    @BeforeAll
    static void startServer() throws IOException {
        securePort = TestPostgres.startSecure();
    }

    @BeforeEach
    void start() {
        decant = Decant.in(home).withEnv("PGPASSWORD", TestPostgres.PASSWORD);
        decant.write("a.csv", "a\n1\n");
        authority = decant.write("own.pem", TestCertificate.get().certificate());
    }

    @Test
    void aServerElsewhereMustProveWhoItIs() throws Exception {
        String named = secure(TestCertificate.HOST);
        Decant trusting = decant.withEnv("SSL_CERT_FILE", authority.toString());

        loadFar(decant, named).failed(4, "not trusted", "sslrootcert=", "sslmode=require");
        loadFar(trusting, secure("other.example.org")).failed(4, "other.example.org", "sslmode=verify-ca");
        loadFar(trusting, named).succeeded();
        loadFar(decant, named + "?sslmode=require").succeeded();
    }

    @Test
    void aServerElsewhereGetsNothingInTheClearUnasked() throws Exception {
        String plain = new TestPostgres().address(TestPostgres.port()).replace("127.0.0.1", TestCertificate.HOST);

        loadFar(decant, plain).failed(4, "does not support SSL", "sslmode=disable");
        loadFar(decant.withEnv("PGSSLMODE", "disable"), plain).succeeded();
    }

    @Test
    void anAuthorityThatIsNamedIsAlwaysUsed() {
        String address = secure("127.0.0.1");

        load(decant, address + "?sslrootcert=" + authority).succeeded();
        load(decant, address + "?sslmode=require&sslrootcert=absent.pem").failed(4, "absent.pem");
        load(decant, address + "?sslrootcert=system").failed(4, "not trusted");
        load(decant.withEnv("SSL_CERT_FILE", authority.toString()), address + "?sslmode=verify-full&sslrootcert=system")
                .succeeded();
    }

    @Test
    void channelBindingIsDemandedOfTheServer() {
        load(decant, secure("127.0.0.1") + "?sslmode=require&channel_binding=require")
                .succeeded();
        load(decant, secure("127.0.0.1") + "?sslmode=disable&channel_binding=require")
                .failed(4, "Channel Binding");
    }

    @Test
    void optionsAndTheApplicationsNameReachTheServer() {
        TestPostgres server = new TestPostgres();
        server.sql(
                "CREATE SCHEMA app; CREATE TABLE app.t (a bigint, who text DEFAULT current_setting('application_name'))");

        load(
                        decant,
                        server.address(TestPostgres.port())
                                + "?options=-c%20search_path%3Dapp&application_name=nightly"
                                + "&target_session_attrs=read-write&pgbouncer=true&supa=base-pooler.x")
                .succeeded();

        assertThat(server.sql("SELECT who FROM app.t")).containsExactly("nightly");
    }

    @Test
    void anUnknownOptionIsNamedUnlessItMayBePartOfThePassword() {
        load(decant, secure("127.0.0.1") + "?ssl_mode=require").failed(2, "option ssl_mode", "sslmode");
        load(decant, secure("127.0.0.1") + "?sslmode=verify").failed(2, "sslmode", "verify-full");

        assertThat(load(decant, secure("127.0.0.1") + "?password=hun&ter=2")
                        .failed(2, "after the password")
                        .err())
                .doesNotContain("option ter");
    }

    private static String secure(String host) {
        return "postgresql://postgres@" + host + ":" + securePort + "/postgres";
    }

    private static Decant.Result load(Decant as, String address) {
        return as.load("t", "a.csv", "--to", address);
    }

    /** In this process the names of far servers stand for loopback, and no others are known. */
    private Decant.Result loadFar(Decant as, String address) throws IOException, InterruptedException {
        Path hosts = as.write("hosts", "127.0.0.1 localhost other.example.org " + TestCertificate.HOST + "\n");
        Process load = as.process(
                        List.of("-Djdk.net.hosts.file=" + hosts, "-Duser.home=" + home),
                        "load",
                        "t",
                        "a.csv",
                        "--to",
                        address)
                .start();
        String error = new String(load.getErrorStream().readAllBytes(), UTF_8);
        return new Decant.Result(load.waitFor(), new byte[0], error);
    }
}
