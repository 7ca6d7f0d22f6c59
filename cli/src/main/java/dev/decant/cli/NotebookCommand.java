package dev.decant.cli;

import dev.decant.cli.notebook.Notebook;
import dev.decant.cli.notebook.SparkTables;
import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.project.InvalidProject;
import dev.decant.scratch.OnExit;
import dev.decant.warehouse.Warehouse;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "notebook",
        description = {
            "Write a Jupyter notebook for the project, and open it.",
            "An existing notebook.ipynb is opened as it is."
        },
        footer = "  decant notebook")
final class NotebookCommand extends Subcommand {
    @Option(names = "--no-launch", description = "Only write the files; do not start Jupyter.")
    boolean noLaunch;

    @Option(names = "--lend-tables", hidden = true, description = "Serve the extension's Spark session.")
    boolean lendTables;

    @Override
    int run(Console console, TerminalReporter reporter) throws IOException, InvalidProject {
        if (lendTables) {
            try (SparkTables tables = new SparkTables(Warehouse.at(existingProjectFolder(console)))) {
                tables.serve(console.in(), console.out());
            }
            return 0;
        }
        Notebook notebook = new Notebook(existingProjectFolder(console));
        reporter.note(notebook.writeIfAbsent() ? "Wrote " + Notebook.FILE : "Kept the existing " + Notebook.FILE);

        notebook.installExtension();
        Optional<Path> launcher = Console.launcher();
        if (launcher.isPresent()) {
            notebook.noteLauncher(launcher.get());
        }
        if (noLaunch) {
            return 0;
        }
        Optional<Path> jupyter = findJupyter(console);
        if (jupyter.isEmpty()) {
            reporter.warn(
                    Place.of(Notebook.FILE),
                    "it is ready, but neither JupyterLab nor Jupyter Notebook is on PATH",
                    "pip install jupyterlab pandas matplotlib, or open it in your editor");
            return 0;
        }
        return launch(jupyter.get(), notebook.project(), console);
    }

    private static Optional<Path> findJupyter(Console console) {
        String path = console.environment().getOrDefault("PATH", "");
        return Stream.of("jupyter-lab", "jupyter-notebook")
                .flatMap(name -> Stream.of(path.split(File.pathSeparator))
                        .filter(folder -> !folder.isEmpty())
                        .map(folder -> console.workingFolder().resolve(folder).resolve(name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    @SuppressWarnings("try") // The guard is only held.
    private static int launch(Path jupyter, Path project, Console console) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(jupyter.toString(), Notebook.FILE)
                .directory(project.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(console.environment());
        Process process = builder.start();
        // However Decant is ended, no server is left behind.
        try (OnExit guard = OnExit.run(process::destroy)) {
            process.getOutputStream().close();
            process.getInputStream().transferTo(console.err());
            return process.waitFor() == 0 ? 0 : Failure.SERVICE.exitCode();
        } catch (InterruptedException interruption) {
            process.destroy();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Jupyter was stopped");
        }
    }
}
