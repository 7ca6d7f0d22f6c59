package dev.decant.cli.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.decant.cli.Decant;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReadCsvTest {
    private static final String HEADER = "id,name,amount\n";
    private static final String ROWS = "1,Ana,2.5\n2,Bo,4\n3,Cy,7\n";
    private static final String CLEAN = HEADER + ROWS;

    @TempDir
    Path folder;

    private Decant.Result cat(String text, String... options) {
        return Decant.in(folder).cat(text, options);
    }

    static Stream<Object> savedAnotherWay() {
        return Stream.of(
                arguments("semicolons", CLEAN.replace(',', ';')),
                arguments("tabs", CLEAN.replace(',', '\t')),
                arguments("pipes", CLEAN.replace(',', '|')),
                arguments("double colons", CLEAN.replace(",", "::")),
                arguments("Hive's control character", CLEAN.replace(',', '\u0001')),
                arguments("full-width commas", CLEAN.replace(',', '\uff0c')),
                arguments("CRLF", CLEAN.replace("\n", "\r\n")),
                arguments("CR", CLEAN.replace('\n', '\r')),
                arguments("mixed line ends", "id,name,amount\r\n1,Ana,2.5\n2,Bo,4\r3,Cy,7"),
                arguments("byte-order mark", "\ufeff" + CLEAN),
                arguments("sep= line", "sep=:\n" + CLEAN.replace(',', ':')),
                arguments("empty rows", "\n" + HEADER + "  \n,,\n" + ROWS + "\"\",\"\",\"\"\n,,,,,\n\u001a"),
                arguments("trailing separators", CLEAN.replace("\n", ",\n")),
                arguments("trailing separators in rows only", HEADER + ROWS.replace("\n", ",\n")),
                arguments("trailing separator in the header only", "id,name,amount,\n" + ROWS),
                arguments("an empty first column", CLEAN.replaceAll("(?m)^", ",")),
                arguments("spaces after separators", CLEAN.replace(",", ", ").replace("Bo", "\"Bo\"")),
                arguments("spaces in the header", "id ,name , amount\n" + ROWS),
                arguments("every cell quoted", CLEAN.replaceAll("[^,\n]+", "\"$0\"")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("savedAnotherWay")
    void readsAsTheCleanFileInSilence(String way, String text) {
        Decant.Result result = cat(text).succeeded();
        assertThat(result.out()).as(way).isEqualTo(CLEAN);
        assertThat(result.err()).isEmpty();
    }

    static Stream<Object> titled() {
        return Stream.of(
                arguments("Sales report\n\n", 3),
                arguments("Sales report,,\n,,\n", 3),
                arguments("Sales, north, 2024\n\n", 3),
                arguments("# Exported: 2024-01-31\n# Source: till\n", 3),
                arguments("Region:,North\nYear:,2024\n", 3),
                arguments("Details,,\n", 2));
    }

    @ParameterizedTest
    @MethodSource("titled")
    void namesTheTitleRowsThatItSkips(String titles, int headerLine) {
        Decant.Result result = cat(titles + CLEAN).succeeded();
        assertThat(result.out()).isEqualTo(CLEAN);
        assertThat(result.err()).contains("title row", "--lines " + headerLine + "..");
        assertThat(cat(titles + CLEAN, "--lines", headerLine + "..").err()).isEmpty();
    }

    @Test
    void doesNotTakeANarrowHeaderForATitle() {
        cat("name\nSmith, Jo\nDoe, Al\nRoe, Di\n").failed(1, "line 2", "--delimiter");
        cat("a,b\n1,2\n3,4,5\n6,7,8\n9,10,11\n").failed(1, "line 3", "3 cells");
    }

    @Test
    void keepsAFirstRowThatIsData() {
        Decant.Result result = cat(ROWS).succeeded();
        assertThat(result.out()).isEqualTo("c1,c2,c3\n" + ROWS);
        assertThat(result.err()).contains("--no-header");
        assertThat(cat(ROWS, "--no-header").err()).isEmpty();
        assertThat(cat(ROWS, "--header").out()).isEqualTo(ROWS);
    }

    @Test
    void takesYearsForNames() {
        String text = "country,2019,2020\nPeru,31,33\nChad,15,16\n";
        assertThat(cat(text).out()).isEqualTo(text);
    }

    static Stream<Object> oddRows() {
        return Stream.of(
                arguments(CLEAN + "Total,,13.5\n", "sums", "..-2"),
                arguments(CLEAN + "\nSource: the till,,\n", "footer", "..-2"),
                arguments(CLEAN + "\nSource: the till\n", "footer", "..-2"));
    }

    @ParameterizedTest
    @MethodSource("oddRows")
    void namesAnOddRowAndTheLinesThatLeaveItOut(String text, String kind, String lines) {
        assertThat(cat(text).err()).contains(kind, "--lines " + lines);
        Decant.Result mended = cat(text, "--lines", lines).succeeded();
        assertThat(mended.out()).isEqualTo(CLEAN);
        assertThat(mended.err()).isEmpty();
    }

    @Test
    void findsATotalsRowAtTheEndOfALongFile() {
        assertThat(cat(HEADER + ROWS.repeat(40_000) + "Total,,540000\n").err()).contains("line 120002", "sums");
    }

    @Test
    void skipsARepeatedHeaderAndSaysSo() {
        Decant.Result result = cat(CLEAN + "\ufeff" + CLEAN + CLEAN).succeeded();
        assertThat(result.out()).isEqualTo(HEADER + ROWS.repeat(3));
        assertThat(result.err()).contains("line 5", "header");
    }

    @Test
    void stopsAtAHeaderThatComesAgainInAnotherOrder() {
        cat(CLEAN + "amount,id,name\n2,4,Di\n").failed(1, "line 5", "another order");
    }

    @Test
    void keepsColumnsWithRepeatedOrMissingNames() {
        Decant.Result result = cat("a,a,,a_2\n1,2,3,4\n").succeeded();
        assertThat(result.lines()).containsExactly("a,a_3,c3,a_2", "1,2,3,4");
        assertThat(result.err()).contains("a_3");
    }

    @Test
    void refusesToDropALateValueOfAnUnnamedColumn() {
        String text = "a,b,\n" + "1,2,\n".repeat(500) + "1,2,late\n";
        cat(text).failed(1, "line 502", "--header");
        assertThat(cat(text, "--header").out()).startsWith("a,b,c3\n").endsWith("1,2,late\n");
    }

    @Test
    void takesOneSpareSeparatorForACellThatWasSplit() {
        cat(CLEAN + "4,Doe, Al,\n").failed(1, "line 5", "4 cells");
    }

    @Test
    void prefersSemicolonsToDecimalCommas() {
        assertThat(cat("1,5;2,5\n3,5;4,5\n", "--no-header").lines()).contains("\"1,5\",\"2,5\"");
    }

    @Test
    void namesTheOptionWhenTwoDelimitersFit() {
        cat("a,b;c\nx,y;z\n").failed(1, "--delimiter");
        cat(CLEAN.replace(',', ' ')).failed(1, "one column", "--delimiter spaces");
        assertThat(cat("a,b;c\nx,y;z\n", "--delimiter", "comma").lines()).containsExactly("a,b;c", "x,y;z");
    }

    @Test
    void tellsAnEmptyStringFromNull() {
        assertThat(cat("a,b,c\n\"\",,x\n", "-o", "jsonl").lines())
                .containsExactly("{\"a\":\"\",\"b\":null,\"c\":\"x\"}");
    }

    @Test
    void readsStrayQuotesAndQuotedLineBreaksAcrossChunks() {
        String text = "size,note\n" + "5\" nail,\"one\n\"\"two\"\",\r\nthree\"\n".repeat(40_000);
        assertThat(cat(text, "-o", "jsonl").lines())
                .hasSize(40_000)
                .containsOnly("{\"size\":\"5\\\" nail\",\"note\":\"one\\n\\\"two\\\",\\r\\nthree\"}");
    }

    @Test
    void placesAQuoteThatNeverCloses() {
        String text = CLEAN + "4,\"Di,8\n" + ROWS;
        cat(text).failed(1, "line 5, column 3", "never closes", "--no-quotes");
        assertThat(cat(text, "--no-quotes").lines()).hasSize(8).contains("4,\"\"\"Di\",8");
    }

    @Test
    void doesNotLetAStrayQuoteSwallowRows() {
        cat(CLEAN + "4,\"Di,8\n5,\"Ed\",9\n").failed(1, "line 5", "closing quote");
    }

    @Test
    void stopsAtTheFirstRaggedRowOrRejectsEachOfThem() {
        Decant decant = Decant.in(folder);
        decant.write("rows.csv", "a,b\n" + "1,2\n".repeat(1000) + "1,2,3\n".repeat(29_000));
        decant.run("load", "t", "rows.csv").failed(1, "line 1002", "3 cells");
        decant.run("load", "t", "rows.csv", "--max-rejects", "100%").succeeded();
        assertThat(decant.rows("SELECT (SELECT count(*) FROM t), count(*), min(line), min(raw) FROM t__rejects"))
                .containsExactly("1000,29000,1002,\"1,2,3\"");
    }

    @Test
    void placesBytesOfAnotherEncoding() {
        byte[] text = (HEADER + ROWS.repeat(30_000) + "4,Iñigo,1\n").getBytes(ISO_8859_1);
        Decant decant = Decant.in(folder).withStdin(text);
        decant.run("cat").failed(1, "line 90002", "--encoding");
        assertThat(decant.output("cat", "--encoding", "iso-8859-1")).endsWith("4,Iñigo,1\n");
    }

    @Test
    void countsLinesAsTheFileDoesWhenSomeAreDropped() {
        String text = "# one\r" + HEADER + "# two\n" + ROWS + "4,Di\n";
        cat(text, "--keep-lines", "^[^#]").failed(1, "line 7");
        assertThat(cat(text, "--keep-lines", "^[^#]", "--lines", "..6").out()).isEqualTo(CLEAN);
    }

    @Test
    void trimsAndStripsOnlyWhenAsked() {
        String text = "a,b\nx\u0007\u0085y, z\u00a0\np,q\n";
        assertThat(cat(text).out()).isEqualTo(text);
        assertThat(cat(text, "--trim", "--strip-controls").out()).isEqualTo("a,b\nxy,z\np,q\n");
    }

    @Test
    void refusesInputPastItsLimits() {
        cat("a,".repeat(4000) + "a\n").failed(1, "4000", "--max-columns");
        String unclosed = CLEAN + ROWS.repeat(100) + "4,\"Di,8\n" + ROWS.repeat(100_000);
        cat(unclosed, "--max-record-size", "1MiB").failed(1, "line 305", "--max-record-size");
        cat(CLEAN + "4," + "x".repeat(2000) + ",1\n", "--max-record-size", "1k").failed(1, "line 5");
    }

    @Test
    void saysWhenTwoStrayQuotesJoinRows() {
        String text = "id\ttitle\n1\t\"Heroes\n2\tplain\n3\tnail, 5\"\n4\tlast\n";
        cat(text).failed(1, "line 2", "lines 2 to 4", "--no-quotes");
        assertThat(cat(text, "--quotes", "-o", "jsonl").lines()).hasSize(2);
        assertThat(cat(text, "--no-quotes").lines()).hasSize(5);
        assertThat(cat("id,note\n1,\"two\nlines, or more\"\n").err()).isEmpty();
    }

    @Test
    void readsQuotesThatBackslashesEscape() {
        String text = "id,name,path\n1,\"Ann \\\"A\\\", Lee\",\\\\host\n2,\"a \"\"b\"\" \\d\",\"c:\\\\\"\n";
        cat(text).failed(1, "line 2", "--backslash-quotes");
        assertThat(cat(text, "--backslash-quotes").succeeded().lines())
                .containsExactly("id,name,path", "1,\"Ann \"\"A\"\", Lee\",\\\\host", "2,\"a \"\"b\"\" \\d\",c:\\");
    }

    @Test
    void backslashesInUnquotedCellsStay() {
        for (String cell : List.of("a;\"b\\\\c\"", "a|\"b\\\"c", " \"b\\\\c\"")) {
            String text = "id,v\n1,x\n2," + cell + "\n3,\"d\\\\\"\n";
            assertThat(cat(text, "--backslash-quotes").succeeded().lines())
                    .containsExactly("id,v", "1,x", "2,\"" + cell.replace("\"", "\"\"") + "\"", "3,d\\");
        }
        assertThat(cat("id::v\n1::a:\"\\\\\"\n2::\"\\\\\"\n", "--backslash-quotes", "--delimiter=::")
                        .lines())
                .containsExactly("id,v", "1,\"a:\"\"\\\\\"\"\"", "2,\\");
    }

    @Test
    void aTsvIsCutAtTabsUnlessItIsPlainlyMisnamed(@TempDir Path folder) {
        Decant decant = Decant.in(folder);
        decant.write("a.tsv", "name\nSmith, John\nDoe, Jane\n");
        assertThat(decant.output("cat", "a.tsv")).isEqualTo("name\n\"Smith, John\"\n\"Doe, Jane\"\n");
        decant.write("b.tsv", "Smith, John\nDoe, Jane\n");
        Decant.Result result = decant.run("cat", "b.tsv").succeeded();
        assertThat(result.out()).endsWith("\"Doe, Jane\"\n");
        assertThat(result.err()).contains("one column", "comma", "--delimiter");
        decant.write("c.tsv", "last,first\nDoe,Jane\n");
        assertThat(decant.output("cat", "c.tsv")).isEqualTo("last,first\nDoe,Jane\n");
    }

    @Test
    void theLimitOnColumnsMayBeTheLargestInteger(@TempDir Path folder) {
        Decant decant = Decant.in(folder).withStdin("a,b\n1,2\n");
        assertThat(decant.output("sql", "FROM input", "--max-columns=2147483647"))
                .isEqualTo("a,b\n1,2\n");
    }

    @Test
    void keepsAFirstRowOfAddressesOrCodes() {
        assertThat(cat("ann@example.org\nbo@example.com\n").lines())
                .containsExactly("c1", "ann@example.org", "bo@example.com");

        assertThat(cat("col1,col2\nval1,val2\nval3,val4\n").err()).isEmpty();
    }

    @Test
    void saysWhenOneColumnHoldsSeveral() {
        String wrapped = CLEAN.replaceAll("(?m)^.+$", "\"$0\"");
        assertThat(cat(wrapped).err()).contains("wrapped in quotes", "-o tsv");
        assertThat(cat(cat(wrapped, "--delimiter", "comma", "-o", "tsv").out()).out())
                .isEqualTo(CLEAN);
        assertThat(cat("id  name\n1   Ana\n22  Bo\n").err()).contains("aligned", "--delimiter");
    }

    @Test
    void cutsAtAnyDelimiterThatIsGiven() {
        assertThat(cat(" id name amount\n  1 Ana  2.5 \n  2 \"Bo\"   4\n  3 Cy   7\n", "--delimiter", "spaces")
                        .out())
                .isEqualTo(CLEAN);
        assertThat(cat("n  city\n1    New York\n", "--delimiter", "  ").lines())
                .containsExactly("n,city", "1,New York");
        assertThat(cat(CLEAN.replace(",", "|~|"), "--delimiter", "|~|").out()).isEqualTo(CLEAN);
        assertThat(cat(CLEAN.replace(',', '\u001e'), "--delimiter", "0x1e").out())
                .isEqualTo(CLEAN);
        cat(CLEAN, "--delimiter", "tabs").failed(2, "cannot be a delimiter");
    }

    @Test
    void namesASecondTableAndAPreambleLongerThanItsTable() {
        assertThat(cat(CLEAN + "\nsku,colour,price\nA,red,1.5\nB,blue,2\n").err())
                .contains("second table", "--lines 1..5");
        assertThat(cat("Account;Main\nOwner;Ana\nBranch;North\n\n" + "day;payee;amount\n1;Shop;2\n")
                        .lines())
                .containsExactly("day,payee,amount", "1,Shop,2");
    }
}
