package dev.decant.connectors.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.SourceOptions;
import dev.decant.report.Reporter;
import dev.decant.report.Secrets;
import dev.decant.source.http.WebClient;
import dev.decant.source.http.WebRequest;
import dev.decant.source.transfer.Retries;
import dev.decant.source.transfer.TryLater;
import dev.decant.template.Rendered;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;

/** A URL that takes messages. It is often a credential itself, so errors never show it, and no redirect is followed. */
final class Endpoint {
    /** What to do when a message was sent, but the answer leaves open whether it arrived. */
    enum InDoubt {
        SEND_AGAIN,
        GIVE_UP
    }

    /** The server's last word; the body is only its start. */
    record Answer(int status, String body) {
        /** Throws unless the message was accepted. The explanation may be empty. */
        void requireSuccess(String explanation, String remedy) {
            if (status / 100 != 2) {
                throw DecantException.service(
                        Place.NOWHERE,
                        "the server answered " + status + (explanation.isEmpty() ? "" : " (" + explanation + ")"),
                        status / 100 == 3 ? "redirects are not followed; give the URL that it leads to" : remedy);
            }
        }
    }

    private static final int TIMEOUT_SECONDS = 10;
    private static final int RETRIES = 2;
    private static final int LONGEST_PAUSE_SECONDS = 30;
    private static final int BODY_READ = 4096;
    private static final int TOO_MANY_REQUESTS = 429;

    private final WebRequest request;
    private final WebClient client;
    private final InDoubt inDoubt;

    Endpoint(
            String url,
            Map<String, String> headers,
            InDoubt inDoubt,
            Map<String, String> environment,
            Secrets secrets) {
        SourceOptions patience = new SourceOptions();
        patience.timeout = TIMEOUT_SECONDS;
        this.request = WebRequest.of(new Rendered(url, ""), headers, secrets);
        this.client = new WebClient(patience, environment, secrets);
        this.inDoubt = inDoubt;
    }

    Answer post(String contentType, String body) throws IOException {
        try {
            return new Retries("", RETRIES, Reporter.SILENT).call(() -> attempt(contentType, body.getBytes(UTF_8)));
        } catch (DecantException e) {
            // The remedies of a download name options that a message does not have.
            throw e.getCause() instanceof IOException
                    ? DecantException.service(e.place(), e.reason(), "check the address, and that its service is up")
                    : e;
        }
    }

    private Answer attempt(String contentType, byte[] body) throws IOException {
        HttpURLConnection connection = client.open(request, Map.of("Content-Type", contentType));
        connection.setRequestMethod("POST");
        connection.setDoOutput(true);
        // Unless it streams, the JDK sends a POST again by itself when the answer is lost.
        connection.setFixedLengthStreamingMode(body.length);
        try {
            connect(connection);
            Answer answer = exchange(connection, body);
            String pause = Objects.requireNonNullElse(connection.getHeaderField("Retry-After"), "");
            int seconds = pause.matches("\\d{1,9}") ? Integer.parseInt(pause) : 0;
            boolean mayPass =
                    answer.status() == TOO_MANY_REQUESTS || (answer.status() >= 500 && inDoubt == InDoubt.SEND_AGAIN);
            if (mayPass && seconds <= LONGEST_PAUSE_SECONDS) {
                throw new TryLater("the server answered " + answer.status(), Duration.ofSeconds(seconds));
            }
            return answer;
        } finally {
            connection.disconnect();
        }
    }

    private static void connect(HttpURLConnection connection) throws IOException {
        try {
            connection.connect();
        } catch (UnknownHostException e) {
            throw new IOException("cannot find the host", e);
        }
    }

    private Answer exchange(HttpURLConnection connection, byte[] body) throws IOException {
        try {
            try (OutputStream out = connection.getOutputStream()) {
                out.write(body);
            }
            int status = connection.getResponseCode();
            try (InputStream complaint = connection.getErrorStream()) {
                return new Answer(status, complaint == null ? "" : new String(complaint.readNBytes(BODY_READ), UTF_8));
            }
        } catch (IOException e) {
            if (inDoubt == InDoubt.GIVE_UP) {
                throw DecantException.service(
                        Place.NOWHERE,
                        "no answer came, so it may or may not have arrived",
                        "it was not sent again, lest it arrive twice");
            }
            throw e;
        }
    }
}
