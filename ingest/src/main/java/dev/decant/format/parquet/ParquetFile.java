package dev.decant.format.parquet;

import dev.decant.duck.DuckDb;
import dev.decant.duck.Sql;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnNames;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a file's footer says.
 *
 * @param utcNanos how many timestamps, at any depth, count nanoseconds in UTC
 * @param rounded the columns whose decimals have more digits than DuckDB's, which reads them as doubles
 */
record ParquetFile(List<ParquetColumn> columns, long rows, int utcNanos, List<String> rounded) {
    private record Element(String name, int children, boolean utcNanos, boolean rounded) {
        static Element read(ResultSet row) throws SQLException {
            String logicalType = String.valueOf(row.getString(4));
            boolean utcNanos = logicalType.startsWith("TimestampType(isAdjustedToUTC=1")
                    && logicalType.contains("NANOS=NanoSeconds");
            return new Element(row.getString(1), row.getInt(2), utcNanos, row.getInt(3) > 38);
        }
    }

    static ParquetFile read(DuckDb duck, Path file) {
        String files = Sql.files(List.of(file));
        List<Element> elements = duck.list(
                "SELECT name, num_children, precision, logical_type FROM parquet_schema(" + files + ") OFFSET 1",
                Element::read);
        List<Column> stored =
                duck.describe("FROM " + Sql.readParquet(List.of(file))).columns();
        List<ParquetColumn> columns = new ArrayList<>();
        Set<String> names = new HashSet<>();
        int descendants = 0;
        for (Element element : elements) {
            if (descendants == 0) {
                // DuckDB would rename one of two names that differ only in case.
                String name = ColumnNames.firstFree(element.name(), names::contains);
                names.add(name);
                columns.add(new ParquetColumn(name, stored.get(columns.size()).type(), element.utcNanos()));
            }
            descendants = Math.max(0, descendants - 1) + element.children();
        }
        return new ParquetFile(
                columns,
                duck.count("SELECT num_rows FROM parquet_file_metadata(" + files + ")"),
                (int) elements.stream().filter(Element::utcNanos).count(),
                elements.stream().filter(Element::rounded).map(Element::name).toList());
    }

    /** Takes the types that DuckDB gives to the columns of a copy. */
    ParquetFile retypedAs(List<Column> stored) {
        List<ParquetColumn> retyped = new ArrayList<>();
        for (ParquetColumn column : columns) {
            retyped.add(
                    new ParquetColumn(column.name(), stored.get(retyped.size()).type(), column.utc()));
        }
        return new ParquetFile(retyped, rows, utcNanos, rounded);
    }
}
