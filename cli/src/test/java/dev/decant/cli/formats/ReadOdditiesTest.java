package dev.decant.cli.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    void readsALetterInSilence() {
        Decant.Result result = cat("text,label\n\"Dear Al,\nthanks\",ham\nBuy now,spam\n");
        assertThat(result.lines()).hasSize(2).contains("{\"text\":\"Dear Al,\\nthanks\",\"label\":\"ham\"}");
        assertThat(result.err()).isEmpty();
        assertThat(cat("text,label\n\"Heroes,a\nnail 5\",b\n").err()).contains("--no-quotes");
    }

    @Test
    void namesRulesAndPaddedTitles() {
        Decant.Result ruled = cat("city,n\n----,-\nRome,1\n");
        assertThat(ruled.lines()).containsExactly("{\"city\":\"Rome\",\"n\":\"1\"}");
        assertThat(ruled.err()).contains("skipped the rule", "--lines 1,3..");
        cat("Report,\nname,city\nAnn,Rome\n").failed(1, "title", "--lines 2..");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Ann,Rome,red|Bo,Oslo,red|Cy,Rome,blue",
                "Ann,A-1001|Bo,B-1002",
                "17,2024-03-14,2.5,40,unknown|18,2024-03-15,1.5,9,7",
                "sample,400.5,401,402.5,mean|A,0.1,0.7,0.4,0.4",
                "country,2020|Spain,47|Peru,33",
                "country,2020,2021|ES,1950,2005|PE,1890,1900",
                "rent,1800,2100|food,350,360",
                "gene,0,6,12|TP53,1,5,2",
                "0,1,2|2,3,0",
                "Ann,Rome|Bo,Oslo|Cy,Rome",
                "1,Ann,n.k.|2,Bo,3.5|3,Cy,4",
                "12,Ann|A3,Bo|B7,Cy",
                "example.org|example.com|example.net",
                "it was the best that we had,good|the soup came late and was cold,bad|we will not go there again,worse"
            })
    void stopsAtAFirstRowThatCouldBeEither(String rows) {
        cat(rows.replace('|', '\n')).failed(1, "line 1", "--header", "--no-header");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Name,City|Ann,Rome|Bo,Rome",
                "fruit,colour|apple,red|cherry,red",
                "ID,Code|AB,ESP|CD,FRA",
                "Country|Albania|Algeria|Benin|Chad|Chile|Cuba|Fiji|Mali|Peru",
                "country,2020,2021|ES,47,48",
                "country,2022,2023|ES,47.5,48|PE,,33",
                "country,2000,2020|ES,40,47",
                "country,code,2023,2022|Spain,ES,48,47",
                "id,name,2020|1,Ann,47",
                "Country,2019,2020,2021|Spain,1950,2005,1990",
                "Name,202401,202402|Ann,0,1",
                "id,1,2,3|7,1,5,2"
            })
    void takesAnOrdinaryHeaderInSilence(String rows) {
        Decant.Result result = cat(rows.replace('|', '\n'));
        assertThat(result.lines()).hasSize(rows.split("\\|").length - 1);
        assertThat(result.err()).isEmpty();
    }

    @Test
    void namesWhatItCannotRead() {
        cat("SQLite format 3\0").failed(1, "SQLite");
        Decant.in(folder).write("a.csv", "a,b\n1,2\n");
        Decant.in(folder).run("cat", "a.csv", "--format", "json").failed(2, "-o json");
        Decant.in(folder).cat("a\0,\0b\0\n\0", "--format", "csv").failed(1, "--encoding");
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
        for (String text : new String[] {"Ann,1950,2005\nBo,1985,2001\n", "0,1\n0,27\n", "0,1\n0.1,0.995\n"}) {
            assertThat(cat(text).lines()).as(text).hasSize(2);
            assertThat(cat(text).err()).contains("--header");
        }
    }

    @Test
    void readsAColumnOfListsWhole() {
        Decant.Result lists = cat("genres\n" + "Drama|War\nHorror\nCrime|Drama\nComedy|Crime|War\n".repeat(3));
        assertThat(lists.lines()).hasSize(12).startsWith("{\"genres\":\"Drama|War\"}");
        assertThat(lists.err()).contains("one column", "--delimiter");
    }

    @Test
    void cutsAtDoubleColonsUnlessTheyMayBeText() {
        assertThat(cat("1::Up (2009)::Comedy|Drama\n2::Heat, The (1995)::Action\n")
                        .lines())
                .endsWith("{\"c1\":\"2\",\"c2\":\"Heat, The (1995)\",\"c3\":\"Action\"}");
        assertThat(cat("name,n\nstd::io::Read,1\nstd::fmt::Debug,2\n").out()).contains("\"std::io::Read\"");
        assertThat(cat("std::map\nstd::set\n").err()).contains("one column", "'::'");
    }

    @Test
    void readsTheQuotedAndSpacedTablesOfR() {
        assertThat(cat("\"a\" \"b, c\"\n1 \"x, y\"\n").lines()).containsExactly("{\"a\":\"1\",\"b, c\":\"x, y\"}");
        cat("\"a\" \"b\"\n\"1\" 5 \"x\"\n\"2\" 6 \"y\"\n").failed(1, "row names");
        cat("\"Ann\" 5\n\"Bo\" 6\n").failed(1, "--delimiter space");
    }

    @Test
    void takesNoPartOfALastCellForAFooter() {
        assertThat(cat("a,b\n1,\"x\ny\nTotal,5\n,z\"\n").err()).isEmpty();
    }
}
