package dev.decant.cli.serving;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.cli.harness.Waits;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Charts and filters in a real browser. */
class ChartsInBrowserTest extends BrowsedProject {
    private static final String MARKUP = "</option><img src=x onerror=alert(1)>'&amp;{{token}}";

    @BeforeEach
    void resize() throws Exception {
        tab.resize(1200, 700);
    }

    @Test
    void filtersRedrawTheChartsAndTheAddressKeepsThem() throws Exception {
        decant.write("t.csv", "city,n\nOslo,1\nOslo,20\n" + MARKUP + ",300\n");
        show("""
                tables: {t: {from: t.csv}}
                filters:
                  city: {sql: SELECT DISTINCT city FROM t, all: true}
                  n: {type: numbers}
                charts:
                  total:
                    type: number
                    sql: SELECT sum(n) * 100 FROM t WHERE ($city IS NULL OR city = $city) AND n >= $n_from
                  rows: {type: table, sql: FROM t WHERE $city IS NULL OR city = $city}
                  town: {sql: SELECT $town}
                """);
        chart("total").awaitText("dd", "32,100");
        assertThat(served.text("/")).contains("$town has no value", "define it in filters or vars, or pass --var");

        choose("city", "Oslo");
        chart("total").awaitText("dd", "2100");
        tab.evaluate("document.querySelector('[name=n_from]').focus()");
        tab.call("Input.insertText", Map.of("text", "1.5"));
        chart("total").awaitText("dd", "2000");
        chart("rows").awaitText(".decant-notes", "Not filtered by n.");

        String address = tab.evaluate("location.href");
        assertThat(address).endsWith("&city=Oslo&n_from=1.5");
        tab.open("about:blank");
        tab.open(address);
        chart("total").awaitText("dd", "2000");
        tab.await("[...document.querySelectorAll('.filters [name]')].map(field => field.value) == 'Oslo,1.5,'");

        choose("city", MARKUP);
        chart("rows").awaitText("td", MARKUP);
        assertThat(tab.evaluate("document.querySelector('select').selectedOptions[0].text"))
                .isEqualTo(MARKUP);
        assertThat(tab.evaluate("document.querySelectorAll('img').length")).isEqualTo("0");

        tab.evaluate("document.getElementById('reset-filters').click()");
        chart("total").awaitText("dd", "32,100");
    }

    @Test
    void aChartSaysWhenItsTablesAreBehindAndFollowsAnotherWarehouse() throws Exception {
        decant.write("t.csv", "n\n1\n");
        show("""
                tables: {t: {from: t.csv}, twice: {sql: SELECT 2 * n FROM t}}
                charts: {figure: {type: number, sql: FROM twice}}
                """);
        ChartBrowser figure = chart("figure");
        figure.awaitText("dd", "2");
        assertThat(figure.text(".chart-doubt")).isEmpty();

        Files.delete(folder.resolve("t.csv"));
        decant.run("run", "t");
        awaitText(".chart-doubt", "^May be old \\(twice: out of date\\)");

        Files.move(folder.resolve(".decant"), folder.resolve("old-state"));
        Files.move(folder.resolve("warehouse"), folder.resolve("old-warehouse"));
        decant.write("t.csv", "n\n21\n");
        decant.output("run");
        awaitText("#chart-figure :is(dd, .chart-doubt)", "^42$");
    }

    @Test
    void onAPhoneAnErrorMarksItsWordAndATableKeepsItsShortCellsWhole() throws Exception {
        tab.resize(390, 700);
        show("""
                filters: {city: {choices: [Oslo]}}
                charts:
                  wrong: {sql: "SELECT $city, nosuch FROM range(1)"}
                  wide: {type: table, sql: "SELECT DATE '2024-03-05', 'San Jose', repeat('some words ', 5), 1, 2, 3"}
                  empty: {series: city, sql: "SELECT 1 AS x, 2 AS y, $city AS city WHERE false"}
                """);
        assertThat(chart("wrong").text("mark")).isEqualTo("nosuch");
        assertThat(chart("wrong").text("code")).contains("SELECT $city, nosuch");
        assertThat(tab.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo("true");
        assertThat(tab.evaluate(chart("empty").find(".decant-swatch"))).isEqualTo("null");
        assertThat(tab.evaluate("[..." + chart("wide").find("tbody") + ".querySelectorAll('td')].map(cell => {"
                        + " const text = new Range(); text.selectNodeContents(cell);"
                        + " return Math.round(text.getBoundingClientRect().height / 19); })"))
                .isEqualTo("1,1,2,1,1,1");
    }

    @Test
    void correctingARunawayQueryCancelsItAndDrawsTheChart() throws Exception {
        String project =
                "charts: {runaway: {type: number, sql: 'SELECT count(*) FROM range(%s) WHERE hash(range) > 0 OR range = 0'}}";
        show(project.formatted("10000000000000"));
        Waits.await("the query runs", () -> isRunning("runaway"));
        assertThat(new ChartBrowser(tab, "runaway").text(".chart-status")).isEqualTo("Drawing…");
        assertThat(served.get("/tables").statusCode()).isEqualTo(200);

        decant.write("decant.yaml", project.formatted("7"));

        chart("runaway").awaitText("dd", "7");
        Waits.await("the query ends", () -> !isRunning("runaway"));
    }

    @Test
    void everyBarHasItsWholeNameAndAxesCanBeRead() throws Exception {
        show("""
                charts:
                  top: {sql: "SELECT 'Product ' || range, 20 - range FROM range(20)"}
                  ids: {type: bar, sql: "SELECT 94100 - range, range FROM range(50)"}
                  long: {sql: "SELECT 'Department of long and similar names, regional office no' || range, 1 FROM range(60)"}
                  many: {sql: "SELECT 'n' || range, 1 FROM range(130)"}
                  month: {sql: "SELECT DATE '2024-03-05' + range::INT, range FROM range(9)"}
                  years: {sql: "SELECT 2020 + range, range FROM range(3)"}
                  stack: {stacked: true, sql: "FROM (VALUES (1, 'a', 5), (2, 'a', 5), (3, 'a', 1), (2, 'b', 5), (3, 'b', 6))"}
                  binned: {sql: "SELECT range, nullif(range % 5, 0) FROM range(21000)"}
                """);
        for (int width : List.of(1200, 390)) {
            tab.resize(width, 700);
            tab.open(served.url("/"));
            assertThat(chart("top").labels()).containsAll(numbered("Product ", 0, 20));
            assertThat(chart("ids").labels()).containsAll(numbered("", 94_051, 94_101));
            assertThat(String.join(" ", chart("long").labels()).split(" ", -1)).containsAll(numbered("no", 0, 60));
            assertThat(chart("month").labels()).anyMatch(label -> label.startsWith("2024-03-"));
            assertThat(chart("years").labels())
                    .contains("2020", "2021", "2022")
                    .noneMatch(label -> label.contains("."));
            assertThat(chart("stack").extent("x") + " " + chart("stack").extent("y"))
                    .isEqualTo("1,3 0,10");
            assertThat(chart("binned").text(".decant-notes")).contains("Binned", "Not drawn");
            assertThat(tab.evaluate("[document.documentElement, ...document.querySelectorAll('.decant-notes p')]"
                            + ".every(box => box.scrollWidth <= box.clientWidth)"))
                    .isEqualTo("true");
        }
        assertThat(chart("many").labels()).containsAll(numbered("n", 0, 100));
        chart("many").press("[title='Next page']");
        assertThat(chart("many").labels()).containsAll(numbered("n", 100, 130));
    }

    @Test
    void zoomHiddenSeriesAndColoursOutliveALoadAResizeAndANewTheme() throws Exception {
        decant.write("t.csv", "kind\nmilk\ntea\n");
        show("""
                tables: {t: {from: t.csv, mode: replace}}
                charts:
                  lines: {sql: "SELECT range AS x, kind, range AS y FROM t, range(1001) ORDER BY kind"}
                """);
        ChartBrowser lines = chart("lines");
        String colours =
                "[..." + lines.find(".decant-legend") + ".children].slice(-2).map(item => item.firstChild.style.color)";
        String before = tab.evaluate(colours);
        tab.evaluate(lines.find("[title='Zoom in']") + ".focus()");
        for (String control : List.of("Save", "milk", "tea")) {
            tab.press("Tab", 9, "");
            assertThat(tab.evaluate("document.activeElement.textContent")).isEqualTo(control);
        }
        tab.press("Enter", 13, "\r");
        tab.press("Tab", 9, "");
        tab.evaluate(lines.find("[title='Zoom in']") + ".click()");
        tab.press("ArrowLeft", 37, "");
        tab.press("ArrowLeft", 37, "");
        assertThat(lines.extent("x") + " " + lines.extent("y")).isEqualTo("0,500 0,500");

        decant.write("t.csv", "kind\ncoffee\nmilk\ntea\n");
        decant.output("run");
        lines.awaitText(".decant-legend", "coffeemilktea");
        tab.resize(390, 700);
        tab.await(lines.plot() + ".getWidth() < 390");
        setTheme("dark");
        tab.await(lines.plot() + ".getOption().tooltip[0].backgroundColor === '#161a22'");

        assertThat(lines.extent("x")).isEqualTo("0,500");
        assertThat(tab.evaluate(colours)).isEqualTo(before);
        assertThat(lines.text("[aria-pressed=false]")).isEqualTo("tea");
        assertThat(tab.evaluate(lines.plot() + ".getOption().series[2].data.length"))
                .isEqualTo("0");
        String brightness = "parseInt(getComputedStyle(%s).color.slice(4))";
        assertThat(tab.evaluate(brightness.formatted(lines.find("[aria-pressed=true]")) + " > "
                        + brightness.formatted(lines.find("[aria-pressed=false]"))))
                .isEqualTo("true");
        setTheme("light");
    }

    @Test
    void theWheelScrollsThePageAndZoomsOnlyWithControl() throws Exception {
        show("""
                charts:
                  line: {sql: "SELECT range, range AS y FROM range(1001)"}
                  map: {type: map, sql: "SELECT range AS lat, range AS lon FROM range(3)"}
                  tall: {sql: "SELECT 'Product ' || range, 1 FROM range(60)"}
                """);
        chart("tall");
        for (ChartBrowser chart : List.of(chart("line"), chart("map"))) {
            String isZoomed = chart.find("[title^=Reset]") + ".ariaDisabled === 'false'";
            chart.mouse(".decant-body", "mouseMoved", 0, false);
            String top = tab.evaluate("scrollY");
            chart.mouse(".decant-body", "mouseWheel", 40, false);
            tab.await("scrollY === 40 + " + top);
            assertThat(tab.evaluate(isZoomed)).isEqualTo("false");
            chart.mouse(".decant-body", "mouseWheel", -120, true);
            tab.await(isZoomed);
        }
    }

    @Test
    void aSavedImageHoldsItsWholeLegendItsFiltersAndItsNotes() throws Exception {
        show("""
                filters: {rows: {choices: [36]}}
                charts:
                  twelve:
                    sql: SELECT range // 12, 'A rather long name ' || range % 12, nullif(range, 0) FROM range($rows::INT)
                """);
        ChartBrowser twelve = chart("twelve");
        tab.evaluate("""
                (() => {
                  window.written = [];
                  const {fillText} = CanvasRenderingContext2D.prototype;
                  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
                    const end = this.getTransform().transformPoint({x: x + this.measureText(text).width, y: y + 12});
                    if (end.x <= this.canvas.width && end.y <= this.canvas.height) written.push(text);
                    fillText.call(this, text, x, y);
                  };
                  HTMLAnchorElement.prototype.click = function () { window.saved = this.download + ' ' + this.href; };
                })()""");

        twelve.press("[title^=Save]");

        assertThat(tab.evaluate("saved")).startsWith("twelve.png data:image/png");
        assertThat(tab.evaluate("written.join('\\n')").lines())
                .containsAll(numbered("A rather long name ", 0, 12))
                .contains("rows: 36")
                .anyMatch(line -> line.startsWith("Not drawn: 1"));
    }

    @Test
    void tablesTurnTheirPagesAndSortByValue() throws Exception {
        show("""
                charts:
                  small: {type: table, sql: FROM range(25)}
                  large: {type: table, sql: FROM range(2500)}
                  growing: {type: table, sql: FROM range($rows::INT)}
                filters:
                  rows: {choices: [25, 2500]}
                """);
        for (int rows : List.of(25, 2500)) {
            ChartBrowser table = chart(rows == 25 ? "small" : "large");
            table.press("[title='Next page']");
            table.awaitText("td", "10");
            table.press("[title='Last page']");
            table.awaitText("tr:last-child td", Integer.toString(rows - 1));
            table.press("th button");
            table.awaitText("td", "0");
            tab.press("Enter", 13, "\r");
            table.awaitText("td", Integer.toString(rows - 1));
            assertThat(table.text(".decant-pager span")).startsWith("1–10 of");
        }
        ChartBrowser growing = chart("growing");
        growing.press("th button");
        growing.press("th button");
        choose("rows", "2500");
        growing.awaitText("td", "2499");
    }

    @Test
    void aMapHasATrueAspectLabelsTilesAndDetailOnZoom() throws Exception {
        ByteArrayOutputStream tile = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB), "png", tile);
        try (TestWebServer tiles = TestWebServer.start()) {
            String url = tiles.on("/tile", request -> Reply.of(200, tile.toByteArray()));
            show("""
                    charts:
                      shops:
                        tiles: "%s?z={z}&x={x}&y={y}"
                        attribution: "%s"
                        sql: |
                          FROM (VALUES ('a', 59.99, 9.98), ('%s', 60, 10), ('c', 60.01, 10.02)) t(name, lat, lon)
                      dense: {type: map, sql: "SELECT range // 100 / 1000 AS lat, range %% 100 / 1000 AS lon FROM range(10000)"}
                    """.formatted(url, MARKUP, MARKUP.replace("'", "''")));
            ChartBrowser shops = chart("shops");
            shops.mouse(".decant-map", "mouseMoved", 0, false);
            shops.awaitText(".decant-tip b", MARKUP);
            assertThat(shops.text(".decant-axes")).isEqualTo(MARKUP);
            tab.await(shops.find(".leaflet-tile-loaded"));
            assertThat(tiles.requests("/tile"))
                    .allMatch(request -> !request.header("Referer").contains(Served.TOKEN));

            // At 60° north, two degrees east are as far as one north.
            tab.evaluate(
                    "(window.drawnAt = [], CanvasRenderingContext2D.prototype.arc = (x, y) => drawnAt.push({x, y}))");
            shops.press("[title='Zoom out']");
            tab.await("Math.abs(drawnAt.at(-1).x - drawnAt.at(-3).x + drawnAt.at(-1).y - drawnAt.at(-3).y) <= 2");

            ChartBrowser dense = chart("dense");
            assertThat(dense.text(".decant-notes")).contains("Density: 10,000 points");
            assertThat(dense.text(".decant-legend")).contains("per cell");
            dense.press("[title='Zoom in']");
            dense.press("[title='Zoom in']");
            dense.awaitText(".decant-notes", "");
            dense.press("[title^=Reset]");
            dense.awaitText(".decant-notes", "Density: 10,000 points are counted on a grid.");
            tab.await("[...document.images].every(image => image.complete)");
        }
    }

    @Test
    void thePageOfAllChartsWorksFromAFile() throws Exception {
        decant.output("init", "boba");
        decant.output("run");
        decant.output("chart", "--all", "--out", "all.html");
        tab.resize(390, 700);
        tab.open(folder.resolve("all.html").toUri().toString());

        assertThat(tab.evaluate("document.querySelector('dd').textContent")).isEqualTo("23");
        assertThat(tab.evaluate("document.querySelectorAll('figure canvas').length"))
                .isEqualTo("3");
        tab.evaluate("document.querySelector('th:nth-child(2) button').click()");
        assertThat(tab.evaluate("document.querySelector('td:nth-child(2)').textContent"))
                .isEqualTo("Fremont");
        assertThat(tab.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo("true");

        decant.output("chart", "--all", "--var", "city=Oakland", "--out", "oakland.html");
        tab.open(folder.resolve("oakland.html").toUri().toString());
        assertThat(text("figure:has(.decant-notes p) :is(h2, .decant-notes)"))
                .isEqualTo("Best cities Not filtered by City.");

        decant.output("chart", "shop_count", "--var", "city=Oakland", "--out", "one.html");
        tab.open(folder.resolve("one.html").toUri().toString());
        assertThat(text("main > p, dd")).isEqualTo("City: Oakland · Rating: all 10");
    }

    private void show(String project) throws Exception {
        decant.write("decant.yaml", project);
        decant.output("run");
        served = new Served(decant);
        tab.open(served.url("/"));
    }

    private static ChartBrowser chart(String name) throws Exception {
        return new ChartBrowser(tab, name).drawn();
    }

    private static void choose(String filter, String value) throws Exception {
        String select = "document.querySelector('[name=" + filter + "]')";
        tab.await(select);
        tab.evaluate("(" + select + ".value = `" + value + "`, " + select + ".dispatchEvent(new Event('input')))");
    }

    private static void setTheme(String theme) throws Exception {
        tab.call(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
    }

    private static boolean isRunning(String chart) {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals("decant /charts/" + chart));
    }

    private static List<String> numbered(String prefix, int from, int to) {
        return IntStream.range(from, to).mapToObj(number -> prefix + number).toList();
    }
}
