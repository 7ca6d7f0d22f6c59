package dev.decant.connectors.sftp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.common.signature.Signature;

/** The keys by which one server is known. No other is accepted, and none is ever added. */
final class HostKeys {
    private final Login login;
    private final String fingerprint;
    private final List<Path> files;
    private final List<PublicKey> known = new ArrayList<>();
    private final List<PublicKey> revoked = new ArrayList<>();

    HostKeys(Login login, SshSettings settings) throws IOException {
        this.login = login;
        this.fingerprint = settings.fingerprint();
        this.files = settings.knownHosts();
        for (Path file : files) {
            if (Files.isReadable(file)) {
                Files.readAllLines(file, ISO_8859_1).forEach(this::add);
            }
        }
    }

    /** A server has a key of each type, and shows the first that it is asked for: that must be one that is known. */
    List<NamedFactory<Signature>> preferred(List<NamedFactory<Signature>> algorithms) {
        List<String> types = known.stream().map(KeyUtils::getKeyType).toList();
        Comparator<NamedFactory<Signature>> knownFirst =
                Comparator.comparing(algorithm -> !types.contains(KeyUtils.getCanonicalKeyType(algorithm.getName())));
        return algorithms.stream()
                .filter(algorithm -> !algorithm.getName().contains("-cert-"))
                .sorted(knownFirst.thenComparing(
                        algorithm -> !algorithm.getName().equals(KeyPairProvider.SSH_ED25519)))
                .toList();
    }

    Optional<DecantException> refusalOf(PublicKey key, Place place) {
        String shown = KeyUtils.getFingerPrint(key);
        String reason = "the server's key (" + KeyUtils.getKeyType(key) + " " + shown + ") ";
        String remedy = "someone may be posing as it: ask its owner for the fingerprint, and ";
        if (KeyUtils.findMatchingKey(key, revoked) != null) {
            return Optional.of(DecantException.service(place, reason + "is revoked", "ask its owner for a new one"));
        }
        if (fingerprint.isEmpty() ? KeyUtils.findMatchingKey(key, known) != null : fingerprint.equals(shown)) {
            return Optional.empty();
        }
        if (!fingerprint.isEmpty()) {
            return Optional.of(DecantException.service(
                    place, reason + "is not the one of --host-key", remedy + "then correct the option"));
        }
        return Optional.of(
                known.isEmpty()
                        ? DecantException.usage(
                                place,
                                reason + "is not in " + files.get(0),
                                "if its owner confirms that fingerprint, pass it as --host-key, or connect once with"
                                        + " sftp -P " + login.port() + " " + login.user() + "@" + login.host())
                        : DecantException.service(
                                place, reason + "has changed", remedy + "then correct " + files.get(0)));
    }

    private void add(String line) {
        try {
            KnownHostEntry entry = KnownHostEntry.parseKnownHostEntry(line);
            if (entry != null && entry.isHostMatch(login.host(), login.port())) {
                PublicKey key = entry.getKeyEntry().resolvePublicKey(null, PublicKeyEntryResolver.FAILING);
                if ("revoked".equals(entry.getMarker())) {
                    revoked.add(key);
                } else if (entry.getMarker() == null) {
                    known.add(key);
                }
            }
        } catch (IOException | GeneralSecurityException | RuntimeException unreadable) {
            // As for OpenSSH, such a line vouches for nothing and does not spoil the others.
        }
    }
}
