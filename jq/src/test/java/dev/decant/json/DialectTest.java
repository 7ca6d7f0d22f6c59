package dev.decant.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class DialectTest {
    @Test
    void aKeyThatJqHasRepairedIsStillRefusedInData() {
        byte[] text = "{\"\\udc00a\":0}".getBytes(UTF_8);

        assertThat(Json.parse(text, 0, text.length, Dialect.JQ).toJson()).isEqualTo("{\"\uFFFDa\":0}");
        assertThatThrownBy(() -> Json.parse(text, 0, text.length, Dialect.EXACT))
                .isInstanceOf(JsonSyntaxException.class);
    }
}
