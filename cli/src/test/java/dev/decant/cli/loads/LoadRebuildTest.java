package dev.decant.cli.loads;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What happens to a table when its options, or the types of its inputs, change. */
class LoadRebuildTest extends CommandTest {
    @Test
    void anEditedProgramRebuildsTheTableFromItsInputs() throws IOException {
        Path first = decant.write("a.json", "{\"n\":1}");
        decant.write("shape.jq", "{n}\n");
        load("*.json", "--jq-file", "shape.jq");
        Files.move(first, folder.resolve("b.json"));
        decant.write("c.json", "{\"n\":2}");
        decant.write("shape.jq", "{m: (.n * 10)}\n");
        load("*.json", "--jq-file", "shape.jq");
        assertThat(decant.output("sql", "FROM t")).isEqualTo("m\n10\n20\n");
    }

    @Test
    void onlyAVariableThatAProgramUsesRebuilds() {
        decant.write("a.json", "{\"n\":1}");
        load("a.json", "--jq", "{v: $v}", "--var", "v=x", "--var", "other=1");
        assertThat(decant.withTerminal(80)
                        .load("t", "a.json", "--jq", "{v: $v}", "--var", "v=x")
                        .err())
                .contains("up to date");
        load("a.json", "--jq", "{v: $v}", "--var", "v=y");
        assertThat(rows()).containsExactly("y");
    }

    @Test
    void contentsThatAreGoneStopARebuild() {
        for (int day = 1; day <= 3; day++) {
            decant.write("export.csv", "n\n" + day + "\n");
            load("export.csv", "--mode", "append");
        }
        decant.load("t", "export.csv", "--mode", "append", "--jq", "{m: .n}")
                .failed(2, "--jq changed", "gone", "--rebuild would lose 2 rows from export.csv");
        assertThat(rows()).containsExactly("1", "2", "3");

        assertThat(load("export.csv", "--mode", "append", "--jq", "{m: .n}", "--rebuild")
                        .err())
                .contains("dropped 2 rows");
        assertThat(rows()).containsExactly("3");
    }

    @Test
    void inputsThatTheRunDoesNotNameStopARebuild() {
        decant.write("a.json", "{\"n\":1}");
        decant.withStdin("{\"n\":0}").load("piped", "-").succeeded();
        decant.load("piped", "a.json", "--jq", "{m: .n}").failed(2, "<stdin>");
        decant.write("b.json", "{\"n\":2}");
        load("a.json");
        decant.load("t", "b.json", "--jq", "{m: .n}").failed(2, "name those inputs too", "a.json");
    }

    @Test
    void aCorrectedEncodingReadsTheInputAgain() {
        decant.write("a.csv", "currency\n¤\n".getBytes(ISO_8859_1));
        load("a.csv", "--encoding", "iso-8859-1");
        load("a.csv", "--encoding", "iso-8859-15");
        assertThat(rows()).containsExactly("€");
    }

    @Test
    void filesThatAreWrittenDifferentlyJoinOneTable() {
        decant.write("a.csv", "city\nLogroño\n".getBytes(ISO_8859_1));
        decant.write("b.csv", "city\nÁvila\n");
        for (int round = 0; round < 2; round++) {
            load("a.csv", "--encoding", "iso-8859-1");
            load("b.csv");
        }
        assertThat(rows()).containsExactly("Logroño", "Ávila");
    }

    @Test
    void aRebuildGoesBackOverTheDaysThatWereLoaded() {
        for (String day : List.of("2024-01-01", "2024-01-03")) {
            decant.write(day + ".csv", "n\n1\n");
            load("${date}.csv", "--date", day);
        }
        load("${date}.csv", "--date", "2024-01-03", "--tag", "date");
        assertThat(decant.rows("SELECT date FROM t")).containsExactly("2024-01-01", "2024-01-03");
    }

    @Test
    void aRebuildKeepsTheDateOfEachRowAndTheWinnerOfEachKey() {
        decant.write("b.csv", "id,v\n1,earlier\n2,earlier\n");
        load("*.csv", "--mode", "merge", "--key", "id", "--date", "2024-01-02");
        decant.write("a.csv", "id,v\n1,backfill\n3,backfill\n");
        load("*.csv", "--mode", "merge", "--key", "id", "--date", "2024-01-01");
        load("*.csv", "--mode", "merge", "--key", "id", "--tag", "date");
        assertThat(decant.rows("SELECT v, date FROM t ORDER BY id"))
                .containsExactly("earlier,2024-01-02", "earlier,2024-01-02", "backfill,2024-01-01");
    }

    @Test
    void aNewLayoutNeedsNoInputs() throws IOException {
        Path first = decant.write("a.csv", "city,n\nRome,2\nOslo,3\nRome,1\n");
        load("a.csv");
        Files.delete(first);
        decant.write("b.csv", "city,n\nRome,0\n");
        load("b.csv", "--partition", "city", "--cluster", "n");
        assertThat(decant.rows("FROM '" + folder + "/warehouse/t/city_value=Rome/*.parquet' SELECT n"))
                .containsExactly("0", "1", "2");
        assertThat(rows()).hasSize(4);
    }

    @Test
    void aPostcodeWithALeadingZeroNeverBecomesANumber() {
        decant.write("monday.csv", "zip\n94107\n");
        load("*.csv");
        decant.write("tuesday.csv", "zip\n01220\n");
        decant.load("t", "*.csv").failed(1, "tuesday.csv", "01220", "--types", "--rebuild");
        assertThat(rows()).containsExactly("94107");
        load("*.csv", "--types", "zip=text");
        assertThat(rows()).containsExactly("94107", "01220");
    }

    @Test
    void columnsAreAddedAndWidenedInEveryFile() {
        decant.write("a.csv", "n,day,later\n1,2024-01-01,\n");
        load("*.csv");
        decant.write("b.csv", "n,day,later,more\n1.5,2024-01-02 10:00:00,7,x\n");
        load("*.csv");
        assertThat(decant.rows("SELECT DISTINCT typeof(n), typeof(day), typeof(later) FROM t"))
                .containsExactly("DOUBLE,TIMESTAMP,BIGINT");
        assertThat(decant.rows("SELECT n::TEXT, later, more FROM '" + folder + "/warehouse/t/*.parquet' ORDER BY n"))
                .containsExactly("1.0,,", "1.5,7,x");
    }

    @Test
    void aStoredValueIsNeverRoundedToMakeRoom() {
        decant.write("a.csv", "n\n9007199254740993\n");
        load("*.csv");
        decant.write("b.csv", "n\n1.5\n");
        decant.load("t", "*.csv");
        assertThat(rows().get(0)).matches("9007199254740993(\\.0+)?");
    }

    private Decant.Result load(String... arguments) {
        return decant.load("t", arguments).succeeded();
    }

    private List<String> rows() {
        return decant.rows("FROM t");
    }
}
