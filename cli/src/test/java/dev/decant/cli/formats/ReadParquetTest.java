package dev.decant.cli.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.ParquetFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadParquetTest extends ParquetFolder {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        9007199254740993 | 9007199254740993
        18446744073709551615::UBIGINT | 18446744073709551615
        1.1::FLOAT | 1.1
        2::DOUBLE | 2.0
        'nan'::DOUBLE | "NaN"
        ['-inf'::DOUBLE, 1.5] | ["-Infinity",1.5]
        12345678901234567890.120::DECIMAL(30,3) | 12345678901234567890.120
        {'price': 12345678901234567.8::DECIMAL(18,1)} | {"price":12345678901234567.8}
        '1969-12-31 23:59:59.999999999'::TIMESTAMP_NS | "1969-12-31 23:59:59.999999999"
        '2020-01-01 01:00:00+02'::TIMESTAMPTZ | "2019-12-31 23:00:00+00"
        '\\xFF\\x00a'::BLOB | "\\\\xFF\\\\x00a"
        '{"a": [1]}'::JSON | {"a":[1]}
        """)
    void aValueLeavesAsItWasStored(String sql, String json) {
        String file = samples.write("one.parquet", "SELECT " + sql + " AS v");
        assertThat(decant.output("cat", file, "-o", "jsonl")).isEqualTo("{\"v\":" + json + "}\n");
    }

    @Test
    void longTextsKeepTheirRows() {
        String file = samples.write("texts.parquet", "SELECT repeat('ñ', i % 50) || i % 700 FROM range(5000) t(i)");
        assertThat(rows(file))
                .isEqualTo(IntStream.range(0, 5000)
                        .mapToObj(row -> "ñ".repeat(row % 50) + row % 700)
                        .toList());
    }

    @Test
    void nanosecondsInUtcAreKept() throws IOException {
        assertThat(rows(samples.copy("utc-nanos.parquet")))
                .hasSize(3)
                .startsWith("1970-01-01 00:00:00.000001+00", "2023-11-14 22:13:20.123456789+00");
    }

    @Test
    void wideDecimalsKeepEveryDigitOrAreRefused() throws IOException {
        assertThat(rows(samples.copy("wide-decimals.parquet")))
                .hasSize(3)
                .startsWith("1".repeat(38) + "." + "2".repeat(38), "-1.5");
        decant.run("cat", samples.copy("nested-wide-decimals.parquet")).failed(1, "amounts", "38 digits");
    }

    @Test
    void namesThatDifferInCaseBothSurvive() throws IOException {
        assertThat(decant.output("cat", samples.copy("twin-names.parquet"))).isEqualTo("Id,id\n1,2\n");
    }

    @Test
    void aFileWithoutRowsStillHasItsHeader() {
        assertThat(decant.output("cat", samples.write("none.parquet", "SELECT 1 AS a LIMIT 0")))
                .isEqualTo("a\n");
    }

    @Test
    void damageIsAnError() throws IOException {
        assertThat(rows(samples.copy("checksums.parquet"))).containsExactly("first", "second");
        byte[] whole = Files.readAllBytes(folder.resolve("checksums.parquet"));

        decant.write(
                "changed.parquet",
                new String(whole, ISO_8859_1).replace("second", "secant").getBytes(ISO_8859_1));
        decant.run("cat", "changed.parquet").failed(1, "changed.parquet", "rows 1 to 2", "checksum");
        decant.write("cut.parquet", Arrays.copyOf(whole, whole.length - 1));
        decant.run("cat", "cut.parquet").failed(1, "cut.parquet", "cut off");
    }

    private List<String> rows(String file) {
        return decant.output("cat", file).lines().skip(1).toList();
    }
}
