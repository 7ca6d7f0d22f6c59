package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestPostgres;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeveralDestinationsTest {
    private final TestPostgres server = new TestPostgres();
    private final String postgres = server.address(TestPostgres.port());
    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder).withEnv("PGPASSWORD", TestPostgres.PASSWORD);
        decant.write("in/1.csv", "a\n1\n");
        decant.write("decant.yaml", "tables:\n  t: {from: in, to: [warehouse, \"" + postgres + "\"]}\n");
    }

    private void assertBothHold(String... values) {
        assertThat(decant.rows("SELECT a FROM t ORDER BY a")).containsExactly(values);
        assertThat(server.sql("SELECT a FROM t ORDER BY a")).containsExactly(values);
    }

    @Test
    void rowsAreStagedOnce() {
        String random = "SELECT CAST(uuid() AS text) AS a";
        decant.load("t", "in", "--sql", random + " FROM input", "--to", "warehouse", "--to", postgres)
                .succeeded();
        assertBothHold(decant.rows("FROM t").get(0));
        decant.load("m", "--sql", random, "--to", postgres, "--to", "warehouse").succeeded();
        assertThat(server.sql("TABLE m")).isEqualTo(decant.rows("FROM m"));
    }

    @Test
    void oneThatIsBehindCatchesUp() {
        decant.load("t", "in").succeeded();
        assertThat(decant.output("run", "--dry-run")).contains("load,in/1.csv,new (at " + postgres + ")");
        assertThat(server.sql("SELECT to_regclass('_decant_loads')")).containsOnlyNulls();
        decant.write("in/2.csv", "a\n2\n");
        decant.output("run");
        assertBothHold("1", "2");
    }

    @Test
    void oneThatFailsHoldsNoOtherBack() {
        decant.withEnv("PGPASSWORD", "wrong")
                .load("t", "in", "--to", postgres, "--to", "warehouse")
                .failed(4, "authentication failed", "up to date at warehouse");
        assertThat(decant.rows("FROM t")).containsExactly("1");
        decant.output("run");
        assertBothHold("1");
    }

    @Test
    void aPipeReachesEachOnceEvenWhenTheyDiffer() {
        decant.load("t", "in").succeeded();
        decant.withStdin("a\n2\n")
                .load("t", "-", "--to", postgres, "--to", "warehouse", "--to", postgres)
                .succeeded();
        assertThat(decant.rows("FROM t")).containsExactly("1", "2");
        assertThat(server.sql("TABLE t")).containsExactly("2");
    }

    @Test
    void statusAndDropFollowTheProject() {
        decant.output("run");
        assertThat(decant.run("status").succeeded().lines())
                .hasSize(3)
                .anyMatch(line -> line.startsWith("t,1,") && line.endsWith(",warehouse"))
                .anyMatch(line -> line.startsWith("t,1,") && line.endsWith("," + postgres));
        assertThat(decant.output("status", "t", "--to", postgres)).contains("in/1.csv", "bigint", "loaded");
        decant.output("drop", "t");
        assertThat(server.sql("SELECT to_regclass('t')")).containsOnlyNulls();
        decant.run("status", "t", "--to", postgres).failed(2, "no table t");
        decant.output("run");
        assertBothHold("1");
    }
}
