package dev.decant.load;

import dev.decant.destination.Rows;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.query.Query;
import dev.decant.report.Words;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnNames;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Part;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Turns the result of a user's query into rows that a table can hold. */
final class SqlStage {
    static final TableName INPUT = TableName.parse("input");

    private SqlStage() {}

    /** Runs the query over staged rows. */
    static Rows transform(Rows input, Query query, SqlSession session, Path folder) throws IOException {
        if (input.parts().isEmpty()) {
            // Without values the columns have no types, and a query written for the real ones might not even bind.
            return Rows.NONE;
        }
        session.define(new StoredTable(INPUT, 0, input.schema(), input.parts()));
        Rows rows = run(query, session, folder);
        if (rows.parts().isEmpty()) {
            session.reporter()
                    .warn(
                            query.place(),
                            "the SQL made no rows of " + Words.count(input.count(), "row"),
                            "try it with decant sql on the same input");
        }
        boolean hasPlaceholders = input.schema().columns().stream()
                .anyMatch(column -> !column.filled() || column.type().contains(ColumnType.Kind.UNKNOWN));
        return hasPlaceholders ? EmptyColumns.marked(rows, session.duck()) : rows;
    }

    /** Runs the query, and gives its columns a table's names and types. */
    static Rows run(Query query, SqlSession session, Path folder) throws IOException {
        return store(session.prepare(query, folder), query, session, folder);
    }

    /** The same for SQL that has been prepared from the query. */
    static Rows store(String sql, Query query, SqlSession session, Path folder) {
        List<Column> found = session.duck().describe("FROM (\n" + sql + "\n)").columns();
        Iterator<Column> kept = stored(found).columns().iterator();
        StringJoiner values = new StringJoiner(", ", "SELECT ", " FROM (\n" + sql + "\n)");
        for (Column column : found) {
            String name = kept.next().name();
            if (!name.equals(ColumnNames.normalize(column.name()))) {
                session.reporter()
                        .warn(
                                query.place(),
                                "the column " + column.name() + " is stored as " + name + ", since its name is taken",
                                "name it with AS");
            }
            values.add(Sql.name(column.name()) + "::" + stored(column.type()).sql() + " AS " + Sql.name(name));
        }
        return write(session.duck(), values.toString(), folder.resolve("result.parquet"));
    }

    /** Writes rows whose columns are fit for a table already. */
    static Rows write(DuckDb duck, String sql, Path file) {
        ParquetCopy copy = ParquetCopy.write(duck, sql, file);
        return new Rows(copy.schema(), copy.rows() == 0 ? List.of() : List.of(new Part(file, copy.rows(), "")));
    }

    /** The columns that {@link #store} would give. */
    static Schema columnsOf(String sql, DuckDb duck) {
        return stored(duck.describe("FROM (\n" + sql + "\n)").columns());
    }

    private static Schema stored(List<Column> found) {
        Set<String> names = new HashSet<>();
        List<Column> columns = new ArrayList<>();
        for (Column column : found) {
            String name = ColumnNames.firstFree(ColumnNames.normalize(column.name()), names::contains);
            names.add(name);
            columns.add(Column.of(name, stored(column.type())));
        }
        return new Schema(columns);
    }

    /** Narrow integers become the bigints that any other input would give. */
    private static ColumnType stored(ColumnType type) {
        if (type.contains(ColumnType.Kind.VARIANT)) {
            return type.withScalars(scalar -> scalar.kind() == ColumnType.Kind.VARIANT ? ColumnType.JSON : scalar);
        }
        return type.promoted().equals(ColumnType.BIGINT) ? ColumnType.BIGINT : type;
    }
}
