package dev.decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.terminal.Console;
import dev.decant.error.DecantException;
import dev.decant.report.Reporter;
import dev.decant.report.Secrets;
import dev.decant.serve.ServerContext;
import dev.decant.serve.ServerOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs commands in a folder, as a user would. Each {@code with} method returns a changed copy. */
public final class Decant {
    private final Path folder;
    private final byte[] stdin;
    private final Map<String, String> environment;
    private final Console.Terminals terminals;

    private Decant(Path folder, byte[] stdin, Map<String, String> environment, Console.Terminals terminals) {
        this.folder = folder;
        this.stdin = stdin;
        this.environment = environment;
        this.terminals = terminals;
    }

    /** What a command left on its streams. */
    public record Result(int exitCode, byte[] bytes, String err) {
        public String out() {
            return new String(bytes, UTF_8);
        }

        public List<String> lines() {
            return out().lines().toList();
        }

        /** Asserts that the command succeeded. */
        public Result succeeded() {
            assertThat(exitCode).as("exit code, after: %s", err).isZero();
            return this;
        }

        /** Asserts the exit code, and that the error is one of Decant's own and says all of these things. */
        public Result failed(int expectedCode, String... mentions) {
            assertThat(exitCode).as("exit code, after: %s", err).isEqualTo(expectedCode);
            assertThat(err).isNotEmpty().doesNotContain("failed unexpectedly", "\tat ");
            for (String mention : mentions) {
                assertThat(err).contains(mention);
            }
            return this;
        }
    }

    public static Decant in(Path folder) {
        return new Decant(folder.toAbsolutePath(), new byte[0], Map.of(), Console.Terminals.NONE);
    }

    public Decant withStdin(String text) {
        return withStdin(text.getBytes(UTF_8));
    }

    public Decant withStdin(byte[] bytes) {
        return new Decant(folder, bytes, environment, terminals);
    }

    public Decant withEnv(String name, String value) {
        Map<String, String> extended = new HashMap<>(environment);
        extended.put(name, value);
        return new Decant(folder, stdin, extended, terminals);
    }

    /** Makes standard output and standard error a terminal of this width. */
    public Decant withTerminal(int width) {
        return new Decant(folder, stdin, environment, new Console.Terminals(false, true, true, width));
    }

    /** Makes only standard error a terminal, which then gets the notes on what a command has done. */
    public Decant withTerminalForErrors() {
        return new Decant(folder, stdin, environment, new Console.Terminals(false, false, true, 100));
    }

    public Path write(String name, String text) {
        return write(name, text.getBytes(UTF_8));
    }

    public Path write(String name, byte[] bytes) {
        try {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.write(file, bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The names of all files in and below the folder, sorted. */
    public List<String> files() {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** What a server in this folder would be given, for tests that set its clock. */
    public ServerContext serverContext(ServerOptions options, Clock clock, Consumer<DecantException> errors) {
        return new ServerContext(folder, options, environment, new Secrets(), Reporter.SILENT, errors, clock);
    }

    /** Runs a command in this process. */
    public Result run(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Result result = run(new ByteArrayInputStream(stdin), out, arguments);
        return new Result(result.exitCode(), out.toByteArray(), result.err());
    }

    /** Runs a command in this process on the caller's own streams, which may be slow or fail. */
    public Result run(InputStream in, OutputStream out, String... arguments) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        return new Result(run(in, out, err, List.of(arguments)), new byte[0], err.toString(UTF_8));
    }

    /** Gives the exit code. One stream as both {@code out} and {@code err} gets what a screen would show. */
    public int run(InputStream in, OutputStream out, OutputStream err, List<String> arguments) {
        return Main.run(
                arguments, new Console(in, out, new PrintStream(err, true, UTF_8), environment, folder, terminals));
    }

    /** Runs {@code decant load} on a table. */
    public Result load(String table, String... arguments) {
        return run(Stream.concat(Stream.of("load", table), Stream.of(arguments)).toArray(String[]::new));
    }

    /** Runs a command that must succeed, and gives its output. */
    public String output(String... arguments) {
        return run(arguments).succeeded().out();
    }

    /** Pipes a text through {@code decant cat}. */
    public Result cat(String text, String... options) {
        return withStdin(text)
                .run(Stream.concat(Stream.of("cat"), Stream.of(options)).toArray(String[]::new));
    }

    /** The rows of a query as lines of CSV, without the header. */
    public List<String> rows(String query) {
        return output("sql", query, "-o", "csv").lines().skip(1).toList();
    }

    /** A command as a process of its own, for tests that kill it or limit its heap. */
    public ProcessBuilder process(List<String> javaOptions, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "--enable-native-access=ALL-UNNAMED"));
        command.addAll(javaOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder process = new ProcessBuilder(command).directory(folder.toFile());
        process.environment().putAll(environment);
        return process;
    }
}
