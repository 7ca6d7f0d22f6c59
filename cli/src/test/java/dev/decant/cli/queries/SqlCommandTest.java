package dev.decant.cli.queries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqlCommandTest extends CommandTest {
    @Test
    void aQueryInAPipeGivesCsvAndNothingElse() {
        Decant.Result result = decant.run("sql", "SELECT 1 AS a, 'b' AS b").succeeded();
        assertThat(result.out()).isEqualTo("a,b\n1,b\n");
        assertThat(result.err()).isEmpty();
        assertThat(decant.files()).isEmpty();
    }

    @Test
    void commentsAndSemicolonsMaySurroundTheQuery() {
        assertThat(decant.rows("-- first; line\nSELECT ';' /* ; */ ; -- done")).containsExactly(";");
    }

    @Test
    void statementsMaySetTheQueryUp() {
        assertThat(decant.rows("CREATE MACRO twice(x) AS 2 * x; SELECT twice(4)"))
                .containsExactly("8");
    }

    @Test
    void pivotDescribeAndExplainAreQueries() {
        assertThat(decant.output("sql", "PIVOT (SELECT 2 AS n, 'x' AS k) ON k USING sum(n)"))
                .isEqualTo("x\n2\n");
        assertThat(decant.output("sql", "DESCRIBE SELECT 1 AS n")).contains("n,INTEGER");
        assertThat(decant.output("sql", "EXPLAIN SELECT 1")).contains("PROJECTION");
    }

    @Test
    void variablesAreValuesAndNeverSql() {
        String hostile = "x'); DROP TABLE t; --";
        assertThat(decant.output("sql", "SELECT $v AS v, '$v' AS w", "--var", "v=" + hostile))
                .isEqualTo("v,w\n" + hostile + ",$v\n");
        assertThat(decant.output("sql", "SELECT 10 > $n AS more", "--var", "n=9"))
                .isEqualTo("more\ntrue\n");
        decant.run("sql", "SELECT $absent").failed(2, "$absent", "--var");
    }

    @Test
    void aChangeIsRefusedRatherThanForgotten() {
        decant.run("sql", "CREATE TABLE t AS SELECT 1").failed(2, "only reads");
        decant.run("sql", "COPY (SELECT 1) TO 'x.csv'").failed(2, "--out");
        for (String explain : List.of("EXPLAIN ANALYZE", "explain analyse verbose", "EXPLAIN (ANALYZE, FORMAT json)")) {
            decant.run("sql", explain + " COPY (SELECT 1) TO '/nowhere/x.csv'").failed(2, "COPY is not a query");
        }
        decant.run("sql", "SELECT 1; SELECT 2").failed(2, "more than one query");
        decant.run("sql", " ; ").failed(2, "empty");
    }

    @Test
    void anErrorPointsAtTheUsersOwnText() {
        decant.run("sql", "SELECT 1,\n  FROM WHERE").failed(2, "syntax error", "LINE 2:   FROM WHERE");
        decant.run("sql", "FROM trips").failed(2, "there is no table trips", "-C");
    }

    @Test
    void aFailureLateInTheResultIsNotTheEndOfIt() {
        decant.run("sql", "SELECT if(range = 900000, 'x', '1')::INT FROM range(1000000)")
                .failed(1, "'x'");
    }

    @Test
    void aLongResultKeepsItsOrder() {
        assertThat(decant.rows("SELECT range FROM range(300000) ORDER BY 1 DESC").stream()
                        .map(row -> -Long.parseLong(row))
                        .toList())
                .hasSize(300_000)
                .isSorted();
    }

    @Test
    void anUnknownEngineIsNamedWithoutItsSettings() {
        Decant.Result result =
                decant.run("sql", "SELECT 1", "--engine", "sprak://me:hunter2@host?spark.password=hunter2");
        result.failed(2, "names no engine");
        assertThat(result.err()).doesNotContain("hunter2");
    }
}
