package dev.decant.cli.harness;

import dev.decant.cli.Decant;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** A real SFTP server on loopback, which serves one folder to the user {@code etl}. */
public final class TestSftpServer implements AutoCloseable {
    public static final String PASSWORD = "p@ss/w0rd #1";

    private final SshServer server = SshServer.setUpDefaultServer();
    private final SftpSubsystemFactory sftp = new SftpSubsystemFactory();
    private final List<KeyPair> hostKeys;
    private final List<PublicKey> authorized = new CopyOnWriteArrayList<>();
    private final List<String> passwords = new CopyOnWriteArrayList<>();

    public TestSftpServer(Path root) throws IOException, GeneralSecurityException {
        hostKeys = List.of(
                KeyUtils.generateKeyPair(KeyPairProvider.SSH_ED25519, 256),
                KeyUtils.generateKeyPair(KeyPairProvider.ECDSA_SHA2_NISTP256, 256));
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(KeyPairProvider.wrap(hostKeys));
        server.setPasswordAuthenticator((user, password, session) -> {
            passwords.add(password);
            return user.equals("etl") && password.equals(PASSWORD);
        });
        server.setPublickeyAuthenticator((user, key, session) -> KeyUtils.findMatchingKey(key, authorized) != null);
        server.setFileSystemFactory(new VirtualFileSystemFactory(root));
        server.setSubsystemFactories(List.of(sftp));
        server.start();
    }

    /** A URL that takes its password from the environment variable {@code SFTP_PASSWORD}. */
    public String url(String path) {
        return "sftp://etl:${env.SFTP_PASSWORD}@127.0.0.1:" + port() + path;
    }

    public int port() {
        return server.getPort();
    }

    /** Gives the commands a home folder that knows this server, and the password. */
    public Decant trustedBy(Decant decant) {
        Path knownHosts =
                decant.write("home/.ssh/known_hosts", knownHostsLine(hostKeys().get(0)));
        return decant.withEnv("HOME", knownHosts.resolve("../..").normalize().toString())
                .withEnv("SFTP_PASSWORD", PASSWORD);
    }

    public String knownHostsLine(PublicKey key) {
        return "[127.0.0.1]:" + port() + " " + PublicKeyEntry.toString(key) + "\n";
    }

    /** An Ed25519 key and an ECDSA key. */
    public List<PublicKey> hostKeys() {
        return hostKeys.stream().map(KeyPair::getPublic).toList();
    }

    public void authorize(PublicKey key) {
        authorized.add(key);
    }

    /** Every password that it was sent. */
    public List<String> passwords() {
        return List.copyOf(passwords);
    }

    public void listen(SftpEventListener listener) {
        sftp.addSftpEventListener(listener);
    }

    @Override
    public void close() throws IOException {
        server.stop(true);
    }
}
