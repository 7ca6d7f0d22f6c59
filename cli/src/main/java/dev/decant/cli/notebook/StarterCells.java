package dev.decant.cli.notebook;

import dev.decant.destination.TableName;
import dev.decant.duckdb.Sql;
import dev.decant.json.ByteSink;
import dev.decant.json.Json;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.JsonStyle;
import dev.decant.json.JsonWriter;
import dev.decant.json.Value;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The cells of a new notebook: for each table, its first rows and a chart. */
final class StarterCells {
    private static final String NOTEBOOK = """
            {"cells": [], "metadata": {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}},
             "nbformat": 4, "nbformat_minor": 5}""";
    private static final String TEXT_CELL = "{\"cell_type\": \"markdown\", \"metadata\": {}}";
    private static final String CODE_CELL =
            "{\"cell_type\": \"code\", \"execution_count\": null, \"metadata\": {}, \"outputs\": []}";

    private final List<Value> cells = new ArrayList<>();

    StarterCells() {
        add(TEXT_CELL, """
                # The project's tables

                A `%%decant` cell runs SQL and gives a pandas DataFrame. `%%decant NAME` also keeps it as `NAME`, and \
                the options of `decant sql`, such as `--engine`, may follow.""");
        add(CODE_CELL, """
                %load_ext decant_magic
                import matplotlib.pyplot as plt

                # Otherwise a label with two dollar signs would be set as a formula.
                if "text.parse_math" in plt.rcParams:
                    plt.rcParams["text.parse_math"] = False""");
    }

    void addLoaded(TableName table, Schema schema) {
        String from = table.quoted();
        addRows(table, "", "", from);
        Optional<String> time = first(schema, ColumnType::isTemporal);
        Optional<String> text = first(schema, ColumnType.TEXT::equals);
        if (time.isPresent()) {
            String query = "SELECT %1$s::DATE AS day, count(*) AS n\nFROM %2$s\nWHERE year(%1$s) BETWEEN 1 AND 9999\n"
                    .formatted(Sql.name(time.get()), from);
            addChart(
                    "",
                    query + "GROUP BY 1\nORDER BY 1",
                    "plt.plot(list(counts.day), list(counts.n), marker=\".\")\nplt.xticks(rotation=30)",
                    "Rows of " + table + " by " + time.get());
        } else {
            String column = text.orElse(schema.names().get(0));
            addChart(
                    "",
                    "SELECT %s::VARCHAR AS label, count(*) AS n\nFROM %s\nGROUP BY 1\nORDER BY 2 DESC, 1\nLIMIT 15"
                            .formatted(Sql.name(column), from),
                    "plt.barh(range(len(counts)), list(counts.n))\n"
                            + "plt.yticks(range(len(counts)), counts.label.fillna(\"NULL\"))\nplt.gca().invert_yaxis()",
                    "The commonest values of " + column + " in " + table);
        }
    }

    void addUnloaded(TableName table) {
        addRows(table, "\n\nThis table needs `decant run` first.", "", table.quoted());
        addCount(table, "", table.quoted());
    }

    void addInBigQuery(TableName table, String address) {
        String options = " --engine '" + address.replace("'", "%27") + "'";
        boolean namesDataset = address.matches("bigquery://[^/?]+/\\w.*");
        String from = "`" + (namesDataset ? table.name() : table) + "`";
        addRows(table, "\n\nThis table is in BigQuery, which bills for a scan even under `LIMIT`.", options, from);
        addCount(table, options, from);
    }

    void addElsewhere(TableName table) {
        add(TEXT_CELL, "## `" + table + "`\n\nTo query this table here, add `warehouse` to its `to`.");
    }

    String toJson() {
        ByteSink sink = new ByteSink();
        new JsonWriter(sink, JsonStyle.PRETTY).write(with(Json.parse(NOTEBOOK), "cells", JsonArray.copyOf(cells)));
        return sink + "\n";
    }

    private void addRows(TableName table, String remark, String options, String from) {
        add(TEXT_CELL, "## `" + table + "`" + remark);
        add(CODE_CELL, "%%decant" + options + "\nSELECT * FROM " + from + " LIMIT 10");
    }

    /** The chart for a table whose columns are not known. */
    private void addCount(TableName table, String options, String from) {
        addChart(
                options,
                "SELECT count(*) AS n FROM " + from,
                "plt.bar([\"rows\"], list(counts.n))",
                "Rows of " + table);
    }

    private void addChart(String options, String query, String drawing, String title) {
        add(CODE_CELL, "%%decant counts" + options + "\n" + query);
        add(CODE_CELL, drawing + "\nplt.title(" + JsonString.of(title).toJson() + ");");
    }

    private void add(String kind, String source) {
        JsonArray lines = JsonArray.copyOf(
                Stream.of(source.split("(?<=\n)")).map(JsonString::of).toList());
        cells.add(with(with(Json.parse(kind), "id", JsonString.of("cell-" + (cells.size() + 1))), "source", lines));
    }

    private static Value with(Value object, String key, Value value) {
        return ((JsonObject) object).with(JsonString.of(key), value);
    }

    private static Optional<String> first(Schema schema, Predicate<ColumnType> test) {
        return schema.columns().stream()
                .filter(column -> test.test(column.type()))
                .map(Column::name)
                .findFirst();
    }
}
