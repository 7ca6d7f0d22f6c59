package dev.decant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadOdditiesTest {
    @TempDir
    Path folder;

    private Decant.Result cat(String text) {
        return Decant.in(folder).cat(text, "-o", "jsonl");
    }

    @Test
    void explainsTheRowNamesOfR() {
        cat("a\tb\nr1\t1\tx\nr2\t2\ty\n").failed(1, "line 2", "row names");
    }

    @Test
    void neverTurnsInfinityIntoANumber() {
        Decant decant = Decant.in(folder).withStdin("{\"a\":1.5}\n{\"a\":-Infinity}\n");
        assertThat(decant.output("sql", "FROM input", "-")).isEqualTo("a\n1.5\n-Infinity\n");
    }

    @Test
    void namesAPartOfASplitArchive() {
        Decant.in(folder).write("a.7z.002", new byte[] {-3, 7, -100});
        Decant.in(folder).run("cat", "a.7z.002").failed(1, "split archive");
    }

    @Test
    void namesTotalsWhereverTheyStand() {
        assertThat(cat("k;n\na;1,5\nb;1.000\n;1.001,50\n").err()).contains("line 4", "totals row", "--lines 1..3");
        assertThat(cat("k,n\nTotal,3\na,1\nb,2\n").err()).contains("totals row", "--lines 1,3..");
        assertThat(cat("k,n\na,1\nb,3\nTotal,4\nAverage,2\n").err()).contains("line 4", "totals row");
        assertThat(cat("k,n\nTotal Energies,1\nb,3\n,5\n").err()).isEmpty();
    }

    @Test
    void namesRulesAndPaddedTitles() {
        assertThat(cat("city,name\n----,----\nRome,Ann\n").err()).contains("a rule", "--lines 1,3..");
        assertThat(cat("Report,\nname,city\nAnn,Rome\n").err()).contains("does not look like one");
    }

    @Test
    void keepsAFirstRowOfHashes() {
        assertThat(cat("a3bb189e-8bf9-3888-9912-ace4e6543002,Ann\n550e8400-e29b-41d4-a716-446655440000,Bo\n")
                        .lines())
                .hasSize(2);
    }

    @Test
    void readsJsonBelowARemarkAsJson() {
        cat("// export\n{\"a\":1}\n").failed(1, "line 1", "malformed JSON", "--lines");
        cat("```json\n{\"a\":1,\"b\":2}\n```\n").failed(1, "line 1", "malformed JSON");
    }

    @Test
    void keepsLogLinesWhole() {
        String line = "2024-01-31 10:00:00,123 INFO up, at last";
        assertThat(cat(line + "\n").lines()).containsExactly("{\"c1\":\"" + line + "\"}");
    }
}
