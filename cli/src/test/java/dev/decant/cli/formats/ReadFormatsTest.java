package dev.decant.cli.formats;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadFormatsTest {
    @TempDir
    Path folder;

    private Decant.Result cat(String name, String text) {
        Decant decant = Decant.in(folder);
        decant.write(name, text);
        return decant.run("cat", name, "-o", "jsonl");
    }

    @Test
    void goesByTheBytesAndNotTheName() {
        assertThat(cat("a.csv", "{\"a\":1}\n").lines()).containsExactly("{\"a\":1}");
        assertThat(cat("b.json", "a,b\n1,2\n").lines()).containsExactly("{\"a\":\"1\",\"b\":\"2\"}");
        assertThat(cat("c", "[id],[n]\n1,2\n").lines()).containsExactly("{\"[id]\":\"1\",\"[n]\":\"2\"}");
        assertThat(cat("d", "[\n  {\"a\": 1}\n]").lines()).containsExactly("{\"a\":1}");
    }

    @Test
    void namesWhatIsNoTable() {
        cat("a.csv", "<!DOCTYPE html>\n<html>Not found</html>").failed(1, "HTML");

        cat("b.json", "Not found\n").failed(1, "line 1");
        Decant.in(folder).withStdin("a,b\n1,2\n".getBytes(UTF_16LE)).run("cat").failed(1, "--encoding utf-16le");
    }

    @Test
    void readsAFreeFormLogAsLines() {
        assertThat(cat("app.log", "[2024-01-31 10:00] started, \"ok\n[2024-01-31 10:01] stopped\n")
                        .lines())
                .containsExactly(
                        "{\"c1\":\"[2024-01-31 10:00] started, \\\"ok\"}", "{\"c1\":\"[2024-01-31 10:01] stopped\"}");
    }

    @Test
    void choosesLinesOfJsonBeforeParsing() {
        Decant decant = Decant.in(folder).withStdin("starting\n{\"a\":1}\ndone\n{\"a\":}\n");
        decant.run("cat", "--keep-lines", "^\\{").failed(1, "line 4");
        assertThat(decant.output("cat", "--lines", "2")).isEqualTo("a\n1\n");
    }

    @Test
    void followsTheFieldsOfALogAsTheyChange() {
        String log = "Fields: a b\n1 -\n#Date: 2024-01-31\n#Fields: b c a\n2\tx y\t3\n#Fields: a\n4 \n";
        assertThat(cat("x", log).lines())
                .containsExactly(
                        "{\"a\":\"1\",\"b\":null}", "{\"b\":\"2\",\"c\":\"x y\",\"a\":\"3\"}", "{\"a\":\"4\"}");
    }

    @Test
    void readsQuotesInALogOnlyWhereTheyClose() {
        assertThat(cat("x", "#Fields: a b\n\"x y\" 1\n\"stray 2\nz\" 3\n").lines())
                .containsExactly(
                        "{\"a\":\"x y\",\"b\":\"1\"}",
                        "{\"a\":\"\\\"stray\",\"b\":\"2\"}",
                        "{\"a\":\"z\\\"\",\"b\":\"3\"}");
    }

    @Test
    void keepsTheFieldsLineOfAFilteredLog() {
        Decant decant = Decant.in(folder).withStdin("#Fields: path status\n/a 200\n/b 404\n");
        assertThat(decant.output("cat", "--keep-lines", " 404$")).isEqualTo("path,status\n/b,404\n");
    }

    @Test
    void placesAShortRowFarIntoALog() {
        cat("x", "#Fields: a b\r\n1 2\r\n".repeat(50_000) + "3\r\n").failed(1, "line 100001", "#Fields");
    }

    @Test
    void readsARotatedLogAsLines() {
        Decant decant = Decant.in(folder);
        decant.write("app.log.1", "started; waiting\nstopped\n");
        assertThat(decant.output("cat", "app.log.1")).isEqualTo("c1\nstarted; waiting\nstopped\n");
    }

    @Test
    void changesNoNumberOfJson() {
        Decant decant = Decant.in(folder).withStdin("{\"a\":NaN,\"b\":[-Infinity],\"c\":1e2,\"d\":0.00000001}\n");
        assertThat(decant.output("cat")).isEqualTo("a,b,c,d\nNaN,\"[\"\"-Infinity\"\"]\",1e2,0.00000001\n");
        assertThat(decant.output("cat", "-o", "jsonl"))
                .isEqualTo("{\"a\":\"NaN\",\"b\":[\"-Infinity\"],\"c\":1e2,\"d\":0.00000001}\n");
    }

    @Test
    void aKeyRepeatedWithAnotherValueIsABadRow() {
        Decant decant = Decant.in(folder);
        decant.write("a.json", "{\"a\":[1],\"a\":[ 1 ]}\n{\"b\":[{\"c\":1,\"\\u0063\":2}]}\n");
        decant.run("cat", "a.json").failed(1, "line 2", "\"c\"", "--last-key-wins");
        assertThat(decant.output("cat", "a.json", "--last-key-wins", "-o", "jsonl"))
                .isEqualTo("{\"a\":[1]}\n{\"b\":[{\"c\":2}]}\n");
        assertThat(decant.output("jq", "-c", ".b", "a.json")).isEqualTo("null\n[{\"c\":2}]\n");
        decant.output("load", "t", "a.json", "--max-rejects", "1");
        assertThat(decant.rows("SELECT line FROM t__rejects")).containsExactly("2");
    }

    @Test
    void aRepeatedKeyIsFoundAmongKeysThatAreData() {
        String maps = IntStream.range(0, 6000)
                .mapToObj(id -> "{\"m\":{\"" + id + "\":1}}\n")
                .collect(joining());
        cat("a.json", maps + "{\"m\":{\"x\":1,\"y\":1,\"x\":2}}").failed(1, "line 6001", "\"x\"");
    }

    @Test
    void jsonInACellKeepsEveryValueOfARepeatedKey() {
        Decant decant = Decant.in(folder).withStdin("j\n\"[{\"\"a\"\":1,\n\"\"a\"\":2}]\"\n");
        decant.output("load", "t", "-", "--types", "j=json");
        assertThat(decant.rows("SELECT replace(j::text, '\"', '') FROM t")).containsExactly("\"[{a:1, a:2}]\"");
    }

    @Test
    void refusesALogRowWithOneDashTooMany() {
        cat("x", "#Fields: path status referrer\n/a 200 -\n/a b 200 -\n").failed(1, "line 3", "4 cells");
    }

    @Test
    void keepsALineOfFieldsOnlyInALog() {
        Decant decant = Decant.in(folder);
        assertThat(decant.cat("Fields: two\nname,age\nAnn,3\n", "--format=csv", "--lines=2..")
                        .out())
                .isEqualTo("name,age\nAnn,3\n");
        assertThat(decant.cat("a ERROR\nFields: x\n", "--format=lines", "--keep-lines=ERROR")
                        .out())
                .isEqualTo("c1\na ERROR\n");
        assertThat(decant.cat("#Fields: a b\n1 x\n\uFEFF#Fields: b a\nx 2\n", "--keep-lines=x")
                        .out())
                .isEqualTo("a,b\n1,x\n2,x\n");
    }

    @Test
    void knowsTheFormatAfterAnyNumberOfDroppedLines() {
        Decant decant = Decant.in(folder);
        String dropped = "noise\n".repeat(50_000);
        assertThat(decant.cat(dropped + "{\"a\":1}\n", "--keep-lines=a").out()).isEqualTo("a\n1\n");
        decant.cat(dropped + "#Fields: a b\n1 2\n3\n", "--lines=50001..").failed(1, "line 50003", "#Fields");
    }

    @Test
    void neverStripsTheDelimiterAsAControl() {
        String hive = "a\u0001b\n1\u0001\u00072\n";
        Decant.in(folder).cat(hive, "--strip-controls").failed(2, "--delimiter 0x1");
        assertThat(Decant.in(folder)
                        .cat(hive, "--strip-controls", "--delimiter=0x1")
                        .out())
                .isEqualTo("a,b\n1,2\n");
    }
}
