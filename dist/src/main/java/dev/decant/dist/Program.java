package dev.decant.dist;

import dev.decant.cli.FlagIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes {@code bin} and {@code lib}, which are the same for every platform. */
final class Program {
    private final Jars jars;
    private final Tree tree;

    /** Where each jar lies, whole, under {@code lib}. */
    private final Map<Path, String> placed = new HashMap<>();

    private Program(Jars jars, Tree tree) {
        this.jars = jars;
        this.tree = tree;
    }

    static void write(Jars jars, Tree tree) throws IOException {
        tree.copy(Path.of("decant"), "bin/decant");
        String windows = Files.readString(Path.of("dist/src/main/scripts/decant.cmd"));
        tree.write("bin/decant.cmd", windows.replaceAll("\\R", "\r\n"));
        tree.copy(Path.of("config/jvm.options"), "lib/jvm.options");
        for (Map.Entry<String, String> index : FlagIndex.all().entrySet()) {
            tree.write("lib/flags/" + index.getKey(), index.getValue());
        }

        Program program = new Program(jars, tree);
        // Java searches jars in order, so Decant's own come first. Connectors are searched only when one is used.
        program.placeModules("own", "jq", "base", "ingest", "core", "cli");
        program.placeLibraries("libraries", "cli");
        program.placeModules("connectors", "connectors", "server");
        program.placeLibraries("connectors", "connectors");
        program.placeLibraries("connectors", "server");
        program.placeSpark();
    }

    private void placeModules(String folder, String... modules) throws IOException {
        for (String module : modules) {
            place(jars.of(module), folder + "/decant-" + module + ".jar");
        }
    }

    private void placeLibraries(String folder, String module) throws IOException {
        for (Path jar : jars.libraries(module)) {
            String name = jar.getFileName().toString();
            if (placed.containsKey(jar)) {
                continue;
            }
            if (name.startsWith("duckdb_jdbc-")) {
                // The driver uses the cache's copy of its native library only if the class path holds none.
                place(jar, "duckdb/" + name);
                String withoutLibrary = name.replace(".jar", "-nolib.jar");
                tree.copy(jar.resolveSibling(withoutLibrary), "lib/" + folder + "/" + withoutLibrary);
            } else {
                place(jar, folder + "/" + name);
            }
        }
    }

    /** The driver, the list of what a cluster is sent with it, and the means to fetch Spark itself. */
    private void placeSpark() throws IOException {
        placeModules("spark", "spark");
        List<Path> job = new ArrayList<>(
                List.of(jars.of("spark"), jars.of("core"), jars.of("ingest"), jars.of("base"), jars.of("jq")));
        // Of core, a job needs only the protocol in dev.decant.cluster, and none of its libraries.
        job.addAll(jars.libraries("ingest"));
        // Spark brings its own logging.
        job.removeIf(jar -> jar.getFileName().toString().startsWith("slf4j-"));
        tree.write(
                "lib/spark/job.list",
                String.join("\n", job.stream().map(placed::get).toList()) + "\n");
        for (String name : List.of("spark/runtime", "mvnw", ".mvn/wrapper")) {
            tree.copyAll(Path.of(name), "lib/" + name);
        }
    }

    private void place(Path jar, String name) throws IOException {
        placed.put(jar, name);
        tree.copy(jar, "lib/" + name);
    }
}
