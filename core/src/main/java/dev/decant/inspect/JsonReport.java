package dev.decant.inspect;

import dev.decant.inspect.Inspection.ColumnFacts;
import dev.decant.inspect.Inspection.Doubt;
import dev.decant.inspect.Inspection.InputFacts;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.json.Value;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives an inspection as JSON values, for programs. */
public final class JsonReport {
    /** The keys of a {@link #column}. */
    public static final List<String> COLUMN_KEYS =
            List.of("name", "source", "type", "nulls", "distinct", "min", "max", "top");

    private JsonReport() {}

    public static Value of(Inspection inspection) {
        return object(
                List.of("inputs", "rows", "bad_rows", "columns", "doubts"),
                array(inspection.inputs(), JsonReport::input),
                JsonNumber.exact(inspection.rows()),
                JsonNumber.exact(inspection.badRows()),
                array(inspection.columns(), JsonReport::column),
                array(inspection.doubts(), JsonReport::doubt));
    }

    public static Value column(ColumnFacts facts) {
        return object(
                COLUMN_KEYS,
                text(facts.column().name()),
                text(facts.column().source().toString()),
                text(facts.column().type().toString()),
                JsonNumber.exact(facts.nulls()),
                JsonNumber.exact(facts.distinct()),
                cell(facts, facts.min()),
                cell(facts, facts.max()),
                array(
                        facts.top(),
                        entry -> object(
                                List.of("value", "count"),
                                cell(facts, entry.value()),
                                JsonNumber.exact(entry.count()))));
    }

    private static Value input(InputFacts input) {
        return object(
                List.of("name", "containers", "format", "records", "empty_rows", "field_counts"),
                text(input.name()),
                array(input.containers(), JsonReport::text),
                text(input.format()),
                JsonNumber.exact(input.records()),
                JsonNumber.exact(input.emptyRows()),
                array(
                        input.fieldCounts().entrySet(),
                        entry -> object(
                                List.of("fields", "records", "first_line"),
                                JsonNumber.exact(entry.getKey()),
                                JsonNumber.exact(entry.getValue().records()),
                                line(entry.getValue().firstLine()))));
    }

    private static Value doubt(Doubt doubt) {
        return object(
                List.of("input", "line", "reason", "remedy", "stops_load"),
                text(doubt.place().name()),
                line(doubt.place().line()),
                text(doubt.reason()),
                text(doubt.remedy()),
                Value.of(doubt.stopsLoad()));
    }

    private static Value cell(ColumnFacts facts, @Nullable String value) {
        return value != null && facts.column().type().isNumber() ? JsonNumber.literal(value) : text(value);
    }

    private static Value line(long line) {
        return line == 0 ? Value.NULL : JsonNumber.exact(line);
    }

    private static Value text(@Nullable String text) {
        return text == null ? Value.NULL : JsonString.of(text);
    }

    private static <T> Value array(Collection<T> items, Function<T, Value> convert) {
        return JsonArray.copyOf(items.stream().map(convert).toList());
    }

    private static Value object(List<String> keys, Value... values) {
        return JsonObject.of(Keys.of(keys), values);
    }
}
