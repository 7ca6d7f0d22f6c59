package dev.decant.source.http;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** The certificate authorities to trust: those of the file that the environment names, as for curl, or else Java's. */
final class TrustedCertificates {
    static final String VARIABLE = "SSL_CERT_FILE";

    private final String file;
    private @Nullable SSLSocketFactory sockets;

    TrustedCertificates(Map<String, String> environment) {
        this.file = environment.getOrDefault(VARIABLE, "");
    }

    synchronized void applyTo(HttpsURLConnection connection) {
        if (!file.isEmpty()) {
            sockets = sockets == null ? load() : sockets;
            connection.setSSLSocketFactory(sockets);
        }
    }

    private SSLSocketFactory load() {
        try (InputStream pem = Files.newInputStream(Path.of(file))) {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                store.setCertificateEntry(Integer.toString(store.size()), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw DecantException.usage(
                    Place.of(file), "this is no readable file of PEM certificates", "correct or unset " + VARIABLE);
        }
    }
}
