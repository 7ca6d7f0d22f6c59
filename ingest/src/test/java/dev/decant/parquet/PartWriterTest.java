package dev.decant.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.ParquetCopy;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.Part;
import dev.decant.schema.Partitioning;
import dev.decant.schema.RowBatch;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartWriterTest {
    private static final PartWriter.Limits SMALL = new PartWriter.Limits(4000, 600_000, 900_000, 200_000);

    @AutoClose
    private static final DuckDb DUCK = DuckDb.open();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void duckDbReadsBackEveryValueUnderTheFinalSchema(long seed) throws IOException {
        Random random = new Random(seed * 7919);
        RandomTable table = new RandomTable(random, 1 + random.nextInt(seed % 3 == 0 ? 40 : 25_000));
        List<Integer> slots =
                new ArrayList<>(IntStream.range(0, table.columns.size()).boxed().toList());
        if (seed % 2 == 0) {
            slots.add(-1);
            Collections.shuffle(slots, random);
        }
        Schema schema = new Schema(slots.stream()
                .map(slot -> slot < 0 ? Column.of("never seen", ColumnType.DATE) : table.columns.get(slot))
                .toList());
        List<Part> parts;
        try (PartWriter writer = new PartWriter(folder, null, seed % 4 == 0 ? PartWriter.Limits.WHOLE : SMALL)) {
            table.writeTo(writer);
            parts = writer.finish(schema, slots.stream().mapToInt(slot -> slot).toArray());
        }

        assertThat(DUCK.describe("FROM " + source(parts))).isEqualTo(schema);
        assertRows(read(table, parts), table.rows);
        assertThat(folder.toFile().list()).hasSameSizeAs(parts);
        for (Column column : table.columns) {
            assertBoundsHideNoRow(column, parts);
        }
    }

    @Test
    void theSchemaIsTheOneThatDuckDbWrites() throws IOException {
        RandomTable table = new RandomTable(new Random(1), 10);
        List<Part> parts = write(table, null);
        Path copy = folder.resolve("copy.parquet");
        ParquetCopy.write(DUCK, "FROM " + source(parts), copy);

        assertThat(parquetSchema(parts.get(0).file())).isEqualTo(parquetSchema(copy));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 40, 400})
    void unsortedRowsMakeOneOrderedFileForEachPartition(int partitions) throws IOException {
        Random random = new Random(partitions);
        RandomTable table = new RandomTable(random, 12_000);
        table.rows.forEach(row -> row[2] = (long) random.nextInt(partitions));
        List<Part> parts = write(table, new Partitioning("c2", Partitioning.Unit.VALUE, 400));

        assertThat(parts).hasSize(partitions);
        List<Object[]> expected = new ArrayList<>(table.rows);
        expected.sort((left, right) -> left[2].toString().compareTo(right[2].toString()));
        assertRows(read(table, parts), expected);
        int first = 0;
        for (Part part : parts) {
            assertThat(part.partition()).isEqualTo("c2_value=" + expected.get(first)[2]);
            first += (int) part.rows();
        }
    }

    @Test
    void tooManyPartitionsLeaveNoFile() {
        RandomTable table = new RandomTable(new Random(1), 20_000);
        table.rows.forEach(row -> row[2] = (Long) row[0] / 6000);

        assertThatExceptionOfType(DecantException.class)
                .isThrownBy(() -> write(table, new Partitioning("c2", Partitioning.Unit.VALUE, 3)))
                .withMessageContaining("more than 3 partitions");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({
        "year(at), timestamptz, -1, at_year=1969",
        "month(at), timestamp, 1580515199999999, at_month=2020-01",
        "day(At), date, 18262, at_day=2020-01-01",
        "hour(at), timestamp, 18000000001, at_hour=1970-01-01T05",
        "at, timestamp, 86400000000, at_value=1970-01-02",
        "n, 'decimal(9,2)', 1200, n_value=12",
        "city, text, ../a b=ñ, city_value=..%2Fa%20b%3D%C3%B1",
        "city, text, '', city_value=__EMPTY__",
        "city, text, , city_value=__HIVE_DEFAULT_PARTITION__"
    })
    void foldersHaveHarmlessNames(String option, String typeName, String value, String expected) throws IOException {
        ColumnType type = ColumnType.of(typeName);
        try (PartWriter writer = new PartWriter(folder, Partitioning.parse(option, 10))) {
            RowBatch batch = writer.newBatch();
            batch.reset(1);
            ColumnVector vector = batch.add(0, type);
            if (value == null) {
                vector.setNull(0);
            } else {
                byte[] bytes = value.getBytes(UTF_8);
                vector.values()[0] = type.isBytes() ? vector.store(bytes, 0, bytes.length) : Long.parseLong(value);
            }
            writer.partitionBy(0);
            writer.write(batch);

            assertThat(writer.finish(new Schema(List.of(Column.of("c", type))), new int[] {0}))
                    .extracting(Part::partition)
                    .containsExactly(expected);
        }
    }

    @Test
    void aHugeValueThatManyRowsShareIsWrittenOnce() throws IOException {
        byte[] huge = "x".repeat(3_000_000).getBytes(UTF_8);
        try (PartWriter writer = new PartWriter(folder, null)) {
            RowBatch batch = writer.newBatch();
            batch.reset(2000);
            ColumnVector vector = batch.add(0, ColumnType.TEXT);
            long whole = vector.store(huge, 0, huge.length);
            Arrays.setAll(vector.values(), row -> row < 1000 ? whole : ColumnVector.span(0, row));
            writer.write(batch);
            List<Part> parts = writer.finish(new Schema(List.of(Column.of("c", ColumnType.TEXT))), new int[] {0});

            assertThat(DUCK.count("SELECT sum(strlen(c)) FROM " + source(parts)))
                    .isEqualTo(
                            1000L * huge.length + LongStream.range(1000, 2000).sum());
        }
    }

    private List<Part> write(RandomTable table, Partitioning partitioning) throws IOException {
        try (PartWriter writer =
                new PartWriter(folder, partitioning, new PartWriter.Limits(4000, 600_000, 900_000, Long.MAX_VALUE))) {
            writer.partitionBy(2);
            table.writeTo(writer);
            return writer.finish(
                    new Schema(table.columns),
                    IntStream.range(0, table.columns.size()).toArray());
        }
    }

    /** A filter on the least or the greatest value lets DuckDB skip row groups by their bounds; a list does not. */
    private static void assertBoundsHideNoRow(Column column, List<Part> parts) {
        String name = Sql.name(column.name());
        String values = "(SELECT list(" + name + ") AS every FROM " + source(parts) + ")";
        for (String extreme : List.of("list_min", "list_max")) {
            DUCK.execute("SET VARIABLE bound = (SELECT " + extreme + "(every) FROM " + values + ")");
            String comparison = (extreme.equals("list_min") ? " <= " : " >= ") + "getvariable('bound')";
            assertThat(DUCK.count("SELECT count(*) FROM " + source(parts) + " WHERE " + name + comparison))
                    .as(column.toString())
                    .isEqualTo(DUCK.count("SELECT count(*) FROM (SELECT unnest(every) AS one FROM " + values
                            + ") WHERE one" + comparison));
        }
    }

    private static void assertRows(List<Object[]> actual, List<Object[]> expected) {
        assertThat(actual.size()).isEqualTo(expected.size());
        for (int row = 0; row < expected.size(); row++) {
            if (!Arrays.equals(actual.get(row), expected.get(row))) {
                assertThat(actual.get(row)).isEqualTo(expected.get(row));
            }
        }
    }

    private static List<Object[]> read(RandomTable table, List<Part> parts) {
        String columns = table.columns.stream().map(RandomTable::select).collect(joining(", "));
        return DUCK.list("SELECT " + columns + " FROM " + source(parts), RandomTable::read);
    }

    private static List<String> parquetSchema(Path file) {
        return DUCK.list(
                "SELECT concat_ws(' ', name, type, type_length, repetition_type, converted_type, scale, precision,"
                        + " logical_type) FROM parquet_schema(" + Sql.files(List.of(file)) + ") OFFSET 1",
                row -> row.getString(1));
    }

    private static String source(List<Part> parts) {
        return Sql.readParquet(parts.stream().map(Part::file).toList());
    }
}
