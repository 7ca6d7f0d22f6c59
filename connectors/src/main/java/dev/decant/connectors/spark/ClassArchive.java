package dev.decant.connectors.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.disk.Disk;
import dev.decant.flow.digest.ContentHash;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * The classes of the fetched Spark in the form that Java maps rather than loads, which halves the start of a driver or
 * an executor. The first job of each kind notes which it uses. A Java that cannot use the archive goes on without.
 */
final class ClassArchive {
    private static final String NOTES = "classes-";

    private final Path runtime;
    private final String prefix;
    private final Path file;
    private final Path scratch;

    ClassArchive(Path runtime, String kindOfJob, Path scratch) throws IOException {
        String java = System.getProperty("java.home") + System.getProperty("java.vm.version");
        this.runtime = runtime.toRealPath();
        this.prefix = kindOfJob + "-" + ContentHash.of(java);
        this.file = this.runtime.resolve(prefix + "-" + ContentHash.of(describeJars(this.runtime)) + ".jsa");
        this.scratch = scratch;
    }

    /** What Java checks before it uses an archive: each jar's path, size and time, in the order that it lists them. */
    private static String describeJars(Path runtime) throws IOException {
        StringBuilder description = new StringBuilder();
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(runtime.resolve("jars"))) {
            for (Path jar : jars) {
                BasicFileAttributes about = Files.readAttributes(jar, BasicFileAttributes.class);
                description.append(jar + " " + about.size() + " "
                        + about.lastModifiedTime().toMillis() + "\n");
            }
        }
        return description.toString();
    }

    /** An archive is used only by a process whose class path starts with this. */
    String classPath() {
        return runtime.resolve("jars") + "/*";
    }

    /** The option that has a process use the archive, or while there is none, note its classes under a name. */
    String option(String process) {
        return Files.exists(file)
                ? "-XX:SharedArchiveFile=" + file
                : "-XX:DumpLoadedClassList=" + scratch.resolve(NOTES + process);
    }

    boolean isDue() {
        return !Files.exists(file) && Files.isWritable(runtime);
    }

    /**
     * Makes it from a job's notes, in place of one for jars that have since changed or moved. If Java cannot, an empty
     * file keeps later jobs from trying again.
     */
    void make(Path java) throws IOException {
        Set<String> classes = new LinkedHashSet<>();
        for (Path notes : Disk.list(scratch)) {
            if (notes.getFileName().toString().startsWith(NOTES)) {
                List<String> lines = Files.readAllLines(notes, ISO_8859_1);
                // A kill may have cut the last line short. Each list numbers its classes, and the numbers clash.
                lines.stream()
                        .limit(Math.max(0, lines.size() - 1))
                        .filter(line -> !line.contains(" source: "))
                        .forEach(line -> classes.add(line.replaceFirst(" id: \\d+$", "")));
            }
        }
        Path list = Files.write(scratch.resolve("all-classes"), classes, ISO_8859_1);
        Path draft = runtime.resolve(UUID.randomUUID() + ".part");
        ProcessBuilder dump = new ProcessBuilder(
                        java.toString(),
                        "-XX:+UseSerialGC",
                        "-Xmx1g",
                        "-Xshare:dump",
                        "-XX:SharedClassListFile=" + list,
                        "-XX:SharedArchiveFile=" + draft,
                        "-cp",
                        classPath())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        if (SparkFiles.exitCode(dump.start()) != 0) {
            Files.deleteIfExists(draft);
            Files.createFile(draft);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        for (Path other : Disk.list(runtime)) {
            if (other.getFileName().toString().startsWith(prefix) && !other.equals(file)) {
                Files.deleteIfExists(other);
            }
        }
    }
}
