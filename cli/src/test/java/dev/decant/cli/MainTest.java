package dev.decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.CommandTest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest extends CommandTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "load", "run", "sql", "chart", "cat", "inspect", "jq", "status", "verify", "drop", "clean", "init"
            })
    void everyCommandIsListedAndHasAnExample(String command) {
        assertThat(decant.output("--help")).contains("\n  " + command + " ");
        assertThat(decant.output("help", command))
                .isEqualTo(decant.output(command, "--help"))
                .containsPattern("(?s)Examples?:.*decant " + command);
    }

    @Test
    void aLongHelpShowsTheCommonOptionsAndTheRestOnRequest() {
        String help = decant.output("load", "--help");
        assertThat(help.lines().filter(line -> line.startsWith("  -"))).hasSizeBetween(10, 15);
        assertThat(help)
                .contains("--mode MODE", "--rebuild", "decant load --help-all")
                .doesNotContain("--ssh-key");
        assertThat(decant.output("load", "--help-all")).contains("--mode MODE", "--ssh-key");
        assertThat(decant.output("chart", "--help")).contains("--type TYPE").doesNotContain("--ssh-key");
        assertThat(decant.output("run", "--help")).isEqualTo(decant.output("run", "--help-all"));
    }

    @Test
    void helpReachesANestedCommand() {
        assertThat(decant.output("help", "cloud", "terraform")).startsWith("Usage: decant cloud terraform");
    }

    @Test
    void helpBreaksItsLinesBetweenWords() {
        String help = decant.output("sql", "--help-all");
        assertThat(help.replaceAll("\\s+", " "))
                .contains("Set up to this many bad rows aside in the table input__rejects instead of stopping.");
        assertThat(help.indexOf("--output")).isLessThan(help.indexOf("--links"));
    }

    @Test
    void aTypoGetsASuggestion() {
        decant.run("laod").failed(2, "did you mean load?");
        decant.run("sql", "SELECT 1", "--encodng", "latin1").failed(2, "did you mean --encoding?");
        decant.run().failed(2, "Usage: decant");
    }

    @Test
    void theProjectMayBeNamedBeforeOrAfterTheCommand() {
        decant.write("a.csv", "n\n1\n");
        decant.output("-C", "project", "load", "numbers", "a.csv");
        assertThat(decant.output("sql", "FROM numbers", "-C", "project")).isEqualTo("n\n1\n");
        decant.run("-C", "absent", "sql", "SELECT 1").failed(2, "absent");
    }

    @Test
    void aClosedPipeEndsTheCommandQuietly() throws IOException, InterruptedException {
        Process process =
                decant.process(List.of(), "sql", "FROM range(1000000)").start();
        try (InputStream out = process.getInputStream()) {
            assertThat(out.read()).isEqualTo('r');
        }
        assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8)).isEmpty();
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void aFullDiskIsNamed() {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        decant.run(InputStream.nullInputStream(), full, "sql", "SELECT 1").failed(4, "no space left", "free some");
    }

    @Test
    void runningOutOfMemoryNamesTheSetting() throws IOException, InterruptedException {
        Process process =
                decant.process(List.of("-Xmx24m"), "jq", "-n", "[range(1e9)]").start();
        assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
                .contains("out of memory", "--memory")
                .doesNotContain("\tat ");
        assertThat(process.waitFor()).isNotZero();
    }

    @Test
    void aMessageCannotSteerTheTerminal() {
        assertThat(decant.run("cat", "\033[2J.csv").failed(3, "\\u001b[2J.csv").err())
                .doesNotContain("\033");
    }
}
