package dev.decant.query;

import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Schema;
import dev.decant.stage.Staged;
import java.util.List;

/** Gives Parquet files the names of tables in one DuckDB. */
public final class Views {
    /** SQL has no table without columns, and an empty input still has a count. */
    private static final Schema HEADLESS = new Schema(List.of(Column.of("c1", ColumnType.TEXT)));

    private Views() {}

    /** Staged rows as a table that a query can read. */
    public static StoredTable ofStaged(TableName name, Staged staged) {
        return new StoredTable(
                name, 0, staged.schema().columns().isEmpty() ? HEADLESS : staged.schema(), staged.parts());
    }

    /** Creates a view of each table that has columns, replacing any of the same name. */
    static void create(DuckDb duck, List<StoredTable> tables) {
        for (StoredTable table : tables) {
            if (!table.parts().isEmpty()) {
                define(duck, table.name(), "FROM " + Sql.readParquet(table.files()));
            } else if (!table.schema().columns().isEmpty()) {
                createEmpty(duck, table.name(), table.schema());
            }
        }
    }

    /** Creates a view with columns and no rows, replacing any of the same name. */
    static void createEmpty(DuckDb duck, TableName name, Schema schema) {
        define(duck, name, Sql.noRows(schema));
    }

    /** Creates a view of a query, replacing any of the same name. */
    public static void define(DuckDb duck, TableName name, String query) {
        if (name.dataset() != null) {
            duck.execute("CREATE SCHEMA IF NOT EXISTS " + Sql.name(name.dataset()));
        }
        duck.execute("CREATE OR REPLACE VIEW " + name.quoted() + " AS " + query);
    }
}
