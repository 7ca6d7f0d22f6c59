package dev.decant.load;

import dev.decant.destination.Rows;
import dev.decant.destination.StoredTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.query.Query;
import dev.decant.report.Words;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnNames;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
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
        String sql = session.prepare(query, folder);
        List<Column> found = session.duck().describe("FROM (\n" + sql + "\n)").columns();
        Set<String> names = new HashSet<>();
        StringJoiner values = new StringJoiner(", ", "SELECT ", " FROM (\n" + sql + "\n)");
        for (Column column : found) {
            String name = ColumnNames.firstFree(ColumnNames.normalize(column.name()), names::contains);
            names.add(name);
            if (!name.equals(ColumnNames.normalize(column.name()))) {
                session.reporter()
                        .warn(
                                query.place(),
                                "the column " + column.name() + " is stored as " + name + ", since its name is taken",
                                "name it with AS");
            }
            values.add(Sql.name(column.name()) + "::" + stored(column.type()).sql() + " AS " + Sql.name(name));
        }
        Path file = folder.resolve("result.parquet");
        ParquetCopy copy = ParquetCopy.write(session.duck(), values.toString(), file);
        return new Rows(copy.schema(), copy.rows() == 0 ? List.of() : List.of(new Part(file, copy.rows(), "")));
    }

    /** Narrow integers become the bigints that any other input would give. */
    private static ColumnType stored(ColumnType type) {
        if (type.contains(ColumnType.Kind.VARIANT)) {
            return type.withScalars(scalar -> scalar.kind() == ColumnType.Kind.VARIANT ? ColumnType.JSON : scalar);
        }
        return type.promoted().equals(ColumnType.BIGINT) ? ColumnType.BIGINT : type;
    }
}
