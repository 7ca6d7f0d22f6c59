package dev.decant.cli.sources;

import static dev.decant.cli.harness.TestArchives.member;
import static dev.decant.cli.harness.TestArchives.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestSftpServer;
import dev.decant.options.SourceOptions;
import dev.decant.report.Reporter;
import dev.decant.report.Secrets;
import dev.decant.source.Origins;
import dev.decant.source.SourceContext;
import dev.decant.source.Sources;
import dev.decant.source.transfer.Listing;
import dev.decant.template.Variables;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyEncryptionContext;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.Handle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceSftpTest {
    private static final String ONE = "n\n1\n";
    private static final String MANY =
            IntStream.range(0, 40_000).mapToObj("%099d"::formatted).collect(Collectors.joining("\n", "n\n", "\n"));

    private interface ReadHook {
        void before(ServerSession session, long offset) throws IOException;
    }

    private TestSftpServer server;
    private Decant remote;
    private Decant decant;

    @BeforeEach
    void start(@TempDir Path served, @TempDir Path folder) throws IOException, GeneralSecurityException {
        server = new TestSftpServer(served);
        remote = Decant.in(served);
        remote.write("in/a.csv", ONE);
        decant = server.trustedBy(Decant.in(folder));
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    @Test
    void readsGlobsAndFoldersByTheLocalRules() throws IOException {
        Path linked = remote.write("in/b ñ.csv", zip(member("b.csv", "n\n2\n")));
        remote.write("in/deep/c.csv", "n\n3\n");
        remote.write("in/d.csv.part", "n\n4");
        remote.write("in/README.md", "# Files");
        Files.createSymbolicLink(linked.resolveSibling("latest.csv"), linked.getFileName());
        assertThat(decant.output("cat", server.url("/in/*.csv"))).isEqualTo("n\n1\n2\n");
        assertThat(decant.output("cat", server.url("/~/**/?.csv"))).isEqualTo("n\n1\n3\n");
        Decant.Result folder = decant.run("cat", server.url("/in")).succeeded();
        assertThat(folder.out()).isEqualTo("n\n1\n2\n3\n");
        assertThat(folder.err()).contains("skipped as not data: README.md");
    }

    @Test
    void fetchesEachDayOfARangeOverOneLogin() {
        remote.write("in/input-2024-02-28.zip", zip(member("a.csv", ONE)));
        remote.write("in/input-2024-02-29.zip", zip(member("a.csv", "n\n2\n")));
        String[] command = {
            "cat", server.url("/in/input-${date-1d}.zip"), "--date=2024-02-29..2024-03-02", "--missing=trailing"
        };
        assertThat(decant.output(command)).isEqualTo("n\n1\n2\n");
        assertThat(server.passwords()).hasSize(1);
        command[3] = "--missing=fail";
        decant.run(command).failed(3, "sftp://etl@127.0.0.1:", "/in/input-2024-03-01.zip", "no such file");
    }

    @ParameterizedTest
    @CsvSource({"ssh-ed25519, 256, id_ed25519", "ecdsa-sha2-nistp256, 256, id_ecdsa", "ssh-rsa, 1024, id_rsa"})
    void logsInWithAUsualKey(String type, int size, String name) throws IOException, GeneralSecurityException {
        decant.write("home/.ssh/" + name, authorizedKey(type, size, ""));
        assertThat(decant.output("cat", urlWithoutPassword())).isEqualTo(ONE);
    }

    @Test
    void logsInWithAKeyInPemFormat() throws GeneralSecurityException {
        KeyPair key = KeyUtils.generateKeyPair("ssh-rsa", 1024);
        server.authorize(key.getPublic());
        String encoded = Base64.getMimeEncoder().encodeToString(key.getPrivate().getEncoded());
        decant.write("key.pem", "-----BEGIN PRIVATE KEY-----\n" + encoded + "\n-----END PRIVATE KEY-----\n");
        assertThat(decant.output("cat", urlWithoutPassword(), "--ssh-key=key.pem"))
                .isEqualTo(ONE);
    }

    @Test
    void aLockedKeyNeedsItsPassphrase() throws IOException, GeneralSecurityException {
        decant.write("home/.ssh/id_ed25519", authorizedKey("ssh-ed25519", 256, "open sesame"));
        decant.run("cat", urlWithoutPassword()).failed(4, "refused the login", "id_ed25519", "DECANT_SSH_PASSPHRASE");
        String[] named = {"cat", urlWithoutPassword(), "--ssh-key", "~/.ssh/id_ed25519"};
        decant.withEnv("DECANT_SSH_PASSPHRASE", "wrong").run(named).failed(2, "locked");
        assertThat(decant.withEnv("DECANT_SSH_PASSPHRASE", "open sesame").output(named))
                .isEqualTo(ONE);
        decant.run("cat", urlWithoutPassword(), "--ssh-key=home/.ssh/known_hosts")
                .failed(2, "no private key");
    }

    @Test
    void aWrongPasswordIsNeitherShownNorTriedAgain() {
        Decant.Result result = decant.run("cat", "sftp://etl:hunter22@127.0.0.1:" + server.port() + "/in/a.csv");
        assertThat(result.failed(4, "refused the login").err()).doesNotContain("hunter22");
        assertThat(server.passwords()).as("one try by each of the two methods").containsExactly("hunter22", "hunter22");
        assertThat(decant.run("cat", "sftp://etl:hunter/22@127.0.0.1/a")
                        .failed(2, "not a valid URL")
                        .err())
                .doesNotContain("hunter");
    }

    @Test
    void aServerThatIsUnknownChangedOrRevokedNeverSeesThePassword() throws GeneralSecurityException {
        PublicKey own = server.hostKeys().get(0);
        PublicKey other = KeyUtils.generateKeyPair("ssh-ed25519", 256).getPublic();
        String url = server.url("/in/a.csv");
        decant.write("home/.ssh/known_hosts", server.knownHostsLine(own).replace("]:", "]:1"));
        decant.run("cat", url).failed(2, KeyUtils.getFingerPrint(own), "known_hosts", "--host-key");
        decant.write("home/.ssh/known_hosts", server.knownHostsLine(other));
        decant.run("cat", url).failed(4, "has changed");
        decant.write("home/.ssh/known_hosts", server.knownHostsLine(own) + "@revoked " + server.knownHostsLine(own));
        decant.run("cat", url).failed(4, "is revoked");
        decant.write("home/.ssh/known_hosts", server.knownHostsLine(own));
        decant.run("cat", url, "--host-key", KeyUtils.getFingerPrint(other)).failed(4, "not the one of --host-key");
        assertThat(server.passwords()).isEmpty();
    }

    @Test
    void trustsAnyOneOfTheServersKeysOrItsFingerprint() {
        String url = server.url("/in/a.csv");
        decant.write(
                "hosts",
                "# ours\nnonsense\n\n" + server.knownHostsLine(server.hostKeys().get(1)));
        assertThat(decant.output("cat", url, "--known-hosts=hosts")).isEqualTo(ONE);
        String fingerprint = KeyUtils.getFingerPrint(server.hostKeys().get(0));
        assertThat(decant.output("cat", url, "--known-hosts=none", "--host-key", fingerprint))
                .isEqualTo(ONE);
    }

    @Test
    void logsInAgainAndResumesAfterALostConnection() throws IOException {
        Files.setLastModifiedTime(remote.write("big.csv", MANY), FileTime.fromMillis(1_000_000));
        AtomicBoolean isCut = new AtomicBoolean();
        List<Long> offsets = new CopyOnWriteArrayList<>();
        onRead((session, offset) -> {
            offsets.add(offset);
            // The client asks at most two mebibytes ahead of what it has received.
            if (offset > 3_000_000 && !isCut.getAndSet(true)) {
                session.close(false);
            }
        });
        assertThat(decant.output("cat", server.url("/big.csv"))).isEqualTo(MANY);
        assertThat(server.passwords()).hasSize(2);
        assertThat(offsets).containsOnlyOnce(0L);
    }

    @Test
    void aFileThatGrowsDuringItsDownloadArrivesWhole() {
        Path file = remote.write("big.csv", MANY + "12");
        AtomicBoolean hasGrown = new AtomicBoolean();
        onRead((session, offset) -> {
            if (offset > 0 && !hasGrown.getAndSet(true)) {
                Files.writeString(file, "34\n", APPEND);
            }
        });
        assertThat(decant.output("cat", server.url("/big.csv"))).isEqualTo(MANY + "1234\n");
    }

    @Test
    void aForbiddenFileIsNotMissing() {
        server.listen(new SftpEventListener() {
            @Override
            public void opening(ServerSession session, String handle, Handle file) throws IOException {
                throw new AccessDeniedException("a.csv");
            }
        });
        decant.run("cat", server.url("/in/a.csv"), "--missing=skip").failed(4, "/in/a.csv", "permission denied");
    }

    @Test
    void listsTheSizesAndTimesOfRemoteAndLocalFiles() throws IOException {
        Path file = remote.write("in/a.csv", ONE);
        Instant modified = Instant.ofEpochSecond(1000);
        Files.setLastModifiedTime(file, FileTime.from(modified));
        Map<String, String> environment = Map.of("SFTP_PASSWORD", TestSftpServer.PASSWORD, "HOME", file.toString());
        Variables variables = new Variables(Map.of(), environment, LocalDate.EPOCH, new Secrets());
        SourceContext context = SourceContext.reading(
                SourceContext.Use.LOAD,
                file.getParent(),
                variables,
                environment,
                InputStream.nullInputStream(),
                Reporter.SILENT);
        SourceOptions options = new SourceOptions();
        options.hostKey = KeyUtils.getFingerPrint(server.hostKeys().get(0));
        try (Origins origins = Sources.resolve(List.of(server.url("/in"), "*.csv"), options, context)) {
            assertThat(origins.list())
                    .hasSize(2)
                    .allSatisfy(origin -> assertThat(origin.listing()).contains(new Listing(ONE.length(), modified)));
        }
    }

    private void onRead(ReadHook hook) {
        server.listen(new SftpEventListener() {
            @Override
            public void reading(
                    ServerSession session,
                    String handle,
                    FileHandle file,
                    long offset,
                    byte[] data,
                    int from,
                    int length)
                    throws IOException {
                hook.before(session, offset);
            }
        });
    }

    private String urlWithoutPassword() {
        return "sftp://etl@127.0.0.1:" + server.port() + "/in/a.csv";
    }

    private String authorizedKey(String type, int size, String passphrase)
            throws IOException, GeneralSecurityException {
        KeyPair key = KeyUtils.generateKeyPair(type, size);
        server.authorize(key.getPublic());
        OpenSSHKeyEncryptionContext encryption = new OpenSSHKeyEncryptionContext();
        encryption.setPassword(passphrase);
        encryption.setCipherType("256");
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(key, "", encryption, text);
        return text.toString(UTF_8);
    }
}
