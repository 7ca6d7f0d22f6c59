package dev.decant.source.http;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.Json;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.JsonSyntaxException;
import dev.decant.plugin.Plugins;
import dev.decant.report.Secrets;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds a client's access token, in memory only, and renews it for any number of threads. */
public final class Bearer {
    private static final Duration LONGEST_MARGIN = Duration.ofMinutes(1);

    private final OAuth client;
    private final TokenStore store;
    private final Secrets secrets;
    private final Place place;
    private String token = "";
    private Instant due = Instant.MIN;
    private @Nullable DecantException refusal;

    Bearer(OAuth client, TokenStore store, Secrets secrets) {
        this.client = client;
        this.store = store;
        this.secrets = secrets;
        this.place = Place.of(client.tokenUrl().name());
    }

    /** A token that is not about to expire. Of the threads whose token was refused, only the first renews it. */
    synchronized String tokenOtherThan(String refused, Network network, int timeoutMillis) throws IOException {
        // To try wrong credentials for each request might get the client locked out.
        if (refusal != null) {
            throw refusal;
        }
        if (token.equals(refused) || !Instant.now().isBefore(due)) {
            Instant asked = Instant.now();
            JsonObject grant = client.refreshToken().isEmpty()
                    ? ask("", network, timeoutMillis)
                    : store.exchange(latest -> ask(latest, network, timeoutMillis));
            take(grant, asked);
        }
        return token;
    }

    private JsonObject ask(String refreshToken, Network network, int timeoutMillis) throws IOException {
        secrets.addPassword(refreshToken);
        String address = WebRequest.of(client.tokenUrl(), Map.of(), secrets).address();
        TokenEndpoint.Answer answer = Plugins.of(TokenEndpoint.class)
                .iterator()
                .next()
                .ask(client, address, refreshToken, network, timeoutMillis);
        JsonObject body = objectIn(answer.body());
        secrets.addPassword(textOf(body, "access_token"));
        secrets.addPassword(textOf(body, "refresh_token"));
        if (answer.status() == HttpURLConnection.HTTP_OK && !body.get("error").isTruthy()) {
            return body;
        }
        // Only these two members are shown, since any other might be a token.
        String said = FailedResponse.shortened(
                        secrets.redact(textOf(body, "error") + " " + textOf(body, "error_description")))
                .strip();
        String reason = "the token server answered " + answer.status() + (said.isEmpty() ? "" : " (" + said + ")");
        if (FailedResponse.PASSING.contains(answer.status())) {
            throw new IOException(reason);
        }
        refusal = DecantException.service(
                place,
                reason,
                said.startsWith("invalid_grant")
                        ? "the refresh token has expired or was used elsewhere; authorize again, and give the new one"
                        : "check the keys of --oauth; some servers need client-auth=body");
        throw refusal;
    }

    private void take(JsonObject grant, Instant asked) {
        String granted = textOf(grant, "access_token");
        if (!granted.matches("[ -~]+")) {
            refusal = DecantException.service(place, "the answer holds no access token", "check token-url in --oauth");
            throw refusal;
        }
        token = granted;
        String seconds = grant.get("expires_in").toString().replaceFirst("\\.\\d*$", "");
        if (seconds.matches("[1-9]\\d{0,9}")) {
            Duration life = Duration.ofSeconds(Long.parseLong(seconds));
            due = asked.plus(life).minus(Collections.min(List.of(LONGEST_MARGIN, life.dividedBy(4))));
        } else {
            due = Instant.MAX;
        }
    }

    static String textOf(JsonObject object, String key) {
        return object.get(key) instanceof JsonString text ? text.toString() : "";
    }

    private static JsonObject objectIn(String body) {
        try {
            return Json.parse(body) instanceof JsonObject object ? object : JsonObject.EMPTY;
        } catch (JsonSyntaxException statusMustDo) {
            return JsonObject.EMPTY;
        }
    }
}
