package dev.decant.cli.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.CommandTest;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** What an undo brings back, and what the runs after it do. */
class UndoTest extends CommandTest {
    private static final String PAYMENTS = "id,amount\n1,10\n2,20\n3,30\n";

    @Test
    void aTruncatedFileIsUndoneAndCannotStrikeAgainUnasked() throws IOException {
        decant.write("decant.yaml", """
                tables:
                  payments: {from: payments.csv, mode: replace}
                  revenue: {sql: SELECT sum(amount) AS total FROM payments}
                """);
        decant.write("payments.csv", PAYMENTS);
        decant.output("run");
        decant.write("payments.csv", "id,amount\n1,10\n");
        assertThat(decant.run("run").succeeded().err()).contains("decant undo payments");

        decant.output("undo", "payments");

        assertThat(decant.rows("SELECT count(*) FROM '" + folder + "/warehouse/payments/*.parquet'"))
                .containsExactly("3");
        decant.run("run").failed(1, "repeat the load that was undone", "--allow-shrink");
        assertThat(decant.rows("SELECT count(*) FROM payments")).containsExactly("3");

        decant.write("payments.csv", PAYMENTS);
        assertThat(decant.withTerminal(100).run("run").succeeded().err()).contains("payments: up to date");
        assertThat(decant.rows("FROM revenue")).containsExactly("60");
        WarehouseFiles.assertTidy(folder);
    }

    @Test
    void rejectsColumnsAndTheRecordComeBackSoAMendedInputLoads() throws IOException {
        String[] load = {"*.json", "--max-rejects", "1", "--allow-drift"};
        decant.write("a.json", "{\"n\":1}\n");
        decant.load("t", load).succeeded();
        String inputs = decant.output("status", "t", "--show", "inputs");
        decant.write("b.json", "{\"n\":2.5,\"extra\":true}\n{oops}\n");
        decant.load("t", load).succeeded();

        decant.output("undo", "t");

        assertThat(decant.output("sql", "FROM t")).isEqualTo("n\n1\n");
        assertThat(decant.rows("FROM t__rejects")).isEmpty();
        assertThat(decant.output("status", "t", "--show", "inputs")).isEqualTo(inputs);
        WarehouseFiles.assertTidy(folder);

        decant.output("undo", "t", "--to-version", "2");
        assertThat(decant.rows("SELECT input FROM t__rejects")).containsExactly("b.json");

        decant.output("undo", "t");
        decant.write("b.json", "{\"n\":2}\n");
        assertThat(decant.load("t", load).succeeded().err()).isEmpty();
        assertThat(decant.rows("FROM t")).containsExactly("1", "2");
        WarehouseFiles.assertTidy(folder);
    }

    @Test
    void aRunThatLoadsAnUndoneInputAgainSaysSoAndDoublesNothing() {
        decant.write("a.csv", "n\n1\n");
        decant.load("t", "*.csv").succeeded();
        decant.write("b.csv", "n\n2\n");
        decant.load("t", "*.csv").succeeded();

        assertThat(decant.withTerminal(100).run("undo", "t").err())
                .contains("Taken back: b.csv", "t: back to version 1, with 1 row");

        assertThat(decant.load("t", "*.csv").succeeded().err())
                .contains("warning: t: this run has brought back what was undone: b.csv");
        assertThat(decant.rows("FROM t")).containsExactly("1", "2");
    }

    @Test
    void soDoesOneThatChangesAnOptionAgainButNotOneThatTriesAnother() {
        decant.write("a.csv", "n\n1\n");
        decant.load("t", "a.csv").succeeded();
        decant.load("t", "a.csv", "--jq", "{n: 100}").succeeded();

        assertThat(decant.withTerminal(100).run("undo", "t").err()).contains("Taken back: --jq");
        assertThat(decant.load("t", "a.csv", "--jq", "{n: 100}").err()).contains("what was undone: --jq");
        decant.output("undo", "t");
        assertThat(decant.load("t", "a.csv", "--jq", "{n: 11}").err()).isEmpty();
        assertThat(decant.rows("FROM t")).containsExactly("11");
    }

    @Test
    void eachUndoGoesFurtherBackUntilNothingIsLeft() {
        decant.run("undo", "t").failed(2, "there is no table t");
        decant.load("t", "missing.csv").failed(3);
        decant.run("undo", "t").failed(2, "no load of it has succeeded");
        decant.withStdin("n\n1\n").load("t", "-").succeeded();
        decant.run("undo", "t").failed(2, "nothing to undo");
        decant.withStdin("n\n2\n").load("t", "-").succeeded();
        decant.withStdin("n\n3\n").load("t", "-").succeeded();

        decant.output("undo", "t");
        assertThat(decant.rows("FROM t")).containsExactly("1", "2");
        decant.output("undo", "t");
        assertThat(decant.rows("FROM t")).containsExactly("1");

        decant.run("undo", "t").failed(2, "nothing to undo", "--to-version 4");
        decant.run("undo", "t", "--to-version", "5").failed(2, "the present one");
        decant.run("undo", "t", "--to-version", "9").failed(2, "there is no version 9");
        decant.run("undo", "t__rejects").failed(2, "goes with it");
        decant.output("clean", "--versions");
        decant.withStdin("n\n4\n").load("t", "-", "--keep-versions", "1").succeeded();
        decant.run("undo", "t").failed(2, "version 5 is no longer kept");
    }

    @Test
    void theMarkOfSinceGoesBackWithTheRows() throws SQLException {
        String[] load = {"shop.db", "--mode", "append", "--since", "n"};
        try (Connection shop = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
                Statement sql = shop.createStatement()) {
            sql.executeUpdate("CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (1), (2)");
            decant.load("t", load).succeeded();
            sql.executeUpdate("INSERT INTO t VALUES (900)");
            decant.load("t", load).succeeded();
            sql.executeUpdate("UPDATE t SET n = 3 WHERE n = 900");
        }

        decant.output("undo", "t");
        decant.load("t", load).succeeded();

        assertThat(decant.rows("FROM t")).containsExactly("1", "2", "3");
    }

    @Test
    void theHistoryShowsAnUndoAsAnyOtherChange() {
        String[] merge = {"*.csv", "--mode", "merge", "--key", "id", "--history"};
        String history = "SELECT id, v, valid_to IS NULL FROM t__history ORDER BY id, valid_from";
        decant.write("a.csv", "id,v\n1,good\n");
        decant.load("t", merge).succeeded();
        decant.write("b.csv", "id,v\n1,bad\n2,bad\n");
        decant.load("t", merge).succeeded();

        decant.output("undo", "t");

        assertThat(decant.rows(history)).containsExactly("1,good,false", "1,bad,false", "1,good,true", "2,bad,false");
    }

    @Test
    void aModelIsMadeAnewByTheRunAfterItsUndo() {
        decant.write("decant.yaml", "tables:\n  t: {from: '*.csv'}\n  total: {sql: SELECT sum(n) AS n FROM t}\n");
        decant.write("a.csv", "n\n1\n");
        decant.output("run");
        decant.write("b.csv", "n\n2\n");
        decant.output("run");

        decant.output("undo", "total");
        assertThat(decant.rows("FROM total")).containsExactly("1");
        decant.output("run");
        assertThat(decant.rows("FROM total")).containsExactly("3");
    }

    @Test
    void onlyTheWarehouseHasVersions() {
        decant.write("decant.yaml", """
                tables:
                  away: {from: '*.csv', to: lake}
                  both: {from: '*.csv', to: [warehouse, lake]}
                """);
        decant.write("a.csv", "n\n1\n");
        decant.output("run");
        decant.write("b.csv", "n\n2\n");
        decant.output("run");

        decant.run("undo", "away").failed(2, "it lives at lake, and undo works only in the warehouse");
        decant.run("diff", "away").failed(2, "it lives at lake");
        decant.run("rename", "away", "gone").failed(2, "it lives at lake");
        decant.run("undo", "both").failed(2, "it also lives at lake", "--to warehouse");
        decant.output("undo", "both", "--to", "warehouse");
        assertThat(decant.rows("FROM \"both\"")).containsExactly("1");
    }
}
