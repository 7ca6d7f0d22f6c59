package dev.decant.source.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.Value;
import dev.decant.options.SourceOptions.Method;
import dev.decant.report.Secrets;
import dev.decant.template.Percent;
import dev.decant.template.Rendered;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A URL to ask, with the headers, body and token that are meant for one origin. Wherever it leads, no other origin sees them. */
public final class WebRequest {
    private static final Pattern CREDENTIAL = Pattern.compile("(?i)auth|key|token|secret|cookie");

    private final String name;
    private final URI uri;
    private final URL url;
    private final String trustedOrigin;
    private final Map<String, String> headers;
    private final Payload payload;
    private final @Nullable Bearer bearer;

    private WebRequest(
            String name,
            URI uri,
            String trustedOrigin,
            Map<String, String> headers,
            Payload payload,
            @Nullable Bearer bearer)
            throws URISyntaxException {
        this.payload = payload;
        this.bearer = bearer;
        this.name = name;
        this.uri = uri;
        this.url = Urls.requireWeb(uri);
        this.trustedOrigin = trustedOrigin;
        this.headers = headers;
    }

    /** A plain GET. */
    public static WebRequest of(Rendered location, Map<String, String> headers, Secrets secrets) {
        return of(location, headers, Payload.NONE, null, secrets);
    }

    /** A user and password in the URL become basic authentication. */
    public static WebRequest of(
            Rendered location, Map<String, String> headers, Payload payload, @Nullable Bearer bearer, Secrets secrets) {
        try {
            URI uri = Urls.parse(location.text());
            URL url = Urls.requireWeb(uri);
            Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            String user = url.getUserInfo();
            if (user != null) {
                byte[] credentials =
                        Percent.decode(user.contains(":") ? user : user + ":").getBytes(UTF_8);
                String token = Base64.getEncoder().encodeToString(credentials);
                secrets.addPassword(token);
                all.put("Authorization", "Basic " + token);
            }
            all.putAll(headers);
            return new WebRequest(location.name(), uri, Urls.originOf(url), all, payload, bearer);
        } catch (URISyntaxException e) {
            throw DecantException.usage(
                    Place.of(location.name()), "this is not a valid URL: " + e.getReason(), "check its spelling");
        }
    }

    /** Free of secrets. */
    public String name() {
        return name;
    }

    /** The URL itself, which may hold secrets. */
    public String address() {
        return uri.toString();
    }

    public WebRequest named(String newName) {
        return follow("", newName);
    }

    /** The request for a link or a redirect, which may be relative to this URL. */
    public WebRequest follow(String reference, String newName) {
        return follow(reference, newName, payload);
    }

    /** The same for something that is to be fetched with a plain GET. */
    public WebRequest followToGet(String reference, String newName) {
        return follow(reference, newName, Payload.NONE);
    }

    private WebRequest follow(String reference, String newName, Payload sent) {
        try {
            return new WebRequest(newName, Urls.resolve(uri, reference), trustedOrigin, headers, sent, bearer);
        } catch (URISyntaxException e) {
            throw DecantException.service(
                    Place.of(name),
                    "the server points to something that is not a web address: " + e.getReason(),
                    "check the URL in a browser");
        }
    }

    /** Sets a query parameter, in place of any of that name; or, if the name starts with a dot, that path in the body. */
    public WebRequest withParameter(String parameter, Value value) {
        if (parameter.startsWith(".")) {
            return follow("", name, payload.with(parameter, value));
        }
        StringJoiner query = new StringJoiner("&", "?", "");
        for (String pair :
                uri.getRawQuery() == null ? new String[0] : uri.getRawQuery().split("&", -1)) {
            if (!pair.isEmpty() && !Percent.decode(pair.split("=", 2)[0]).equals(parameter)) {
                query.add(pair);
            }
        }
        return follow(
                query.add(Percent.encode(parameter) + "=" + Percent.encode(value.toString()))
                        .toString(),
                name);
    }

    /** Equal for requests that a server cannot tell apart. It is never to be shown. */
    public List<Object> fingerprint() {
        return List.of(address(), headers(), payload.method(), payload.text(), Optional.ofNullable(bearer()));
    }

    boolean isGet() {
        return payload.method() == Method.GET;
    }

    Payload payload() {
        if (!isGet() && isAbroad()) {
            throw DecantException.service(
                    Place.of(name),
                    "the request was led to another scheme, host or port, which gets no --body",
                    "name that one itself");
        }
        return payload;
    }

    @Nullable
    Bearer bearer() {
        return isAbroad() ? null : bearer;
    }

    URL url() {
        return url;
    }

    Map<String, String> headers() {
        return withholdsHeaders() ? Map.of() : headers;
    }

    boolean hasCredentials() {
        return bearer() != null || headers().keySet().stream().anyMatch(CREDENTIAL.asPredicate());
    }

    /** Whether it has left the origin that its headers are for. */
    public boolean withholdsHeaders() {
        return (!headers.isEmpty() || bearer != null) && isAbroad();
    }

    private boolean isAbroad() {
        return !Urls.originOf(url).equals(trustedOrigin);
    }
}
