package dev.decant.cli.serving;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.Waits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The Query page in a real browser; {@link QueryRequestsTest} has what a query may read and take. */
class QueryPageTest extends BrowsedProject {
    private static final String EDITOR = "document.querySelector('.CodeMirror').CodeMirror";
    private static final String MARKUP = "</td><img src=x onerror=alert(1)>&amp;";

    @Test
    void aQueryIsCompletedPagedDrawnDownloadedAndCancelled() throws Exception {
        decant.write(
                "a.csv",
                IntStream.range(0, 250)
                        .mapToObj(row -> row + "," + (row % 2 == 0 ? MARKUP : "plain") + "\n")
                        .collect(joining("", "order,label\n", "")));
        decant.load("shops", "a.csv").succeeded();
        serve("/query");
        tab.call("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));

        complete("FROM sh", "shopstable");
        complete(" s SELECT s.or", "orderbigint");
        complete(", la", "labeltext");
        assertThat(tab.evaluate(EDITOR + ".getValue()")).isEqualTo("FROM shops s SELECT s.\"order\", label");

        click("#run-query");
        awaitText("#extent", "^Rows 1–100 of 250$");
        assertThat(text("#rows tbody tr:first-child td")).isEqualTo("0 " + MARKUP);
        click("[aria-label='Last page']");
        assertThat(text("#rows tbody tr:last-child td")).isEqualTo("249 plain");

        run("SELECT label, count(*) AS \"" + MARKUP + "\" FROM shops GROUP BY 1 ORDER BY 1");
        awaitText("#extent", "^2 rows$");
        click("#show-chart");
        tab.await("document.querySelector('#drawing :is(canvas, svg)')");
        assertThat(tab.evaluate("document.querySelectorAll('img').length")).isEqualTo("0");

        Path downloads = Files.createDirectory(folder.resolve("downloads"));
        tab.call("Page.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", downloads.toString()));
        click("#download");
        Waits.await(
                "the download", () -> downloads.resolve("query.csv").toFile().length() > 0);
        assertThat(downloads.resolve("query.csv")).hasContent("label," + MARKUP + "\n" + MARKUP + ",125\nplain,125\n");

        decant.write("b.csv", "order,label\n1,new\n");
        decant.load("shops", "b.csv").succeeded();
        awaitText("#query-outdated:not([hidden])", "has changed");

        run("SELECT label,\n  nosuch FROM shops");
        awaitText("#query-problem mark", "^nosuch$");

        run("SELECT sum(hash(range)) FROM range(10000000000000)");
        tab.await("document.querySelector('#query-state').textContent.startsWith('Running for')");
        click("#cancel-query");
        assertThat(text("#query-state")).isEqualTo("Cancelled");
    }

    private void complete(String typed, String firstOffer) throws Exception {
        for (char letter : typed.toCharArray()) {
            tab.call("Input.insertText", Map.of("text", String.valueOf(letter)));
        }
        awaitText(".CodeMirror-hint-active", "^" + firstOffer + "$");
        tab.press("Enter", 13, "");
    }

    private static void run(String sql) throws Exception {
        tab.evaluate(EDITOR + ".setValue(`" + sql + "`)");
        click("#run-query");
    }
}
