package dev.decant.cli.formats;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.CommandTest;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A document of 2 MB, which fits under a limit of 100 KB for a record only if its elements are streamed. */
class ReadLargeDocumentTest extends CommandTest {
    private static final String ELEMENTS = IntStream.range(0, 40_000)
            .mapToObj(id -> "{\"id\":" + id + ",\"p\":{\"s\":\"a\\\"],}\",\"items\":[" + id % 7 + ",2]}}")
            .collect(joining(",\n"));
    private static final String START =
            "{\"items\":[0],\n\"note\":\"data\",\"data\":{\"x\":{\"items\":[1]},\"items\" : [\n";
    private static final String DOCUMENT = START + ELEMENTS + "\n],\"more\":[2]},\"last\":{\"id\":3}}\n";

    private Decant.Result streamed(String text, String program) {
        return decant.cat(text, "--jq", program, "-o", "jsonl", "--max-record-size", "100KiB");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".data.items[]",
                ".data | .items | .[] | .p",
                ".data.items[][\"p\"]",
                ".data.items[]?.[\"p\"]",
                "# rows\n.\"data\"[\"items\"][]? | {id}, .p",
                ".data.items[].p.items[]|{n: .}"
            })
    void givesWhatTheWholeDocumentWould(String program) {
        String text = DOCUMENT + "{\"data\":{\"items\":[{\"id\":-1,\"p\":{\"items\":[9]}}]}}";
        assertThat(streamed(text, program).succeeded().out())
                .isEqualTo(decant.withStdin(text).output("jq", "-c", program));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".data.items[], .last",
                ".data.items[] |= .id",
                ".data | .items[], .more",
                ".data | [\"items\"][] | {a: .}",
                ".data.items[] as $x | .last",
                ".data.items[] | ., input"
            })
    void streamsForNoProgramThatSeesMore(String program) {
        streamed(DOCUMENT, program).failed(1, "--max-record-size");
    }

    @Test
    void checksAllOfTheDocument() {
        streamed(START + ELEMENTS, ".data.items[]").failed(1, "line 40002", "ends");
        streamed(START + ELEMENTS + "]}", ".data.items[]").failed(1, "line 40002", "ends");
        streamed(START + ELEMENTS + ",]}}", ".data.items[]").failed(1, "line 40002", "malformed");
        streamed(START + ELEMENTS + "],\"items\":[5]}}", ".data.items[]").failed(1, "repeated");
    }

    @Test
    void setsOneElementAside() {
        decant.write("a.json", DOCUMENT);
        String program = ".data.items[] | if .id == 30000 then error else {id} end";
        decant.output("load", "t", "a.json", "--jq", program, "--max-rejects", "1");
        assertThat(decant.rows("SELECT (SELECT count(*) FROM t), line FROM t__rejects"))
                .containsExactly("39999,30003");
    }

    @Test
    void cutsBetweenElementsOfAnySizeAndContent() {
        Random random = new Random(1);
        String[] pieces = {"],[", "},{", "\\\\", "\\\"", "|", "é", "x".repeat(9)};
        StringJoiner elements = new StringJoiner(",");
        for (int id = 0; id < 6000; id++) {
            String text = random.ints(id > 3000 && id % 100 == 0 ? 20_000 : random.nextInt(80), 0, pieces.length)
                    .mapToObj(pick -> pieces[pick])
                    .collect(joining());
            elements.add("{\"id\":" + id + ",\"a\":[[[1],[]],{\"s\":\"" + text + "\"}]}");
        }
        String text = "{\"data\":[" + elements + "],\"more\":[" + "{\"id\":-1},".repeat(9000) + "0]}";

        assertThat(streamed(text, ".data[]")
                        .succeeded()
                        .out()
                        .equals(decant.withStdin(text).output("jq", "-c", ".data[]")))
                .isTrue();
    }
}
