package dev.decant.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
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
}
