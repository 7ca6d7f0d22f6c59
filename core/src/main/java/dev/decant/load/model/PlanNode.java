package dev.decant.load.model;

import dev.decant.duckdb.DuckDb;
import dev.decant.json.Container;
import dev.decant.json.Json;
import dev.decant.json.JsonObject;
import dev.decant.json.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An operator, expression or other piece of the JSON in which DuckDB gives a plan. A missing piece reads as empty. */
record PlanNode(Value json) {
    /** Of other types, values can be equal and yet differ, as 0.0 and -0.0 do, or 30 days and a month. */
    private static final Set<String> EXACT_TYPES = Set.of(
            "BOOLEAN",
            "TINYINT",
            "SMALLINT",
            "INTEGER",
            "BIGINT",
            "HUGEINT",
            "UTINYINT",
            "USMALLINT",
            "UINTEGER",
            "UBIGINT",
            "DECIMAL",
            "DATE",
            "TIME",
            "TIMESTAMP",
            "TIMESTAMP WITH TIME ZONE",
            "TIMESTAMP_S",
            "TIMESTAMP_MS",
            "TIMESTAMP_NS",
            "VARCHAR",
            "UUID");

    /** A query's plan before any optimizing; empty unless it has just one. */
    static Optional<PlanNode> planOf(DuckDb duck, String sql) {
        String json = duck.list(
                        "SELECT json_serialize_plan(?::VARCHAR, optimize := false)", row -> row.getString(1), sql)
                .get(0);
        List<PlanNode> plans = new PlanNode(Json.parse(json)).list("plans");
        return plans.size() == 1 ? Optional.of(plans.get(0)) : Optional.empty();
    }

    PlanNode get(String key) {
        return new PlanNode(json instanceof JsonObject object ? object.get(key) : Value.NULL);
    }

    boolean isAbsent() {
        return json.equals(Value.NULL);
    }

    String text() {
        return isAbsent() ? "" : json.toString();
    }

    String text(String key) {
        return get(key).text();
    }

    int number(String key) {
        return Integer.parseInt(text(key));
    }

    /** The elements of a list, or the members of an object. */
    List<PlanNode> items() {
        return json instanceof Container container
                ? Stream.of(container.toArray()).map(PlanNode::new).toList()
                : List.of();
    }

    List<PlanNode> list(String key) {
        return get(key).items();
    }

    /** Which operator or expression it is, such as {@code LOGICAL_FILTER}. */
    String kind() {
        return text("type");
    }

    PlanNode child(int index) {
        return list("children").get(index);
    }

    /** The type of an expression. */
    PlanNode valueType() {
        return switch (text("expression_class")) {
            case "BOUND_CONSTANT" -> get("value").get("type");
            default -> get("return_type");
        };
    }

    /** Whether two equal values of this expression are the same in every way. */
    boolean hasExactType() {
        return EXACT_TYPES.contains(valueType().text("id"));
    }

    /** Every object within it, itself first. */
    List<PlanNode> descendants() {
        List<PlanNode> all = new ArrayList<>();
        visit(json, all::add);
        return all;
    }

    private static void visit(Value value, Consumer<PlanNode> visitor) {
        if (value instanceof JsonObject) {
            visitor.accept(new PlanNode(value));
        }
        if (value instanceof Container container) {
            for (int index = 0; index < container.size(); index++) {
                visit(container.valueAt(index), visitor);
            }
        }
    }
}
