package dev.decant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What one row or input may and may not do to the columns of the others. */
class TypesAcrossRowsTest {
    private Decant decant;

    @BeforeEach
    void enter(@TempDir Path folder) {
        decant = Decant.in(folder);
    }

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
}
