package dev.decant.cli.loads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.CommandTest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits of tables that have several row groups, whose pages are copied where they do not change. */
class PartEditsTest extends CommandTest {
    private static final String ROWS = """
            SELECT range AS id, range % 7 AS file_row_number, if(range % 5 = 0, NULL, 'n' || range % 999) AS file_index
            FROM range(500000)""";

    @ParameterizedTest
    @ValueSource(strings = {"FROM input", "SELECT *, [id] AS list FROM input", ""})
    void aMergeKeepsTheOrderOfTheOtherRows(String sql) {
        // The second row group loses all its rows, the third none, and the others a few.
        String changed = "id % 50000 = 7 AND id NOT BETWEEN 245000 AND 380000 OR id BETWEEN 120000 AND 245759";
        decant.output("sql", ROWS + " UNION ALL SELECT 3, 0, 'again'", "--out", "a.parquet");
        decant.output(
                "sql", "SELECT id, 9 AS file_row_number FROM (" + ROWS + ") WHERE " + changed, "--out", "b.parquet");
        for (String file : List.of("a.parquet", "b.parquet")) {
            List<String> options = new ArrayList<>(List.of(file, "--mode", "merge", "--key", "id"));
            options.addAll(sql.isEmpty() ? List.of() : List.of("--sql", sql));
            decant.load("t", options.toArray(String[]::new));
        }
        assertTableIs(
                "id, file_row_number, file_index",
                "FROM (" + ROWS + ") WHERE id <> 3 AND NOT (" + changed + ") UNION ALL SELECT 3, 0, 'again'"
                        + " UNION ALL SELECT id, 9, file_index FROM (" + ROWS + ") WHERE " + changed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"FROM input", ""})
    void aNewAndAWiderColumnLeaveTheOthersAsTheyWere(String sql) {
        decant.output("sql", ROWS, "--out", "a.parquet");
        decant.write("b.csv", "id,file_row_number,late\n-1,1.5,x\n");
        decant.write("c.csv", "id,late,later\n-2,,2020-01-31\n");
        for (String file : List.of("a.parquet", "b.csv", "c.csv")) {
            decant.load("t", sql.isEmpty() ? new String[] {file} : new String[] {file, "--sql", sql});
        }
        assertTableIs(
                "*",
                "SELECT id, file_row_number::DOUBLE AS file_row_number, file_index, NULL AS late, NULL AS later FROM ("
                        + ROWS
                        + ") UNION ALL VALUES (-1, 1.5, NULL, 'x', NULL), (-2, NULL, NULL, NULL, DATE '2020-01-31')");
        assertThat(decant.rows("SELECT count(*) FROM t WHERE id > 499990 AND late IS NULL"))
                .containsExactly("9");
    }

    private void assertTableIs(String columns, String expected) {
        assertThat(Arrays.mismatch(
                        decant.run("sql", "SELECT " + columns + " FROM t").bytes(),
                        decant.run("sql", expected).succeeded().bytes()))
                .as("where the rows first differ")
                .isEqualTo(-1);
    }
}
