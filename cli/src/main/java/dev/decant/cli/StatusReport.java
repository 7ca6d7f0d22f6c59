package dev.decant.cli;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.LoadedInput;
import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.JsonStyle;
import dev.decant.json.JsonWriter;
import dev.decant.output.Output;
import dev.decant.output.OutputFormat;
import dev.decant.output.TerminalText;
import dev.decant.project.Project;
import dev.decant.report.Words;
import dev.decant.schema.Column;
import dev.decant.warehouse.TableVersion;
import java.io.IOException;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Lays out what {@code decant status} has found. */
final class StatusReport {
    private static final int NEWEST_SHOWN = 20;

    enum Section {
        COLUMNS,
        VERSIONS,
        RUNS,
        INPUTS;

        Listing of(TableStatus table) {
            return switch (this) {
                case COLUMNS -> ofColumns(table.schema().columns());
                case VERSIONS -> ofVersions(table.versions());
                case RUNS -> ofRuns(table.runs());
                case INPUTS -> ofInputs(table.inputs());
            };
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private StatusReport() {}

    static Listing ofTables(List<TableStatus> tables) {
        Listing listing = Listing.of(
                "table", "rows", "bytes", "inputs", "rejects", "last_run", "result", "detail", "to", "description");
        for (TableStatus table : tables) {
            Run last = table.runs().isEmpty()
                    ? null
                    : table.runs().get(table.runs().size() - 1);
            listing.add(
                    table.name(),
                    table.rows(),
                    table.bytes(),
                    table.inputs().size(),
                    table.rejected(),
                    last == null ? null : last.started(),
                    table.isOrphan() ? "orphan" : last == null ? null : last.result(),
                    table.isOrphan() ? "no longer in " + Project.FILE : last == null ? null : detail(last),
                    table.site(),
                    table.description().isEmpty() ? null : table.description());
        }
        Listing placed = tables.stream().allMatch(TableStatus::isLocal) ? listing.without("to") : listing;
        return tables.stream().allMatch(table -> table.description().isEmpty())
                ? placed.without("description")
                : placed;
    }

    /** One list of a table, or with no section, as many as the format can hold. */
    static void write(TableStatus table, @Nullable Section section, Output output) throws IOException {
        if (section != null) {
            section.of(table).writeTo(output);
            return;
        }
        switch (output.format()) {
            case TABLE -> writeReport(table, output);
            case JSON, JSONL -> writeNested(table, output);
            default -> Section.INPUTS.of(table).writeTo(output);
        }
    }

    private static void writeReport(TableStatus table, Output output) throws IOException {
        TableName name = table.name();
        ofTables(List.of(table)).without("description").writeTo(output);
        if (!table.description().isEmpty()) {
            Listing.writeHeading(
                    table.description().lines().map(TerminalText::harmless).collect(joining("\n")), output);
        }
        for (Section section : Section.values()) {
            // The hash would leave no room for an input's name.
            Listing all = section.of(table).without("hash");
            Listing shown = section == Section.COLUMNS ? all : all.last(NEWEST_SHOWN);
            String rest = "the last " + NEWEST_SHOWN + " of " + all.rows().size() + " ";
            shown.writeUnder(
                    shown.equals(all) ? section + ":" : rest + section + " (--show " + section + " lists all):",
                    output);
        }
        if (table.rejected() > 0 && table.isLocal()) {
            Listing.writeHeading(
                    Words.count(table.rejected(), "rejected row") + ": decant sql 'FROM " + name.rejects() + "'",
                    output);
        }
    }

    /** The table's own row, with the lists as members; {@code inputs} takes the place of their count. */
    private static void writeNested(TableStatus table, Output output) throws IOException {
        JsonObject whole = ofTables(List.of(table)).rows().get(0);
        for (Section section : Section.values()) {
            whole = whole.with(
                    JsonString.of(section.toString()),
                    JsonArray.copyOf(section.of(table).rows()));
        }
        ByteSink text = new ByteSink();
        new JsonWriter(text, output.format() == OutputFormat.JSON ? JsonStyle.PRETTY : JsonStyle.COMPACT).write(whole);
        text.append('\n').writeTo(output.stream());
    }

    private static Listing ofColumns(List<Column> columns) {
        Listing listing = Listing.of("column", "type");
        columns.forEach(column -> listing.add(column.name(), column.type()));
        return listing;
    }

    private static Listing ofVersions(List<TableVersion> versions) {
        Listing listing = Listing.of("version", "committed", "mode", "rows", "added", "changed", "removed");
        for (TableVersion version : versions) {
            listing.add(
                    version.number(),
                    // With its milliseconds, so that --as-of finds this very version.
                    new DateTimeFormatterBuilder()
                            .appendInstant(3)
                            .toFormatter(Locale.ROOT)
                            .format(version.committed()),
                    version.mode(),
                    version.rows(),
                    version.counts().added(),
                    version.counts().changed(),
                    version.counts().removed());
        }
        return listing;
    }

    private static Listing ofRuns(List<Run> runs) {
        Listing listing = Listing.of("started", "seconds", "mode", "result", "inputs", "rows", "rejects", "detail");
        for (Run run : runs) {
            double seconds = run.duration().toMillis() / 1000.0;
            listing.add(
                    run.started(),
                    seconds,
                    run.mode(),
                    run.result(),
                    run.inputs(),
                    run.rows(),
                    run.rejected(),
                    detail(run));
        }
        return listing;
    }

    private static Listing ofInputs(List<LoadedInput> inputs) {
        Listing listing = Listing.of("input", "loaded", "bytes", "rows", "rejects", "hash");
        for (LoadedInput input : inputs) {
            listing.add(input.name(), input.loadedAt(), input.bytes(), input.rows(), input.rejected(), input.hash());
        }
        return listing;
    }

    private static @Nullable String detail(Run run) {
        return run.detail().isEmpty() ? null : run.detail();
    }
}
