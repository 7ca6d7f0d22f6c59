package dev.decant.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.schema.ColumnType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbTest {
    @AutoClose
    private final DuckDb duck = DuckDb.open();

    @Test
    void sumsKeepEveryDigitInParquet(@TempDir Path folder) {
        Path file = folder.resolve("sums.parquet");
        ParquetCopy copy = ParquetCopy.write(
                duck,
                "SELECT sum(n) AS total, [{'HUGEINT': sum(n)}] AS nested FROM (SELECT ?::BIGINT AS n) -- remark",
                file,
                9007199254740993L);

        assertThat(copy.rows()).isOne();
        assertThat(copy.schema().columns().get(0).type()).isEqualTo(ColumnType.decimal(38, 0));
        assertThat(texts("SELECT concat(total, nested::VARCHAR) FROM " + Sql.readParquet(List.of(file))))
                .containsExactly("9007199254740993[{'HUGEINT': 9007199254740993}]");
    }

    @Test
    void intervalsAreNotCutInSilence(@TempDir Path folder) {
        assertThatExceptionOfType(DecantException.class)
                .isThrownBy(() -> ParquetCopy.write(duck, "SELECT to_microseconds(1001) AS took", folder.resolve("x")))
                .withMessageContaining("column took");
    }

    @Test
    void pathsMeanOnlyThemselves(@TempDir Path root) throws IOException {
        Path folder = Files.createDirectories(root.resolve("it's [a]/n=2"));
        ParquetCopy.write(duck, "SELECT 'star' AS n", folder.resolve("*.parquet"));
        ParquetCopy.write(duck, "SELECT 'other' AS n", folder.resolve("other.parquet"));

        assertThat(texts("FROM " + Sql.readParquet(List.of(folder.resolve("*.parquet")))))
                .containsExactly("star");
    }

    @Test
    void textAndNamesMeanOnlyThemselves() {
        String text = "it's \"odd\"\\ \0;";

        assertThat(texts("SELECT " + Sql.literal(text))).containsExactly(text);
        assertThat(duck.describe("SELECT 1 AS " + Sql.name("a\"b")).names()).containsExactly("a\"b");
    }

    @Test
    void timesAreInUtc() {
        assertThat(texts("SELECT (TIMESTAMPTZ '2018-08-01 01:00:00+02')::VARCHAR"))
                .containsExactly("2018-07-31 23:00:00+00");
    }

    @Test
    void failuresTellWrongSqlFromWrongData() {
        assertThatExceptionOfType(DecantException.class)
                .isThrownBy(() -> duck.execute("SELECT missing"))
                .matches(error -> error.failure() == Failure.USAGE)
                .withMessageStartingWith("Referenced column");
        assertThatExceptionOfType(DecantException.class)
                .isThrownBy(() -> texts("SELECT if(range = 900000, 'x', '1')::INT FROM range(1000000)"))
                .matches(error -> error.failure() == Failure.BAD_DATA)
                .withMessageStartingWith("Could not convert");
    }

    private List<String> texts(String query) {
        return duck.list(query, row -> row.getString(1));
    }
}
