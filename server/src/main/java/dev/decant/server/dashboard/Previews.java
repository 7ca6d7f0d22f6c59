package dev.decant.server.dashboard;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.report.Words;
import dev.decant.schema.Column;
import dev.decant.schema.Part;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The first rows of tables, as text. */
final class Previews {
    private static final int ROWS = 25;
    private static final int COLUMNS = 60;
    private static final int CHARACTERS = 200;

    record Preview(List<Heading> headings, List<Row> rows, String extent) {}

    record Heading(String name, String type, boolean number) {}

    record Row(List<Cell> cells) {}

    record Cell(String text, boolean absent, boolean number) {}

    private final Warehouse warehouse;
    private final Memo<TableName, List<Preview>> previews = new Memo<>();

    Previews(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** None if the table has no rows. */
    List<Preview> of(TableName name, long version) {
        return previews.get(name, version, () -> {
            try (Snapshot snapshot = warehouse.snapshot()) {
                return snapshot.table(name).filter(table -> table.rows() > 0).map(Previews::read).stream()
                        .toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static Preview read(StoredTable table) {
        List<Column> all = table.schema().columns();
        List<Heading> headings = all.stream()
                .limit(COLUMNS)
                .map(column -> new Heading(
                        column.name(), column.type().toString(), column.type().isNumber()))
                .toList();
        String cells = headings.stream()
                .map(heading -> "left(CAST(" + Sql.name(heading.name()) + " AS VARCHAR), " + (CHARACTERS + 1) + ")")
                .collect(joining(", "));
        List<Path> files = table.parts().stream()
                .filter(part -> part.rows() > 0)
                .limit(ROWS)
                .map(Part::file)
                .toList();
        try (DuckDb duck = DuckDb.open()) {
            List<Row> rows =
                    duck.list("SELECT " + cells + " FROM " + Sql.readParquet(files) + " LIMIT " + ROWS, result -> {
                        List<Cell> row = new ArrayList<>();
                        for (Heading heading : headings) {
                            String text = result.getString(row.size() + 1);
                            row.add(new Cell(text == null ? "" : shortened(text), text == null, heading.number()));
                        }
                        return new Row(row);
                    });
            String extent = (table.rows() > ROWS ? "the first " + ROWS + " of " : "")
                    + Words.count(table.rows(), "row")
                    + (all.size() > COLUMNS ? ", and " + COLUMNS + " of " + Words.count(all.size(), "column") : "");
            return new Preview(headings, rows, extent);
        }
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) > CHARACTERS
                ? text.substring(0, text.offsetByCodePoints(0, CHARACTERS)) + "…"
                : text;
    }
}
