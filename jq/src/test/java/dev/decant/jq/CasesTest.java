package dev.decant.jq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.decant.json.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The project's own cases, which need no corpus. */
class CasesTest {
    private static final JqSettings SETTINGS = JqSettings.defaults().withModulePaths(List.of(Fixtures.path("modules")));

    @TestFactory
    Stream<DynamicTest> language() throws IOException {
        return cases("language.test");
    }

    @TestFactory
    Stream<DynamicTest> modules() throws IOException {
        return cases("modules.test");
    }

    @Test
    void faultyModulesAreNamed() {
        assertThatThrownBy(() -> JqProgram.compile("include \"broken\"; .", SETTINGS))
                .hasMessageContaining("broken.jq, line 1, column 11");
        assertThatThrownBy(() -> JqProgram.compile("include \"loop\"; .", SETTINGS))
                .hasMessageStartingWith("circular import");
        assertThatThrownBy(() -> JqProgram.compile("include \"program\"; .", SETTINGS))
                .hasMessageStartingWith("library should only have function definitions");
    }

    @Test
    void aFileNamedDotJqOnThePathIsIncluded(@TempDir Path home) throws IOException {
        Path file = Files.writeString(home.resolve(".jq"), "def answer: 42;");
        JqProgram program = JqProgram.compile("answer", JqSettings.defaults().withModulePaths(List.of(file)));
        assertThat(Fixtures.outcome(program.newRunner(), Value.NULL)).containsExactly("42");
    }

    @Test
    void everyBuiltinOfJqIsListedAndCompiles() throws IOException {
        List<String> listed = Fixtures.outcome("builtins[]", "null").stream()
                .map(quoted -> quoted.replace("\"", ""))
                .toList();
        assertThat(listed)
                .doesNotHaveDuplicates()
                .contains(Files.readString(Fixtures.path("builtins.txt")).split("\\s+"));
        for (String signature : listed) {
            String name = signature.substring(0, signature.indexOf('/'));
            int arity = Integer.parseInt(signature.substring(name.length() + 1));
            String call = arity == 0 ? name : name + "(" + String.join(";", Collections.nCopies(arity, ".")) + ")";
            assertThat(JqProgram.compile(call, SETTINGS).newRunner()).isNotNull();
        }
    }

    private static Stream<DynamicTest> cases(String file) throws IOException {
        return Case.read(Fixtures.path(file)).stream()
                .map(test -> dynamicTest(test.place(), () -> test.verify(SETTINGS)));
    }
}
