package dev.decant.connectors.spark;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What Spark jobs need beyond the base install. It is made on first use, in the launcher's build, unless the property
 * {@code decant.spark} names a folder that holds it.
 */
public final class SparkFiles {
    private static final String MAIN_JAR = "decant-spark.jar";

    private SparkFiles() {}

    /** The jars that a cluster is sent. The first holds the driver. */
    public static List<Path> jobJars(Reporter reporter) throws IOException {
        try (Stream<Path> jars = Files.list(made("job", "spark-job", "building the jars for Spark", reporter))) {
            return jars.sorted(Comparator.comparing((Path jar) -> !jar.endsWith(MAIN_JAR))
                            .thenComparing(Path::toString))
                    .toList();
        }
    }

    /** Spark from Maven Central, laid out as {@code SPARK_HOME} is, but with no scripts. */
    static Path runtime(Reporter reporter) throws IOException {
        return made("runtime", "spark", "fetching Spark from Maven Central", reporter);
    }

    /** Waits for a process, which does not outlive the wait. */
    static int exitCode(Process process) throws IOException {
        try {
            process.getOutputStream().close();
            return process.waitFor();
        } catch (InterruptedException interrupted) {
            process.destroy();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private static synchronized Path made(String what, String name, String doing, Reporter reporter)
            throws IOException {
        String given = System.getProperty("decant.spark");
        String connectors = System.getProperty("decant.connectors");
        if (given != null) {
            return Path.of(given, name);
        } else if (connectors == null) {
            throw DecantException.usage(
                    "this Decant was not started by its launcher, which finds Spark", "run ./decant");
        }
        Path folder = Path.of(connectors).resolveSibling(name);
        if (!Files.isDirectory(folder)) {
            reporter.note(doing + "; this happens on first use");
            Path script = Path.of(connectors, "../../../../scripts/build-spark").normalize();
            Path log = Files.createTempFile("decant-maven-", ".log");
            ProcessBuilder maven = new ProcessBuilder(script.toString(), what, folder.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            if (exitCode(maven.start()) != 0) {
                throw DecantException.service(
                        Place.NOWHERE,
                        doing + " failed",
                        "see " + log + "; Maven must reach Maven Central or your mirror, and write in Decant's folder");
            }
            Files.delete(log);
        }
        return folder;
    }
}
