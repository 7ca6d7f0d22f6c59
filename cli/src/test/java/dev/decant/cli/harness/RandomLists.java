package dev.decant.cli.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Rows of random nested shapes, and a form in which the same values compare equal whoever has spelled them. */
public final class RandomLists {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> KEYS = List.of("a", "Sku", "unit price", "x.y", "q\"", "año", "list", "element");

    private final Random random;
    private final double mixing;

    /** Mixing is the share of the values that are of another kind than their shape has. */
    public RandomLists(long seed, double mixing) {
        this.random = new Random(seed);
        this.mixing = mixing;
    }

    /** Lines of JSON, each with an {@code id} and some lists. */
    public List<String> rows(int count, int lists) {
        List<Supplier<JsonNode>> shapes = new ArrayList<>();
        while (shapes.size() < lists) {
            shapes.add(orNull(list(shape(3))));
        }
        List<String> rows = new ArrayList<>();
        while (rows.size() < count) {
            ObjectNode row = NODES.objectNode().put("id", rows.size());
            shapes.forEach(shape -> row.set("v" + row.size(), shape.get()));
            rows.add(row.toString());
        }
        return rows;
    }

    /** Lines of JSON as plain values, in which a null member is left out and a number is its digits. */
    public static List<Object> meaningOf(List<String> lines) {
        List<Object> rows = new ArrayList<>();
        for (String line : lines) {
            try {
                rows.add(meaningOf(JSON.readTree(line)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return rows;
    }

    private static Object meaningOf(JsonNode node) {
        if (node.isArray()) {
            return node.valueStream().map(RandomLists::meaningOf).toList();
        } else if (!node.isObject()) {
            return node.isNumber() ? new BigDecimal(node.asText()).stripTrailingZeros() : node;
        }
        Map<String, Object> members = new TreeMap<>();
        node.forEachEntry((key, value) -> members.compute(key, (own, old) -> value.isNull() ? null : meaningOf(value)));
        return members;
    }

    private Supplier<JsonNode> shape(int depth) {
        return orNull(
                switch (random.nextInt(depth == 0 ? 5 : 10)) {
                    case 0 -> () -> NODES.numberNode(random.nextInt());
                    case 1 -> () -> NODES.numberNode(random.nextInt(40) / (random.nextInt(9) == 0 ? 8.0 : 1));
                    case 2 -> () -> NODES.booleanNode(random.nextBoolean());
                    case 3 -> () -> NODES.textNode("é]'\\\"".repeat(random.nextInt(4)) + "w" + random.nextInt(50));
                    case 4 ->
                        () -> NODES.textNode(
                                LocalDate.ofEpochDay(random.nextInt(30_000)).toString());
                    case 5, 6 -> list(shape(depth - 1));
                    default -> struct(depth);
                });
    }

    private Supplier<JsonNode> list(Supplier<JsonNode> element) {
        return () -> {
            ArrayNode array = NODES.arrayNode();
            for (int left = random.nextInt(4); left > 0; left--) {
                array.add(element.get());
            }
            return array;
        };
    }

    private Supplier<JsonNode> struct(int depth) {
        Map<String, Supplier<JsonNode>> members = new TreeMap<>();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            members.put(KEYS.get(random.nextInt(KEYS.size())), shape(depth - 1));
        }
        return () -> {
            ObjectNode object = NODES.objectNode();
            members.forEach((key, member) -> {
                if (random.nextInt(4) > 0) {
                    object.set(key, member.get());
                }
            });
            return object;
        };
    }

    private Supplier<JsonNode> orNull(Supplier<JsonNode> values) {
        int oneIn = List.of(3, 10, 1000).get(random.nextInt(3));
        return () -> {
            if (random.nextDouble() < mixing) {
                return random.nextBoolean()
                        ? NODES.numberNode(7)
                        : NODES.arrayNode().add("x");
            }
            return random.nextInt(oneIn) == 0 ? NODES.nullNode() : values.get();
        };
    }
}
