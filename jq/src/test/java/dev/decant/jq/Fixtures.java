package dev.decant.jq;

import static java.util.Objects.requireNonNull;

import dev.decant.json.Json;
import dev.decant.json.Value;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the tests of the language share. */
final class Fixtures {
    private Fixtures() {}

    static Path path(String resource) {
        return Path.of(
                URI.create(requireNonNull(Fixtures.class.getResource(resource)).toString()));
    }

    /** The outputs as JSON, followed by the error if there is one. */
    static List<String> outcome(JqRunner runner, Value input) {
        List<String> outcome = new ArrayList<>();
        try {
            runner.run(input, output -> outcome.add(output.toJson()));
        } catch (JqException error) {
            outcome.add("error: " + error.getMessage());
        }
        return outcome;
    }

    static List<String> outcome(String program, String input) {
        return outcome(JqProgram.compile(program, JqSettings.defaults()).newRunner(), Json.parse(input));
    }
}
