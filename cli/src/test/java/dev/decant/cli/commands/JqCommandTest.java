package dev.decant.cli.commands;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.decant.cli.Decant;
import dev.decant.cli.harness.Corpus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JqCommandTest {
    @TempDir
    Path folder;

    /** The command's words, its input, and what jq 1.8 prints and exits with. */
    static Stream<org.junit.jupiter.params.provider.Arguments> likeJq() {
        return Stream.of(
                arguments(".", "{\"a\":[1,{}],\"b\":[]}", "{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": []\n}\n", 0),
                arguments("-c", "[1, 2]\"a\"3", "[1,2]\n\"a\"\n3\n", 0),
                arguments("-c .", "\"\\u00e9\\/\\u0001\u007f\" [01,1e2]", "\"é/\\u0001\\u007f\"\n[1,1E+2]\n", 0),
                arguments("--tab .", "[1]", "[\n\t1\n]\n", 0),
                arguments("-c --indent 1 .", "[1]", "[\n 1\n]\n", 0),
                arguments("-Sc .", "{\"b\":{\"d\":1,\"c\":2},\"a\":0}", "{\"a\":0,\"b\":{\"c\":2,\"d\":1}}\n", 0),
                arguments("-ac .", "{\"é\":\"😀\"}", "{\"\\u00e9\":\"\\ud83d\\ude00\"}\n", 0),
                arguments("-r .[]", "[\"a\\tb\",1]", "a\tb\n1\n", 0),
                arguments("-j .[]", "[\"a\",1]", "a1", 0),
                arguments("--raw-output0 .[]", "[\"a\",\"b\\u0000\"]", "a\0", 5),
                arguments("-Cc .", "[null]", "\033[1;39m[\033[0m\033[0;90mnull\033[0m\033[1;39m]\033[0m\n", 0),
                arguments("-CM .", "1", "1\n", 0),
                arguments("-sc .", "1 [2]", "[1,[2]]\n", 0),
                arguments("-sc .", "", "[]\n", 0),
                arguments("-R .", "a\r\n\nb", "\"a\\r\"\n\"\"\n\"b\"\n", 0),
                arguments("-Rs .", "a\nb\n", "\"a\\nb\\n\"\n", 0),
                arguments("-nRc [inputs]", "a\nb\n", "[\"a\",\"b\"]\n", 0),
                arguments("-n 1", "not read", "1\n", 0),
                arguments("-c [.,input]", "1 2 3 4", "[1,2]\n[3,4]\n", 0),
                arguments("-c [input_line_number,input_filename]", "1\n2\n", "[1,\"<stdin>\"]\n[2,\"<stdin>\"]\n", 0),
                arguments(
                        "--stream -c .",
                        "{\"a\":[1,{}]} 2",
                        "[[\"a\",0],1]\n[[\"a\",1],{}]\n[[\"a\",1]]\n[[\"a\"]]\n[[],2]\n",
                        0),
                arguments(
                        "--stream-errors -c .",
                        "[1,[2",
                        "[[0],1]\n[\"Unfinished JSON term at EOF at line 1, column 5\",[1,0]]\n",
                        0),
                arguments("--seq -c .", "\036[1]\n\036[2\0363\0364\n", "\036[1]\n\0364\n", 0),
                arguments("-nc [$a,$b] --arg a 1 --argjson b 2", "", "[\"1\",2]\n", 0),
                arguments("-nc $ARGS.positional --args a --jsonargs 1 -- -2", "", "[\"a\",1,-2]\n", 0),
                arguments("input_line_number", "[\n1\n]\n2\n", "3\n4\n", 0),
                arguments("-nc [inputs|{a},.a]", "{\"a\":\"x\"} {}", "[{\"a\":\"x\"},\"x\",{\"a\":null},null]\n", 0),
                arguments("-nc [inputs|{a}]", "{\"a\":\"x\"} {}", "[{\"a\":\"x\"},{\"a\":null}]\n", 0),
                arguments("--seq .", "\0361\n\0362", "\0361\n", 0),
                arguments(
                        "-nc [pow(10;-5),pow(1.1;7),(10|log,exp)]",
                        "",
                        "[1e-05,1.9487171000000012,2.302585092994046,22026.465794806718]\n",
                        0),
                arguments(
                        "-r .id+\"\"|[.,.]+(1,2,[3]|[.])|try(@csv)catch\"-\"",
                        "{\"id\":\"a\"}",
                        "\"a\",\"a\",1\n\"a\",\"a\",2\n-\n",
                        0),
                arguments(
                        "-c .a.b[1]?",
                        "{\"a\":{\"b\":[1,2]}} {\"a\":{\"c\":1,\"b\":[1]}} {\"a\":null} {\"a\":{\"b\":1}} {\"a\":[]}",
                        "2\nnull\nnull\n",
                        5),
                arguments("-1", "0", "-1\n", 0),
                arguments("-e .", "1 null", "1\nnull\n", 1),
                arguments("-e .", "false 1", "false\n1\n", 0),
                arguments("-e empty", "1", "", 4),
                arguments(".,halt", "1 2", "1\n", 0),
                arguments("halt_error(7)", "1 2", "", 7),
                arguments(".", "1 2 x 3", "1\n2\n", 5),
                arguments("-s .", "1 [", "", 5),
                arguments(".a.", "1", "", 3),
                arguments("--no-such-flag", "1", "", 2),
                arguments("--indent 8 .", "1", "", 2),
                arguments("--argjson a x .", "1", "", 2),
                arguments("--arg a", "1", "", 2));
    }

    @ParameterizedTest
    @MethodSource
    void likeJq(String words, String input, String output, int exitCode) {
        Decant.Result result = Decant.in(folder).withStdin(input).run(("jq " + words).split(" ", -1));
        assertThat(result.out()).isEqualTo(output);
        assertThat(result.exitCode()).as(result.err()).isEqualTo(exitCode);
    }

    @Test
    void aRecordThatFailsIsNamedAndTheRestStillRun() {
        Decant decant = Decant.in(folder);
        decant.write("a.json", "1\n\"x\"\n3\n");
        assertThat(decant.run("jq", ". + 1", "a.json")
                        .failed(5, "(at a.json:2)", "cannot be added")
                        .lines())
                .containsExactly("2", "4");
    }

    @Test
    void aLargeDocumentIsEditedAndPrintedWhole() {
        Decant decant = Decant.in(folder);
        String item = "{\"a\":1,\"b\":[2],\"c\":\"%s\",\"d\":null}".formatted("x".repeat(200));
        String items = (item + ",").repeat(90_000) + item;
        decant.write("large.json", "[" + items + "]\n[" + item + "]");
        String edited = ("[" + items + "]\n[" + item + "]\n")
                .replace("\"a\":1,", "")
                .replace("[2]", "[3]")
                .replace("null", "null,\"e\":0");
        String output = decant.output("jq", "-c", "map(del(.a) | .b[0] += 1 | .e = 0)", "large.json");
        assertThat(output.equals(edited)).isTrue();
    }

    @Test
    void parseErrorsUseJqsWordsAndPlace() {
        Decant decant = Decant.in(folder);
        decant.withStdin("1\n[1,\n2,]").run("jq", ".").failed(5, "Expected another array element at line 3, column 3");
        decant.withStdin("{\"a\":1\n{}").run("jq", ".").failed(5, "Unfinished JSON term at line 1, column 6");
        decant.withStdin("[".repeat(10_001)).run("jq", ".").failed(5, "Exceeds depth limit for parsing");
        decant.withStdin("[1,2,3]").run("jq", ".", "--max-record-size", "4").failed(5, "--max-record-size");
    }

    @Test
    void aMissingFileIsReportedAndTheOthersAreRead() {
        Decant decant = Decant.in(folder);
        decant.write("b.json", "2");
        for (String flag : List.of("-c", "-sc")) {
            assertThat(decant.run("jq", flag, ".", "a.json", "b.json")
                            .failed(2, "a.json")
                            .out())
                    .contains("2");
        }
    }

    @Test
    void filesSupplyProgramsModulesAndVariables() {
        Decant decant = Decant.in(folder);
        decant.write("lib/twice.jq", "def twice: . * 2;");
        decant.write("main.jq", "import \"twice\" as t; [($values[] | t::twice), $text]");
        decant.write("values.json", "1 2");
        String words = "jq -ncf -Llib main.jq --slurpfile values values.json --rawfile text values.json";
        assertThat(decant.output(words.split(" ", -1))).isEqualTo("[2,4,\"1 2\"]\n");
    }

    @Test
    void readsGlobsArchivesAndOtherEncodings() throws IOException {
        Decant decant = Decant.in(folder);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write("1\n\"España\"\n".getBytes(ISO_8859_1));
        }
        decant.write("one.json", packed.toByteArray());
        assertThat(decant.output("jq", "-r", ".", "*.json", "--encoding", "latin1"))
                .isEqualTo("1\nEspaña\n");
        decant.run("jq", ".", "one.json").failed(5, "one.json", "line 2", "--encoding");
        decant.withStdin(packed.toByteArray()).run("jq", "-R", ".").failed(5, "line 2", "--encoding");
        assertThat(decant.withStdin("\uFEFF1").output("jq", ".")).isEqualTo("1\n");
    }

    @Test
    void aTerminalGetsColourUnlessAskedNotTo() {
        Decant decant = Decant.in(folder).withStdin("1").withTerminal(80);
        assertThat(decant.withEnv("JQ_COLORS", "0:0:0:4;31").output("jq", ".")).isEqualTo("\033[4;31m1\033[0m\n");
        assertThat(decant.withEnv("NO_COLOR", "1").output("jq", ".")).isEqualTo("1\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{id, twice: (.id * 2)} + .",
                "if .id % 9000 == 0 then error(.id) else .tags[] end",
                "if .id == 30000 then range(1500000) else .id end",
                "select(.id % 9000 == 0) | debug | if .id > 40000 then halt_error else . end",
                "[., input] | map(.id)"
            })
    void manyThreadsGiveWhatOneDoes(String program) {
        Decant decant = Decant.in(folder);
        decant.write(
                "many.json",
                IntStream.range(0, 50_000)
                        .mapToObj(
                                id -> "{\"id\": %d, \"tags\": [\"a\", %d], \"k%d\": null}\n".formatted(id, id, id % 70))
                        .collect(Collectors.joining()));
        Decant.Result one = decant.run("jq", "-c", program, "many.json", "--threads", "1", "--unbuffered");
        Decant.Result many = decant.run("jq", "-c", program, "many.json", "--threads", "4");
        assertThat(one.out()).isNotEmpty();
        assertThat(List.of(many.exitCode(), many.err(), many.out()))
                .isEqualTo(List.of(one.exitCode(), one.err(), one.out()));
    }

    @ParameterizedTest
    @ValueSource(strings = {".a", "debug | .a"})
    @Timeout(30)
    void outputKeepsPaceWithASlowPipe(String program) throws IOException {
        PipedOutputStream typed = new PipedOutputStream();
        PipedInputStream shown = new PipedInputStream();
        InputStream in = new PipedInputStream(typed);
        OutputStream out = new PipedOutputStream(shown);
        CompletableFuture<Decant.Result> run =
                CompletableFuture.supplyAsync(() -> Decant.in(folder).run(in, out, "jq", program));
        for (String record : List.of("{\"a\":1}\n", "{\n  \"a\": 1\n}\n{\"a\":")) {
            typed.write(record.getBytes(UTF_8));
            typed.flush();
            assertThat(shown.readNBytes(2)).asString(UTF_8).isEqualTo("1\n");
        }
        typed.write("2}".getBytes(UTF_8));
        typed.close();
        run.join().succeeded();
    }

    @Test
    @Timeout(60)
    void endlessOutputStreamsInASmallHeapUntilThePipeCloses() throws IOException, InterruptedException {
        Decant decant = Decant.in(folder);
        decant.write("one.json", "\"" + "x".repeat(1000) + "\"");
        Process process = decant.process(List.of("-Xmx64m"), "jq", "repeat(.)", "one.json")
                .start();
        try (InputStream out = process.getInputStream()) {
            out.skipNBytes(200_000_000);
        }
        assertThat(process.getErrorStream()).isEmpty();
        assertThat(process.waitFor()).isZero();
    }

    @Test
    @Timeout(60)
    void runningOutOfMemoryIsNotMistakenForAFalseResult() throws IOException, InterruptedException {
        Process process = Decant.in(folder)
                .process(List.of("-Xmx32m"), "jq", "-ne", "[repeat(1)]")
                .start();
        assertThat(process.getErrorStream())
                .asString(UTF_8)
                .contains("out of memory")
                .doesNotContain("\tat ");
        assertThat(process.waitFor()).isEqualTo(5);
    }

    @Test
    void readsTheJsonTestSuiteAsJacksonDoes() throws IOException {
        ObjectMapper jackson = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
        try (Stream<Path> listing = Files.list(Corpus.path("json-test-suite"))) {
            List<Path> files =
                    listing.filter(file -> file.toString().endsWith(".json")).toList();
            assertThat(files).hasSize(95);
            for (Path file : files) {
                JsonNode read = jackson.readTree(Decant.in(folder).output("jq", ".", file.toString()));
                assertThat(read.toString())
                        .as("%s", file)
                        .isEqualTo(jackson.readTree(file.toFile()).toString());
            }
        }
    }
}
