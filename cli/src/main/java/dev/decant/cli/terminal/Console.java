package dev.decant.cli.terminal;

import dev.decant.output.Output;
import dev.decant.output.OutputOptions;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * All that a command may know of the process it runs in, so that tests can supply their own.
 *
 * @param out unbuffered
 * @param workingFolder absolute; paths on the command line are resolved against it
 */
public record Console(
        InputStream in,
        OutputStream out,
        PrintStream err,
        Map<String, String> environment,
        Path workingFolder,
        Terminals terminals) {

    /** Which of the standard streams are terminals, and how many columns those have. */
    public record Terminals(boolean in, boolean out, boolean err, int width) {
        public static final Terminals NONE = new Terminals(false, false, false, 80);
    }

    /**
     * Java cannot ask about each stream, so the POSIX launcher does, and passes the answers as properties. Otherwise it
     * knows only whether input and output are both terminals.
     */
    @SuppressWarnings("SystemConsoleNull")
    public static Console ofProcess() {
        String descriptors = Objects.requireNonNullElseGet(
                System.getProperty("decant.terminals"), () -> System.console() == null ? "" : "01");
        int width = Integer.getInteger("decant.columns", 0);
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8),
                usersEnvironment(),
                Path.of("").toAbsolutePath(),
                new Terminals(
                        descriptors.contains("0"),
                        descriptors.contains("1"),
                        descriptors.contains("2"),
                        width > 0 ? width : Terminals.NONE.width()));
    }

    /** The script that started this process, if one did. */
    public static Optional<Path> launcher() {
        return Optional.ofNullable(System.getProperty("decant.launcher")).map(Path::of);
    }

    public Output openOutput(OutputOptions options) throws IOException {
        return Output.open(options, workingFolder, out, terminals.out() ? terminals.width() : 0);
    }

    /** Whether results may be coloured. */
    public boolean showsColour() {
        return terminals.out()
                && environment.getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(environment.get("TERM"));
    }

    /** The same on a terminal that has been resized; 0 stands for a width that is not known. */
    public Console withWidth(int width) {
        Terminals resized = new Terminals(terminals.in(), terminals.out(), terminals.err(), width);
        return width > 0 ? new Console(in, out, err, environment, workingFolder, resized) : this;
    }

    public Console withOut(OutputStream replacement) {
        return new Console(in, replacement, err, environment, workingFolder, terminals);
    }

    /** Undoes the launcher's change of locale, which is meant for the JVM alone. */
    private static Map<String, String> usersEnvironment() {
        String locale = System.getProperty("decant.locale");
        if (locale == null) {
            return System.getenv();
        }
        Map<String, String> environment = new LinkedHashMap<>(System.getenv());
        if (locale.isEmpty()) {
            environment.remove("LC_ALL");
        } else {
            environment.put("LC_ALL", locale);
        }
        return Collections.unmodifiableMap(environment);
    }
}
