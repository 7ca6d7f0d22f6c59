package dev.decant.source.http;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.Value;
import dev.decant.options.SourceOptions;
import dev.decant.report.Reporter;
import dev.decant.report.Secrets;
import dev.decant.source.transfer.RemoteFile;
import dev.decant.source.transfer.Retries;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Sends requests, from any thread. It rests on {@link HttpURLConnection}, the client that starts quickest. */
public final class WebClient {
    private static final int MOST_REDIRECTS = 20;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final Network network;
    private final Secrets secrets;
    private final int timeoutMillis;
    private final int retryLimit;
    private final WebSession session;
    private final @Nullable Rate rate;
    private final boolean takesAsIs;

    public WebClient(SourceOptions options, Map<String, String> environment, Secrets secrets) {
        this(options, environment, secrets, new WebSession());
    }

    /** Clients of one session keep to a {@code rate} together. */
    public WebClient(SourceOptions options, Map<String, String> environment, Secrets secrets, WebSession session) {
        this.session = session;
        this.rate = options.rate == null ? null : Rate.parse(options.rate);
        this.takesAsIs = options.asIs;
        this.network = new Network(environment, secrets);
        this.secrets = secrets;
        this.timeoutMillis = (int) Math.ceil(options.timeout * 1000);
        this.retryLimit = options.retries;
    }

    /** The data file at a URL. Nothing is asked of the server yet. */
    public RemoteFile file(WebRequest request) {
        return new WebFile(this, request);
    }

    /** Gets a whole page of links or of an API, trying again after failures that may pass. */
    public WebPage page(WebRequest request, String accepted, Reporter reporter) throws IOException {
        Map<String, String> headers = Map.of("Accept", accepted, "Accept-Encoding", "gzip");
        return new Retries(request.name(), retryLimit, reporter).call(() -> {
            try (WebResponse response = send(request, headers)) {
                requireSuccess(response);
                return WebPage.read(response);
            }
        });
    }

    /** The status with which a server plainly refused a request; 0 for any other failure, such as a spent quota. */
    public static int statusBehind(DecantException failure) {
        return failure.getCause() instanceof FailedResponse.Status status ? status.code : 0;
    }

    /** One attempt, with its redirects. The user's headers win over the given ones. */
    WebResponse send(WebRequest first, Map<String, String> headers) throws IOException {
        WebRequest request = first;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            WebResponse response = signedExchange(request, headers);
            String location = response.header("Location");
            if (!REDIRECTS.contains(response.status()) || location.isEmpty()) {
                return response;
            }
            response.close();
            // After any other redirect, a GET would ask for something else than the body did.
            request = response.status() == HttpURLConnection.HTTP_SEE_OTHER
                    ? request.followToGet(location, first.name())
                    : request.follow(location, first.name());
        }
        throw DecantException.service(
                Place.of(first.name()),
                "the server redirects without end",
                "check the URL in a browser; if it needs a login, pass its cookie with --headers");
    }

    /** Refuses an answer that lists errors, though its status was that of success. */
    public void requireNoErrors(Place place, Value answer) {
        String errors = takesAsIs ? "" : Envelope.errorsIn(answer);
        if (!errors.isEmpty()) {
            throw DecantException.service(
                    place,
                    "the API answered with errors: " + FailedResponse.shortened(secrets.redact(errors)),
                    "correct the request or try again later; if these errors are data, add --as-is");
        }
    }

    /** Gives the body back, unless it is only the first page of several, or lists errors. */
    InputStream requireWhole(WebResponse response, InputStream body) throws IOException {
        if (takesAsIs) {
            return body;
        }
        Place place = Place.of(response.request().name());
        InputStream again = new BufferedInputStream(body);
        Value answer = Envelope.peek(again, response);
        requireNoErrors(place, answer);
        Envelope.requireOnlyPage(place, answer, response.headers());
        return again;
    }

    /** Closes a response that reports a failure, and throws that failure. */
    void requireSuccess(WebResponse response) throws IOException {
        if (response.status() / 100 != 2) {
            try (response) {
                new FailedResponse(response, secrets).raise();
            }
        }
    }

    /** A connection with its proxy, timeouts and headers, not yet made. It follows no redirect. */
    public HttpURLConnection open(WebRequest request, Map<String, String> headers) throws IOException {
        HttpURLConnection connection = network.open(request.url());
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(timeoutMillis);
        connection.setReadTimeout(timeoutMillis);
        connection.setRequestProperty("User-Agent", "decant");
        connection.setRequestProperty("Accept", "*/*");
        headers.forEach(connection::setRequestProperty);
        request.headers().forEach(connection::setRequestProperty);
        return connection;
    }

    /** A server may end a token before its time, so a refused one is renewed, once. */
    private WebResponse signedExchange(WebRequest request, Map<String, String> headers) throws IOException {
        Bearer bearer = request.bearer();
        String refused = "";
        while (true) {
            if (rate != null) {
                session.throttle(Urls.originOf(request.url()), rate).awaitTurn();
            }
            HttpURLConnection connection = open(request, headers);
            if (bearer == null) {
                return exchange(request, connection);
            }
            String token = bearer.tokenOtherThan(refused, network, timeoutMillis);
            connection.setRequestProperty("Authorization", "Bearer " + token);
            WebResponse response = exchange(request, connection);
            if (response.status() != HttpURLConnection.HTTP_UNAUTHORIZED || !refused.isEmpty()) {
                return response;
            }
            response.close();
            refused = token;
        }
    }

    private WebResponse exchange(WebRequest request, HttpURLConnection connection) throws IOException {
        String way = network.isDirect(request.url()) ? "" : " through the proxy that the environment names";
        try {
            request.payload().writeTo(connection);
            return new WebResponse(request, connection);
        } catch (UnknownHostException e) {
            throw Retries.unknownHost(Place.of(request.name()), way);
        } catch (ConnectException e) {
            throw new IOException("cannot connect" + way + ": " + e.getMessage(), e);
        } catch (SSLException e) {
            if (e.getCause() instanceof CertificateException) {
                throw DecantException.service(
                        Place.of(request.name()),
                        "the server's certificate is not trusted: "
                                + e.getCause().getMessage(),
                        Network.TRUST_IT);
            }
            throw e;
        }
    }
}
