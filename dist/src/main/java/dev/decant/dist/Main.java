package dev.decant.dist;

import dev.decant.cli.CommandSpecs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Runs in a clone's folder, and takes what to make, where each module keeps its jars, and the folder to fill. It makes
 * the {@code program} alone, a {@code release} with its manual, the {@code archives} of one, or a {@code bundle}
 * that holds its own Java.
 */
final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException {
        Jars jars = new Jars(arguments[1]);
        Path folder = Path.of(arguments[2]);
        switch (arguments[0]) {
            case "program" -> Program.write(jars, new Tree(folder));
            case "release" -> writeRelease(jars, new Tree(folder));
            case "archives" -> {
                Path release = folder.resolve("decant-" + CommandSpecs.version());
                writeRelease(jars, new Tree(release));
                Archives.tar(release);
                Archives.zip(release);
            }
            case "bundle" -> {
                Path bundle = folder.resolve("decant-" + CommandSpecs.version() + "-" + JavaRuntime.platform());
                writeRelease(jars, new Tree(bundle));
                JavaRuntime.link(bundle.resolve("runtime"));
                Archives.tar(bundle);
            }
            default -> throw new IllegalArgumentException("there is no such thing to make: " + arguments[0]);
        }
    }

    private static void writeRelease(Jars jars, Tree tree) throws IOException {
        Program.write(jars, tree);
        for (String name : List.of(
                "README.md", "CHANGELOG.md", "CONTRIBUTING.md", "LICENSE", "bench/README.md", "docs", "examples")) {
            tree.copyAll(Path.of(name), name);
        }
        tree.write("THIRD-PARTY-NOTICES.txt", Notices.of(jars.libraries("dist")));

        List<CommandSpec> commands = CommandSpecs.all();
        Completions completions = new Completions(commands);
        tree.write("share/bash-completion/completions/decant", completions.bash());
        tree.write("share/zsh/site-functions/_decant", completions.zsh());
        tree.write("share/fish/vendor_completions.d/decant.fish", completions.fish());
        for (Map.Entry<String, String> page : ManPages.of(commands).entrySet()) {
            tree.write("share/man/man1/" + page.getKey(), page.getValue());
        }
    }
}
