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
    void neverTurnsInfinityIntoAFiniteNumber() {
        Decant decant = Decant.in(folder).withStdin("{\"a\":1.5}\n{\"a\":-Infinity}\n");
        assertThat(decant.output("sql", "FROM input", "-")).isEqualTo("a\n1.5\n-inf\n");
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

    @Test
    void takesYearsAndPositionsOverOtherValuesForAHeader() {
        assertThat(cat("country,2020,2021\nES,1,2\n").lines())
                .containsExactly("{\"country\":\"ES\",\"2020\":\"1\",\"2021\":\"2\"}");
        for (String text : new String[] {",0,1,2\n0,5,6,7\n", ",0\n0,5\n", "0,1,2\n1.5,2.5,3\n", "0,1\nAnn,Rome\n"}) {
            assertThat(cat(text).lines()).as(text).hasSize(1);
            assertThat(cat(text).err()).isEmpty();
        }
    }

    @Test
    void keepsAFirstRowOfYearsOrPositionsOverMoreOfThem() {
        for (String text : new String[] {"Ann,1950,2005\nBo,1985,2001\n", "0,1\n0,27\n", "0,1,2\n2,3,0\n"}) {
            assertThat(cat(text).lines()).as(text).hasSize(2);
            assertThat(cat(text).err()).contains("--header");
        }
    }

    @Test
    void saysHowToCutAtDoubleColons() {
        String films = "1::Up (2009)::Comedy|Drama\n2::Heat (1995)::Action|Crime\n";
        assertThat(cat(films).err()).contains("'::'", "--format lines --jq '.c1 | split(\"::\")'");
        assertThat(Decant.in(folder)
                        .cat(
                                films,
                                "--format",
                                "lines",
                                "--jq",
                                ".c1 | split(\"::\")",
                                "--columns",
                                "id:bigint,title,genres")
                        .lines())
                .contains("2,Heat (1995),Action|Crime");
    }

    @Test
    void readsTheQuotedAndSpacedTablesOfR() {
        assertThat(cat("\"a\" \"b, c\"\n1 \"x, y\"\n").lines()).containsExactly("{\"a\":\"1\",\"b, c\":\"x, y\"}");
        cat("\"a\" \"b\"\n\"1\" 5 \"x\"\n\"2\" 6 \"y\"\n").failed(1, "row names");
        cat("\"Ann\" 5\n\"Bo\" 6\n").failed(1, "--delimiter space");
    }
}
