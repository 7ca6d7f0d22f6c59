// Draws the JSON of a Chart with ECharts. Users' text reaches the page only through the canvas and textContent.
// ECharts knows series and categories by number, since it gives some names a meaning and merges equal ones.
const DecantChart = (() => {
  "use strict";

  const PALETTE = ["#3b82f6", "#f58518", "#22a565", "#e5486d", "#9061e0", "#d4a514",
                   "#17a8b8", "#a5673f", "#d667c8", "#7aa622", "#7b86d9", "#8a929e"];
  const [X_TEXT, Y_TEXT, ROWS] = [2, 3, 4];
  const EDGE = 24;
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const redraws = new WeakMap();

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  function tooltip(chart, hovered) {
    const marks = [hovered].flat();
    const pointOf = mark => chart.series[mark.seriesIndex].points[mark.dataIndex];
    const tip = element("section", element("div", chart.x, element("b", pointOf(marks[0])[X_TEXT])));
    tip.className = "decant-tip";
    for (const mark of marks) {
      const point = pointOf(mark);
      const dot = element("i");
      dot.style.background = PALETTE[mark.seriesIndex];
      const name = chart.series.length > 1 ? chart.series[mark.seriesIndex].name : chart.y;
      tip.append(element("div", dot, name, element("b", point[Y_TEXT])));
      if (point[ROWS] > 1) {
        tip.append(element("div", "points in this cell", element("b", point[ROWS].toLocaleString("en"))));
      }
    }
    return tip;
  }

  function series(chart, sideways) {
    const most = chart.series.flatMap(one => one.points).reduce((max, point) => Math.max(max, point[ROWS]), 1);
    return chart.series.map(({points}, index) => {
      const common = {name: `s${index}`, data: points.map(([x, y]) => sideways ? [y, x] : [x, y])};
      const isAlone = at => (points[at - 1]?.[1] ?? points[at + 1]?.[1] ?? null) === null;
      const weight = at => Math.sqrt(points[at][ROWS] / most);
      switch (chart.type) {
        case "line":
          return {...common, type: "line", symbol: "circle", showAllSymbol: true,
                  showSymbol: points.length <= 60 || points.some((point, at) => point[1] !== null && isAlone(at)),
                  symbolSize: (_, mark) => points.length <= 60 || isAlone(mark.dataIndex) ? 6 : 0,
                  lineStyle: {width: points.length > 500 ? 1 : 2}};
        case "scatter":
          return {...common, type: "scatter", progressive: 0, itemStyle: {opacity: 0.65},
                  symbolSize: (_, mark) => most > 1 ? 3 + 7 * weight(mark.dataIndex) : points.length > 1000 ? 4 : 9};
        case "histogram":
          return {...common, type: "bar", barCategoryGap: "6%", barGap: "0%"};
        default:
          return {...common, type: "bar", barMaxWidth: 56, barGap: "8%", itemStyle: {borderRadius: 2}};
      }
    });
  }

  function axes(chart, look, sideways, width) {
    const zeroless = chart.type === "line" || chart.type === "scatter";
    const common = {
      nameLocation: "middle", nameTextStyle: {color: look.faint},
      axisLine: {lineStyle: {color: look.rule}}, axisTick: {show: false},
      splitLine: {lineStyle: {color: look.rule}},
    };
    const label = {color: look.faint, fontFamily: look.font, hideOverlap: true};
    const along = {...common, name: sideways ? "" : chart.x, nameGap: 30, axisLabel: label};
    if (chart.scale === "category") {
      Object.assign(along, {
        type: "category", inverse: sideways, data: chart.categories.map((_, index) => `c${index}`),
        axisLabel: {...label, width: Math.min(220, width / 3), overflow: "truncate",
                    formatter: key => chart.categories[key.slice(1)].replace(/\s+/g, " ")},
      });
    } else if (chart.scale === "time") {
      along.type = "time";
    } else {
      // Years and ids read wrongly with separators.
      Object.assign(along, {type: "value", scale: true, axisLabel: {...label, formatter: value => String(value)}});
    }
    const across = {...common, type: "value", scale: zeroless, axisLabel: label,
                    minInterval: chart.type === "histogram" ? 1 : 0};
    return sideways
      ? {xAxis: {...across, name: chart.y, nameGap: 30}, yAxis: along}
      : {xAxis: along, yAxis: {...across, name: chart.y, nameLocation: "end", nameGap: 16,
                               nameTextStyle: {color: look.faint, align: "left"}}};
  }

  function option(chart, container) {
    const style = getComputedStyle(container);
    const look = Object.fromEntries(["paper", "ink", "faint", "rule"]
      .map(name => [name, style.getPropertyValue(`--chart-${name}`).trim()]));
    look.font = style.fontFamily;
    const width = container.clientWidth;
    const longest = chart.categories.reduce((max, label) => Math.max(max, label.length), 0);
    const sideways = chart.type === "bar" && chart.categories.length <= 60
      && longest * 8 * chart.categories.length > width - 100;
    const several = chart.series.length > 1;
    const zooms = !sideways && chart.series.some(one => one.points.length > 60);
    const heading = 52 + 18 * chart.notes.length;
    return {
      useUTC: true, animation: false, color: PALETTE, backgroundColor: look.paper,
      textStyle: {fontFamily: look.font},
      title: {
        text: chart.title.replace(/\s+/g, " "), subtext: chart.notes.join("\n"), left: EDGE - 5, top: 14, itemGap: 6,
        textStyle: {color: look.ink, fontSize: 18, width: width - 4 * EDGE, overflow: "truncate"},
        subtextStyle: {color: look.faint, lineHeight: 18},
      },
      legend: {
        show: several, type: "scroll", top: heading, left: EDGE - 5, right: EDGE, icon: "circle", itemWidth: 10,
        itemGap: 18, textStyle: {color: look.ink}, pageTextStyle: {color: look.faint},
        formatter: key => chart.series[key.slice(1)].name.replace(/\s+/g, " "),
      },
      toolbox: {
        right: EDGE - 5, top: 14, iconStyle: {borderColor: look.faint},
        feature: {saveAsImage: {name: "chart", title: "Save as image", pixelRatio: 2}},
      },
      tooltip: {
        trigger: chart.type === "scatter" ? "item" : "axis", confine: true,
        axisPointer: {type: chart.type === "line" ? "line" : "shadow", axis: sideways ? "y" : "x"},
        backgroundColor: look.paper, borderColor: look.rule, formatter: hovered => tooltip(chart, hovered),
      },
      grid: {left: EDGE, right: 2 * EDGE, top: heading + (several ? 32 : 0) + (sideways ? 8 : 36),
             bottom: zooms ? 84 : 48, containLabel: true},
      dataZoom: zooms ? [
        {type: "inside", filterMode: "none"},
        {type: "slider", filterMode: "none", height: 20, bottom: 16, showDetail: false, showDataShadow: false,
         brushSelect: false, borderColor: look.rule},
      ] : [],
      ...axes(chart, look, sideways, width),
      series: series(chart, sideways),
    };
  }

  /** Draws in an element of class decant-chart that has a height. Call it again to show newer data. */
  function draw(container, chart) {
    const canvas = echarts.getInstanceByDom(container) ?? echarts.init(container);
    if (!redraws.has(container)) {
      const redraw = () => redraws.get(container)();
      new ResizeObserver(redraw).observe(container);
      dark.addEventListener("change", redraw);
    }
    redraws.set(container, () => {
      canvas.resize();
      canvas.setOption(option(chart, container), {notMerge: true});
    });
    container.setAttribute("role", "img");
    container.setAttribute("aria-label", [`${chart.type} chart: ${chart.title}.`, ...chart.notes].join(" "));
    redraws.get(container)();
  }

  return {draw};
})();
