package dev.decant.jq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.decant.json.Json;
import dev.decant.json.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One case in jq's test format: a program, an input and the outputs, a line each; or {@code %%FAIL}, a program and the
 * error that compiling it gives. Blank lines separate cases.
 */
record Case(String place, List<String> lines) {
    static List<Case> read(Path file) throws IOException {
        List<Case> cases = new ArrayList<>();
        List<String> lines = Files.readAllLines(file);
        List<String> current = null;
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (line.isBlank() || line.stripLeading().startsWith("#")) {
                current = null;
                continue;
            } else if (current == null) {
                current = new ArrayList<>();
                cases.add(new Case(file.getFileName() + ":" + (index + 1), current));
            }
            current.add(line);
        }
        return cases;
    }

    String program() {
        return lines.get(mustNotCompile() ? 1 : 0);
    }

    /** Checks the case with rewrites on and off. */
    void verify(JqSettings settings) {
        for (boolean rewriting : new boolean[] {true, false}) {
            if (mustNotCompile()) {
                verifyRefusal(settings, rewriting);
            } else {
                verifyOutputs(JqProgram.compile(program(), settings, rewriting));
            }
        }
    }

    private boolean mustNotCompile() {
        return lines.get(0).startsWith("%%FAIL");
    }

    private void verifyRefusal(JqSettings settings, boolean rewriting) {
        var refusal = assertThatThrownBy(() -> JqProgram.compile(program(), settings, rewriting))
                .isInstanceOf(JqCompileException.class);
        if (!lines.get(0).endsWith("IGNORE MSG")) {
            refusal.hasMessage(String.join("\n", lines.subList(2, lines.size())).replace("jq: error: ", ""));
        }
    }

    /** As in jq's own runner, an error after all the expected outputs only ends the run. */
    private void verifyOutputs(JqProgram program) {
        List<Value> outputs = new ArrayList<>();
        String ending = "no error";
        try {
            program.newRunner().run(Json.parse(lines.get(1).replace("\uFEFF", "")), outputs::add);
        } catch (JqException error) {
            ending = error.getMessage();
        }
        List<Value> expected = lines.stream().skip(2).map(Json::parse).toList();
        assertThat(outputs).as("%s %s (%s)", place, program(), ending).isEqualTo(expected);
    }
}
