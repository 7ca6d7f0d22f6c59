package dev.decant.cli.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs a process on a real terminal, which util-linux's {@code script} makes, and types at it. */
public final class PseudoTerminal implements AutoCloseable {
    private static final Pattern CONTROLS = Pattern.compile("\\e\\[[0-9;?<>]*[A-Za-z]|\\e[=>]|\\r");

    /** A slow machine shows a line of progress, which is then erased. */
    private static final Pattern PROGRESS = Pattern.compile("\\r\\e\\[K[^\\r\\n]*(finishing| left| so far)");

    private final Process process;
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private int seen;

    public PseudoTerminal(ProcessBuilder command) throws IOException {
        // A build that was started in the background ignores Ctrl-C, and so would its children.
        String line = command.command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" ", "stty cols 100 rows 40; exec env --default-signal=INT ", ""));
        command.environment().putAll(Map.of("TERM", "xterm", "SHELL", "/bin/sh"));
        process = command.command(Programs.require("script").toString(), "-qefc", line, "/dev/null")
                .redirectErrorStream(true)
                .start();
    }

    public PseudoTerminal type(String keys) throws IOException {
        process.getOutputStream().write(keys.getBytes(UTF_8));
        process.getOutputStream().flush();
        return this;
    }

    /** Waits for a text to show, and gives all that has shown since the last one, up to its end. */
    public String until(String text) throws Exception {
        try {
            Waits.await(text, () -> {
                boolean wasAlive = process.isAlive();
                return shown().indexOf(text, seen) >= 0 || !wasAlive;
            });
        } finally {
            assertThat(shown().substring(seen)).contains(text);
        }
        int start = seen;
        seen = shown().indexOf(text, start) + text.length();
        return shown().substring(start, seen);
    }

    public int exitCode() throws Exception {
        Waits.await("the end", () -> !process.isAlive());
        return process.exitValue();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    private String shown() throws IOException {
        InputStream output = process.getInputStream();
        screen.write(output.readNBytes(output.available()));
        String lasting = PROGRESS.matcher(screen.toString(UTF_8)).replaceAll("");
        return CONTROLS.matcher(lasting).replaceAll("");
    }
}
