package dev.decant.cli.models;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Models as files, and the commands that choose among a project's tables. */
class ModelFilesTest {
    private static final String ORDERS = "tables:\n  orders: {from: 'orders-*.csv'}\n";

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder);
        decant.write("orders-1.csv", "id,amount\n1,10\n2,5\n");
        decant.write("decant.yaml", ORDERS);
        decant.write("models/a_report.sql", "-- The sum.\nSELECT sum(amount) AS total FROM shop.large;\n");
        decant.write("models/staging/deep/Shop.Large.SQL", "FROM orders WHERE amount > 7");
    }

    @Test
    void eachFileIsAModelThatRunsAfterWhatItReads() {
        decant.write("models/.#a_report.sql", "an editor's");
        decant.write("models/notes.md", "not SQL");
        decant.output("run");
        assertThat(decant.rows("FROM a_report")).containsExactly("10");

        decant.write("models/staging/deep/Shop.Large.SQL", "FROM orders");
        decant.output("run");
        assertThat(decant.rows("FROM a_report")).containsExactly("15");
    }

    @Test
    void theProjectFileAddsKeysAndDescriptions() {
        decant.write(
                "decant.yaml", ORDERS + "  shop.large: {description: 'Over ${7}.', checks: {that: amount < 20}}\n");
        decant.output("run");
        assertThat(decant.output("status", "shop.large")).contains("\nOver ${7}.\n");
        assertThat(decant.output("status", "shop.large", "-o", "jsonl")).contains("\"description\":\"Over ${7}.\"");
        assertThat(decant.output("status")).contains(",description\n", ",Over ${7}.\n");

        decant.write("orders-2.csv", "id,amount\n3,30\n");
        decant.run("run").failed(1, "shop.large: the check that=amount < 20 fails");
    }

    @Test
    void aFileThatATableNamesIsNoModelOfItsOwn() {
        decant.write("models/clean.sql", "SELECT id, amount * 2 AS amount FROM input");
        decant.write("decant.yaml", "tables:\n  orders: {from: 'orders-*.csv', sql-file: ./models/clean.sql}\n");
        decant.output("run");
        assertThat(decant.rows("SELECT name FROM (SHOW ALL TABLES) ORDER BY 1"))
                .containsExactly("a_report", "large", "orders");
    }

    @Test
    void modelsNeedNoDeclaredTable() {
        decant.write("decant.yaml", "");
        decant.output("load", "orders", "orders-1.csv");
        decant.output("run", "orders+");
        assertThat(decant.rows("FROM a_report")).containsExactly("10");
    }

    @Test
    void mistakesNameTheirFiles() {
        decant.write("models/other/a_report.sql", "SELECT 1");
        decant.write("models/orders.sql", "SELECT 1");
        decant.write("models/my-model.sql", "SELECT 1");
        decant.write("models/blank.sql", "-- nothing yet");
        decant.write("models/pasted.sql", "select * from {{ ref('orders') }}");
        decant.run("run")
                .failed(
                        2,
                        "models/other/a_report.sql: the table a_report is also defined in models/a_report.sql",
                        "models/orders.sql: the table orders is also defined in decant.yaml, line 2",
                        "models/my-model.sql: 'my-model' cannot name a table",
                        "models/blank.sql: the SQL is empty",
                        "models/pasted.sql: the SQL holds one of dbt's templates");
    }

    @Test
    void anErrorOfSqlNamesItsFile() {
        decant.write("models/a_report.sql", "SELECT\n  nothing FROM orders");
        decant.run("run").failed(2, "a_report: models/a_report.sql: ", "nothing");
    }

    @Test
    void aPlusAddsWhatDependsOnATable() {
        decant.write("other.csv", "id\n1\n");
        decant.write("decant.yaml", ORDERS + "  other: {from: other.csv}\n");
        assertThat(planned("orders")).containsExactly("orders");
        assertThat(planned("orders+")).containsExactly("orders", "shop.large", "a_report");
        assertThat(planned("a_report+")).containsExactly("orders", "shop.large", "a_report");
        assertThat(planned("+a_report")).containsExactly("orders", "shop.large", "a_report");
        assertThat(planned("other+")).containsExactly("other");
        decant.run("run", "ordrs+").failed(2, "declares no table ordrs", "did you mean orders?");
    }

    @Test
    void aRebuildWithAPlusLosesNoRowOfADependentLoad() {
        String lines = "  lines: {from: %s, checks: {references: {id: orders.id}}}\n";
        for (String id : List.of("1", "2")) {
            decant.write("lines-" + id + ".csv", "id\n" + id + "\n");
            decant.write("decant.yaml", ORDERS + lines.formatted("lines-" + id + ".csv"));
            decant.output("run");
        }
        assertThat(decant.withTerminal(80).run("run", "orders+", "--rebuild").err())
                .contains("orders: rebuilt", "a_report: rebuilt", "lines: up to date");
        assertThat(decant.rows("FROM lines")).containsExactly("1", "2");
    }

    private List<String> planned(String selection) {
        return decant.output("run", selection, "--dry-run")
                .lines()
                .skip(1)
                .map(line -> line.split(",", 2)[0])
                .toList();
    }
}
