package dev.decant.cli.projects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.cli.harness.TestWebServer.Request;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The messages that follow {@code decant run}. */
class NotifyTest {
    private static final String MESSAGES = "/2010-04-01/Accounts/AC123/Messages.json";
    private static final String TABLES = """
            tables:
              shops: {from: '*.csv', types: {rating: double}}
              best: {sql: SELECT max(rating) AS rating FROM shops}
            """;

    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder.resolve("boba"))
                .withEnv("HOOK", web.on("/hook/T0KEN", request -> Reply.of(200, "ok")))
                .withEnv("TWILIO_API_URL", web.url(""))
                .withEnv("TWILIO_ACCOUNT_SID", "AC123")
                .withEnv("TWILIO_AUTH_TOKEN", "twilio-token")
                .withEnv("TWILIO_FROM", "+14155550100");
        decant.write("a.csv", "name,rating\nTea,4.5\nMilk,3\n");
    }

    @Test
    void aWebhookHearsOnceOfARunThatLoadedAndNotOfOneThatDidNot() throws IOException {
        notify("{webhook: '${env.HOOK}', when: loaded}");

        decant.run("run", "--dry-run").succeeded();
        assertThat(decant.run("run").succeeded().err()).isEmpty();
        decant.run("run").succeeded();

        JsonNode message = onlyMessage();
        assertThat(web.requests().get(0).header("Content-Type")).isEqualTo("application/json");
        assertThat(message.get("event").asText()).isEqualTo("loaded");
        assertThat(message.get("project").asText()).isEqualTo("boba");
        assertThat(message.get("tables").findValuesAsText("table")).containsExactly("shops", "best");
        assertThat(message.get("tables").findValuesAsText("rows")).containsExactly("2", "1");
    }

    @Test
    void byDefaultOnlyFailuresAreTold() throws IOException {
        notify("{webhook: '${env.HOOK}'}");
        decant.run("run").succeeded();
        decant.write("b.csv", "name,rating\nTaro,good\n");

        decant.run("run").failed(1);

        JsonNode message = onlyMessage();
        assertThat(message.get("event").asText()).isEqualTo("failure");
        assertThat(message.get("tables").findValuesAsText("result")).containsExactly("failed", "skipped");
        assertThat(message.get("text").asText()).contains("shops", "b.csv, line 2");
    }

    @Test
    void aFailureNamesItsTableOnce() throws IOException {
        decant.write("decant.yaml", """
                tables:
                  shops: {from: a.csv, checks: {that: [rating > 4]}}
                notify:
                  - {webhook: '${env.HOOK}'}
                """);

        decant.run("run").failed(1);

        assertThat(onlyMessage().get("text").asText()).contains("shops: failed: the check");
    }

    @Test
    void aRecipientMayChooseItsTables() throws IOException {
        notify("{webhook: '${env.HOOK}', when: [loaded, failure], tables: [best]}");

        decant.run("run").succeeded();

        assertThat(onlyMessage().get("tables").findValuesAsText("table")).containsExactly("best");
    }

    @Test
    void dataStaysTextInSlack() throws IOException {
        notify("{slack: '${env.HOOK}'}");
        decant.write("b.csv", "name,rating\nTaro,<!channel> & co\n");

        decant.run("run").failed(1);

        assertThat(onlyMessage().get("text").asText())
                .contains("&lt;!channel&gt; &amp; co")
                .doesNotContain("<");
    }

    @Test
    void anSmsIsAFormPostedWithTheAccountsCredentials() {
        web.on(MESSAGES, request -> Reply.of(201, "{}"));
        notify("{sms: +1 (415) 555-0123, when: [loaded]}");

        assertThat(decant.run("run").succeeded().err()).isEmpty();

        Request request = web.requests(MESSAGES).get(0);
        assertThat(request.method()).isEqualTo("POST");
        assertThat(request.header("Authorization"))
                .isEqualTo("Basic " + Base64.getEncoder().encodeToString("AC123:twilio-token".getBytes(UTF_8)));
        assertThat(form(request)).containsEntry("To", "+14155550123").containsEntry("From", "+14155550100");
        assertThat(form(request).get("Body")).contains("shops", "2 rows");
    }

    @Test
    void aLongSmsIsCutToWhatTwilioTakes() {
        web.on(MESSAGES, request -> Reply.of(201, "{}"));
        StringBuilder project = new StringBuilder("notify: {sms: '+14155550123'}\ntables:\n");
        for (int table = 0; table < 10; table++) {
            project.append("  t")
                    .append(table)
                    .append(": {from: ")
                    .append("x".repeat(200))
                    .append(".csv}\n");
        }
        decant.write("decant.yaml", project.toString());

        decant.run("run").failed(3);

        assertThat(form(web.requests(MESSAGES).get(0)).get("Body"))
                .hasSize(1600)
                .endsWith("...");
    }

    @Test
    void aBusyServerGetsTheSameMessageAgain() {
        web.inTurn(
                "/hook/T0KEN",
                request -> Reply.of(429, "").with("Retry-After", "0"),
                request -> Reply.of(503, ""),
                request -> Reply.of(204, ""));
        notify("{webhook: '${env.HOOK}', when: loaded}");

        assertThat(decant.run("run").succeeded().err()).isEmpty();

        assertThat(web.requests())
                .hasSize(3)
                .map(Request::body)
                .containsOnly(web.requests().get(0).body());
    }

    @Test
    void anSmsThatMayHaveArrivedIsNotSentAgain() {
        web.on(MESSAGES, request -> {
            throw new IOException("the answer is lost");
        });
        notify("{sms: '+14155550123', when: loaded}");

        assertThat(decant.run("run").succeeded().err()).contains("may or may not have arrived");

        assertThat(web.requests()).hasSize(1);
    }

    @Test
    void aMessageThatCannotBeSentIsReportedAndStopsNeitherTheLoadNorOtherMessages() {
        String gone = web.on("/gone/PRIVATE", request -> Reply.of(404, "channel_not_found"));
        String moved = web.on("/moved/PRIVATE", request -> Reply.redirect("/elsewhere"));
        web.on(MESSAGES, request -> Reply.of(400, "{\"message\": \"+14155550123 is not a mobile number\"}"));
        notify(
                "{slack: '" + gone + "', when: loaded}",
                "{webhook: '" + moved + "', when: loaded}",
                "{sms: '${env.PHONE}', when: loaded}",
                "{webhook: '${env.HOOK}', when: loaded}");

        String warnings = decant.withEnv("PHONE", "+1 415 555 0123")
                .run("run")
                .succeeded()
                .err();

        assertThat(warnings)
                .containsSubsequence("line 5", "channel_not_found", "line 6", "302", "line 7", "not a mobile number")
                .doesNotContain("PRIVATE", "0123");
        assertThat(decant.rows("FROM best")).containsExactly("4.5");
        assertThat(web.requests("/hook/T0KEN")).hasSize(1);
        assertThat(web.requests("/elsewhere")).isEmpty();
    }

    @Test
    void anAddressThatCouldNeverWorkShowsBeforeItIsNeeded() {
        notify("{webhook: '${env.UNSET}'}", "{slack: hooks}", "{sms: '555'}", "{sms: '+14155550123'}");

        assertThat(decant.withEnv("TWILIO_FROM", "").run("run").succeeded().err())
                .containsSubsequence("UNSET is not set", "not a valid URL", "country code", "lacks TWILIO_FROM");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{webhok: x} | did you mean 'webhook'?",
                "{when: loaded} | exactly one of",
                "{slack: x, sms: y} | exactly one of",
                "{slack: x, when: success} | write loaded, failure",
                "{slack: x, when: []} | empty list",
                "{slack: x, tables: [shop]} | did you mean shops?",
                "{slack: '${hook}'} | ${hook} has no value",
                "slack | takes a map"
            })
    void explainsAMistakeInAnEntry(String entry, String explanation) {
        notify(entry);

        decant.run("run").failed(2, "decant.yaml, line 5", explanation);
    }

    private void notify(String... entries) {
        decant.write("decant.yaml", TABLES + "notify:\n  - " + String.join("\n  - ", entries) + "\n");
    }

    private JsonNode onlyMessage() throws IOException {
        assertThat(web.requests()).hasSize(1);
        return new ObjectMapper().readTree(web.requests().get(0).body());
    }

    private static Map<String, String> form(Request request) {
        return Arrays.stream(request.body().split("&", -1))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
    }
}
