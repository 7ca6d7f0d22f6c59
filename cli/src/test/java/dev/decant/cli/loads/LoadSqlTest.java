package dev.decant.cli.loads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sql stage, checks and models. */
class LoadSqlTest {
    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder);
        decant.write("customers.csv", "id,name\n1,Ana\n2,Bo\n");
        decant.write("orders-1.csv", "id,customer,amount\n1,1,10\n2,2,5\n");
    }

    @Test
    void theSqlSeesOnlyThisRunsRowsAndMayJoinOtherTables() {
        String sql = "SELECT name AS \"Full Name\", amount, $tax AS tax, 1 AS one"
                + " FROM input JOIN customers ON customer = customers.id ORDER BY amount;";
        decant.load("customers", "customers.csv").succeeded();
        decant.load("t", "orders-*", "--sql", sql, "--var", "tax=it's").succeeded();
        decant.write("orders-2.csv", "id,customer,amount\n3,1,2.5\n");
        decant.load("t", "orders-*", "--sql", sql, "--var", "tax=it's").succeeded();
        assertThat(decant.rows("SELECT full_name, amount::TEXT, tax, typeof(one) FROM t"))
                .containsExactly("Bo,5.0,it's,BIGINT", "Ana,10.0,it's,BIGINT", "Ana,2.5,it's,BIGINT");
    }

    @Test
    void anEmptyColumnPassesThroughTheSqlAndTakesItsTypeLater() {
        decant.write("a.json", "{\"n\":1,\"later\":null}");
        decant.load("t", "*.json", "--sql", "FROM input").succeeded();
        decant.write("b.json", "{\"n\":2,\"later\":7}");
        decant.load("t", "*.json", "--sql", "FROM input").succeeded();
        assertThat(decant.rows("SELECT sum(later) FROM t")).containsExactly("7");
    }

    @Test
    void aNullKeyInTheResultIsABadRow() {
        String sql = "SELECT nullif(id, 0) AS id, v FROM input";
        String[] arguments = {"k-*", "--sql", sql, "--mode", "merge", "--key", "id", "--max-rejects", "2"};
        decant.write("k-1.csv", "id,v\n1,a\n0,b\n1,c\n2,too,long\n");
        assertThat(decant.load("t", arguments).succeeded().err()).contains("rejected 2 bad rows");
        decant.write("k-2.csv", "id,v\n0,d\n");
        decant.load("t", arguments).succeeded();
        decant.write("k-3.csv", "id,v\n0,e\n0,f\n0,g\n5,h\n");
        decant.load("t", arguments).failed(1, "the key id is null in 3 rows", "--max-rejects");
        assertThat(decant.rows("FROM t")).containsExactly("1,c");
        assertThat(decant.rows("SELECT raw ->> 'v' FROM t__rejects WHERE input = '--sql'"))
                .containsExactlyInAnyOrder("b", "d");
    }

    @Test
    void syncRefusesSqlThatDropsOrChangesTheInputsName() {
        decant.load(
                        "t",
                        "orders-1.csv",
                        "--mode",
                        "sync",
                        "--sql",
                        "SELECT id, parse_filename(input, true) AS input FROM input")
                .failed(2, "'input', which the SQL changes");
        decant.load("t", "orders-1.csv", "--mode", "sync", "--sql", "SELECT id FROM input")
                .failed(2, "'input'");
    }

    @Test
    void checksSeeTheWholeTableAndShowWhatBreaksThem() {
        decant.load("customers", "customers.csv").succeeded();
        String[] arguments = {
            "orders-*",
            "--checks",
            "unique=id",
            "--checks",
            "not-null=amount",
            "--checks",
            "that=amount < 100 -- a comment",
            "--checks",
            "references=customer=customers.id"
        };
        decant.load("t", arguments).succeeded();
        decant.write("orders-2.csv", "id,customer,amount\n1,1,7\n4,99,8\n5,,\n6,2,500\n");
        decant.load("t", arguments)
                .failed(1, "unique=id fails for 2 rows", "\"customer\":99", "\"amount\":null", "\"amount\":500");
        assertThat(decant.rows("SELECT id FROM t")).containsExactly("1", "2");

        decant.write("orders-2.csv", "id,customer,amount\n3,,7\n");
        decant.load("t", arguments).succeeded();
        assertThat(decant.rows("SELECT id FROM t")).containsExactly("1", "2", "3");
    }

    @Test
    void aNewCheckRunsThoughNothingIsNew() {
        decant.load("t", "orders-1.csv").succeeded();
        for (int run = 0; run < 2; run++) {
            decant.load("t", "orders-1.csv", "--checks", "that=amount > 5").failed(1, "\"amount\":5");
        }
        decant.load("t", "orders-1.csv", "--checks", "unique=amuont").failed(2, "did you mean amount?");
        decant.load("t", "orders-1.csv", "--checks", "that=amount > 0").succeeded();
    }

    @Test
    void aModelRunsAgainOnlyWhenItsSqlOrItsTablesChange() {
        String sql = "SELECT sum(amount) AS total, uuid() AS run FROM orders";
        decant.load("orders", "orders-*").succeeded();
        decant.load("m", "--sql", sql).succeeded();
        List<String> first = decant.rows("FROM m");
        decant.load("customers", "customers.csv").succeeded();
        decant.load("m", "--sql", sql).succeeded();
        assertThat(decant.rows("FROM m")).isEqualTo(first);

        decant.write("orders-2.csv", "id,customer,amount\n3,1,9007199254740993\n");
        decant.load("orders", "orders-*").succeeded();
        decant.load("m", "--sql", sql).succeeded();
        assertThat(decant.rows("SELECT total FROM m")).containsExactly("9007199254741008");
        decant.load("m", "--sql", "SELECT id FROM orders WHERE false").succeeded();
        assertThat(decant.output("sql", "FROM m")).isEqualTo("id\n");
    }

    @Test
    void aColumnThatBearsATablesNameIsNoDependency() {
        String sql = "SELECT uuid() AS run, 1 AS customers FROM orders LIMIT 1";
        decant.load("orders", "orders-*").succeeded();
        decant.load("m", "--sql", sql).succeeded();
        List<String> first = decant.rows("FROM m");
        decant.load("customers", "customers.csv").succeeded();
        decant.load("m", "--sql", sql).succeeded();
        assertThat(decant.rows("FROM m")).isEqualTo(first);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT sum(n) AS n, shop FROM input GROUP BY shop                             | for {"shop":"a"}
            CREATE MACRO m(x) AS sum(x); SELECT upper(shop) AS s, m(n) FROM input GROUP BY 1 | for {"s":"A"}
            WITH rows AS (FROM input) SELECT DISTINCT shop, n FROM rows ORDER BY n        | for {"shop":"a","n":1.5}
            FROM input QUALIFY row_number() OVER (PARTITION BY shop ORDER BY n) = 1       | for {"shop":"a"}
            SELECT count(*) FROM input                                                    | has stored a result
            SELECT day, shop, sum(n) FROM input GROUP BY ALL                              |
            SELECT DISTINCT * FROM input                                                  |
            SELECT shop, (SELECT sum(x) FROM unnest([n, n]) t(x)) AS twice FROM input     |
            """)
    void aGroupThatTwoRunsShareStopsTheSecond(String sql, @Nullable String group) {
        decant.write("g1.csv", "day,shop,n\n1,a,1.5\n1,a,2.5\n");
        decant.load("t", "g?.csv", "--sql", sql).succeeded();
        decant.write("g2.csv", "day,shop,n\n2,a,1.5\n");

        Decant.Result second = decant.load("t", "g?.csv", "--sql", sql);
        if (group == null) {
            second.succeeded();
        } else {
            second.failed(1, group, "a model");
            decant.load("t", "g?.csv", "--sql", sql, "--mode=append").succeeded();
        }
    }

    @Test
    void aVariableTellsTheResultsOfTwoRunsApart() {
        for (int day = 1; day <= 2; day++) {
            decant.write("g" + day + ".csv", "n\n" + day + "\n");
            decant.load("t", "g?.csv", "--sql=SELECT $date AS day, count(*) FROM input", "--date=2024-01-0" + day)
                    .succeeded();
        }
        assertThat(decant.rows("FROM t")).containsExactly("2024-01-01,1", "2024-01-02,1");
    }

    @Test
    void chanceNeverChoosesTheWinnerOfAKey() {
        decant.write("a.csv", "id,version\n7,2\n7,1\n7,1\n");
        String sql = "SELECT DISTINCT * FROM input";
        decant.load("t", "a.csv", "--mode", "merge", "--key", "id", "--sql", sql)
                .failed(1, "key 7", "ORDER BY");
        decant.load("t", "a.csv", "--mode", "merge", "--key", "id", "--sql", sql + " ORDER BY version")
                .succeeded();
        assertThat(decant.rows("FROM t")).containsExactly("7,2");
        decant.load("customers", "customers.csv").succeeded();
        decant.load("u", "a.csv", "--mode", "merge", "--key", "id", "--sql", "SELECT i.* FROM input i, customers")
                .failed(1, "key 7", "ORDER BY");
    }

    @Test
    void aModelAndALoadedTableDoNotOverwriteEachOtherUnasked() {
        decant.load("t", "orders-1.csv").succeeded();
        decant.load("t", "--sql", "SELECT 1 AS n").failed(2, "2 rows from orders-1.csv", "--rebuild");
        decant.load("t", "--sql", "SELECT 1 AS n", "--rebuild").succeeded();
        decant.load("t", "orders-1.csv").failed(2, "model", "--rebuild");
        assertThat(decant.rows("FROM t")).containsExactly("1");
    }

    @Test
    void aModelFollowsTheFilesThatItReads() {
        for (String value : List.of("1", "2")) {
            decant.write("rates.csv", "rate\n" + value + "\n");
            decant.load("rates", "--sql", "FROM 'rates.csv'").succeeded();
            assertThat(decant.rows("FROM rates")).containsExactly(value);
        }
    }

    @Test
    void aModelFollowsTheClock() {
        decant.load("t", "--sql", "SELECT now() AS moment").succeeded();
        List<String> first = decant.rows("FROM t");
        decant.load("t", "--sql", "SELECT now() AS moment").succeeded();
        assertThat(decant.rows("FROM t")).isNotEqualTo(first);
    }

    @Test
    void sqlThatLeavesNoRowsIsNamed() {
        decant.write("n.csv", "n\n1\n");
        assertThat(decant.load("t", "n.csv", "--sql", "FROM input WHERE n > 1")
                        .succeeded()
                        .err())
                .contains("no rows of 1 row");
    }

    @Test
    void aRebuildIsNotMisledByTheRowsThatItDiscards() {
        decant.load("t", "orders-*").succeeded();
        decant.write("orders-2.csv", "id,customer,amount\n3,1,7\n");
        String sql = "FROM input ANTI JOIN t USING (id)";
        decant.load("t", "orders-*", "--sql", sql).failed(2, "its SQL reads the rows", "--rebuild");
        decant.load("t", "orders-*", "--sql", sql, "--rebuild").succeeded();
        decant.write("orders-3.csv", "id,customer,amount\n4,1,8\n3,1,7\n");
        decant.load("t", "orders-*", "--sql", sql).succeeded();
        assertThat(decant.rows("SELECT id FROM t")).containsExactlyInAnyOrder("1", "2", "3", "4");
    }

    @Test
    void aModelNeverReadsTheOldCopyOfATableThatHasMovedAway() {
        String project = "tables:\n  t: {from: 'orders-*', to: %s}\n  m: {sql: FROM t}\n";
        decant.write("decant.yaml", project.formatted("warehouse"));
        decant.output("run");
        decant.write("decant.yaml", project.formatted("exports"));
        decant.write("orders-9.csv", "id,customer,amount\n99,1,8\n");
        decant.output("run");
        assertThat(decant.rows("SELECT id FROM m EXCEPT SELECT id FROM t")).containsExactly("99");
    }

    @Test
    void aModelFollowsADatabaseThatItAttaches(@TempDir Path elsewhere) {
        String attach = "ATTACH '" + elsewhere.resolve("d.duckdb") + "';";
        for (String value : List.of("1", "2")) {
            decant.output("sql", attach + "CREATE OR REPLACE TABLE d.t AS SELECT " + value + " AS n; FROM d.t");
            decant.load("m", "--sql", attach + "FROM d.t").succeeded();
            assertThat(decant.rows("FROM m")).containsExactly(value);
        }
    }

    @Test
    void aReferenceBetweenTextAndNumbersMatchesOnlyTheSameDigits() {
        decant.load("customers", "customers.csv").succeeded();
        decant.write("codes.csv", "code\n1\n002\n1.5\nx\n");
        decant.load("t", "codes.csv", "--checks", "references=code=customers.id")
                .failed(1, "fails for 3 rows");
        decant.load("codes", "codes.csv").succeeded();
        decant.load("t", "customers.csv", "--checks", "references=id=codes.code")
                .failed(1, "fails for 1 row", "Bo");
    }

    @Test
    void aStructWithoutNamesGetsSomeAndAUnionIsRefused() {
        decant.write("k.csv", "k\n1\n");
        decant.load("rows", "k.csv", "--cluster=k", "--sql=SELECT k, row(1.5, map {'a': row('b')}) AS r FROM input")
                .succeeded();
        assertThat(decant.rows("SELECT r._field_1, r._field_2['a']._field_1 FROM rows"))
                .containsExactly("1.5,b");
        decant.load("unions", "k.csv", "--cluster=k", "--sql=SELECT k, k::UNION(n BIGINT, s TEXT) AS u FROM input")
                .failed(2, "column u has a UNION", "to_json");
    }
}
