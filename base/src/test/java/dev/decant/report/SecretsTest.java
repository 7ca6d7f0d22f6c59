package dev.decant.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SecretsTest {
    private final Secrets secrets = new Secrets();

    @Test
    void hidesAValueHoweverItIsEncoded() {
        String key = "a/b+c ñ=";
        secrets.addEnvironment("KEY", key);

        for (String form : new String[] {key, URLEncoder.encode(key, UTF_8), "a/b%2bc%20%c3%b1=", "a\\/b+c ñ="}) {
            assertThat(secrets.redact("<" + form + ">")).isEqualTo("<${env.KEY}>");
        }
    }

    @Test
    void hidesAllOfASecretThatStartsWithAnother() {
        secrets.addEnvironment("SHORT", "token");
        secrets.addEnvironment("LONG", "token-and-more");

        assertThat(secrets.redact("token-and-more, token")).isEqualTo("${env.LONG}, ${env.SHORT}");
    }

    @Test
    void redactingTwiceChangesNothing() {
        secrets.addEnvironment("STAGE_NAME", "STAGE");

        assertThat(secrets.redact(secrets.redact("in STAGE"))).isEqualTo("in ${env.STAGE_NAME}");
    }

    @Test
    void dropsThePasswordOfAnyUrl() {
        assertThat(secrets.redact("at sftp://etl:p@ss@host:22/a@b and http://host:80/x?user=u&password=pw&y=1"))
                .isEqualTo("at sftp://etl@host:22/a@b and http://host:80/x?user=u&password=***&y=1");
    }

    @Test
    void leavesMessagesReadableWhenAValueIsTiny() {
        secrets.addEnvironment("SHARD", "1");

        assertThat(secrets.redact("line 1")).isEqualTo("line 1");
    }

    @Test
    void leavesParametersThatOnlyResembleCredentials() {
        String url = "http://host/?keyword=a&author=b&passengers=2&signal=c&design=d&code=ES&key=&token=${env.T}";

        assertThat(UrlPasswords.removeFromUrl(url)).isEqualTo(url);
    }

    @Test
    void aSemicolonSeparatesParametersOnlyInAQuery() {
        String name = UrlPasswords.removeFromUrl("http://host/a;key=1.csv?n=1;token=hunter22");

        assertThat(name).matches("http://host/a;key=1.csv\\?n=1;token=\\*{3}[0-9a-f]{12}");
        assertThat(UrlPasswords.removeFromUrl(name)).isEqualTo(name);
        assertThat(secrets.redact("gs://lake/a;key=1.csv")).isEqualTo("gs://lake/a;key=1.csv");
    }

    @Test
    void aPasswordLeavesNoHashToGuessItFrom() {
        assertThat(secrets.redact("at http://host/?pwd=1234&db_passwd=abc now"))
                .isEqualTo("at http://host/?pwd=***&db_passwd=*** now");
    }

    @Test
    void aUrlHasOneNameHoweverOftenItIsHidden() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            StringBuilder value = new StringBuilder();
            random.ints(1 + random.nextInt(6), 0, 10).forEach(index -> value.append("QZ*$!,; ')".charAt(index)));
            String url = "http://host/a?" + (round % 2 == 0 ? "key=" : "pwd=") + value + "&n=1";

            String name = UrlPasswords.removeFromUrl(url);

            assertThat(name).as(url).matches("http://host/a\\?\\w+=\\*{3}[0-9a-f]*&n=1");
            assertThat(UrlPasswords.removeFromUrl(name)).isEqualTo(name);
            assertThat(UrlPasswords.removeFromUrl(secrets.redact(url))).isEqualTo(name);
            assertThat(secrets.redact(name)).isEqualTo(name);
        }
    }

    @Test
    void anAddressMayStartWithASecretAndAnObjectsNameHasNoQuery() {
        assertThat(UrlPasswords.removeFromUrl("${env.SITE}/a?pwd=1")).isEqualTo("${env.SITE}/a?pwd=***");
        assertThat(UrlPasswords.removeFromUrl("gs://lake/a?key=1.csv")).isEqualTo("gs://lake/a?key=1.csv");
    }
}
