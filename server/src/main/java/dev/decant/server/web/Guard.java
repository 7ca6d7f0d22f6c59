package dev.decant.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.report.Secrets;
import dev.decant.serve.ServerOptions;
import dev.decant.source.http.Network;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lets in requests that carry the token, and that no other site's page has made. */
final class Guard {
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");
    private static final Pattern NUMERIC = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\p{XDigit}:.]+]");
    private static final String BEARER = "Bearer ";

    private final String token;
    private final Set<String> hosts = new HashSet<>(LOOPBACK);
    private final boolean isLoopback;
    private final String publicOrigin;
    private final @Nullable PushSignatures signatures;

    Guard(ServerOptions options, Map<String, String> environment) throws IOException {
        token = Objects.requireNonNullElseGet(
                options.token != null ? options.token : environment.get("DECANT_TOKEN"), Guard::newToken);
        if (!token.matches("[!-~]+")) {
            throw DecantException.usage(
                    "the token is empty, or holds blanks or other than ASCII",
                    "give another, or none to have one made");
        }
        URI url = options.url;
        if (url != null && (url.getHost() == null || !url.toString().matches("https?://[^/@?#]+/?"))) {
            throw DecantException.usage(
                    "--url is not the address of a site", "write it as https://decant.example.org, with no path");
        }
        publicOrigin = url == null ? "" : url.toString().replaceFirst("/$", "").toLowerCase(Locale.ROOT);
        hosts.add(options.host.toLowerCase(Locale.ROOT));
        if (url != null) {
            hosts.add(url.getHost().toLowerCase(Locale.ROOT));
        }
        isLoopback = LOOPBACK.contains(options.host) || options.host.equals("::1");
        signatures = options.pushAccount == null
                ? null
                : new PushSignatures(
                        options.pushAccount,
                        audience(options),
                        options.pushKeys,
                        new Network(environment, new Secrets()));
    }

    String token() {
        return token;
    }

    /** The scheme, host and port of {@code --url}; empty without it. */
    String publicOrigin() {
        return publicOrigin;
    }

    /** Lets one page show images from other servers, as a map's tiles are. */
    static void allowImages(Context request, List<String> origins) {
        request.header(
                "Content-Security-Policy", POLICY.replace("img-src", ("img-src " + String.join(" ", origins)).strip()));
    }

    void check(Context request) {
        request.header("Content-Security-Policy", POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin")
                .header("Cross-Origin-Resource-Policy", "same-origin")
                .header("Cache-Control", "no-store");
        String host = Objects.requireNonNullElse(request.header("Host"), "").toLowerCase(Locale.ROOT);
        String name = host.replaceFirst(":\\d+$", "");
        // Another site can point its own name at this machine, but cannot take on an address.
        if (!hosts.contains(name) && (isLoopback || !NUMERIC.matcher(name).matches())) {
            throw new HttpResponseException(
                    403, "This server does not go by that name. If it should, start it with --url.");
        }
        String origin = request.header("Origin");
        if (origin != null && !origin.equalsIgnoreCase("http://" + host) && !origin.equalsIgnoreCase(publicOrigin)) {
            throw new HttpResponseException(403, "Requests from other sites are refused.");
        }
        if (!request.path().equals("/healthz") && !isAllowed(request)) {
            request.header("WWW-Authenticate", "Bearer");
            throw new HttpResponseException(
                    401, "The token is missing or wrong. Open the address that decant serve printed when it started.");
        }
    }

    private boolean isAllowed(Context request) {
        String header = Objects.requireNonNullElse(request.header("Authorization"), "");
        String bearer = header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? header.substring(BEARER.length()).strip()
                : "";
        return isToken(bearer)
                || isToken(request.queryParam("token"))
                || (signatures != null && request.path().equals(PushEndpoint.PATH) && signatures.accepts(bearer));
    }

    private boolean isToken(@Nullable String given) {
        return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8));
    }

    private String audience(ServerOptions options) {
        if (options.pushAudience == null && publicOrigin.isEmpty()) {
            throw DecantException.usage(
                    "--push-account needs the audience that pushes name", "add --url, or --push-audience");
        }
        return Objects.requireNonNullElse(options.pushAudience, publicOrigin + PushEndpoint.PATH);
    }

    private static String newToken() {
        byte[] bytes = new byte[20];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
