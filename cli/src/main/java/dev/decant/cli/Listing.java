package dev.decant.cli;

import dev.decant.cloud.ClusterService;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Run;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.json.Value;
import dev.decant.load.Step;
import dev.decant.output.Output;
import dev.decant.output.OutputFormat;
import dev.decant.output.RowEncoder;
import dev.decant.output.RowWriter;
import dev.decant.project.TableResult;
import dev.decant.report.Secrets;
import dev.decant.schema.Column;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A small table about the project, as {@code decant status} and a dry run show it. */
record Listing(List<String> names, List<JsonObject> rows) {
    static Listing ofTables(List<TableStatus> tables) {
        Listing all = of(
                List.of("table", "rows", "bytes", "inputs", "rejects", "last_run", "result", "detail", "to"),
                tables.stream().map(Listing::table));
        return tables.stream().allMatch(TableStatus::isLocal) ? all.without("to") : all;
    }

    static Listing ofColumns(List<Column> columns) {
        return of(
                List.of("column", "type"),
                columns.stream().map(column -> List.of(text(column.name()), text(column.type()))));
    }

    static Listing ofRuns(List<Run> runs) {
        return of(
                List.of("started", "seconds", "mode", "result", "inputs", "rows", "rejects", "detail"),
                runs.stream().map(Listing::run));
    }

    static Listing ofInputs(List<LoadedInput> inputs) {
        return of(
                List.of("input", "loaded", "bytes", "rows", "rejects", "hash"),
                inputs.stream().map(Listing::input));
    }

    static Listing ofClusters(List<ClusterService.Summary> clusters) {
        return of(
                List.of("cluster", "state", "workers", "image", "idle_limit", "jupyter", "engine"),
                clusters.stream()
                        .map(cluster -> List.of(
                                text(cluster.name()),
                                text(cluster.state()),
                                JsonNumber.exact(cluster.workers()),
                                text(cluster.image()),
                                text(cluster.idle()),
                                text(cluster.jupyter()),
                                text(cluster.engine()))));
    }

    /** A row for each step of a dry run, and one for each table that has none. */
    static Listing ofPlans(List<TableResult> results, Secrets secrets) {
        List<List<Value>> rows = new ArrayList<>();
        for (TableResult result : results) {
            Value table = text(result.table());
            if (result instanceof TableResult.Planned plan) {
                for (Step step : plan.steps()) {
                    Value input = step.input().isEmpty() ? Value.NULL : text(secrets.redact(step.input()));
                    rows.add(List.of(table, text(step.action()), input, text(secrets.redact(step.reason()))));
                }
                if (plan.steps().isEmpty()) {
                    rows.add(List.of(table, text("none"), Value.NULL, text("up to date")));
                }
            } else if (result instanceof TableResult.Skipped skipped) {
                rows.add(List.of(table, text("skip"), Value.NULL, text(skipped.failed() + " would fail")));
            } else if (result instanceof TableResult.Failed failed) {
                rows.add(List.of(
                        table,
                        text("fail"),
                        Value.NULL,
                        text(secrets.redact(failed.error().reason()))));
            }
        }
        return of(List.of("table", "action", "input", "reason"), rows.stream());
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
            blanked = row.valueAt(index).equals(Value.NULL) ? blanked.withValueAt(index, text("")) : blanked;
        }
        return blanked;
    }

    private static List<Value> table(TableStatus table) {
        Run last = table.runs().isEmpty() ? null : table.runs().get(table.runs().size() - 1);
        Long bytes = table.bytes();
        return List.of(
                text(table.name()),
                JsonNumber.exact(table.rows()),
                bytes == null ? Value.NULL : JsonNumber.exact(bytes),
                JsonNumber.exact(table.inputs().size()),
                JsonNumber.exact(table.rejected()),
                last == null ? Value.NULL : time(last.started()),
                last == null ? Value.NULL : text(last.result()),
                last == null ? Value.NULL : detail(last),
                text(table.site()));
    }

    private static List<Value> run(Run run) {
        return List.of(
                time(run.started()),
                JsonNumber.of(run.duration().toMillis() / 1000.0),
                text(run.mode()),
                text(run.result()),
                JsonNumber.exact(run.inputs()),
                JsonNumber.exact(run.rows()),
                JsonNumber.exact(run.rejected()),
                detail(run));
    }

    private static List<Value> input(LoadedInput input) {
        return List.of(
                text(input.name()),
                time(input.loadedAt()),
                JsonNumber.exact(input.bytes()),
                JsonNumber.exact(input.rows()),
                JsonNumber.exact(input.rejected()),
                text(input.hash()));
    }

    private static Listing of(List<String> names, Stream<List<Value>> rows) {
        Keys keys = Keys.of(names);
        return new Listing(
                names,
                rows.map(cells -> JsonObject.of(keys, cells.toArray(Value[]::new)))
                        .toList());
    }

    private static Value detail(Run run) {
        return run.detail().isEmpty() ? Value.NULL : text(run.detail());
    }

    private static Value time(Instant instant) {
        return text(instant.truncatedTo(ChronoUnit.SECONDS));
    }

    private static Value text(Object value) {
        return JsonString.of(value.toString());
    }
}
