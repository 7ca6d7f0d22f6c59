// Bars, lines, areas, scatters and histograms, drawn by ECharts.

/** The fields of a point. */
const [X, Y, X_TEXT, Y_TEXT, ROWS] = [0, 1, 2, 3, 4];

/** Lines of up to this many points mark each of them, and need no slider. */
const FEW_POINTS = 60;
const BAR_PAGE = 100;

/** ECharts stacks areas by their points' order, so each series needs a point wherever any has one. */
function aligned(chart) {
  if (!chart.stacked || chart.type !== "area") return chart;
  const places = [...new Map(chart.series.flatMap(series => series.points).map(point => [point[X], point[X_TEXT]]))]
    .sort(([one], [other]) => one - other);
  return {...chart, series: chart.series.map(({name, points}) => {
    const own = new Map(points.map(point => [point[X], point]));
    return {name, points: places.map(([x, xText]) => own.get(x) ?? [x, null, xText, "no row", 0])};
  })};
}

function valueLabel(point) {
  return figureText({text: point[Y_TEXT], isNumber: true, isFloat: true});
}

/** The room to the right of a plot, where the value of its longest bar must fit. */
function rightMargin(chart, layout, theme) {
  const labelled = layout.sideways && !chart.stacked ? chart.series.flatMap(series => series.points) : [];
  return labelled.reduce((most, point) => Math.max(most, widthOf(valueLabel(point), theme.font) + 4), 36);
}

function marksOf(chart, points, layout, theme) {
  const isAlone = at => (points[at - 1]?.[Y] ?? points[at + 1]?.[Y] ?? null) === null;
  const isFew = points.length <= FEW_POINTS;
  const line = {
    type: "line", symbol: "circle", showAllSymbol: true, lineStyle: {width: points.length > 500 ? 1 : 2},
    showSymbol: isFew || points.some((point, at) => point[Y] !== null && isAlone(at)),
    symbolSize: (_, {dataIndex}) => points[dataIndex][Y] !== null && (isFew || isAlone(dataIndex)) ? 6 : 0,
  };
  switch (chart.type) {
    case "line":
      return line;
    case "area":
      return {...line, areaStyle: {opacity: chart.stacked ? 0.6 : 0.2}};
    case "scatter": {
      const most = chart.series.flatMap(series => series.points).reduce((max, point) => Math.max(max, point[ROWS]), 1);
      const plainSize = points.length > 1000 ? 4 : 9;
      return {type: "scatter", progressive: 0, itemStyle: {opacity: 0.65},
              symbolSize: (_, {dataIndex}) => most > 1 ? 3 + 7 * Math.sqrt(points[dataIndex][ROWS] / most) : plainSize};
    }
    case "histogram":
      return {type: "bar", barCategoryGap: "6%", barGap: "0%"};
    default:
      return {
        type: "bar", barMaxWidth: 56, barGap: "8%", itemStyle: {borderRadius: chart.stacked ? 0 : 2},
        // The axis of a long list is far from most of its bars.
        label: {show: layout.sideways && !chart.stacked, position: "right", color: theme.faint, fontSize: 11,
                formatter: ({dataIndex}) => valueLabel(points[dataIndex])},
      };
  }
}

function plotView({body, memory, redraw, onZoom}) {
  const plot = element("div", {className: "decant-plot", role: "img"});
  const caption = element("p", {className: "decant-axes"});
  const pages = pager(BAR_PAGE, page => {
    memory.barPage = page;
    redraw();
  });
  body.append(plot, caption, pages.bar);
  leaveWheelToPage(plot);
  const canvas = echarts.init(plot, null, {width: 1, height: 1});
  let chart, colours, low, high, canZoom;

  /** The ends of x that are in view. Those of categories are kept by name, as their places may change. */
  function shown() {
    if (!memory.zoom || !canZoom) return [low, high];
    const [from, to] = memory.zoom.map(end => chart.scale === "category" ? chart.categories.indexOf(end) : end);
    const isLost = !(from <= to) || to < low || from > high || (chart.scale === "category" && from < 0);
    return isLost ? [low, high] : [Math.max(low, from), Math.min(high, to)];
  }

  function remember(from, to) {
    const ends = chart.scale === "category" ? [from, to].map(end => chart.categories[Math.round(end)]) : [from, to];
    memory.zoom = from <= low && to >= high ? null : ends;
    onZoom();
  }

  function moveTo(middle, span) {
    const length = Math.min(Math.max(span, chart.scale === "category" ? 1 : 0), high - low);
    const from = Math.max(low, Math.min(high - length, middle - length / 2));
    if (length === high - low) remember(low, high);
    else remember(from, from + length);
    redraw();
  }

  canvas.on("datazoom", () => {
    const {start, end, startValue, endValue} = canvas.getOption().dataZoom[0];
    remember(start <= 0 ? low : startValue, end >= 100 ? high : endValue);
  });
  plot.onkeydown = event => {
    const direction = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    const [from, to] = shown();
    const step = Math.max((to - from) / 4, chart.scale === "category" ? 1 : 0);
    moveTo((from + to) / 2 + direction * step, to - from);
    event.preventDefault();
  };

  function tip(hovered) {
    const marks = [hovered].flat().map(({seriesIndex, dataIndex}) =>
      ({index: seriesIndex, point: chart.series[seriesIndex].points[dataIndex]}));
    return tooltip([[chart.x, marks[0].point[X_TEXT]], ...marks.flatMap(({index, point}) => [
      [chart.series[index].name, point[Y_TEXT], colours[index]],
      ...point[ROWS] > 1 ? [["points in this cell", counted(point[ROWS])]] : [],
    ])]);
  }

  /** Points out of view are filtered, so that y fits those in view. */
  function zoomControls(theme, hasSlider) {
    const [startValue, endValue] = shown();
    const range = {filterMode: "filter", ...(startValue > low || endValue < high) && {startValue, endValue}};
    return [
      {...range, type: "inside", preventDefaultMouseMove: false},
      {...range, type: "slider", show: hasSlider, height: 16, bottom: 6, left: 16, right: 20, showDetail: false,
       showDataShadow: false, brushSelect: false, borderColor: theme.rule},
    ];
  }

  function draw(whole, theme) {
    const width = body.clientWidth;
    chart = aligned(whole);
    const layout = layoutOf(chart, width, theme.font);
    memory.barPage = pages.show(memory.barPage ?? 0, layout.sideways ? chart.categories.length : 0);
    const first = memory.barPage * BAR_PAGE;
    const xs = chart.series.flatMap(series => series.points.map(point => point[X]));
    [low, high] = [xs.reduce((a, b) => Math.min(a, b), Infinity), xs.reduce((a, b) => Math.max(a, b), -Infinity)];
    canZoom = low < high && (chart.scale !== "category" || !layout.namesAll);
    const hasSlider = canZoom && chart.series.some(series => series.points.length > FEW_POINTS);
    const bars = Math.min(BAR_PAGE, chart.categories.length - first);
    const axes = axesOf(chart, layout, theme, width, () => shown()[1] - shown()[0]);
    // Pages share one value axis, so that their bars can be compared.
    const paging = {type: "inside", disabled: true, yAxisIndex: 0, filterMode: "none", startValue: first,
                    endValue: first + bars - 1};
    plot.tabIndex = canZoom ? 0 : -1;
    plot.ariaLabel = `${chart.type} chart: ${chart.title}`;
    caption.textContent = `${chart.y} by ${chart.x}`;
    caption.hidden = caption.textContent.toLowerCase() === chart.title.toLowerCase();
    plot.style.height = layout.sideways ? `${Math.max(120, bars * layout.rowHeight + 36)}px` : "";
    canvas.resize({width, height: plot.clientHeight});
    canvas.setOption({
      useUTC: true, animation: false, textStyle: {fontFamily: theme.family},
      tooltip: {
        trigger: chart.type === "scatter" ? "item" : "axis", confine: true, formatter: tip,
        axisPointer: {type: ["line", "area"].includes(chart.type) ? "line" : "shadow", axis: layout.sideways ? "y" : "x"},
        backgroundColor: theme.paper, borderColor: theme.rule,
      },
      grid: {left: layout.slant ? 24 : 8, right: rightMargin(chart, layout, theme), top: 12,
             bottom: hasSlider ? 32 : 4, containLabel: true},
      dataZoom: canZoom ? zoomControls(theme, hasSlider) : pages.bar.hidden ? [] : [paging],
      ...axes,
      series: chart.series.map(({name, points}, index) => ({
        name: `s${index}`, color: colours[index], stack: chart.stacked ? "all" : undefined,
        // The value comes first, since ECharts stacks the first field that holds plain numbers.
        data: memory.hidden.has(name) ? [] : points.map(([x, y]) => [chart.stacked && chart.type === "area" ? y ?? 0 : y, x]),
        encode: layout.sideways ? {x: 0, y: 1} : {x: 1, y: 0},
        ...marksOf(chart, points, layout, theme),
      })),
    }, {notMerge: true});
  }

  return {
    show(whole, theme) {
      colours = coloursOf(whole);
      draw(whole, theme);
    },
    legend: () => seriesLegend(chart, colours),
    canZoom: () => canZoom,
    isZoomed: () => shown()[0] > low || shown()[1] < high,
    zoomBy(factor) {
      const [from, to] = shown();
      moveTo((from + to) / 2, (to - from) / factor);
    },
    resetZoom: () => moveTo(low, Infinity),
    picture: () => ({canvas: canvas.renderToCanvas({pixelRatio: IMAGE_SCALE}), captions: caption.hidden ? [] : [caption.textContent]}),
    data() {
      const isSplit = chart.series.length > 1 || chart.split !== null;
      const columns = [...isSplit ? [{name: chart.split ?? "series"}] : [],
                       {name: chart.x, isNumber: chart.scale === "number"}, {name: chart.y, isNumber: true}];
      return tableOf(columns, chart.series.flatMap(({name, points}, index) => points
        .filter(point => point[ROWS] > 0)
        .map(point => [...isSplit ? [[name, index]] : [], [point[X_TEXT], point[X]],
                       [point[Y] === null && point[Y_TEXT] === "NULL" ? null : point[Y_TEXT], point[Y]]])));
    },
    dispose: () => canvas.dispose(),
  };
}
