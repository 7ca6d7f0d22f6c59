package dev.decant.jq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the tests of jq 1.8.1 itself. The cases that cannot pass are listed, and must fail for the listed reason. */
class CorpusTest {
    private static final List<String> FILES = List.of("jq", "man", "onig", "manonig", "base64", "uri", "optional");
    private static final JqSettings SETTINGS = JqSettings.defaults().withEnvironment(Map.of("PAGER", "less"));

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        String corpus = System.getenv("DECANT_CORPUS");
        assumeTrue(corpus != null, "DECANT_CORPUS is not set");
        List<Case> cases = new ArrayList<>();
        for (String name : FILES) {
            cases.addAll(Case.read(Path.of(corpus, "jq", name + ".test")));
        }
        assertThat(cases).hasSize(838);
        List<String> remaining = Files.readAllLines(Fixtures.path("corpus-remaining.txt"));
        return cases.stream().map(test -> dynamicTest(test.place(), () -> verify(test, remaining)));
    }

    private static void verify(Case test, List<String> remaining) {
        String heading = test.place() + " ";
        for (String line : remaining) {
            if (line.startsWith(heading)) {
                assertThatThrownBy(() -> test.verify(SETTINGS)).hasMessageContaining(line.substring(heading.length()));
                return;
            }
        }
        test.verify(SETTINGS);
    }
}
