package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.cli.terraform.Terraform;
import dev.decant.options.TemplateOptions;
import dev.decant.project.InvalidProject;
import dev.decant.project.Outline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "cloud terraform",
        description = {
            "Write the Google Cloud resources that decant.yaml uses as Terraform, with a Dockerfile.",
            "It needs no credentials, and changes nothing in the cloud."
        },
        footer = {"  decant cloud terraform", "  terraform -chdir=terraform init && terraform -chdir=terraform apply"})
final class TerraformCommand extends Subcommand {
    @Option(names = "--out", paramLabel = "DIR", description = "Where the files go. Default: the project's terraform/.")
    @Nullable
    Path out;

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException, InvalidProject {
        Path project = existingProjectFolder(console);
        Path folder = out == null
                ? project.resolve("terraform")
                : console.workingFolder().resolve(out);
        List<String> written = new Terraform(Outline.read(project, new TemplateOptions()), reporter).writeTo(folder);
        reporter.note("Wrote " + String.join(", ", written) + " in " + folder);
        return 0;
    }
}
