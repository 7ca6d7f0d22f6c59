package dev.decant.server.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.disk.Disk;
import dev.decant.error.DecantException;
import dev.decant.json.Json;
import dev.decant.json.Value;
import dev.decant.memory.MemoryBound;
import dev.decant.memory.ResidentMemory;
import dev.decant.scratch.Scratch;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * A process that runs queries, one at a time. Some of DuckDB's functions heed neither its limit of memory nor an
 * interrupt, so only killing is sure to stop a query, and only a process of its own keeps it from ending the server.
 */
final class WorkerProcess implements AutoCloseable {
    private static final long POLL_MILLISECONDS = 10;

    /** What Java and its native libraries need. The rest of the environment may hold secrets. */
    private static final Set<String> INHERITED = Set.of("LC_ALL", "LANG", "LD_LIBRARY_PATH", "SystemRoot");

    /** The server's own heap, and what would take a port or a file that the server holds. */
    private static final Pattern NOT_PASSED_ON =
            Pattern.compile("-Xm|-agent|-javaagent|-Xrunjdwp|-Dcom\\.sun\\.management|-XX:StartFlightRecording");

    private final Scratch scratch = Scratch.create();
    private final MemoryBound memory;
    private final Path answers;
    private final Process process;
    private final BufferedReader replies;

    WorkerProcess(Path project, MemoryBound memory) throws IOException {
        this.memory = memory;
        answers = Files.createDirectory(scratch.folder().resolve("answers"));
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> !NOT_PASSED_ON.matcher(option).lookingAt())
                .forEach(command::add);
        command.addAll(memory.javaOptions());
        command.add("-Djava.io.tmpdir=" + scratch.folder());
        command.addAll(List.of("-cp", System.getProperty("java.class.path") + File.pathSeparator + ownJar()));
        command.addAll(List.of(QueryWorker.class.getName(), project.toString(), answers.toString()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().retainAll(INHERITED);
        process = builder.start();
        replies = process.inputReader(UTF_8);
    }

    /**
     * Gives the file of the answer, which the caller deletes.
     *
     * @param check is called again and again meanwhile, and throws to stop the query, which ends this process
     */
    Path answer(QueryRequest request, Runnable check) throws IOException {
        process.getOutputStream().write((request.toJson() + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        Value reply;
        try {
            reply = awaitReply(check);
        } catch (IOException | RuntimeException stopped) {
            close();
            throw stopped;
        }
        String reason = QueryRequest.text(reply, "reason");
        if (reason.contains("out of memory")) {
            throw outOfMemory();
        }
        if (!reason.isEmpty()) {
            throw DecantException.usage(reason, QueryRequest.text(reply, "remedy"));
        }
        return QueryWorker.answerFile(answers, request);
    }

    /** False also if it has kept so much memory that the next query would be short of it. */
    boolean isFit() {
        return process.isAlive() && ResidentMemory.of(process.pid()) < memory.bytes() / 2;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        scratch.close();
    }

    private Value awaitReply(Runnable check) throws IOException {
        try {
            while (true) {
                check.run();
                checkLimits();
                if (replies.ready()) {
                    String line = replies.readLine();
                    // Java itself may print a warning.
                    if (line != null && line.startsWith(QueryWorker.REPLY)) {
                        return Json.parse(line.substring(QueryWorker.REPLY.length()));
                    }
                } else if (process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
                    throw DecantException.usage(
                            "the query's process ended with status " + process.exitValue(),
                            "it may have run out of memory; decant sql shows more");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the server is stopping");
        }
    }

    private void checkLimits() throws IOException {
        if (ResidentMemory.of(process.pid()) > memory.bytes()) {
            throw outOfMemory();
        }
        long written = Disk.list(answers).stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
        if (written > QueryWorker.MOST_DISK_BYTES) {
            throw DecantException.usage(
                    "the download is larger than " + (QueryWorker.MOST_DISK_BYTES >> 30) + " GiB",
                    "select less, or write the file with decant sql --out");
        }
    }

    private DecantException outOfMemory() {
        return DecantException.usage(
                "the query needs more than the " + memory + " of memory that it may take here",
                "select less, or run it with decant sql");
    }

    /** The server's classes are not on the class path of the command. */
    private static Path ownJar() {
        return Path.of(URI.create(QueryWorker.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
    }
}
