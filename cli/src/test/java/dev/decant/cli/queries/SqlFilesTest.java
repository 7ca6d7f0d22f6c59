package dev.decant.cli.queries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlFilesTest {
    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder);
        decant.write("trips.csv", "Zone,Zip Code,fare\n1,01220,2.5\n2,94107,4\n");
        decant.write("zones.json", "{\"zone\": 1, \"name\": \"Centre\"}\n{\"zone\": 2, \"name\": \"Port\"}\n");
    }

    @Test
    void filesAreTypedAsALoadWouldAndLeaveNothingBehind() {
        assertThat(decant.output(
                        "sql",
                        "SELECT zip_code, fare * 2 AS twice, name FROM input JOIN zones USING (zone) ORDER BY 1",
                        "trips.csv",
                        "zones=zones.json"))
                .isEqualTo("zip_code,twice,name\n01220,5.0,Centre\n94107,8.0,Port\n");
        assertThat(decant.files()).containsExactly("trips.csv", "zones.json");
    }

    @Test
    void standardInputIsNamedOrImplied() {
        Decant piped = decant.withStdin("n\n1\n2\n");
        assertThat(piped.rows("SELECT sum(n) FROM input")).containsExactly("3");
        assertThat(piped.output("sql", "SELECT sum(n) AS s FROM t", "t=-")).isEqualTo("s\n3\n");
        piped.run("sql", "FROM input, t", "-", "t=-").failed(2, "named twice");
    }

    @Test
    void aFileHidesAWarehouseTableAndImpliedInputDoesNot() {
        decant.output("load", "input", "trips.csv");
        assertThat(decant.rows("SELECT count(*) FROM input")).containsExactly("2");
        assertThat(decant.output("sql", "SELECT max(name) AS m FROM input", "zones.json"))
                .isEqualTo("m\nPort\n");
        assertThat(decant.output("sql", "SELECT count(*) AS n FROM input, z", "z=zones.json"))
                .isEqualTo("n\n4\n");
    }

    @Test
    void anInputWithoutRowsIsAnEmptyTable() {
        assertThat(decant.withStdin("a,b\n").output("sql", "FROM input")).isEqualTo("a,b\n");
        assertThat(decant.rows("SELECT count(*) FROM input")).containsExactly("0");
    }

    @Test
    void aPartitionFolderIsNoTableName() {
        decant.write("year=2020/a.csv", "n\n1\n");
        assertThat(decant.output("sql", "FROM input", "year=2020/a.csv")).isEqualTo("n\n1\n");
    }

    @Test
    void optionsAboutFieldsApplyToInputAlone() {
        assertThat(decant.output(
                        "sql",
                        "SELECT z, name FROM input JOIN zones ON z = zone ORDER BY 1",
                        "trips.csv",
                        "zones=zones.json",
                        "--jq",
                        "{z: .Zone}",
                        "--types",
                        "z=bigint"))
                .isEqualTo("z,name\n1,Centre\n2,Port\n");
    }

    @Test
    void aBadRowStopsTheQueryEvenInAColumnThatItDoesNotUse() {
        decant.write("a.csv", "n,m\n1,2\n3,x\n");
        decant.run("sql", "SELECT sum(n) FROM input", "a.csv", "--types", "m=bigint")
                .failed(1, "a.csv", "line 3");
        Decant.Result tolerant = decant.run(
                "sql",
                "SELECT n, line FROM input, input__rejects",
                "a.csv",
                "--types",
                "m=bigint",
                "--max-rejects",
                "1");
        assertThat(tolerant.succeeded().lines()).containsExactly("n,line", "1,3");
        assertThat(tolerant.err()).contains("1 bad row");
    }

    @Test
    void aFileThatTheQueryIgnoresIsPointedOut() {
        decant.run("sql", "FROM trips", "trips.csv").failed(2, "write FROM input", "there is no table trips");
    }

    @Test
    void aMisspeltColumnIsOfferedTheRealOnes() {
        decant.run("sql", "SELECT zone, fair FROM input", "trips.csv").failed(2, "fair", "fare, zip_code, zone");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM input",
                "SELECT due, typeof(due) FROM input",
                "SELECT rate, typeof(rate) FROM input",
                "SELECT id_2 FROM input",
                "SELECT count(*) FROM (SELECT DISTINCT * FROM input)",
                "SELECT t::TEXT FROM input t",
                "SELECT #3 FROM input",
                "SELECT 1 AS price FROM input WHERE price > 1000"
            })
    void aQueryOverAFileAgreesWithOneOverItsLoad(String query) {
        decant.write(
                "a.csv",
                "Id;id;paid;due;price;rate\n1;2;31/01/2024;05/12/2014;1.234,5;1.613\n1;3;13/02/2024;06/12/2014;2,5;2.500\n");
        List<String> overFile = decant.run("sql", query, "a.csv").succeeded().lines();
        decant.output("load", "input", "a.csv");
        assertThat(overFile).isEqualTo(decant.run("sql", query).succeeded().lines());
    }

    @Test
    void chartsReadFilesToo() {
        assertThat(decant.output("chart", "SELECT zip_code, fare FROM input", "trips.csv"))
                .contains("01220 │█", " 2.5\n");
    }

    @Test
    void aFileInThePlaceOfATableIsTypedByEveryValue() {
        decant.write("Late's.csv", "id,n\n" + "1,7\n".repeat(50_000) + "12345678901234567891,1.5\n");
        decant.write("zones.csv", "id,Zone Name\n1,north\n");
        assertThat(decant.rows("SELECT max(id), min(n) FROM 'Late''s.csv'"))
                .containsExactly("12345678901234567891,1.5");
        assertThat(decant.rows("SELECT zones.zone_name, b.id FROM zones.csv JOIN \"zones.csv\" b USING (id)"))
                .containsExactly("north,1");
        assertThat(decant.rows("SELECT min(n) FROM read_csv('Late''s.csv')")).containsExactly("1.5");
        decant.run("sql", "FROM 'absent.csv'").failed(3, "absent.csv");
    }

    @Test
    void duckDbsReadersLookAtEveryFile() {
        for (String format : List.of("parquet", "json")) {
            decant.output("sql", "SELECT 7 AS n FROM range(30000)", "--out", "a." + format);
            decant.output("sql", "SELECT 1.5::DOUBLE AS n", "--out", "b." + format);
            assertThat(decant.rows("SELECT min(n) FROM '*." + format + "'")).containsExactly("1.5");
            assertThat(decant.rows("SELECT min(n) FROM read_" + format + "('*." + format + "')"))
                    .containsExactly("1.5");
        }
    }

    @Test
    void aGlobOfParquetFilesRoundsNoInteger() {
        decant.output("sql", "SELECT 9007199254740993 AS n", "--out", "a.parquet");
        decant.output("sql", "SELECT 1.5::DOUBLE AS n", "--out", "b.parquet");
        decant.run("sql", "FROM '*.parquet'").failed(1, "9007199254740993", "INPUT");
        for (String files : List.of("'*.parquet'", "['a.parquet', 'b.parquet'], union_by_name = true", "$all")) {
            decant.run("sql", "FROM read_parquet(" + files + ")", "--var", "all=*.parquet")
                    .failed(1, "9007199254740993");
        }
        decant.output("sql", "SELECT 7::BIGINT AS n, [16777217] AS l", "--out", "a.parquet");
        assertThat(decant.rows("SELECT n FROM read_parquet('*.parquet')")).containsExactly("7.0", "1.5");
        decant.output("sql", "SELECT [1.5::FLOAT] AS l", "--out", "c.parquet");
        decant.run("sql", "FROM '*.parquet'").failed(1, "16777217");
    }

    @Test
    void aFolderAddsAColumnButReplacesNone() {
        for (String folder : List.of("run=7", "run=7/shop=a", "run=nightly/shop=b", "shop=c")) {
            decant.write(folder + "/notes.txt", "");
            decant.output("sql", "SELECT 'nightly' AS run", "--out", folder + "/a.parquet");
        }
        for (String from : List.of(
                "FROM '%s'", "FROM read_parquet('%s')", "CREATE VIEW v AS FROM read_parquet(['%s'],); FROM v")) {
            assertThat(decant.output("sql", from.formatted("run=7/a.parquet"))).isEqualTo("run\nnightly\n");
            assertThat(decant.output("sql", from.formatted("shop=c/*.parquet"))).isEqualTo("run,shop\nnightly,c\n");
            assertThat(decant.output("sql", from.formatted("run=nightly/*/a.parquet")))
                    .isEqualTo("run,shop\nnightly,b\n");
            decant.run("sql", from.formatted("*/*/a.parquet")).failed(1, "nightly of column run", "hive_partitioning");
        }
        assertThat(decant.rows("FROM read_parquet('run=7/a.parquet', hive_partitioning = true)"))
                .containsExactly("7");
    }

    /** The folder in which tests run has a file of that name too. */
    @Test
    void duckDbsReadersLookOnlyInTheProject() {
        decant.write("pom.xml", "ours");
        for (String files : List.of("'pom.xml'", "['pom.xml']", "$file")) {
            assertThat(decant.output("sql", "SELECT content FROM read_text(" + files + ")", "--var", "file=pom.xml"))
                    .isEqualTo("content\nours\n");
        }
    }

    @Test
    void aCommentEndsAtAnyLineBreak() {
        assertThat(decant.rows("SELECT zone FROM 'trips.csv' -- the first\rWHERE zone = 1"))
                .containsExactly("1");
    }
}
