package dev.decant.cli.serving;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeStorage;
import dev.decant.cli.harness.TestClock;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.serve.ServerOptions;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pushes to {@code decant serve}. */
class PubSubTest {
    private static final String ACCOUNT = "pusher@example.org";

    @TempDir
    Path folder;

    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    private Decant decant;

    @BeforeEach
    void declareATable() {
        decant = Decant.in(folder);
        decant.write("a.csv", "n\n1\n");
        decant.write("decant.yaml", "tables: {t: {from: a.csv}}");
    }

    @Test
    void aNotificationLoadsTheTableThatReadsTheObjectAndARepeatDoesNothing() throws Exception {
        try (FakeStorage storage = new FakeStorage()) {
            decant = storage.serving(decant);
            decant.write(
                    "decant.yaml", "tables:\n  t: {from: 'gs://lake/in/*.csv'}\n  other: {from: 'gs://lake/other/'}\n");
            storage.put("gs://lake/in/a.csv", "n\n1\n".getBytes(UTF_8));
            String push = """
                    {"message": {"messageId": "%s", "attributes":
                      {"eventType": "OBJECT_FINALIZE", "bucketId": "lake", "objectId": "in/a.csv", "objectGeneration": "1"}}}""";
            try (Served served = new Served(decant)) {
                for (String id : List.of("1", "1", "2")) {
                    assertThat(served.post("/pubsub", push.formatted(id)).statusCode())
                            .isEqualTo(204);
                }

                assertThat(served.text("/runs")).containsOnlyOnce("Pub/Sub").doesNotContain("other");
                assertThat(decant.rows("FROM t")).containsExactly("1");
                for (String body : List.of("", "{", "[]", "{\"message\": 1}")) {
                    assertThat(served.post("/pubsub", body).statusCode())
                            .as(body)
                            .isEqualTo(400);
                }
            }
        }
    }

    @Test
    void aPushIsAcknowledgedOnlyOnceItsRunHasGotThrough() throws Exception {
        AtomicBoolean isUp = new AtomicBoolean();
        String url = web.on("/a.csv", request -> isUp.get() ? Reply.of(200, "n\n1\n") : Reply.of(500, ""));
        decant.write("decant.yaml", "tables: {t: {from: '" + url + "', retries: 0}}");
        TestClock clock = new TestClock("2025-01-01T00:00:00Z");
        try (Served served = new Served(decant, new ServerOptions(), clock)) {
            for (int repeat = 0; repeat < 4; repeat++) {
                assertThat(push(served, "/pubsub", Served.TOKEN, "t")).isEqualTo(503);
            }
            assertThat(served.errors).hasSize(2);

            isUp.set(true);
            clock.advance(Duration.ofMinutes(1));

            assertThat(push(served, "/pubsub", Served.TOKEN, "t")).isEqualTo(204);
            assertThat(decant.rows("FROM t")).containsExactly("1");
        }
    }

    @Test
    void aSchedulersPushNeedsTheSignatureOfTheNamedAccount() throws Exception {
        RSAKey key = new RSAKeyGenerator(2048).keyID("k").generate();
        ServerOptions options = new ServerOptions();
        options.url = URI.create("https://data.example.org");
        options.pushAccount = ACCOUNT;
        options.pushKeys = URI.create(web.serve("/certs", new JWKSet(key).toString()));
        try (Served served = new Served(decant, options, Clock.systemUTC())) {
            for (String token : List.of(
                    signed(claims().claim("email", "other@example.org"), key),
                    signed(claims().claim("email_verified", false), key),
                    signed(claims().audience("https://other.example.org/pubsub"), key),
                    signed(claims().issuer("https://other.example.org"), key),
                    signed(claims().expirationTime(Date.from(Instant.now().minusSeconds(600))), key),
                    signed(claims(), new RSAKeyGenerator(2048).keyID("k").generate()),
                    new PlainJWT(claims().build()).serialize())) {
                assertThat(push(served, "/pubsub", token, "t")).isEqualTo(401);
            }
            assertThat(push(served, "/run", signed(claims(), key), "t")).isEqualTo(401);
            assertThat(push(served, "/pubsub", signed(claims(), key), "unknown"))
                    .isEqualTo(204);
            assertThat(served.errors).singleElement().asString().contains("no table unknown");
            assertThat(served.text("/runs")).contains("Nothing has run yet");

            assertThat(push(served, "/pubsub", signed(claims(), key), "t")).isEqualTo(204);
            assertThat(decant.rows("FROM t")).containsExactly("1");
        }
    }

    private static int push(Served served, String path, String token, String tables) throws Exception {
        String body = "{\"message\": {\"messageId\": \"%s\", \"data\": \"%s\"}}"
                .formatted(tables, Base64.getEncoder().encodeToString(tables.getBytes(UTF_8)));
        return served.send(served.bare(path)
                        .header("Authorization", "Bearer " + token)
                        .POST(HttpRequest.BodyPublishers.ofString(body)))
                .statusCode();
    }

    private static JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder()
                .issuer("https://accounts.google.com")
                .audience("https://data.example.org/pubsub")
                .expirationTime(Date.from(Instant.now().plusSeconds(3600)))
                .claim("email", ACCOUNT)
                .claim("email_verified", true);
    }

    private static String signed(JWTClaimsSet.Builder claims, RSAKey key) throws Exception {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID("k").build(), claims.build());
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }
}
