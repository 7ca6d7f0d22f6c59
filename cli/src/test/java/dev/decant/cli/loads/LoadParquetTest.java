package dev.decant.cli.loads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.Corpus;
import dev.decant.cli.harness.ParquetFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadParquetTest extends ParquetFolder {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        1::INTEGER | 9007199254740993 | BIGINT | 1 | 9007199254740993
        1::INTEGER | 2::DOUBLE | DOUBLE | 1.0 | 2.0
        1 | 'nan'::DOUBLE | DOUBLE | 1.0 | nan
        1.1::FLOAT | '-inf'::DOUBLE | DOUBLE | 1.1 | -inf
        9007199254740993 | 1.25::DOUBLE | DECIMAL(38,2) | 9007199254740993.00 | 1.25
        9007199254740993 | 'inf'::DOUBLE | VARCHAR | 9007199254740993 | Infinity
        1.5::DECIMAL(4,2) | 2::DECIMAL(4,2) | DECIMAL(4,2) | 1.50 | 2.00
        1.5::DECIMAL(10,2) | 2.125::DECIMAL(6,4) | DECIMAL(12,4) | 1.5000 | 2.1250
        1.5::DECIMAL(4,2) | 0.125::DOUBLE | DECIMAL(38,3) | 1.500 | 0.125
        1.5::DECIMAL(4,2) | 'nan'::DOUBLE | DOUBLE | 1.5 | nan
        NULL::DOUBLE | 7 | BIGINT | null | 7
        NULL::INTEGER | 'x' | VARCHAR | null | x
        7 | '007' | VARCHAR | 7 | 007
        true | 1 | VARCHAR | true | 1
        '2020-01-01'::TIMESTAMP_NS | '2021-01-01'::TIMESTAMP | TIMESTAMP | 2020-01-01 00:00:00 | 2021-01-01 00:00:00
        '2020-01-01 10:00:00' | '2021-01-01'::DATE | TIMESTAMP | 2020-01-01 10:00:00 | 2021-01-01 00:00:00
        'infinity'::DATE | '12345-01-01'::DATE | DATE | infinity | 12345-01-01
        make_timestamp_ns(1) | make_timestamp(0) | VARCHAR | 1970-01-01 00:00:00.000000001 | 1970-01-01 00:00:00
        '10:00'::TIME | '11:00'::TIME | TIME | 10:00:00 | 11:00:00
        '10:00'::TIME | 'noon' | VARCHAR | 10:00:00 | noon
        [1, 2] | [3] | INTEGER[] | [1, 2] | [3]
        [1, 2] | [3.5::DOUBLE] | DOUBLE[]      | [1.0, 2.0]          | [3.5]
            [1.1::FLOAT]               | ['nan'::DOUBLE]         | DOUBLE[]      | [1.1]               | [nan]
            []::DATE[]                 | [3]                     | INTEGER[]     | []                  | [3]
            ['2020-01-01']             | ['NA']                  | VARCHAR[]     | [2020-01-01]        | [NA]
            map {1: 2}                 | map {3: 4.5::DOUBLE}    | MAP(INTEGER, DOUBLE) | {1=2.0}      | {3=4.5}
            map {1: 2}                 | [3]                     | JSON          | {"1":2}             | [3]
            [1, 2]                     | ['x']                   | JSON          | [1,2]               | ["x"]
        '[1]'::JSON | 'x' | JSON | [1] | "x"
        {'a': 1} | 2 | BIGINT | null | 2
        """)
    void driftingFilesGiveOneTypeInEitherOrder(String one, String other, String type, String first, String second) {
        for (String table : List.of("forward", "backward")) {
            boolean forward = table.equals("forward");
            String a = samples.write(table + "1.parquet", row(forward ? 1 : 2, forward ? one : other));
            String b = samples.write(table + "2.parquet", row(forward ? 2 : 1, forward ? other : one));
            decant.load(table, a, b).succeeded();

            String query = "SELECT typeof(v) || ' ' || coalesce(v::TEXT, 'null') FROM %s ORDER BY n";
            List<String> loaded = decant.rows(query.formatted(table));
            assertThat(loaded).map(LoadParquetTest::unquote).containsExactly(type + " " + first, type + " " + second);
            assertThat(decant.output("sql", query.formatted("input"), a, b)
                            .lines()
                            .skip(1))
                    .isEqualTo(loaded);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'\\xFF\\x00\\x5C'::BLOB",
                "''::BLOB",
                "'0190a7d2-0000-7000-8000-000000000001'::UUID",
                "INTERVAL '14 months 3 days 1.5 seconds'",
                "'23:59:59.999999'::TIME",
                "['NULL', NULL, '', ' a,''b\"\\ ', '[x]']",
                "[0.1::DOUBLE, 'nan'::DOUBLE, 1e-320]",
                "[{'a b': 1.10::DECIMAL(20,2), 'c': ['\\x00'::BLOB]}]",
                "MAP {'a=b': [1], '': NULL}",
                "'POINT (1 2)'::GEOMETRY('OGC:CRS84')",
                "[{'a': -1::TINYINT, 'b': 65535::USMALLINT, 'c': 4294967295::UINTEGER, 'd': 18446744073709551615::UBIGINT, 'e': 1.1::FLOAT}]",
                "[{'a': '10:00:00+00'::TIMETZ, 'b': '10:00:00.123456789'::TIME_NS, 'c': make_timestamp_ns(1)}]",
                "'{\"a\": {\"b\": 1}}'::JSON"
            })
    void otherTypesPassThrough(String value) {
        decant.load("t", samples.write("a.parquet", row(1, value))).succeeded();
        decant.write("b.csv", "n\n2\n");
        decant.load("t", "b.csv").succeeded();

        assertThat(decant.rows("SELECT n, v IS NOT DISTINCT FROM " + value + ", typeof(v) = typeof(" + value
                        + ") FROM t ORDER BY n"))
                .containsExactly("1,true,true", "2,false,true");
        assertThat(schemasOfFiles("t")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'a': '}''{', 'b': '}''{'}]",
                "map {['k']: '}'}",
                "map {[1]: {'a': '}''{', 'b': '}''{'}}",
                "[[':]', 'NULL', NULL], [], NULL]",
                "map {'k}': [{'b': '}\\xFF'::BLOB, 'j': '{\"a\": \"}\"}'::JSON}, NULL]}",
                "[{'S': '}', 'n': 'nan'::DOUBLE, 'd': 1.50, 'time': '2020-01-01'::TIMESTAMPTZ, 'x': NULL::DATE}]"
            })
    void nestedStringsMayHoldBrackets(String value) {
        decant.load("t", samples.write("a.parquet", row(1, value))).succeeded();
        decant.load("sorted", "a.parquet", "--cluster=n").succeeded();
        assertThat(decant.rows("SELECT v IS NOT DISTINCT FROM " + value + " FROM (FROM t UNION ALL FROM sorted)"))
                .containsExactly("true", "true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'a\\xFF\\x00\\x5C\\x27'::BLOB",
                "'8190a7d2-0000-7000-8000-000000000001'::UUID",
                "INTERVAL '14 months 1 day 101 hours 1.5 seconds'",
                "INTERVAL '2 days'",
                "INTERVAL '0 days'",
                "'10:00:00+00'::TIMETZ",
                "'10:00:00.123456789'::TIME_NS",
                "'POINT Z (1 2.5 3)'::GEOMETRY",
                "'GEOMETRYCOLLECTION (MULTIPOINT (1 2, 3 4), POINT EMPTY, MULTIPOLYGON (((0 0, 1 0, 1 1, 0 0))))'::GEOMETRY"
            })
    void otherTypesAreSpelledAsSqlSpellsThem(String value) {
        decant.load("t", samples.write("a.parquet", row(1, value)), "--types", "v=text")
                .succeeded();

        assertThat(decant.rows("SELECT v FROM t")).isEqualTo(decant.rows("SELECT (" + value + ")::TEXT"));
    }

    @Test
    void structsBecomeColumnsThatKeepTheirTypes() {
        String file = samples.write("a.parquet", """
                FROM (VALUES ({'City': 'Oslo', 'geo': {'lat': 'nan'::DOUBLE}, 'fee': 1.5::DECIMAL(4,2), 'ids': [1]}),
                    (NULL)) t(shop)""");
        decant.write("b.json", "{\"shop\": {\"city\": \"Rome\", \"geo\": {\"lat\": 41}}}");
        decant.load("t", file, "b.json").succeeded();

        assertThat(columns("t"))
                .isEqualTo("shop_city VARCHAR;shop_geo_lat DOUBLE;shop_fee DECIMAL(4,2);shop_ids INTEGER[]");
        assertThat(decant.rows("SELECT COLUMNS(*)::TEXT FROM t"))
                .containsExactly("Oslo,nan,1.50,[1]", "\"\",,,", "Rome,41.0,,");

        decant.load("whole", file, "--types", "shop=json").succeeded();
        assertThat(decant.rows("SELECT shop->>'$.geo.lat' FROM whole LIMIT 1")).containsExactly("NaN");
    }

    @Test
    void aTablesTypesReadLaterFiles() {
        decant.load("t", samples.write("1.parquet", "SELECT 1 AS Fee, NULL::INTEGER AS note"))
                .succeeded();
        decant.load("t", samples.write("2.parquet", "SELECT 2::DOUBLE AS fee, 'x' AS note"))
                .succeeded();
        assertThat(columns("t")).isEqualTo("fee BIGINT;note VARCHAR");

        decant.load("t", samples.write("3.parquet", "SELECT 2.5::DOUBLE AS fee"))
                .succeeded();
        assertThat(decant.rows("FROM t")).containsExactly("1.0,", "2.0,x", "2.5,");
        assertThat(schemasOfFiles("t")).isEqualTo(1);
        decant.load("t", samples.write("4.parquet", "SELECT DATE '2020-01-01' AS fee"))
                .failed(1, "4.parquet", "fee", "2020-01-01", "--rebuild");
    }

    @Test
    void rowsThatMisfitADeclaredTypeAreRejectedAndHaveNoSay() {
        String file = samples.write("a.parquet", """
                SELECT if(i = 4000, 0.5, i)::DOUBLE AS n, if(i = 4000, 'soon', '2020-01-01') AS day, i::TEXT AS code
                FROM range(5000) t(i)""");
        decant.load("t", file, "--types", "n=bigint").failed(1, "a.parquet", "4001", "0.5");

        decant.load("t", file, "--types", "n=bigint", "--types", "code=decimal(6,1)", "--max-rejects", "1")
                .succeeded();
        assertThat(columns("t")).isEqualTo("n BIGINT;day DATE;code DECIMAL(6,1)");
        assertThat(decant.rows("SELECT count(*) FROM t WHERE n = code")).containsExactly("4999");
        assertThat(decant.rows("SELECT line, raw->>'day' FROM t__rejects")).containsExactly("4001,soon");
    }

    @Test
    void optionsApplyAsToAnyOtherInput() {
        String file = samples.write("a.parquet", """
                FROM (VALUES (20200131, -999::DOUBLE, 'x', 1), (20200201, 1.5, '?', 2)) t(day, depth, word, unused)""");
        decant.load(
                        "t",
                        file,
                        "--columns=day,depth,word",
                        "--date-format=day=%Y%m%d",
                        "--nulls=-999",
                        "--nulls=?",
                        "--tag=input",
                        "--partition=month(day)")
                .succeeded();

        assertThat(decant.rows("FROM t ORDER BY day"))
                .containsExactly("2020-01-31,,x,a.parquet", "2020-02-01,1.5,,a.parquet");
        assertThat(folder.resolve("warehouse/t").toFile().list())
                .containsExactlyInAnyOrder("day_month=2020-01", "day_month=2020-02");
    }

    @Test
    void aQueryReadsPlainFilesWhereTheyLie() {
        String a = samples.write("a.parquet", "SELECT 1::INTEGER AS Fee, 'N' AS flag, {'x': 1} AS unused");
        String b = samples.write("b.parquet", "SELECT 'Y' AS flag, 2.5::DOUBLE AS fee, '2020-01-01' AS day");

        assertThat(decant.output("sql", "SELECT fee, flag FROM input", a, b)).isEqualTo("fee,flag\n1.0,N\n2.5,Y\n");
        assertThat(decant.output("sql", "EXPLAIN SELECT fee, flag FROM input", a, b))
                .contains("UNION");
        assertThat(decant.output("sql", "SELECT count(*) AS n FROM input", a, b))
                .isEqualTo("n\n2\n");
        assertThat(decant.output("sql", "SELECT typeof(day) AS t FROM input", b))
                .isEqualTo("t\nDATE\n");
        assertThat(decant.output("sql", "SELECT unused_x FROM input", a)).isEqualTo("unused_x\n1\n");
    }

    @Test
    void aQueryGivesAStructTheColumnsThatALoadDoes() {
        String plain = samples.write("a.parquet", """
                FROM (VALUES (1, {'City': 'Oslo', 'geo': {'lat': 1.1::FLOAT}, 'ids': [1]}, 'x'), (2, NULL, 'y'))
                    t(id, Shop, last)""");
        assertThat(decant.output("sql", "EXPLAIN SELECT shop_geo_lat FROM input", plain))
                .contains("Shop.geo.lat");

        List<String> files = List.of(
                plain,
                samples.write("b.parquet", "SELECT {'x': 1} AS a, 2 AS a_x"),
                samples.write("c.parquet", "SELECT NULL::STRUCT(x INTEGER) AS a, 2 AS b"),
                samples.write("d.parquet", "SELECT {'$oid': 'f0'} AS a"),
                samples.write("e.parquet", "SELECT {'day': '2020-01-01'} AS a"));
        for (String file : files) {
            decant.output("load", "t", file, "--rebuild");
            for (String query : List.of("FROM ", "SELECT typeof(COLUMNS(*)) FROM ")) {
                assertThat(decant.output("sql", query + "input", file)).isEqualTo(decant.output("sql", query + "t"));
            }
        }
    }

    @Test
    void chosenColumnsAreFoundUnderEveryNameThatTheyHave() {
        String file = samples.write(
                "a.parquet", "SELECT 1.5::FLOAT AS other, {'City': 'Oslo'} AS Shop, 'x' AS \"Is Open\", [1] AS ids");
        String unnamed = samples.write("b.parquet", "SELECT 1 AS c1, 2 AS c2");

        assertThat(decant.output("cat", file, "--columns", "is_open,Shop.City"))
                .isEqualTo("is_open,Shop.City\nx,Oslo\n");
        decant.output("load", "t", file, "--columns", "Is Open,shop_city");
        assertThat(decant.rows("FROM t")).containsExactly("x,Oslo");
        decant.output("load", "named", unnamed, "--columns", "a,b");
        assertThat(decant.rows("FROM named")).containsExactly("1,2");
        decant.load("bad", file, "--columns", "is_open:bigint", "--max-rejects", "1");
        assertThat(decant.rows("SELECT contains(raw, 'Oslo') FROM bad__rejects"))
                .containsExactly("true");
    }

    @Test
    void aWideFileKeepsEveryCellInItsRow() {
        StringBuilder select = new StringBuilder("SELECT i, 'the number ' || i AS word, i % 3 = 0 AS flag");
        for (int column = 2; column < 200; column++) {
            select.append(", nullif(i % ")
                    .append(column)
                    .append(", 0)::INTEGER AS c")
                    .append(column);
        }
        String query = select + " FROM range(5000) t(i)";
        decant.load("t", samples.write("a.parquet", query)).succeeded();

        assertThat(decant.rows("SELECT count(*) FROM (FROM t INTERSECT ALL " + query + ")"))
                .containsExactly("5000");
    }

    @Test
    void greenTaxiMonthsMakeOneSchemaInAnyOrder() throws IOException {
        List<String> names = new ArrayList<>(List.of(
                "2020-04.parquet", "2020-04.spark.parquet", "2020-05.parquet", "2025-11.parquet", "2020-04.csv.gz"));
        Set<List<String>> results = new HashSet<>();
        for (int order = 0; order < names.size(); order++) {
            Collections.rotate(names, 1);
            Collections.shuffle(names.subList(1, names.size()), new Random(order));
            String table = "t" + order;
            Files.createDirectory(folder.resolve(table));
            for (int index = 0; index < names.size(); index++) {
                Files.copy(
                        Corpus.path("nyc-tlc/green_tripdata_" + names.get(index)),
                        folder.resolve(table).resolve(index + "-" + names.get(index)));
            }
            assertThat(decant.load(table, table, "--allow-drift").succeeded().err())
                    .isEmpty();

            assertThat(schemasOfFiles(table)).isEqualTo(1);
            results.add(List.of(
                    columns(table),
                    decant.rows("SELECT sum(hash(t)) FROM " + table + " t").get(0)));
        }

        assertThat(results).hasSize(1);
        assertThat(columns("t0"))
                .contains("vendorid DOUBLE", "lpep_pickup_datetime TIMESTAMP", "pulocationid BIGINT")
                .endsWith("cbd_congestion_fee DOUBLE");
        assertThat(decant.rows("SELECT count(*), sum(total_amount::DECIMAL(9,2)) FROM t0"))
                .containsExactly("211140,4510840.24");
    }

    private static String row(int number, String value) {
        return "SELECT " + number + " AS n, " + value + " AS v";
    }

    private static String unquote(String cell) {
        return cell.startsWith("\"") ? cell.substring(1, cell.length() - 1).replace("\"\"", "\"") : cell;
    }

    private String columns(String table) {
        return unquote(
                decant.rows("SELECT string_agg(column_name || ' ' || column_type, ';') FROM (DESCRIBE " + table + ")")
                        .get(0));
    }

    private int schemasOfFiles(String table) {
        return decant.rows("SELECT DISTINCT list((name, type, logical_type)) FROM parquet_schema('"
                        + folder.resolve("warehouse/" + table)
                        + "/**/*.parquet') WHERE type NOTNULL GROUP BY file_name")
                .size();
    }
}
