package dev.decant.cli.models;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    private static final String PROJECT = """
            tables:
              customers: {from: customers.csv, mode: replace, checks: {unique: [id]}}
              orders: {from: 'orders-*.csv', checks: {not-null: id, references: {customer: customers.id}}}
              plain: {sql: FROM orders}
            """;

    private Decant decant;

    @BeforeEach
    void start(@TempDir Path folder) {
        decant = Decant.in(folder);
        decant.write("customers.csv", "id\n1\n2\n");
        decant.write("orders-1.csv", "id,customer\n1,1\n2,2\n3,2\n");
        decant.write("decant.yaml", PROJECT);
    }

    @Test
    void listsEveryCheckAndLoadsNothing() {
        decant.output("run");
        decant.write("orders-2.csv", "id,customer\n,9\n");
        String status = decant.output("status");
        assertThat(decant.output("check").lines())
                .containsExactly(
                        "table,check,result,failing_rows",
                        "customers,unique=id,passed,0",
                        "orders,not-null=id,passed,0",
                        "orders,references=customer=customers.id,passed,0");
        assertThat(decant.output("status")).isEqualTo(status);
    }

    @Test
    void findsWhatAnotherTableHasBroken() {
        decant.output("run");
        decant.write("customers.csv", "id\n1\n3\n");
        decant.output("run", "customers");
        decant.output("check", "customers");
        Decant.Result result = decant.run("check", "customers+").failed(1, "fails for 2 rows", "\"id\":3");
        assertThat(result.lines()).contains("orders,references=customer=customers.id,failed,2");
    }

    @Test
    void aTableThatCannotBeCheckedFailsAlone() {
        decant.output("run", "customers");
        assertThat(decant.run("check").failed(2, "orders: it is not loaded").lines())
                .contains("customers,unique=id,passed,0", "orders,not-null=id,not run,");
        decant.run("check", "order").failed(2, "did you mean orders?");
    }

    @Test
    void checksCanBeGivenForAnyTable(@TempDir Path other) {
        Decant bare = Decant.in(other);
        bare.withStdin("id\n1\n1\n").output("load", "t", "-");
        bare.run("check", "t", "--checks", "unique=id").failed(1, "unique=id fails for 2 rows");
        bare.output("check", "t", "--checks", "that=id < $most::INT", "--var", "most=2");
        bare.run("check").failed(2, "there is no decant.yaml");
    }

    @Test
    void eachTableOfAGroupIsChecked() {
        decant.write("in/a.csv", "id\n1\n");
        decant.write("in/b.csv", "id\n2\n2\n");
        decant.write("decant.yaml", "tables:\n  raw.*: {from: in}\n");
        decant.output("run");
        decant.write("decant.yaml", "tables:\n  raw.*: {from: in, checks: {unique: id}}\n");
        assertThat(decant.run("check").failed(1).lines())
                .endsWith("raw.a,unique=id,passed,0", "raw.b,unique=id,failed,2");
        decant.output("check", "raw.a");
    }
}
