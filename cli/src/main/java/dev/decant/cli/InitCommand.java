package dev.decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.project.ProjectSchema;
import dev.decant.project.Starter;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = {"Start a project, blank or from an example.", "No file is ever overwritten."},
        footer = {"  decant init taxi -C my-taxi", "  decant run -C my-taxi"})
final class InitCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "EXAMPLE", description = "bicimad, boba, daily-sftp, taxi or weblogs.")
    @Nullable
    String example;

    @Option(names = "--schema", description = "Only print the JSON Schema of decant.yaml, for editors.")
    boolean schema;

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException {
        if (schema) {
            console.out().write(ProjectSchema.json().getBytes(UTF_8));
            return 0;
        }
        Starter starter = example == null ? Starter.blank() : Starter.example(example);
        List<String> written = starter.writeTo(projectFolder(console));
        reporter.note("Wrote " + String.join(", ", written) + ". Next: decant run"
                + (project.isEmpty() ? "" : " -C " + project));
        return 0;
    }
}
