package dev.decant.connectors.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.decant.cluster.Cluster;
import dev.decant.cluster.Jobs;
import dev.decant.cluster.Submission;
import dev.decant.cluster.TemporaryFolder;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job whose folder is on a disk that the workers have mounted, and whose driver runs on this machine. */
final class SparkSubmission implements Submission {
    /** What Spark's own scripts give Java. */
    private static final List<String> OPENED = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.lang.reflect",
            "java.io",
            "java.net",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "jdk.internal.ref",
            "sun.nio.ch",
            "sun.nio.cs",
            "sun.util.calendar");

    private static final Pattern COMPLAINT = Pattern.compile(".*(Exception|Error)\\b.*");

    private final Master master;
    private final Map<String, String> environment;
    private final Path scratch;
    private final Reporter reporter;
    private final Optional<String> ownAddress;
    private final TemporaryFolder folder;
    private @Nullable Path log;

    SparkSubmission(Master master, Map<String, String> environment, Path scratch, Reporter reporter)
            throws IOException {
        this.master = master;
        this.environment = environment;
        this.scratch = scratch;
        this.reporter = reporter;
        this.ownAddress = master.ownAddress();
        Path parent = Files.createDirectories(Objects.requireNonNullElse(master.staging(), scratch));
        // Unlike a temporary folder, it takes its permissions from the umask, so workers of the same group may write in
        // it.
        this.folder = new TemporaryFolder(
                Files.createDirectory(parent.toAbsolutePath().resolve("decant-" + UUID.randomUUID())));
    }

    @Override
    public String folder() {
        return folder.path().toUri().toString();
    }

    /** Without a staging folder the workers read files where they lie. */
    @Override
    public void share(Path file, String name) throws IOException {
        Path shared = fetch(name);
        Files.createDirectories(requireNonNull(shared.getParent()));
        Path real = file.toRealPath();
        Path staging = master.staging();
        if (name.equals(Jobs.JOB) || (staging != null && !real.startsWith(staging.toRealPath()))) {
            try (InputStream content = Files.newInputStream(real)) {
                Files.copy(content, shared);
            }
        } else {
            Files.createSymbolicLink(shared, real);
        }
    }

    @Override
    public void run() throws IOException {
        ProcessBuilder driver = new ProcessBuilder(command()).directory(scratch.toFile());
        driver.environment().putAll(environment);
        ownAddress.ifPresent(address -> driver.environment().putIfAbsent("SPARK_LOCAL_IP", address));
        if (!environment.containsKey("SPARK_HOME")) {
            driver.environment().remove("SPARK_HOME");
        }
        Path file = master.log() != null ? master.log() : Files.createTempFile("decant-spark-", ".log");
        log = file;
        driver.environment().put(Cluster.LOG_VARIABLE, file.toString());
        int exitCode = SparkFiles.exitCode(driver.redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(file.toFile()))
                .start());
        if (!Files.exists(fetch(Jobs.OUTCOME))) {
            try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
                String cause = lines.filter(COMPLAINT.asMatchPredicate())
                        .findFirst()
                        .map(line -> ": " + line.strip())
                        .orElse("");
                throw DecantException.service(
                        Place.of(master.url()),
                        "Spark ended with exit code " + exitCode + cause,
                        "see its log, " + file + "; Decant needs Spark 4");
            }
        }
    }

    @Override
    public Path fetch(String name) {
        return folder.path().resolve(name);
    }

    @Override
    public long taskBytes() {
        return master.taskBytes();
    }

    @Override
    public void succeeded() {
        if (log != null && master.log() == null) {
            log.toFile().delete();
        }
    }

    @Override
    public void close() throws IOException {
        folder.close();
    }

    private List<String> command() throws IOException {
        List<String> command = new ArrayList<>(submit());
        Map<String, String> settings = new LinkedHashMap<>(Cluster.SETTINGS);
        settings.put("spark.ui.enabled", "false");
        ownAddress.ifPresent(address -> settings.put("spark.driver.host", address));
        settings.putAll(master.settings());
        settings.put("spark.decant.wait", Integer.toString(master.patience()));
        settings.put(
                "spark.decant.parent", Long.toString(ProcessHandle.current().pid()));
        command.addAll(List.of("--master", master.url(), "--deploy-mode", "client", "--name", "decant"));
        settings.forEach((key, value) -> command.addAll(List.of("--conf", key + "=" + value)));
        List<String> jars = SparkFiles.jobJars(reporter).stream()
                .map(jar -> jar.toUri().toString().replace(",", "%2C"))
                .toList();
        command.addAll(List.of("--jars", String.join(",", jars.subList(1, jars.size()))));
        command.addAll(List.of("--class", Cluster.DRIVER, jars.get(0), folder()));
        return command;
    }

    private List<String> submit() throws IOException {
        String home = environment.getOrDefault("SPARK_HOME", "");
        if (!home.isEmpty()) {
            Path script = Path.of(home, "bin", "spark-submit").toAbsolutePath();
            if (!Files.isExecutable(script)) {
                throw DecantException.usage(
                        Place.of(script.toString()),
                        "SPARK_HOME is set, but there is no such program",
                        "point it at Spark 4, or unset it and Decant will fetch Spark");
            }
            return List.of(script.toString());
        } else if (master.url().equals(Master.YARN)) {
            throw DecantException.usage(
                    "--engine yarn needs the cluster's own Spark", "set SPARK_HOME and HADOOP_CONF_DIR");
        }
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(
                "-XX:+IgnoreUnrecognizedVMOptions", "--enable-native-access=ALL-UNNAMED", "-Dfile.encoding=UTF-8"));
        // A driver that only plans is done before the optimising compiler would pay.
        command.addAll(
                master.isLocal()
                        ? List.of("-XX:MaxRAMPercentage=50", "-XX:+UseParallelGC")
                        : List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmn64m"));
        String memory = master.settings().get("spark.driver.memory");
        if (memory != null) {
            command.add("-Xmx" + memory);
        }
        OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(List.of(
                "-cp", SparkFiles.runtime(reporter).resolve("jars") + "/*", "org.apache.spark.deploy.SparkSubmit"));
        return command;
    }
}
