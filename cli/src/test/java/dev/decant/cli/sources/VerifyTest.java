package dev.decant.cli.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class VerifyTest extends CommandTest {
    @Test
    void rowsArePairedByKey() {
        decant.write("decant.yaml", "tables: {t: {from: a.csv, mode: merge, key: id}}");
        decant.write("a.csv", "id,v,w\n1,a,1\n2,b,2\n3,c,3\n");
        decant.output("run");
        assertThat(decant.run("verify", "t").succeeded().err()).contains("t: matches the source's 3 rows");
        String history = decant.output("status", "t", "-o", "json");
        decant.write("a.csv", "id,v,w\n1,a,1\n2,b,2.4\n4,d,4\n");
        Decant.Result result = decant.run("verify", "t", "-o", "jsonl")
                .failed(1, "1 missing, 1 extra, 1 different", "--mode merge keeps rows");
        assertThat(decant.cat(result.out(), "--jq", "{difference, key, column}", "-o", "csv")
                        .lines())
                .containsExactly("difference,key,column", "missing,id=4,\"\"", "extra,id=3,\"\"", "different,id=2,w");
        assertThat(result.out()).contains("\"source\":\"2.4\",\"stored\":\"2\"");
        assertThat(decant.output("status", "t", "-o", "json")).isEqualTo(history);
    }

    @Test
    void withoutAKeyRowsAreCounted() {
        Random random = new Random(7);
        List<String> values = List.of(
                "{\"a\":1,\"b\":2}",
                "{\"a\":2,\"b\":1}",
                "{\"s\":\"\"}",
                "{\"s\":null}",
                "{\"l\":[]}",
                "{\"l\":[1]}",
                "{\"l\":[null]}");
        StringBuilder before = new StringBuilder();
        StringBuilder after = new StringBuilder();
        int missing = 0;
        int extra = 0;
        for (String value : values) {
            int stored = 1 + random.nextInt(9);
            int present = 1 + random.nextInt(9);
            before.append((value + "\n").repeat(stored));
            after.insert(0, (value + "\n").repeat(present));
            missing += Math.max(0, present - stored);
            extra += Math.max(0, stored - present);
        }
        decant.write("a.jsonl", before.toString());
        decant.load("t", "a.jsonl").succeeded();
        decant.output("verify", "t");
        decant.write("a.jsonl", after.toString());
        decant.run("verify", "t").failed(1, missing + " missing, " + extra + " extra");
    }

    @Test
    void valuesThatDuckDbHashesAlikeDiffer() {
        decant.write("decant.yaml", "tables: {t: {from: a.csv, types: {n: 'decimal(38,2)'}}}");
        decant.write("a.csv", "n\n0.00\n");
        decant.output("run");
        decant.write("a.csv", "n\n-0.01\n");

        decant.run("verify", "t").failed(1, "1 missing, 1 extra");
    }

    @Test
    void aModelIsRunAgain() {
        decant.write("decant.yaml", "tables: {t: {from: '*.csv'}, total: {sql: SELECT sum(n) AS n FROM t}}");
        decant.write("a.csv", "n\n1\n");
        decant.output("run");
        decant.output("verify", "total");
        decant.write("b.csv", "n\n2\n");
        decant.output("run", "t");
        decant.run("verify", "total").failed(1, "1 missing, 1 extra");
    }

    @Test
    void theLoadedDaysAreReadAgain() {
        decant.write("2024-01-01.csv", "n\n1\n");
        decant.write("2024-01-02.csv", "n\n2\n");
        decant.load("t", "${date}.csv", "--date", "2024-01-01..2024-01-02", "--tag", "date")
                .succeeded();
        assertThat(decant.run("verify", "t", "${date}.csv", "--tag", "date")
                        .succeeded()
                        .err())
                .contains("only the days that are loaded", "2 rows");
    }

    @Test
    void itSaysWhatItCouldNotCompare() throws IOException {
        Path gone = decant.write("a.csv", "n,old\n1,x\n");
        decant.write("b.csv", "n\n2\n");
        decant.load("t", "*.csv", "--allow-drift").succeeded();
        Files.delete(gone);
        decant.run("verify", "t").failed(1, "no longer gives a.csv", "no such column: old", "0 missing, 1 extra");
        decant.load("u", "b.csv", "--jq", "{m: .n}").succeeded();
        decant.run("verify", "u").failed(2, "inputs and options");
        decant.run("verify", "none").failed(2, "no such table");
        decant.run("verify", "none", "b.csv").failed(1, "1 missing");
    }

    @Test
    void eachTableOfADatabaseIsReadWhole() throws SQLException {
        Path file = decant.write(
                        "decant.yaml", "tables: {'shop.*': {from: shop.db, mode: merge, since: at, deletes: true}}")
                .resolveSibling("shop.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(
                    "CREATE TABLE a (id int PRIMARY KEY, at int, v text); CREATE TABLE b (id int PRIMARY KEY, at int);"
                            + " INSERT INTO a VALUES (1, 1, 'x'), (2, 5, 'y')");
            decant.output("run");
            decant.output("verify", "shop.*");
            statement.executeUpdate("UPDATE a SET v = 'unnoticed' WHERE id = 1");
        }
        decant.output("run");
        decant.output("verify", "shop.b");
        assertThat(decant.run("verify", "shop.a").failed(1, "1 different").out())
                .contains("id=1", "unnoticed");
    }
}
