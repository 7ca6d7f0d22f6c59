package dev.decant.cli.serving;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.BrowserTab;
import dev.decant.cli.harness.TestClock;
import dev.decant.cli.harness.Waits;
import dev.decant.serve.ServerOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A served project, and a browser in which no page may complain. */
abstract class BrowsedProject {
    @TempDir
    static Path profiles;

    @AutoClose
    static BrowserTab tab;

    @TempDir
    Path folder;

    final TestClock clock = new TestClock("2025-01-01T05:59:00Z");
    Decant decant;

    @AutoClose
    Served served;

    @BeforeAll
    static void startBrowser() throws Exception {
        tab = new BrowserTab(profiles);
        tab.resize(1280, 900);
    }

    @BeforeEach
    void enterFolder() {
        decant = Decant.in(folder);
    }

    @AfterEach
    void leave() throws Exception {
        tab.open("about:blank");
        List<String> complaints = List.copyOf(tab.complaints);
        tab.complaints.clear();
        // The browser logs the status of a query that fails, of a page that is refused, and of a proxy without its
        // server.
        assertThat(complaints).allMatch(complaint -> complaint.matches("(?s).*status of (422|401|502).*"));
    }

    void declare(String... tables) {
        decant.write("decant.yaml", "tables:\n  " + String.join("\n  ", tables) + "\n");
    }

    void serve(String page) throws Exception {
        served = new Served(decant, new ServerOptions(), clock);
        open(page);
    }

    void open(String page) throws Exception {
        tab.open(served.url(page));
    }

    /** The text of all that a selector finds, with one space for each run of blanks. */
    static String text(String selector) throws Exception {
        return tab.evaluate("[...document.querySelectorAll(`" + selector + "`)].map(one => one.textContent).join(' ')")
                .replaceAll("\\s+", " ")
                .strip();
    }

    /** Waits for text that a pattern finds. Meanwhile the server's time passes, and the page is spared its pauses. */
    void awaitText(String selector, String pattern) throws Exception {
        try {
            Waits.await(selector + " shows " + pattern, () -> {
                clock.advance(Duration.ofMillis(200));
                tab.evaluate("document.dispatchEvent(new Event('decant:readdressed'))");
                return Pattern.compile(pattern).matcher(text(selector)).find();
            });
        } catch (AssertionError late) {
            assertThat(text(selector)).as(selector).containsPattern(pattern);
        }
    }

    /** Waits for a table's status and its reason on the Tables page. */
    void awaitState(String table, String pattern) throws Exception {
        awaitText("tr:has(a[href^='/tables/" + table + "?']) .state", "^" + pattern);
    }

    static void click(String selector) throws Exception {
        tab.await("document.querySelector(`" + selector + "`)");
        tab.evaluate("document.querySelector(`" + selector + "`).click()");
    }
}
