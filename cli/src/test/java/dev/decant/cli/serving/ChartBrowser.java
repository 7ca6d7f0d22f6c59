package dev.decant.cli.serving;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.decant.cli.harness.BrowserTab;
import java.util.List;
import java.util.Map;

/** Reads and works one chart of a dashboard that is open in a browser. */
record ChartBrowser(BrowserTab tab, String name) {
    /** JavaScript for an element of the chart's card. */
    String find(String selector) {
        return "document.querySelector(`#chart-" + name + " " + selector + "`)";
    }

    String text(String selector) throws Exception {
        return tab.evaluate(find(selector) + ".textContent");
    }

    void awaitText(String selector, String text) throws Exception {
        tab.await(find(selector) + "?.textContent === " + new ObjectMapper().writeValueAsString(text));
    }

    ChartBrowser drawn() throws Exception {
        tab.await(find("[aria-busy=false]"));
        return this;
    }

    /** JavaScript for its ECharts instance. */
    String plot() {
        return "echarts.getInstanceByDom(" + find(".decant-plot") + ")";
    }

    /** Each line of text that its canvas shows. */
    List<String> labels() throws Exception {
        return tab.evaluate(plot() + ".getZr().storage.getDisplayList(true)"
                        + ".filter(mark => mark.type === 'tspan').map(mark => mark.style.text).join('\\n')")
                .lines()
                .toList();
    }

    /** The ends of the x or the y axis, with a comma between them. */
    String extent(String axis) throws Exception {
        return tab.evaluate(plot() + ".getModel().getComponent('" + axis + "Axis').axis.scale.getExtent()");
    }

    /** Presses a control from the keyboard. */
    void press(String selector) throws Exception {
        tab.evaluate(find(selector) + ".focus()");
        tab.press("Enter", 13, "\r");
    }

    /** Sends an event of the mouse to the middle of an element. */
    void mouse(String selector, String type, int wheel, boolean withControl) throws Exception {
        tab.evaluate(find(selector) + ".scrollIntoView({block: 'center'})");
        String[] middle = tab.evaluate("(box => [box.x + box.width / 2, box.y + box.height / 2])(" + find(selector)
                        + ".getBoundingClientRect())")
                .split(",", -1);
        tab.call(
                "Input.dispatchMouseEvent",
                Map.of(
                        "type",
                        type,
                        "x",
                        Double.parseDouble(middle[0]),
                        "y",
                        Double.parseDouble(middle[1]),
                        "deltaX",
                        0,
                        "deltaY",
                        wheel,
                        "modifiers",
                        withControl ? 2 : 0));
    }
}
