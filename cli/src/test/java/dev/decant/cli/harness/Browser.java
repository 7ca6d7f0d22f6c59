package dev.decant.cli.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Headless Chromium, kept off the network. */
public final class Browser {
    private static final String FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync"
            + " --disable-background-networking --disable-component-update";

    private Browser() {}

    /** The page as its scripts leave it. Anything on its console, such as a breach of its policy, fails the test. */
    public static Document open(Path page) throws IOException, InterruptedException {
        List<String> command = command(
                page.resolveSibling("profile"),
                "--enable-logging=stderr",
                "--dump-dom",
                page.toUri().toString());
        Path dom = page.resolveSibling("dom");
        Path log = page.resolveSibling("log");
        Process browser = new ProcessBuilder(command)
                .redirectOutput(dom.toFile())
                .redirectError(log.toFile())
                .start();
        try {
            assertThat(browser.waitFor(2, TimeUnit.MINUTES))
                    .as("Chromium ended")
                    .isTrue();
        } finally {
            browser.destroyForcibly();
        }
        assertThat(Files.readAllLines(log)).noneMatch(line -> line.contains(":CONSOLE"));
        return Jsoup.parse(dom, "UTF-8");
    }

    public static List<String> command(Path profile, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(Programs.require("chromium").toString()));
        command.addAll(List.of(FLAGS.split(" ")));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.add("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command.add("--user-data-dir=" + profile);
        command.addAll(List.of(arguments));
        return command;
    }
}
