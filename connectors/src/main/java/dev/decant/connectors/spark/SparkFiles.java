package dev.decant.connectors.spark;

import dev.decant.cluster.Submission;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What Spark jobs need: jars of the installation, and Spark itself, which is fetched into the user's cache on first use.
 * The property {@code decant.spark} may name a folder that holds both instead.
 */
public final class SparkFiles {
    private static final String MAIN_JAR = "decant-spark.jar";
    private static final Pattern VERSION = Pattern.compile("<spark.version>(.+)</spark.version>");

    private SparkFiles() {}

    /** The jars that a cluster is sent. The first holds the driver. DuckDB's is four fifths of them all. */
    public static List<Path> jobJars(Submission.Kind kind) throws IOException {
        return allJobJars().stream()
                .filter(jar -> kind == Submission.Kind.LOAD
                        || !jar.getFileName().toString().startsWith("duck"))
                .toList();
    }

    private static List<Path> allJobJars() throws IOException {
        String given = System.getProperty("decant.spark");
        if (given == null) {
            return Files.readAllLines(lib().resolve("spark/job.list")).stream()
                    .map(lib()::resolve)
                    .toList();
        }
        try (Stream<Path> jars = Files.list(Path.of(given, "spark-job"))) {
            return jars.sorted(Comparator.comparing((Path jar) -> !jar.endsWith(MAIN_JAR))
                            .thenComparing(Path::toString))
                    .toList();
        }
    }

    /** Spark from Maven Central, laid out as {@code SPARK_HOME} is, but with no scripts. */
    static synchronized Path runtime(Reporter reporter) throws IOException {
        String given = System.getProperty("decant.spark");
        if (given != null) {
            return Path.of(given, "spark");
        }
        Path recipe = lib().resolve("spark/runtime");
        String cache = System.getProperty("decant.cache", "");
        if (cache.isEmpty()) {
            throw DecantException.usage(
                    "there is no cache folder to fetch Spark into",
                    "set SPARK_HOME to Spark 4, or DECANT_CACHE to a folder");
        }
        String version = VERSION.matcher(Files.readString(recipe.resolve("pom.xml")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        Path folder = Path.of(cache, "spark-" + version);
        if (!Files.isDirectory(folder)) {
            reporter.note("fetching Spark from Maven Central; this happens on first use");
            fetch(recipe.resolve("fetch"), folder);
        }
        return folder;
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

    private static void fetch(Path script, Path folder) throws IOException {
        Path log = Files.createTempFile("decant-maven-", ".log");
        ProcessBuilder maven = new ProcessBuilder("sh", script.toString(), folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // A bundle's own Java may be the only one on the machine.
        maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
        if (exitCode(maven.start()) != 0) {
            throw DecantException.service(
                    Place.of(folder.toString()),
                    "fetching Spark failed",
                    "see " + log + "; Maven must reach Maven Central or your mirror, and write here and in ~/.m2");
        }
        Files.delete(log);
    }

    private static Path lib() {
        String home = System.getProperty("decant.home");
        if (home == null) {
            throw DecantException.usage("this Decant was not started by its launcher, which finds Spark", "run decant");
        }
        return Path.of(home, "lib");
    }
}
