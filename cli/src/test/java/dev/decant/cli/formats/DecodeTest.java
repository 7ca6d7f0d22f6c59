package dev.decant.cli.formats;

import static dev.decant.cli.harness.TestArchives.gzip;
import static dev.decant.cli.harness.TestArchives.joined;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.CommandTest;
import java.nio.charset.Charset;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecodeTest extends CommandTest {
    @ParameterizedTest
    @CsvSource({
        "iso-8859-1, Ñéÿª", "windows-1252, €œ’é", "iso-8859-15, €ñ", "koi8-r, ЖЯ", "IBM850, Ñ░", "IBM037, éñ",
        "shift_jis, 表ソ", "gb18030, 汉😀", "utf-16le, Ñ表😀", "utf-16be, Ñ😀", "utf-32le, Ñ😀", "iso-2022-jp, 表ソ"
    })
    void givesBackRandomTextAcrossEveryBufferBoundary(String encoding, String special) {
        int[] characters = special.codePoints().toArray();
        Random random = new Random(encoding.hashCode());
        StringBuilder text = new StringBuilder("text\n");
        while (text.length() < 700_000) {
            text.append("x".repeat(random.nextInt(random.nextBoolean() ? 3 : 100)));
            random.ints(1 + random.nextInt(20), 0, characters.length)
                    .forEach(pick -> text.appendCodePoint(characters[pick]));
            text.append(random.nextInt(4) == 0 ? "\n" : "");
        }
        String expected = text.append("end\n").toString();
        decant.write("a.csv", expected.getBytes(Charset.forName(encoding)));
        assertThat(decant.output("cat", "a.csv", "--encoding", encoding).equals(expected))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkWinsInsideAContainerToo(String encoding) {
        decant.write("a.gz", gzip("\uFEFF{\"año\": \"😀\"}".getBytes(Charset.forName(encoding))));
        assertThat(decant.output("cat", "a.gz")).isEqualTo("año\n😀\n");
        assertThat(decant.output("cat", "a.gz", "--encoding=latin-1")).isEqualTo("año\n😀\n");
    }

    @Test
    void latin1WithoutTheOptionNamesTheLineAndTheOption() {
        decant.write("a.json", ("{\"at\":\"SOL\"}\n".repeat(70_000) + "{\"at\":\"ESPAÑA\"}\n").getBytes(ISO_8859_1));
        decant.run("cat", "a.json").failed(1, "a.json, line 70001", "--encoding");
        decant.write("a.csv", "at,n\nSOL,1\nESPAÑA,2\n".getBytes(ISO_8859_1));
        decant.run("cat", "a.csv").failed(1, "a.csv, line 3", "--encoding");
    }

    @Test
    void aByteThatTheEncodingLacksIsNeverReplaced() {
        decant.write("a.csv", ("n,m\n" + "1,2\n".repeat(70_000) + "\u0081,3\n").getBytes(ISO_8859_1));
        decant.run("cat", "a.csv", "--encoding=cp1252").failed(1, "line 70002", "0x81", "--encoding");
        decant.run("cat", "a.csv", "--encoding=ascii").failed(1, "line 70002");
        decant.write("b.csv", joined("\uFEFFn\n1\n2".getBytes(UTF_16LE), new byte[] {'3'}));
        decant.run("cat", "b.csv").failed(1, "line 3", "UTF-16LE");
    }

    @Test
    void utf16WithoutItsMarkIsNotReadAsSomethingElse() {
        decant.write("a.csv", "n,m\n1,2\n".getBytes(UTF_16LE));
        decant.run("cat", "a.csv").failed(1, "--encoding");
        decant.run("cat", "a.csv", "--encoding=utf-16").failed(1, "byte order mark", "--encoding utf-16le");
        assertThat(decant.output("cat", "a.csv", "--encoding=utf-16le")).isEqualTo("n,m\n1,2\n");
    }

    @Test
    void anUnknownEncodingListsCommonOnes() {
        decant.run("cat", "--encoding=ansi").failed(2, "'ansi' is not an encoding", "windows-1252");
    }

    @Test
    void utf8IsNotReadAsAnotherEncoding() {
        for (int before = 0; before < 20; before++) {
            decant.write("a.csv", "n\né" + "x".repeat(before) + "€😀" + "x".repeat(200) + "ñ\n");
            decant.run("cat", "a.csv", "--encoding=latin1").failed(1, "is UTF-8", "'é'", "'Ã©'");
        }
        decant.write("b.csv", "n\nÃ©\nÑ\n".getBytes(ISO_8859_1));
        assertThat(decant.output("cat", "b.csv", "--encoding=latin1")).isEqualTo("n\nÃ©\nÑ\n");
    }
}
