package dev.decant.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.json.ByteSink;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.ColumnVector;
import dev.decant.schema.Part;
import dev.decant.schema.RowBatch;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Frames answer to the Zstandard library, and pages to DuckDB. */
class PackingTest {
    private static final int BATCH_ROWS = 2000;

    @TempDir
    Path folder;

    private final Random random = new Random(1);

    @Test
    void theLibraryReadsFramesUnderAnyCode() {
        for (int round = 0; round < 120; round++) {
            byte[] sample = skewed(1 + random.nextInt(20_000));
            HuffmanCode code = new HuffmanCode(HuffmanCode.lengthsFor(HuffmanCode.count(sample, sample.length)));
            int size = round % 10 == 0 ? (128 << 10) * random.nextInt(3) + random.nextInt(3) : random.nextInt(3000);
            // A page may hold bytes that the one which gave the code did not.
            byte[] page = round % 4 == 0 ? skewed(size) : new byte[size];
            for (int at = 0; round % 4 != 0 && at < size; at++) {
                page[at] = random.nextInt(50) == 0 ? (byte) random.nextInt() : sample[at % sample.length];
            }
            ByteSink frame = new ByteSink();
            ZstdLiterals.write(page, size, round % 9 == 0 ? null : code, frame);

            assertThat(Zstd.decompress(frame.toByteArray(), size))
                    .as("round %d", round)
                    .isEqualTo(page);
        }
    }

    @Test
    void integersOfAnySpreadAreReadBack() throws IOException {
        List<Object> values = new ArrayList<>();
        for (int batch = 0; batch < 66; batch++) {
            long base = batch < 62 ? 1_000_000 : random.nextLong();
            for (int row = 0; row < BATCH_ROWS; row++) {
                long offset = batch == 0 ? row : random.nextLong() >> Math.max(0, 64 - batch);
                values.add(random.nextInt(batch % 2 == 0 ? 30 : 1000) == 0 ? null : base + offset);
            }
        }
        assertThat(roundTrip(ColumnType.BIGINT, values)).contains("DELTA_BINARY_PACKED");
    }

    @Test
    void eachKindOfTextGetsTheQuickestWayThatIsSmallEnough() throws IOException {
        IntFunction<Object> key = row -> new UUID(random.nextLong(), random.nextLong()).toString();
        IntFunction<Object> address = row -> "https://example.org/a/long/path/that/every/row/has/" + row;
        assertThat(roundTrip(ColumnType.TEXT, rows(10_000, key))).startsWith("ZSTD");
        assertThat(roundTrip(ColumnType.TEXT, rows(10_000, address))).startsWith("SNAPPY");
        assertThat(roundTrip(ColumnType.TEXT, rows(90_000, row -> (row < 4000 ? key : address).apply(row))))
                .startsWith("ZSTD");
    }

    private byte[] skewed(int size) {
        int first = random.nextInt(256);
        double spread = Math.pow(2, random.nextDouble(-3, 10));
        byte[] bytes = new byte[size];
        for (int at = 0; at < size; at++) {
            bytes[at] = (byte) (first + (int) (random.nextExponential() * spread));
        }
        return bytes;
    }

    private static List<Object> rows(int count, IntFunction<Object> value) {
        Object[] rows = new Object[count];
        Arrays.setAll(rows, value);
        return List.of(rows);
    }

    /** Gives the codec and the encodings of the first row group. */
    private String roundTrip(ColumnType type, List<Object> values) throws IOException {
        List<Part> parts;
        try (PartWriter writer = new PartWriter(folder, null)) {
            EarlyEncoder encoder = writer.newEncoder();
            for (int from = 0; from < values.size(); from += BATCH_ROWS) {
                RowBatch batch = encoder.newBatch();
                batch.reset(BATCH_ROWS);
                ColumnVector vector = batch.add(0, type);
                vector.markDistinct();
                for (int row = 0; row < BATCH_ROWS; row++) {
                    if (values.get(from + row) instanceof String text) {
                        vector.values()[row] = vector.store(text.getBytes(StandardCharsets.UTF_8), 0, text.length());
                    } else if (values.get(from + row) instanceof Long number) {
                        vector.values()[row] = number;
                    } else {
                        vector.setNull(row);
                    }
                }
                writer.write(batch, encoder.encode(batch));
            }
            parts = writer.finish(new Schema(List.of(Column.of("c", type))), new int[] {0});
        }
        try (DuckDb duck = DuckDb.open()) {
            Path file = parts.get(0).file();
            assertThat(duck.list("FROM " + Sql.readParquet(List.of(file)), row -> row.getObject(1)))
                    .isEqualTo(values);
            return duck.list(
                            "SELECT compression || encodings FROM parquet_metadata('" + file + "')",
                            row -> row.getString(1))
                    .get(0);
        }
    }
}
