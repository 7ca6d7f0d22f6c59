package dev.decant.jq;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.json.Json;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The ways that only large inputs take must give what the plain ways do. */
class ShortcutsPropertyTest {
    private static final List<String> LETTERS =
            List.of("a", "b", "s", "S", "1", " ", "\n", "é", "É", "ß", "я", "😀", ".");
    private static final List<String> ATOMS = List.of(
            "a",
            "b",
            "s",
            "é",
            "😀",
            ".",
            "\\.",
            "\\d",
            "\\w",
            "\\s",
            "\\W",
            "[ab]",
            "[^a]",
            "[]a]",
            "[[:upper:]]",
            "\\p{L}");
    private static final List<String> REPEATS =
            List.of("", "", "", "", "?", "*", "+", "+?", "{2}", "{2}?", "{1,2}", "{2,}", "++");

    private final Random random = new Random(3);

    @Test
    void aPatternMatchesTheSameOnceItIsHot() {
        // A leading comment changes nothing, except that the pattern is then left to the regex engine.
        JqProgram program = JqProgram.compile(
                ". as [$p, $f, $texts] | [$texts[] | select(test($p; $f) != test(\"(?#)\" + $p; $f))]",
                JqSettings.defaults());
        for (int round = 0; round < 150; round++) {
            List<Value> texts = new ArrayList<>(List.of(JsonString.EMPTY, JsonString.of("a".repeat(1 << 16))));
            Stream.generate(() -> JsonString.of(text(8))).limit(150).forEach(texts::add);
            // Nothing in a random pattern may run over the long text that warms it up.
            String pattern = "[^a]" + pattern(2);
            JsonString flags = JsonString.of(pick(List.of("", "i", "p")));
            Value input = JsonArray.of(JsonString.of("(?:" + pattern + ")"), flags, JsonArray.copyOf(texts));
            assertThat(run(program, input))
                    .as("%s with flags %s", pattern, flags)
                    .hasToString("[]");
        }
    }

    @Test
    void sortingIsStableAndInJqsOrder() {
        JqProgram program = JqProgram.compile("sort_by(.[0])", JqSettings.defaults());
        for (int round = 0; round < 200; round++) {
            List<JsonArray> pairs = new ArrayList<>();
            int kinds = 1 + random.nextInt(5);
            for (int index = random.nextInt(600); index > 0; index--) {
                pairs.add(JsonArray.of(key(kinds), JsonNumber.of(index)));
            }
            Value sorted = run(program, JsonArray.copyOf(pairs));
            pairs.sort(Comparator.comparing(pair -> pair.get(0)));
            assertThat(sorted.toJson()).isEqualTo(JsonArray.copyOf(pairs).toJson());
        }
    }

    @Test
    void objectsWhoseKeysAreDataKeepEveryMember() {
        List<String> objects = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int index = 0; index < 4000; index++) {
            List<String> members = new ArrayList<>();
            Map<String, String> distinct = new LinkedHashMap<>();
            for (int member = random.nextInt(14); member > 0; member--) {
                String key = JsonString.of(text(2) + (random.nextBoolean() ? random.nextInt() : ""))
                        .toJson();
                String value = pick(List.of("1", "[2,{}]", "{\"a\":{\"b\":3}}", "\"c\""));
                members.add(key + ":" + value);
                distinct.put(key, key + ":" + value);
            }
            objects.add("{" + String.join(pick(List.of(",", " ,\n")), members) + "}");
            expected.add("{" + String.join(",", distinct.values()) + "}");
        }
        Value parsed = Json.parse("[" + String.join(",", objects) + "]");
        assertThat(parsed.toJson()).isEqualTo("[" + String.join(",", expected) + "]");
    }

    private Value key(int kinds) {
        return switch (random.nextInt(kinds)) {
            case 0 -> JsonString.of("a common\0prefix".substring(0, 7 * random.nextInt(3)) + text(4));
            case 1 -> JsonNumber.of(1 + random.nextInt(40) * Math.pow(10, -random.nextInt(17)));
            case 2 -> JsonNumber.literal("-1000000000000000000" + random.nextInt(30));
            case 3 -> JsonArray.of(key(2), key(2));
            default -> Json.parse(pick(List.of("null", "true", "nan", "0", "-0", "[]", "{\"a\":1}", "{}")));
        };
    }

    private String pattern(int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int piece = random.nextInt(3); piece >= 0; piece--) {
            boolean group = depth > 0 && random.nextInt(4) == 0;
            pattern.append(group ? "(" + pattern(depth - 1) + "|" + pattern(depth - 1) + ")" : pick(ATOMS));
            pattern.append(pick(REPEATS)).append(random.nextInt(10) == 0 ? pick(List.of("\\b", "$")) : "");
        }
        return pattern.toString();
    }

    private String text(int maxLength) {
        return Stream.generate(() -> pick(LETTERS))
                .limit(random.nextInt(maxLength + 1))
                .collect(Collectors.joining());
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Value run(JqProgram program, Value input) {
        List<Value> outputs = new ArrayList<>();
        program.newRunner().run(input, outputs::add);
        return outputs.get(0);
    }
}
