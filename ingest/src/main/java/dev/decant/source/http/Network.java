package dev.decant.source.http;

import dev.decant.report.Secrets;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URL;
import java.security.cert.CertificateException;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;

/** Opens connections as the environment asks: through its proxy, and trusting its certificate authorities. */
public final class Network {
    /** The remedy for a certificate that is not trusted. */
    public static final String TRUST_IT =
            "check the host name; for a private authority, name its certificate in " + TrustedCertificates.VARIABLE;

    static {
        // Otherwise the JDK drops headers such as Origin without a word, and gives an HTTPS proxy no password.
        System.setProperty("sun.net.http.allowRestrictedHeaders", "true");
        System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
        // It would also keep only five connections for the next requests.
        System.setProperty("http.maxConnections", "16");
    }

    private final Proxies proxies;
    private final TrustedCertificates authorities;

    /** The secrets learn of a proxy's password. */
    public Network(Map<String, String> environment, Secrets secrets) {
        this.proxies = new Proxies(environment, secrets);
        this.authorities = new TrustedCertificates(environment);
    }

    /** A connection that is not yet made. */
    public HttpURLConnection open(URL url) throws IOException {
        Proxies.Route route = proxies.routeTo(url);
        HttpURLConnection connection = (HttpURLConnection) url.openConnection(route.proxy());
        if (route.authenticator() != null) {
            connection.setAuthenticator(route.authenticator());
        }
        if (connection instanceof HttpsURLConnection secure) {
            authorities.applyTo(secure);
        }
        return connection;
    }

    /** Whether a failure comes down to a server's certificate. */
    public static boolean isDistrust(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SSLException && cause.getCause() instanceof CertificateException) {
                return true;
            }
        }
        return false;
    }

    boolean isDirect(URL url) {
        return proxies.routeTo(url).equals(Proxies.Route.DIRECT);
    }
}
