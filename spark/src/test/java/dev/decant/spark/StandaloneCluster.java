package dev.decant.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.Loopback;
import dev.decant.cli.harness.Waits;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** A master and two one-core workers on loopback, from the jars that a user's first run fetches, or from those of the version in {@code DECANT_TEST_SPARK}. */
final class StandaloneCluster implements AutoCloseable {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final Pattern SENT =
            Pattern.compile("(decant-(jq|base|ingest|core)|duck|commons-|xz|zstd|snappy|picocli|joni|"
                    + "jcodings|fastdouble|failsafe|hash4j|junrar).*");

    private final Path folder;
    private final Path home;
    private final int port = Loopback.freePort();
    private final List<Process> daemons = new ArrayList<>();

    StandaloneCluster(Path folder) throws Exception {
        this.folder = folder;
        String version = System.getenv().getOrDefault("DECANT_TEST_SPARK", "");
        Path runtime = Path.of("target", "spark" + version).toAbsolutePath();
        Process fetch = new ProcessBuilder("runtime/fetch", runtime.toString(), version)
                .redirectErrorStream(true)
                .start();
        String said = new String(fetch.getInputStream().readAllBytes(), UTF_8);
        assertThat(fetch.waitFor()).as(said).isZero();
        home = Files.createSymbolicLink(folder.resolve("spark"), runtime);
        System.setProperty("decant.spark", folder.toString());
        start("master", "127.0.0.1", "org.apache.spark.deploy.master.Master", "--port", Integer.toString(port));
        gatherJobJars(Files.createDirectory(folder.resolve("spark-job")));
        Waits.await(
                "the master starts",
                () -> Files.readString(folder.resolve("master.log")).contains("ALIVE"));
        // Spark starts a speculative copy of a task only on a host of another name.
        for (String host : List.of("127.0.0.1", "localhost")) {
            start(
                    host,
                    host,
                    "org.apache.spark.deploy.worker.Worker",
                    "--cores",
                    "1",
                    "--memory",
                    "1g",
                    "--work-dir",
                    folder.resolve(host).toString(),
                    "spark://127.0.0.1:" + port);
        }
    }

    /** An engine's address, to which more settings may be added. */
    String engine() {
        return "spark://127.0.0.1:" + port
                + "?wait=300&spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
    }

    /** Maven's jars come without Spark's scripts, so this one starts the class that the real one does. */
    Path homeWithSubmitScript(String preamble) throws IOException {
        Path script = Files.createDirectories(folder.resolve("installed/bin")).resolve("spark-submit");
        Files.writeString(
                script,
                "#!/bin/bash\n" + preamble + "\nexec '" + JAVA
                        + "' -XX:TieredStopAtLevel=1 --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED -cp '"
                        + home + "/jars/*' org.apache.spark.deploy.SparkSubmit \"$@\"\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return folder.resolve("installed");
    }

    /** Kills a worker with its executor, and gives them no time to say so. */
    void killWorker() {
        kill(daemons.get(daemons.size() - 1));
    }

    @Override
    public void close() {
        daemons.forEach(StandaloneCluster::kill);
        System.clearProperty("decant.spark");
        assertThat(home.toFile().delete()).isTrue();
    }

    private static void kill(Process process) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    private void start(String name, String host, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                JAVA,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx256m",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                home + "/jars/*",
                arguments[0],
                "--host",
                host,
                "--webui-port",
                "0"));
        command.addAll(List.of(arguments).subList(1, arguments.length));
        ProcessBuilder daemon = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".log").toFile());
        daemon.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        home.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "SPARK_LOCAL_DIRS",
                        folder.toString()));
        daemons.add(daemon.start());
    }

    /** The module's own jar is not made until its tests have passed. */
    private static void gatherJobJars(Path jars) throws IOException, URISyntaxException {
        Path own = Path.of(
                Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        int count = 0;
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path path = Path.of(entry);
            if (Files.isDirectory(path)) {
                Path jar = jars.resolve(path.equals(own) ? "decant-spark.jar" : "classes-" + count++ + ".jar");
                if (!entry.contains("test")) {
                    assertThat(ToolProvider.findFirst("jar")
                                    .orElseThrow()
                                    .run(System.out, System.err, "-cf", jar.toString(), "-C", entry, "."))
                            .isZero();
                }
            } else if (Files.exists(path)
                    && SENT.matcher(path.getFileName().toString()).matches()) {
                Files.copy(path, jars.resolve(path.getFileName()));
            }
        }
    }
}
