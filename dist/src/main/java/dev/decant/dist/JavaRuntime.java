package dev.decant.dist;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.spi.ToolProvider;

/** Links a trimmed copy of the JDK that runs this, for a bundle that needs no Java installed. */
final class JavaRuntime {
    /** All of Java SE, since Spark and its fetching by Maven run on this Java too. The JDK's tools are left out. */
    private static final List<String> MODULES = List.of(
            "java.se",
            "jdk.charsets",
            "jdk.crypto.ec",
            "jdk.httpserver",
            "jdk.management",
            "jdk.naming.dns",
            "jdk.net",
            "jdk.security.auth",
            "jdk.unsupported",
            "jdk.zipfs");

    private JavaRuntime() {}

    /** Such as {@code linux-x86_64} or {@code macos-aarch64}. */
    static String platform() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        return (system.startsWith("mac") ? "macos" : system) + "-"
                + System.getProperty("os.arch").replace("amd64", "x86_64");
    }

    static void link(Path folder) throws IOException {
        StringWriter said = new StringWriter();
        PrintWriter messages = new PrintWriter(said);
        int exitCode = ToolProvider.findFirst("jlink")
                .orElseThrow(() -> new IOException("this Java has no jlink; use a JDK"))
                .run(
                        messages,
                        messages,
                        "--add-modules",
                        String.join(",", MODULES),
                        "--strip-java-debug-attributes",
                        "--no-header-files",
                        "--no-man-pages",
                        "--output",
                        folder.toString());
        if (exitCode != 0) {
            throw new IOException("jlink failed: " + said);
        }
    }
}
