package dev.decant.connectors.sftp;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.source.RemoteLocation;
import dev.decant.source.transfer.Retries;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.KeyPair;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.apache.sshd.sftp.common.SftpException;
import org.jspecify.annotations.Nullable;

/** One login, made when it is needed and again when it was lost. Each thread borrows a channel of its own. */
final class Server {
    /** A question to the server. */
    @FunctionalInterface
    interface Request<T> {
        T send(SftpClient channel) throws IOException;
    }

    /** OpenSSH allows a login ten. */
    private static final int MOST_CHANNELS = 8;

    private final Login login;
    private final Semaphore channels = new Semaphore(MOST_CHANNELS, true);
    private final RemoteLocation location;
    private final Place place;
    private final SshSettings settings;
    private final Deque<SftpClient> idle = new ConcurrentLinkedDeque<>();
    private final List<String> keyProblems = new ArrayList<>();
    private final SshClient client = SshClient.setUpDefaultClient();
    private volatile Optional<DecantException> refusal = Optional.empty();
    private volatile boolean isClosed;
    private @Nullable ClientSession session;

    Server(Login login, RemoteLocation location, SshSettings settings) {
        this.login = login;
        this.location = location;
        this.place = location.place();
        this.settings = settings;
    }

    Login login() {
        return login;
    }

    DecantException denied(String path) {
        return DecantException.service(
                Place.of(location.nameOf(path.startsWith("/") ? path : "/~/" + path)),
                "permission denied",
                "have it made readable for this user");
    }

    <T> T ask(Request<T> request) throws IOException {
        SftpClient channel = borrow();
        boolean isSound = false;
        try {
            T answer = request.send(channel);
            isSound = true;
            return answer;
        } catch (SftpException refusal) {
            isSound = true;
            throw refusal;
        } finally {
            giveBack(channel, isSound);
        }
    }

    SftpClient borrow() throws IOException {
        channels.acquireUninterruptibly();
        try {
            return idleOrNew();
        } catch (IOException | RuntimeException failure) {
            channels.release();
            throw failure;
        }
    }

    private SftpClient idleOrNew() throws IOException {
        for (SftpClient channel = idle.poll(); channel != null; channel = idle.poll()) {
            if (channel.isOpen()) {
                return channel;
            }
        }
        return SftpClientFactory.instance().createSftpClient(session());
    }

    /** A channel that has failed may still owe answers, or never give one again. */
    void giveBack(SftpClient channel, boolean isSound) {
        if (isSound) {
            idle.push(channel);
        } else {
            channel.getClientChannel().close(true);
        }
        channels.release();
    }

    void close() {
        isClosed = true;
        client.stop();
    }

    private synchronized ClientSession session() throws IOException {
        if (isClosed) {
            throw DecantException.service(place, "the command has ended", "");
        }
        if (session == null || !session.isOpen()) {
            if (!client.isStarted()) {
                start();
            }
            session = logIn();
        }
        return session;
    }

    private void start() throws IOException {
        HostKeys hostKeys = new HostKeys(login, settings);
        List<KeyPair> keys = settings.keys(keyProblems);
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.wrapKeyPairs(keys));
        client.setSignatureFactories(hostKeys.preferred(client.getSignatureFactories()));
        // Processors do AES-GCM themselves, unlike the library's first choice.
        client.setCipherFactories(client.getCipherFactories().stream()
                .sorted(Comparator.comparing(cipher -> !cipher.getName().contains("-gcm")))
                .toList());
        client.setServerKeyVerifier((unused, address, key) -> {
            refusal = hostKeys.refusalOf(key, place);
            return refusal.isEmpty();
        });
        if (!login.password().isEmpty()) {
            client.addPasswordIdentity(login.password());
        }
        CoreModuleProperties.IDLE_TIMEOUT.set(client, settings.timeout());
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        client.start();
    }

    private ClientSession logIn() throws IOException {
        ClientSession opened = connect();
        try {
            opened.auth().verify(settings.timeout());
            return opened;
        } catch (SshException e) {
            opened.close(true);
            if (refusal.isPresent()) {
                throw refusal.get();
            }
            // Trying a wrong password again would only get the account locked.
            if (e.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE) {
                throw DecantException.service(
                        place,
                        "the server refused the login",
                        keyProblems.isEmpty()
                                ? "check the user, and give a key with --ssh-key or a password as USER:${env.NAME}@HOST"
                                : String.join("; ", keyProblems));
            }
            throw plain("cannot log in: ", e);
        }
    }

    private ClientSession connect() throws IOException {
        try {
            InetAddress.getByName(login.host());
            return client.connect(login.user(), login.host(), login.port())
                    .verify(settings.timeout())
                    .getSession();
        } catch (UnknownHostException e) {
            throw Retries.unknownHost(place, "");
        } catch (SshException e) {
            throw plain("cannot connect: ", e);
        }
    }

    /** The library's own messages start with the names of its classes. */
    private static IOException plain(String step, SshException failure) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        return cause instanceof TimeoutException
                ? new SocketTimeoutException()
                : new IOException(step + cause.getMessage(), failure);
    }
}
