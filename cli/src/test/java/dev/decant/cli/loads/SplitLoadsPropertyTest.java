package dev.decant.cli.loads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.json.Json;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * However the same inputs are split into runs, and in whatever order, a table has the same values or a run fails. The
 * one freedom is that a run which cannot yet read a column keeps all of it as written.
 */
class SplitLoadsPropertyTest {
    private static final int INPUTS = 3;
    private static final int HISTORIES = 3;

    /**
     * Cells that go together, each as {@code spelling=meaning}, or as one word that is both. A meaning is spelled as
     * {@link #canonical} does; {@code ~} is null. Those in quotes are strings, and have no meaning but their text.
     */
    private static final List<String> KINDS = List.of(
            "1|-20|300|0",
            "1.5|-0.25|7.0=7|12.75",
            "2.50=2.5|1.10=1.1|7.25",
            "1.1|1.10=1.1|3.9",
            "40.416|2.125",
            "9007199254740993|12345678901234567890123|0.1234567890123456789",
            "1e20=100000000000000000000|25e3=25000|1.5e-7=0.00000015",
            "\"007\"|\"1.10\"|\"5\"|\"1,234\"",
            "NA=~|null=~|n/a=~| =~",
            "2024-01-31|1999-12-01",
            "2024-01-31 10:00:00|2024-02-01T00:00:00=2024-02-01",
            "2024-01-31T10:00:00Z=2024-01-31 10:00:00+00|2024-01-31T10:00:00+02:00=2024-01-31 08:00:00+00",
            "31/01/2024=2024-01-31|05/12/2014=2014-12-05",
            "08:30=08:30:00|23:59:59",
            "true|false",
            "\"yes\"|\"x\"|\"-\"");

    private static final List<String> SCALARS = List.of(
            "1 2 3 -4.5",
            "7 0.25 9007199254740993",
            "\"x\" \"007\" \"1.10\" \"true\"",
            "\"2024-01-31\" \"1999-12-01\" \"soon\"",
            "true false");

    private record Cell(String spelling, String meaning) {}

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, Integer.getInteger("seeds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void scalarsKeepTheirValues(long seed) {
        Random random = new Random(seed * 7919 + 1);
        Decant decant = Decant.in(folder);
        List<Cell> cells = new ArrayList<>();
        List<String> inputs = new ArrayList<>();
        int usual = random.nextInt(KINDS.size());
        for (int input = 0; input < INPUTS; input++) {
            // Kinds that lie close together in the list often share a type.
            int kind = Math.floorMod(usual + random.nextInt(-3, 4) * random.nextInt(2), KINDS.size());
            inputs.add(write(decant, input, KINDS.get(kind).split("\\|"), cells, random));
        }
        decant.load("once", inputs.toArray(String[]::new)).succeeded();
        List<String> once = values(decant, "once");
        assertKept(decant, "once", cells);

        for (int history = 0; history < HISTORIES; history++) {
            String table = "t" + history;
            if (loadInRuns(decant, table, inputs, random)) {
                boolean isText = assertKept(decant, table, cells);
                if (!isText) {
                    assertThat(values(decant, table))
                            .as("%s of %s", inputs, cells)
                            .isEqualTo(once);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void listsKeepTheirValues(long seed) {
        Random random = new Random(seed * 7919 + 2);
        Decant decant = Decant.in(folder);
        List<Object> expected = new ArrayList<>();
        List<String> inputs = new ArrayList<>();
        long shape = random.nextLong();
        for (int input = 0; input < INPUTS; input++) {
            StringBuilder text = new StringBuilder();
            for (int row = random.nextInt(2); row >= 0; row--) {
                String list = list(shape, 0, random);
                text.append("{\"n\":%d,\"v\":%s}\n".formatted(expected.size(), list));
                expected.add(plain(Json.parse(list)));
            }
            inputs.add(input + ".json");
            decant.write(input + ".json", text.toString());
        }
        decant.load("t0", inputs.toArray(String[]::new)).succeeded();

        for (int history = 0; history < HISTORIES; history++) {
            String table = "t" + history;
            if (history == 0 || loadInRuns(decant, table, inputs, random)) {
                assertThat(decant.output("sql", "SELECT v FROM " + table + " ORDER BY n", "-o", "jsonl")
                                .lines()
                                .map(line -> plain(((JsonObject) Json.parse(line)).get("v"))))
                        .as(table)
                        .isEqualTo(expected);
            }
        }
    }

    private static String list(long shape, int depth, Random random) {
        StringJoiner elements = new StringJoiner(",", "[", "]");
        for (int count = random.nextInt(4); count > 0; count--) {
            elements.add(json(shape, depth + 1, random));
        }
        return elements.toString();
    }

    /** A value that nearly always has the kind which its place in the shape has. */
    private static String json(long shape, int depth, Random random) {
        SplittableRandom place = new SplittableRandom(random.nextInt(40) == 0 ? random.nextLong() : shape);
        int kind = place.nextInt(depth < 3 ? 9 : 5);
        if (random.nextInt(8) == 0) {
            return "null";
        } else if (kind < SCALARS.size()) {
            String[] values = SCALARS.get(kind).split(" ");
            return values[random.nextInt(values.length)];
        } else if (kind == SCALARS.size()) {
            return list(place.nextLong(), depth, random);
        }
        StringJoiner members = new StringJoiner(",", "{", "}");
        for (String key : List.of("a", "B", "c d")) {
            long inner = place.nextLong();
            if (random.nextInt(3) > 0) {
                members.add('"' + key + "\":" + json(inner, depth + 1, random));
            }
        }
        return members.toString();
    }

    /** A struct does not tell a member that is null from one that is missing. */
    private static Object plain(Value value) {
        if (value instanceof JsonObject object) {
            Map<String, Object> members = new TreeMap<>();
            for (int index = 0; index < object.size(); index++) {
                if (object.valueAt(index) != Value.NULL) {
                    members.put(object.keyAt(index).toString(), plain(object.valueAt(index)));
                }
            }
            return members;
        } else if (value instanceof JsonArray array) {
            return IntStream.range(0, array.size())
                    .mapToObj(index -> plain(array.valueAt(index)))
                    .toList();
        }
        return value instanceof JsonNumber ? new BigDecimal(value.toJson()).stripTrailingZeros() : value.toJson();
    }

    /** Says whether every run succeeded. One that fails must do so for its data. */
    private static boolean loadInRuns(Decant decant, String table, List<String> inputs, Random random) {
        Collections.shuffle(inputs, random);
        for (int from = 0; from < inputs.size(); ) {
            int to = Math.min(inputs.size(), from + 1 + random.nextInt(4) / 3);
            Decant.Result run = decant.load(table, inputs.subList(from, to).toArray(String[]::new));
            if (run.exitCode() != 0) {
                run.failed(1, "column v");
                return false;
            }
            from = to;
        }
        return true;
    }

    /** Text is as it was written, and any other value is what it meant. Says whether the column is text. */
    private static boolean assertKept(Decant decant, String table, List<Cell> cells) {
        boolean isText = decant.rows("SELECT DISTINCT typeof(v) FROM " + table).equals(List.of("VARCHAR"));
        assertThat(values(decant, table))
                .as("%s of %s", table, cells)
                .isEqualTo(cells.stream()
                        .map(cell -> isText ? cell.spelling() : cell.meaning())
                        .toList());
        return isText;
    }

    private static String write(Decant decant, int input, String[] kind, List<Cell> cells, Random random) {
        boolean json = random.nextBoolean() || kind[0].startsWith("\"0");
        StringBuilder text = new StringBuilder(json ? "" : "n,v\n");
        for (int row = random.nextInt(3); row >= 0; row--) {
            String[] parts = kind[random.nextInt(kind.length)].replace("\"", "").split("=");
            String spelling = parts[0];
            boolean bare = !kind[0].startsWith("\"") && spelling.matches("[-\\d.e]+(?<!-\\d\\d-\\d\\d)|true|false");
            text.append(
                    json
                            ? "{\"n\":%d,\"v\":%s}\n".formatted(cells.size(), bare ? spelling : '"' + spelling + '"')
                            : cells.size() + ",\"" + spelling + "\"\n");
            cells.add(new Cell(spelling, kind[0].startsWith("\"") ? "text " + spelling : parts[parts.length - 1]));
        }
        String name = input + (json ? ".json" : ".csv");
        decant.write(name, text.toString());
        return name;
    }

    private static List<String> values(Decant decant, String table) {
        return decant.output(
                        "sql", "SELECT v::TEXT AS v, typeof(v) AS type FROM " + table + " ORDER BY n", "-o", "jsonl")
                .lines()
                .map(line -> (JsonObject) Json.parse(line))
                .map(row -> canonical(row.get("v"), Objects.toString(row.get("type"))))
                .toList();
    }

    private static String canonical(Value value, String type) {
        if (!(value instanceof JsonString)) {
            return "~";
        } else if (type.matches("BIGINT|DOUBLE|DECIMAL.*")) {
            return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
        }
        return type.equals("TIMESTAMP") ? value.toString().replace(" 00:00:00", "") : value.toString();
    }
}
