package dev.decant.server.dashboard;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.Part;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of tables as text, a page at a time. */
final class Previews {
    private static final int ROWS = 25;
    private static final int COLUMNS = 60;
    private static final int CHARACTERS = 200;

    /** The identity is that of the commit that the rows are from. */
    record Preview(
            String path, String identity, List<Heading> headings, List<Row> rows, Pager rowPager, Pager columnPager) {}

    record Heading(String name, String type, boolean number) {}

    record Row(List<Cell> cells) {}

    /** One that is cut short has a position, as the parameters of an address that gives all of it. */
    record Cell(String text, boolean absent, boolean number, String position, String column) {}

    private final Warehouse warehouse;
    private final Memo<List<Object>, Preview> previews = new Memo<>();

    Previews(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** None if the table has no rows. The address gives the parameters that choose the page. */
    List<Preview> of(TableName name, UnaryOperator<@Nullable String> address) throws IOException {
        try (Snapshot snapshot = warehouse.snapshot(name::equals)) {
            StoredTable table = snapshot.table(name).orElse(StoredTable.absent(name));
            if (table.rows() == 0) {
                return List.of();
            }
            String prefix = name.isRejects() ? "rejected-" : "";
            Pager rows = Pager.of(prefix + "rows", "row", table.rows(), ROWS, address);
            Pager columns = Pager.of(
                    prefix + "columns", "column", table.schema().columns().size(), COLUMNS, address);
            return List.of(previews.get(
                    List.of(name, rows.page(), columns.page()), table.identity(), () -> read(table, rows, columns)));
        }
    }

    /** The whole text of a cell, whose row and column count from 0; none if the table is no longer at that commit. */
    Optional<String> cell(TableName name, String identity, long row, int column) throws IOException {
        try (Snapshot snapshot = warehouse.snapshot(name::equals)) {
            StoredTable table = snapshot.table(name).orElse(StoredTable.absent(name));
            List<Column> columns = table.schema().columns();
            if (!table.identity().equals(identity) || row >= table.rows() || column >= columns.size()) {
                return Optional.empty();
            }
            String text = "coalesce(" + asText(columns.get(column).name()) + ", '')";
            try (DuckDb duck = DuckDb.open()) {
                return duck.list(select(text, table, row, row + 1), result -> result.getString(1)).stream()
                        .findFirst();
            }
        }
    }

    private static Preview read(StoredTable table, Pager rowPager, Pager columnPager) {
        List<Heading> headings = columnPager.cut(table.schema().columns()).stream()
                .map(column -> new Heading(
                        column.name(), column.type().toString(), column.type().isNumber()))
                .toList();
        String cells = headings.stream()
                .map(heading -> "left(" + asText(heading.name()) + ", " + (CHARACTERS + 1) + ")")
                .collect(joining(", "));
        List<Row> rows = new ArrayList<>();
        try (DuckDb duck = DuckDb.open()) {
            duck.list(select(cells, table, rowPager.start(), rowPager.end()), result -> {
                List<Cell> row = new ArrayList<>();
                for (Heading heading : headings) {
                    String position =
                            "row=" + (rowPager.start() + rows.size()) + "&column=" + (columnPager.start() + row.size());
                    row.add(cellOf(result.getString(row.size() + 1), heading, position));
                }
                return rows.add(new Row(row));
            });
        }
        return new Preview(Formats.pathPart(table.name()), table.identity(), headings, rows, rowPager, columnPager);
    }

    private static String asText(String column) {
        return "CAST(" + Sql.name(column) + " AS VARCHAR)";
    }

    /** It opens only the files that hold the rows from {@code start} up to {@code end}. */
    private static String select(String cells, StoredTable table, long start, long end) {
        List<Path> files = new ArrayList<>();
        long passed = 0;
        long offset = start;
        for (Part part : table.parts()) {
            if (passed + part.rows() <= start) {
                offset -= part.rows();
            } else if (passed < end) {
                files.add(part.file());
            }
            passed += part.rows();
        }
        return "SELECT " + cells + " FROM (FROM " + Sql.readParquet(files) + " LIMIT " + (end - start) + " OFFSET "
                + offset + ")";
    }

    private static Cell cellOf(@Nullable String text, Heading heading, String position) {
        if (text == null || text.codePointCount(0, text.length()) <= CHARACTERS) {
            return new Cell(Objects.requireNonNullElse(text, ""), text == null, heading.number(), "", heading.name());
        }
        return new Cell(
                text.substring(0, text.offsetByCodePoints(0, CHARACTERS)), false, false, position, heading.name());
    }
}
