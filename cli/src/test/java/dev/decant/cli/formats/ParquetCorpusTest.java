package dev.decant.cli.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.Corpus;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real Parquet files, held to the values that pyarrow finds in them. */
class ParquetCorpusTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"alltypes_plain, 45672301", "alltypes_plain.snappy, 67", "alltypes_dictionary, 01"})
    void impalasTypes(String name, String ids) {
        List<String> expected = ids.chars()
                .map(digit -> digit - '0')
                .mapToObj(id -> (id % 2 == 0
                                ? "#,true,0,0,0,0,0.0,0.0,0M/01/09,0,2009-0M-01 00:00:00"
                                : "#,false,1,1,1,10,1.1,10.1,0M/01/09,1,2009-0M-01 00:01:00")
                        .replace("#", Integer.toString(id))
                        .replace("M", Integer.toString(1 + id / 2)))
                .toList();
        assertThat(csv("parquet-testing/" + name)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"int32_decimal", "fixed_length_decimal"})
    void decimals(String name) {
        assertThat(csv("parquet-testing/" + name))
                .isEqualTo(IntStream.rangeClosed(1, 24).mapToObj(n -> n + ".00").toList());
    }

    @Test
    void rarerEncodingsAndCodecs() {
        assertThat(csv("parquet-testing/delta_length_byte_array"))
                .isEqualTo(IntStream.range(0, 1000)
                        .mapToObj(n -> "apple_banana_mango" + n * n)
                        .toList());
        assertThat(csv("parquet-testing/lz4_raw_compressed"))
                .containsExactly(
                        "1593604800,abc,42.0", "1593604800,def,7.7", "1593604801,abc,42.125", "1593604801,def,7.7");

        List<String[]> split = cells("parquet-testing/byte_stream_split.zstd");
        assertThat(split.stream()
                        .mapToLong(row -> Float.floatToRawIntBits(Float.parseFloat(row[0])))
                        .sum())
                .isEqualTo(-454_764_190);
        assertThat(split.stream()
                        .mapToLong(row -> Double.doubleToRawLongBits(Double.parseDouble(row[1])))
                        .sum())
                .isEqualTo(Long.parseUnsignedLong("15761468900993118926"));
    }

    @Test
    void listsMapsAndStructs() {
        assertThat(json("datapage_v2.snappy")).isEqualTo("""
                {"a":"abc","b":1,"c":2.0,"d":true,"e":[1,2,3]}
                {"a":"abc","b":2,"c":3.0,"d":true,"e":null}
                {"a":"abc","b":3,"c":4.0,"d":true,"e":null}
                {"a":null,"b":4,"c":5.0,"d":false,"e":[1,2,3]}
                {"a":"abc","b":5,"c":2.0,"d":true,"e":[1,2]}
                """);
        assertThat(json("nested_lists.snappy")).isEqualTo("""
                {"a":[[["a","b"],["c"]],[null,["d"]]],"b":1}
                {"a":[[["a","b"],["c","d"]],[null,["e"]]],"b":1}
                {"a":[[["a","b"],["c","d"],["e"]],[null,["f"]]],"b":1}
                """);
        assertThat(json("nested_maps.snappy")).isEqualTo("""
                {"a":{"a":{"1":true,"2":false}},"b":1,"c":1.0}
                {"a":{"b":{"1":true}},"b":1,"c":1.0}
                {"a":{"c":null},"b":1,"c":1.0}
                {"a":{"d":{}},"b":1,"c":1.0}
                {"a":{"e":{"1":true}},"b":1,"c":1.0}
                {"a":{"f":{"3":true,"4":false,"5":true}},"b":1,"c":1.0}
                """);
        assertThat(json("nulls.snappy")).isEqualTo("{\"b_struct\":{\"b_c_int\":null}}\n".repeat(8));
    }

    @ParameterizedTest
    @CsvSource({
        "green_tripdata_2020-04, 35644, 102496, 2020-04-30 23:59:00, 67550, 701850.27",
        "green_tripdata_2020-04.spark, 35612, 113382, 2020-04-30 23:59:00, 45192, 701002.26",
        "green_tripdata_2020-05, 57360, 239878, 2020-05-31 23:59:00, 57145, 1225120.75",
        "green_tripdata_2025-11, 46912, 80327, 2025-12-01 20:29:00, 105112, 1181864.70",
        "yellow_tripdata_2025-01.5rows, 5, 0, 2025-01-01 00:44:04, 7, 60.22",
        "yellow_tripdata_2025-01.sample, 10000, 0, 2025-01-01 01:59:59, 18012, 269155.30"
    })
    void taxiTrips(String name, int trips, long nulls, String lastPickup, BigDecimal vendors, BigDecimal amounts) {
        List<String[]> rows = cells("nyc-tlc/" + name);

        assertThat(rows.size()).isEqualTo(trips);
        assertThat(rows.stream().flatMap(Arrays::stream).filter(String::isEmpty).count())
                .isEqualTo(nulls);
        assertThat(Collections.max(rows.stream().map(row -> row[1]).toList())).isEqualTo(lastPickup);
        assertThat(sum(rows, 0)).isEqualByComparingTo(vendors);
        assertThat(sum(rows, 16)).isEqualByComparingTo(amounts);
    }

    private static BigDecimal sum(List<String[]> rows, int column) {
        return rows.stream()
                .filter(row -> !row[column].isEmpty())
                .map(row -> new BigDecimal(row[column]))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private List<String[]> cells(String name) {
        return csv(name).stream().map(line -> line.split(",", -1)).toList();
    }

    private List<String> csv(String name) {
        return cat(name, "csv").lines().skip(1).toList();
    }

    private String json(String name) {
        return cat("parquet-testing/" + name, "jsonl");
    }

    private String cat(String name, String format) {
        return Decant.in(folder).output("cat", Corpus.path(name + ".parquet").toString(), "-o", format);
    }
}
