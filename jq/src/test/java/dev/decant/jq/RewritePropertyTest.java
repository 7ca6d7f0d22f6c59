package dev.decant.jq;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.json.Json;
import dev.decant.json.JsonNumber;
import dev.decant.json.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RewritePropertyTest {
    private static final int PROGRAMS = Integer.getInteger("programs", 4000);
    private static final List<String> INPUTS = List.of(
            "{\"a\":{\"a\":1,\"b\":[1,2]},\"b\":\"a\",\"c\":[{\"a\":2},null,[3]]}",
            "{\"c\":{\"b\":false},\"a\":null,\"b\":{\"c\":2}}",
            "[{\"a\":1,\"b\":2},[0,\"b\"],null]",
            "null");

    @Test
    void rewritesChangeNoOutputErrorOrEffect() {
        ProgramGenerator generator = new ProgramGenerator(new Random(20_240_229));
        int withOutput = 0;
        for (int count = 0; count < PROGRAMS; count++) {
            String program = generator.program();
            List<String> plain = observe(program, false);
            assertThat(observe(program, true)).as(program).isEqualTo(plain);
            withOutput += plain.stream().anyMatch(event -> event.startsWith("output")) ? 1 : 0;
        }
        assertThat(withOutput).isGreaterThan(PROGRAMS / 2);
    }

    /** Everything that one runner does over all the inputs, in order. */
    private static List<String> observe(String program, boolean rewriting) {
        List<String> events = new ArrayList<>();
        JqRunner runner = JqProgram.compile(program, JqSettings.defaults(), rewriting)
                .newRunner(new JqHost() {
                    @Override
                    public Value nextInput() {
                        events.add("input");
                        return JsonNumber.of(events.size());
                    }

                    @Override
                    public void debug(Value value) {
                        events.add("debug " + value.toJson());
                    }
                });
        for (String input : INPUTS) {
            try {
                runner.run(Json.parse(input), output -> events.add("output " + output.toJson()));
            } catch (JqException error) {
                events.add("error " + error.getMessage());
            }
        }
        return events;
    }
}
