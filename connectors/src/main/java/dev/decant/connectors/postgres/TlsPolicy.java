package dev.decant.connectors.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.decant.source.http.Network;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/** Which servers get the password and the rows. The driver's own default would give them to any that answers. */
final class TlsPolicy {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final String MODE = "sslmode";
    private static final String AUTHORITY = "sslrootcert";

    private TlsPolicy() {}

    /** Completes the driver's settings with a mode, and with the authorities that it checks by. */
    static void settle(Properties settings, String host, Map<String, String> environment) {
        String named = settings.getProperty(AUTHORITY, "");
        boolean isNear = named.isEmpty() && LOOPBACK.matcher(host).matches();
        String mode =
                settings.getProperty(MODE, isNear ? "prefer" : "verify-full").toLowerCase(Locale.ROOT);
        if (mode.equals("require") && !named.isEmpty()) {
            // So libpq does, whereas the driver would ignore the authority. Anyone can get a public one's signature.
            mode = named.equals("system") ? "verify-full" : "verify-ca";
        }
        settings.setProperty(MODE, mode);
        Path own = Path.of(System.getProperty("user.home"), ".postgresql");
        boolean usesSystem = named.equals("system") || (named.isEmpty() && !Files.exists(own.resolve("root.crt")));
        if (!mode.startsWith("verify") || !usesSystem) {
            return;
        }
        settings.remove(AUTHORITY);
        String file = environment.getOrDefault("SSL_CERT_FILE", "");
        if (!file.isEmpty()) {
            settings.setProperty(AUTHORITY, file);
        } else if (!settings.containsKey("sslcert") && !Files.exists(own.resolve("postgresql.crt"))) {
            // It knows Java's authorities, but cannot show a client's certificate.
            settings.setProperty("sslfactory", DefaultJavaSSLFactory.class.getName());
        }
    }

    /** The ways out of a failure, if it is that the server could not be trusted. */
    static Optional<String> remedyFor(SQLException failure) {
        String message = requireNonNullElse(failure.getMessage(), "");
        if (Network.isDistrust(failure) || message.contains("root certificate")) {
            return Optional.of("add sslrootcert=FILE to the address, with the certificate of the server's authority;"
                    + " or sslmode=require, which encrypts but trusts any server");
        }
        if (message.contains("could not be verified")) {
            return Optional.of("use the host name that is in the server's certificate; or add sslmode=verify-ca to the"
                    + " address, with your own authority's certificate in sslrootcert=FILE");
        }
        return message.contains("does not support SSL")
                ? Optional.of(
                        "turn on TLS at the server; or on a network that you trust, add sslmode=disable to the address")
                : Optional.empty();
    }
}
