package dev.decant.format.json;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded JSON text that favours awkward spellings, and keys that repeat or almost do. */
final class RandomJson {
    private static final List<String> KEYS = List.of(
            "a",
            "b",
            "id",
            "",
            "\\u0061",
            "é",
            "sixteen_bytes_k",
            "a_rather_long_key_number_1",
            "a_rather_long_key_number_2",
            "}\\\"");
    private static final List<String> PIECES = List.of(
            "a",
            "plain words",
            " ",
            "\\\"",
            "\\\\",
            "\\n",
            "\\/",
            "\\u00e9",
            "\\u0000",
            "\\ud83d\\ude00",
            "ñ",
            "東",
            "😀",
            "\u007f",
            "{",
            "]",
            ",",
            ":");
    private static final List<String> SCALARS = List.of(
            "null",
            "true",
            "false",
            "0",
            "7",
            "-12",
            "1.50",
            "0.001",
            "0.00000001",
            "1e3",
            "-2.5E-7",
            "12345678901234567890",
            "3.14159265358979");

    private final SplittableRandom random;

    RandomJson(SplittableRandom random) {
        this.random = random;
    }

    /** An object or array; {@code lineBreak} is what may stand between its tokens besides a space. */
    String container(char opener, int depth, String lineBreak) {
        StringBuilder text = new StringBuilder().append(opener);
        for (int index = 0, size = random.nextInt(5); index < size; index++) {
            text.append(index > 0 ? "," : "").append(blank(lineBreak));
            if (opener == '{') {
                String key = random.nextInt(10) == 0 ? "k" + random.nextInt(100_000) : pick(KEYS);
                text.append('"')
                        .append(key)
                        .append('"')
                        .append(blank(lineBreak))
                        .append(':')
                        .append(blank(lineBreak));
            }
            text.append(value(depth - 1, lineBreak)).append(blank(lineBreak));
        }
        return text.append(opener == '{' ? '}' : ']').toString();
    }

    String value(int depth, String lineBreak) {
        return switch (random.nextInt(depth > 0 ? 5 : 2)) {
            case 0 -> pick(SCALARS);
            case 1 -> string();
            case 2 -> container('[', depth, lineBreak);
            default -> container('{', depth, lineBreak);
        };
    }

    private String string() {
        StringBuilder text = new StringBuilder("\"");
        for (int count = random.nextInt(6); count > 0; count--) {
            text.append(pick(PIECES));
        }
        return text.append('"').toString();
    }

    private String blank(String lineBreak) {
        return random.nextInt(8) > 0 ? "" : random.nextBoolean() ? " " : lineBreak;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
