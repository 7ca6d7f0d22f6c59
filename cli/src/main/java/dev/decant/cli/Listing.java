package dev.decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.json.Value;
import dev.decant.output.Output;
import dev.decant.output.OutputFormat;
import dev.decant.output.RowEncoder;
import dev.decant.output.RowWriter;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A small table that a command writes about its own work, such as a status or a dry run. */
record Listing(List<String> names, List<JsonObject> rows) {
    static Listing of(String... names) {
        return new Listing(List.of(names), new ArrayList<>());
    }

    /** Numbers stay numbers, and times are cut to the second. Any other cell becomes its text. */
    void add(@Nullable Object... cells) {
        rows.add(JsonObject.of(
                Keys.of(names), Arrays.stream(cells).map(Listing::valueOf).toArray(Value[]::new)));
    }

    void writeTo(Output output) throws IOException {
        if (output.format().isBinary()) {
            throw DecantException.usage("this list is written only as text", "use .csv, .tsv, .json or .jsonl");
        }
        try (RowWriter writer = RowWriter.to(output, names.size())) {
            RowEncoder encoder = writer.newEncoder();
            encoder.declare(names);
            rows.forEach(row -> encoder.add(output.format() == OutputFormat.TABLE ? withBlanks(row) : row));
            writer.write(encoder.rows(), Place.NOWHERE, true);
            writer.finish();
        }
    }

    /** As one of several lists of a report, unless it is empty. */
    void writeUnder(String heading, Output output) throws IOException {
        if (!rows.isEmpty()) {
            writeHeading(heading, output);
            writeTo(output);
        }
    }

    static void writeHeading(String heading, Output output) throws IOException {
        output.stream().write(("\n" + heading + "\n").getBytes(UTF_8));
    }

    /** The newest rows. */
    Listing last(int count) {
        return new Listing(names, rows.subList(Math.max(0, rows.size() - count), rows.size()));
    }

    /** The same list with one column less. */
    Listing without(String name) {
        return new Listing(
                names.stream().filter(other -> !other.equals(name)).toList(),
                rows.stream().map(row -> row.without(JsonString.of(name))).toList());
    }

    /** Here a null only means that there is nothing to say. */
    private static JsonObject withBlanks(JsonObject row) {
        JsonObject blanked = row;
        for (int index = 0; index < row.size(); index++) {
            blanked = row.valueAt(index).equals(Value.NULL) ? blanked.withValueAt(index, JsonString.of("")) : blanked;
        }
        return blanked;
    }

    private static Value valueOf(@Nullable Object cell) {
        if (cell instanceof Number number) {
            return cell instanceof Double ? JsonNumber.of(number.doubleValue()) : JsonNumber.exact(number.longValue());
        }
        Object shown = cell instanceof Instant time ? time.truncatedTo(ChronoUnit.SECONDS) : cell;
        return shown == null ? Value.NULL : JsonString.of(shown.toString());
    }
}
