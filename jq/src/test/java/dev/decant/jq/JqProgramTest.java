package dev.decant.jq;

import static dev.decant.jq.Fixtures.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.decant.json.Json;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class JqProgramTest {
    @Test
    void aVariableBoundAnewReachesWhatWasComputedFromIt() {
        JqSettings settings = JqSettings.defaults()
                .withVariables(Map.of("day", JsonString.of("mon")))
                .withPositionalArguments(List.of(Value.TRUE));
        JqRunner runner =
                JqProgram.compile("[$day | ascii_upcase], $ARGS", settings).newRunner();
        assertThat(outcome(runner, Value.NULL)).first().isEqualTo("[\"MON\"]");
        runner.bind("day", JsonString.of("tue"));
        assertThat(outcome(runner, Value.NULL))
                .containsExactly("[\"TUE\"]", "{\"positional\":[true],\"named\":{\"day\":\"tue\"}}");
    }

    @Test
    void onlyProgramsThatKeepToTheirInputRunInParallel() {
        assertThat(compile("map(select(.a)) | input_filename").isParallel()).isTrue();
        assertThat(List.of("input", "first(inputs)", "debug(1)", "stderr", "halt", "halt_error"))
                .noneMatch(program -> compile(program).isParallel());
        assertThat(compile("def f: input; [., f]").retainsInputs()).isTrue();
        assertThat(compile("debug").retainsInputs()).isFalse();
    }

    @Test
    void inputsAreReadOnlyAsFarAsNeeded() {
        Queue<Value> inputs =
                new ArrayDeque<>(List.of(JsonNumber.of(1), JsonNumber.of(2), JsonNumber.of(3), Value.TRUE));
        JqRunner runner = compile("[limit(2; inputs)], input, input_filename").newRunner(new JqHost() {
            @Override
            public @Nullable Value nextInput() {
                return inputs.poll();
            }

            @Override
            public String inputFilename() {
                return "a.json";
            }
        });
        assertThat(outcome(runner, Value.NULL)).containsExactly("[1,2]", "3", "\"a.json\"");
        assertThat(inputs).containsExactly(Value.TRUE);
    }

    @Test
    void haltCannotBeCaught() {
        assertThatExceptionOfType(JqHalt.class)
                .isThrownBy(() -> outcome("try halt_error(3) catch 0", "\"bye\""))
                .satisfies(halt -> assertThat(halt.exitCode()).isEqualTo(3))
                .satisfies(halt -> assertThat(halt.message()).hasToString("bye"));
    }

    @Test
    void compileErrorsPointAtThePlace() {
        assertThatThrownBy(() -> compile(".a # one \\\n two\n| lenght"))
                .hasMessage("lenght/0 is not defined at <top-level>, line 3, column 3:\n    | lenght\n      ^^^^^^");
        assertThatThrownBy(() -> compile("[".repeat(1_000_000)))
                .hasMessageStartingWith("the program is nested too deeply");
    }

    @Test
    void tailCallsNeedNoStack() {
        assertThat(outcome("def count($n): if $n > 0 then . + 1 | count($n - 1) end; count(1000000)", "0"))
                .containsExactly("1000000");
        assertThat(outcome("last(while(. < 1000000; . + 1)), until(. > 1000000; . + 1)", "0"))
                .containsExactly("999999", "1000001");
    }

    @Test
    void recursionGoesAsDeepAsTheStackAllows() throws Exception {
        FutureTask<List<String>> run =
                new FutureTask<>(() -> outcome("def depth: if . > 0 then (. - 1 | depth) + 1 end; depth", "100000"));
        new Thread(null, run, "deep", 256L << 20).start();
        assertThat(run.get()).containsExactly("100000");
    }

    @Test
    void endlessRecursionIsAnErrorThatCannotBeCaught() {
        assertThat(outcome("def f: 1 + f; try f catch 0", "0"))
                .singleElement()
                .asString()
                .startsWith("error: Recursion too deep");
        assertThat(outcome("def f: f; try f catch 0", "0"))
                .singleElement()
                .asString()
                .startsWith("error: Endless recursion");
    }

    /** Copying the state at each step would move terabytes here. */
    @Test
    void largeStatesGrowAStepAtATime() {
        String program =
                "reduce range(300000) as $n ({}; .keys[\"k\\($n)\"] += 1 | .list += [$n] | .text += \"0123456789\")"
                        + " | map(length)";
        assertThat(outcome(program, "null")).containsExactly("[300000,300000,3000000]");
    }

    @Test
    void aCellStaysUntypedOnlyWhileItIsPassedOn() {
        Value cell = JsonString.untyped("007".getBytes(StandardCharsets.UTF_8), 0, 3);
        List<Boolean> untyped = new ArrayList<>();
        compile("{a: .}.a, (. // 1), tostring, ltrimstr(\"x\"), sub(\"x\"; \"\")")
                .newRunner()
                .run(cell, output -> untyped.add(output.isUntyped()));
        assertThat(untyped).containsExactly(true, true, false, false, false);
    }

    @Test
    void aCellIsComparedAsTheNumberThatItSpells() {
        Value row = cells("10", "9.0", "NA");
        JqRunner runner = compile(
                        "[.[0] > 3.7, .[0] > 11, .[0] > .[1], .[1] == 9, .[1] == \"9\", .[2] != 9, .[0] < \"9\"], .[2] > 1")
                .newRunner();
        assertThat(outcome(runner, row))
                .containsExactly(
                        "[true,false,true,true,false,true,true]",
                        "error: string (\"NA\") and number (1) cannot be compared, as the cell is not a plain number");
    }

    @Test
    void cellsAreSortedAsTheNumbersThatTheySpellAndNeverRepeated() {
        JqRunner runner =
                compile("sort, unique, min, max, sort_by(0, .), .[0] * 1.21").newRunner();
        String sorted = "[\"9\",\"09\",\"10\"]";
        assertThat(outcome(runner, cells("10", "9", "09")))
                .containsExactly(
                        sorted,
                        sorted,
                        "\"9\"",
                        "\"10\"",
                        sorted,
                        "error: string (\"10\") cannot be multiplied, as a cell needs tonumber first");
    }

    @Test
    void cellsThatLookLikeNumbersAreNeitherJoinedNorSplit() {
        for (String program : List.of(".[0] + .[1]", "add", "add(.[])", ".[0] / .[1]", ".[0] += .[1]")) {
            for (Value row : List.of(cells("10", "2"), cells("1.234,5", "-0,5"))) {
                assertThat(outcome(compile(program).newRunner(), row))
                        .singleElement()
                        .asString()
                        .endsWith("as a cell needs tonumber or tostring first");
            }
        }
        JqRunner runner = compile("(map(tonumber?) | add), (.[0] | tostring) + .[1], .[2] + .[1], join(\"\")")
                .newRunner();
        assertThat(outcome(runner, cells("10", "2", "E"))).containsExactly("12", "\"102\"", "\"E2\"", "\"102E\"");
    }

    @Test
    void aCellEqualsTheBooleanThatItSpellsAndFalseNeverPassesForTrue() {
        Value row = cells("TRUE", "false", "no");
        assertThat(outcome(compile("map(. == true), map(. != false), .[1] // 1").newRunner(), row))
                .containsExactly("[true,false,false]", "[true,false,true]", "\"false\"");
        for (String program : List.of("map(select(.))", "all", ".[1] | not", ".[0] and .[1]", "del(.[] | select(.))")) {
            assertThat(outcome(compile(program).newRunner(), row))
                    .containsExactly(
                            "error: string (\"false\") cannot be a condition, as a cell needs == true or != null");
        }
    }

    private static Value cells(String... texts) {
        return JsonArray.of(Stream.of(texts)
                .map(text -> JsonString.untyped(text.getBytes(StandardCharsets.UTF_8), 0, text.length()))
                .toArray(Value[]::new));
    }

    @Test
    void aRunnerGoesOnAfterAnError() {
        JqRunner runner = compile(".a, error({b: 1})").newRunner();
        assertThat(outcome(runner, Value.TRUE)).containsExactly("error: Cannot index boolean with string \"a\"");
        assertThat(outcome(runner, Json.parse("{\"a\": 1.0}")))
                .containsExactly("1.0", "error: (not a string): {\"b\":1}");
    }

    private static JqProgram compile(String program) {
        return JqProgram.compile(program, JqSettings.defaults());
    }
}
