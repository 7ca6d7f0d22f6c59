package dev.decant.cli.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.CommandTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What one row or input may and may not do to the columns of the others. */
class TypesAcrossRowsTest extends CommandTest {
    @Test
    void aColumnFilledOnlyInBadRowsStaysFree() {
        decant.write("a.csv", "id,extra\n1,\nx,1.5\n");
        decant.load("t", "a.csv", "--types", "id=bigint").failed(1, "line 3", "'x'");
        decant.load("t", "a.csv", "--types", "id=bigint", "--max-rejects", "1").succeeded();
        decant.write("b.csv", "id,extra\n2,2024-01-31\n");
        decant.load("t", "b.csv", "--types", "id=bigint").succeeded();
        assertThat(decant.rows("SELECT id, extra + 1 FROM t ORDER BY id")).containsExactly("1,", "2,2024-02-01");
    }

    @Test
    void aRowWithoutAKeyHasNoSayInTheTypes() {
        decant.write("a.csv", "amount,id\n5,1\nsee above,\n6,2\n");
        decant.load("t", "a.csv", "--mode", "merge", "--key", "id", "--max-rejects", "1")
                .succeeded();
        assertThat(decant.rows("SELECT sum(amount) FROM t")).containsExactly("11");
    }

    @Test
    void theKeyOfADateIsNoDate() {
        decant.write("a.csv", "date_id,ship_date_sk\n41000,42000\n41001,42001\n");
        assertThat(decant.load("t", "a.csv").succeeded().err()).isEmpty();
    }

    @Test
    void aCodeAmongNumbersIsFirstOfAllKept() {
        decant.write("a.csv", "zip\n10001\n10002-1234\n10003\n");
        assertThat(decant.load("t", "a.csv").succeeded().err()).contains("hint: keep it with --types zip=text");
    }

    @Test
    void anOnlyRowThatIsBadIsNamed() {
        decant.write("a.csv", "price,day\n1.5,2024-01-01T10:00:00\n");
        decant.load("t", "a.csv", "--types", "day=date").failed(1, "line 2", "has a time of day");
    }

    @Test
    void namesThatDifferInASymbolStayApartAcrossInputsAndRuns() {
        decant.write("a.csv", "id,Cost $\n1,10\n");
        decant.write("b.csv", "id,Cost %\n2,20\n");
        decant.write("c.csv", "id,COST %\n3,30\n");
        assertThat(decant.load("together", "b.csv", "a.csv").succeeded().err()).contains("Cost $", "Cost %");
        decant.load("apart", "a.csv").succeeded();
        assertThat(decant.load("apart", "b.csv").succeeded().err()).contains("Cost $", "Cost %");
        for (String table : new String[] {"together", "apart"}) {
            assertThat(decant.load(table, "c.csv").succeeded().err()).isEmpty();
            assertThat(decant.rows("SELECT id, cost__, cost___2 FROM " + table + " ORDER BY id"))
                    .containsExactly("1,10,", "2,,20", "3,,30");
        }
    }

    @Test
    void aQuotedNumberAmongNumbersIsNotOfferedAsANull() {
        decant.write("a.json", "{\"n\":2}\n{\"n\":\"1\"}\n");
        assertThat(decant.load("t", "a.json").succeeded().err())
                .contains("is a string among numbers", "--types n=bigint")
                .doesNotContain("--nulls");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--mode=once", "--sql=SELECT * FROM input", "--partition=n"})
    void nullWordsWaitForTheValuesThatSettleThem(String option) {
        decant.write("a.csv", "id,n,country\n1,NA,NA\n");
        decant.write("b.csv", "id,n,country\n2,5,ES\n");
        decant.load("t", "a.csv", option).succeeded();
        assertThat(decant.rows("SELECT n, country FROM t")).containsExactly("NA,NA");
        assertThat(decant.load("t", "b.csv", option).succeeded().err()).isEmpty();
        assertThat(decant.rows("SELECT n + 1, country FROM t ORDER BY id")).containsExactly(",NA", "6,ES");
        assertThat(decant.files()).noneMatch(file -> file.startsWith("warehouse") && file.contains("=NA"));
    }

    @Test
    void aNullWordStaysAStringAmongLaterJson() {
        decant.withStdin("{\"id\":1,\"v\":\"none\"}").load("t", "-").succeeded();
        decant.withStdin("{\"id\":2,\"v\":[1]}").load("t", "-").succeeded();
        assertThat(decant.rows("SELECT v->>'$' FROM t ORDER BY id")).containsExactly("none", "[1]");
    }

    @Test
    void infinitiesAreDoublesAmongNumbersAndTextAmongText() {
        decant.write("a.csv", "n,word,big\n1,Inf,1e999\nInf,OF,1\n-Inf,C,2\ninf,P,3\n-Infinity,INF,4\n");
        decant.load("t", "a.csv").succeeded();
        assertThat(decant.rows("SELECT n * 2, word, typeof(big) FROM t"))
                .containsExactly(
                        "2.0,Inf,VARCHAR", "inf,OF,VARCHAR", "-inf,C,VARCHAR", "inf,P,VARCHAR", "-inf,INF,VARCHAR");
        decant.load("whole", "a.csv", "--types", "n=bigint").failed(1, "line 3", "'Inf'");
        decant.load("exact", "a.csv", "--types", "n=decimal(38,0)").failed(1, "line 3", "'Inf'");
    }

    @Test
    void aLaterInfinityWidensWholeNumbers() {
        decant.withStdin("n\n1\n").load("t", "-").succeeded();
        decant.withStdin("{\"n\":{\"$numberDouble\":\"-Infinity\"}}")
                .load("t", "-")
                .succeeded();
        assertThat(decant.rows("FROM t ORDER BY n")).containsExactly("-inf", "1.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--sql=SELECT id, price * 2 AS twice FROM input", "--checks=that=price > 0"})
    void sqlThatFailsOnAnEmptyColumnOffersItsType(String option) {
        decant.write("a.csv", "id,price\n1,\n");
        decant.load("t", "a.csv", option).failed(2, "--types price=double");
        decant.load("t", "a.csv", option, "--types", "price=double").succeeded();
    }

    @Test
    void anInputWithNothingInItIsNamed() {
        decant.write("a.csv", "");
        decant.write("b.csv", "id\n1\n");
        decant.write("c.json", "[]\n");
        assertThat(decant.load("t", "a.csv").succeeded().err()).contains("a.csv is empty");
        assertThat(decant.load("u", "a.csv", "b.csv").succeeded().err()).contains("a.csv is empty");
        assertThat(decant.load("v", "c.json").succeeded().err()).contains("no rows");
    }

    @Test
    void aStoredKeyNeverTurnsNull() {
        decant.withStdin("id,v\nNA,1\n")
                .load("t", "-", "--mode=merge", "--key=id")
                .succeeded();
        decant.withStdin("id,v\n7,2\n")
                .load("t", "-", "--mode=merge", "--key=id")
                .succeeded();
        assertThat(decant.rows("SELECT id FROM t ORDER BY v")).containsExactly("NA", "7");
    }
}
