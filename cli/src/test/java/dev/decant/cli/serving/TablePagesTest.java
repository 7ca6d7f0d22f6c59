package dev.decant.cli.serving;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.Waits;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The page of a table, the graph, and the page that asks for the token. */
class TablePagesTest extends BrowsedProject {
    /** The lines with a stretch that lies inside any box. */
    private static final String LINES_THROUGH_BOXES = """
            [...document.querySelectorAll('.edge')].filter(line => [...line.points].slice(1).some((to, at) => {
              const from = line.points[at];
              return [...document.querySelectorAll('.graph a')].some(box => {
                const {e: x, f: y} = box.transform.baseVal[0].matrix, {width, height} = box.querySelector('rect').getBBox();
                return Math.max(from.x, to.x) > x + 1 && Math.min(from.x, to.x) < x + width - 1
                  && Math.max(from.y, to.y) > y + 1 && Math.min(from.y, to.y) < y + height - 1;
              });
            })).length""";

    @Test
    void aRejectThatIsMendedGoes() throws Exception {
        decant.write("in/a.csv", "n,m\n1,2\nfirst,bad,row\n3,4\nsecond,bad,row\n5,6\n7,8\n");
        declare("t: {from: in, mode: sync, max-rejects: 5}");
        decant.output("run");
        serve("/tables/t");
        awaitText("#rejects", "2 rows.*first.*second");

        decant.write("in/a.csv", "n,m\n1,2\n9,9\n3,4\nsecond,bad,row\n5,6\n7,8\n");
        decant.output("run");
        awaitText("#rejects", "^Rejected rows 1 row(?!.*first).*second");
    }

    @Test
    void anotherWarehouseInTheSameFolderShowsItsOwnRowsAndCharts() throws Exception {
        decant.write("decant.yaml", "tables: {t: {from: a.csv}}\ncharts: {c: {sql: FROM t, type: bar}}");
        decant.write("a.csv", "city,n\nOldtown,1\n");
        decant.output("run");
        serve("/tables/t");
        awaitText("#preview", "Oldtown");
        Waits.await("the chart", () -> served.get("/charts/c").body().contains("Oldtown"));

        Files.move(folder.resolve(".decant"), folder.resolve("old-state"));
        Files.move(folder.resolve("warehouse"), folder.resolve("old-warehouse"));
        decant.write("a.csv", "city,n\nNewtown,1\n");
        decant.output("run");

        awaitText("#preview", "Newtown");
        Waits.await("the new chart", () -> served.get("/charts/c").body().contains("Newtown"));
    }

    @Test
    void everyRowColumnRejectInputAndCharacterCanBeReached() throws Exception {
        String header = IntStream.range(0, 70).mapToObj(column -> "c" + column).collect(joining(","));
        String long300 = "<b>" + "é".repeat(300) + "</b>";
        for (int file = 10; file < 22; file++) {
            StringBuilder rows = new StringBuilder(header + "\n");
            for (int row = 0; row < 8; row++) {
                rows.append(file * 100 + row).append(",1".repeat(68)).append("," + long300 + file + row + "\n");
                rows.append(row % 3 == 1 ? "bad" + file + row + ",1".repeat(70) + "\n" : "");
            }
            decant.write("in/" + file + ".csv", rows.toString());
        }
        decant.load("t", "in/1*.csv", "--max-rejects", "100", "--all-rows").succeeded();
        decant.load("t", "in", "--max-rejects", "100", "--all-rows").succeeded();
        serve("/tables/t");

        click("#preview [aria-label='Last rows']");
        awaitText("#preview", "76–96 of 96 rows.*1903.*2107");
        click("#preview [aria-label='Next columns']");
        awaitText("#preview thead", "^c60.*c69");
        click("#preview tr:last-child .cut");
        awaitText("dialog[open] pre", "^" + long300 + "217$");
        click("dialog button");
        click("#rejects [aria-label='Next rows']");
        awaitText("#rejects", "26–36 of 36 rows.*bad217");
        click("#inputs [aria-label='Next inputs']");
        awaitText("#inputs", "11–12 of 12 inputs.*in/10.csv");

        tab.open(tab.evaluate("location.href"));
        assertThat(text("#preview h2")).contains("76–96");
        assertThat(served.get("/tables/t/cell?row=0&column=0&commit=old").statusCode())
                .isEqualTo(404);
    }

    @Test
    void anErrorMarksTheWordAtFault() throws Exception {
        declare("model: {sql: \"SELECT '" + "東京 ".repeat(8) + "' AS city, nosuch, 1 FROM range(1)\"}");
        serve("/tables/model");
        click("[aria-label='Run now: model']");

        awaitText("#reason mark", "^nosuch$");
        assertThat(text("#reason")).doesNotContain("^");
    }

    @Test
    void theGraphFitsShowsWholeNamesAndLeadsNoLineThroughABox() throws Exception {
        Random random = new Random(20);
        IntFunction<String> name = index -> "customer_orders_by_region_and_month_" + index;
        List<String> tables = new ArrayList<>();
        int lines = 0;
        for (int index = 0; index < 15; index++) {
            List<String> reads = index < 4
                    ? List.of()
                    : random.ints(3, 0, index).distinct().mapToObj(name).toList();
            lines += reads.size();
            tables.add(name.apply(index)
                    + (reads.isEmpty() ? ": {from: a.csv}" : ": {sql: 'FROM " + String.join(", ", reads) + "'}"));
        }
        declare(tables.toArray(String[]::new));
        serve("/graph");

        assertThat(text(".graph .name").split(" "))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 15).mapToObj(name).toList());
        assertThat(tab.evaluate("document.querySelectorAll('.edge').length")).isEqualTo("" + lines);
        assertThat(tab.evaluate(LINES_THROUGH_BOXES)).isEqualTo("0");
        assertThat(
                        tab.evaluate(
                                "[...document.querySelectorAll('.graph a')].every(box =>"
                                        + " box.querySelector('.name').getBBox().width + 14 < box.querySelector('rect').getBBox().width)"))
                .isEqualTo("true");
        assertThat(tab.evaluate("(card => card.scrollWidth <= card.clientWidth)(document.querySelector('.graph'))"))
                .isEqualTo("true");

        String last = name.apply(14);
        tab.call("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
        tab.evaluate("document.querySelector('[data-table=" + last + "]').focus()");
        String marked =
                tab.evaluate("[...document.querySelectorAll('.edge.own')].map(line => line.dataset.from).sort()");
        assertThat(marked.split(","))
                .containsExactlyInAnyOrder(
                        tables.get(14).replaceAll(".*FROM |'}", "").split(", "));
    }

    @Test
    void withoutTheTokenAPageAsksForIt() throws Exception {
        served = new Served(decant);
        tab.open("http://127.0.0.1:" + served.port() + "/tables");
        assertThat(text("h1")).isEqualTo("This dashboard needs its token");
        assertThat(tab.evaluate("getComputedStyle(document.querySelector('main')).maxWidth"))
                .isEqualTo("420px");

        tab.evaluate("document.querySelector('input').value = '" + Served.TOKEN + "'");
        click("button");
        awaitText("h1", "^Tables$");
    }
}
