// The axes of an ECharts chart, and the layout that gives every bar its name.
// ECharts knows categories by number, since it gives some names a meaning and merges equal ones.

const DAY = 86_400_000;
const LINE_HEIGHT = 14;
const MOST_LABEL_LINES = 7;

/** Up to this many bars along numbers or times are each named; more are read as an axis. */
const MOST_NAMED_STEPS = 60;

/** The room beside a plot, for the labels of its y axis. */
const Y_AXIS_WIDTH = 70;

/** Chooses how the categories' labels lie, and whether bars lie on their side to make room for them. */
function layoutOf(chart, width, font) {
  const labels = chart.categories.map(label => label.replace(/\s+/g, " "));
  const pitch = (width - Y_AXIS_WIDTH) / labels.length;
  const widest = Math.max(0, ...labels.map(label => widthOf(label, font)));
  if (chart.scale !== "category" || widest + 8 <= pitch) return {labels, namesAll: true};
  const isAxis = chart.type !== "bar" || chart.ordered;
  if (isAxis && pitch >= 1.2 * LINE_HEIGHT && widest < 110) return {labels, namesAll: true, slant: 45};
  if (chart.type !== "bar" || (isAxis && labels.length > MOST_NAMED_STEPS)) {
    return {labels: labels.map(label => wrapWithin(label, 130, font, 3).join("\n"))};
  }
  const wrapped = labels.map(label => wrapWithin(label, width * 0.45, font, MOST_LABEL_LINES));
  const barsHeight = (chart.stacked ? 1 : chart.series.length) * 12;
  const rowHeight = Math.max(barsHeight, ...wrapped.map(lines => lines.length * LINE_HEIGHT)) + 8;
  return {labels: wrapped.map(lines => lines.join("\n")), namesAll: true, sideways: true, rowHeight};
}

/** Every label holds its year, so that no range or zoom leaves the axis without one. */
function timeLabel(millis, span) {
  const [date, time] = new Date(millis).toISOString().replace("Z", "").split("T");
  if (millis % DAY !== 0) return `${time.replace(/(:00)?\.000$/, "")}\n${date}`;
  if (span > 4 * 365 * DAY && date.endsWith("-01-01")) return date.slice(0, -6);
  return span > 180 * DAY && date.endsWith("-01") ? date.slice(0, -3) : date;
}

/** @param shownSpan gives the length of the part of x that is in view */
function axesOf(chart, layout, theme, width, shownSpan) {
  const points = chart.series.flatMap(series => series.points);
  const areWhole = (field, unit) => points.every(point => point[field] % unit === 0);
  const label = {color: theme.faint, hideOverlap: true, lineHeight: LINE_HEIGHT};
  const common = {
    nameLocation: "middle", nameTextStyle: {color: theme.faint}, axisTick: {show: false},
    axisLine: {lineStyle: {color: theme.rule}}, splitLine: {lineStyle: {color: theme.rule}},
  };
  const along = {...common, splitNumber: Math.max(2, Math.floor(width / 130))};
  if (chart.scale === "category") {
    Object.assign(along, {
      type: "category", inverse: layout.sideways, data: layout.labels.map((_, index) => `c${index}`),
      axisLabel: {...label, hideOverlap: !layout.namesAll, interval: layout.namesAll ? 0 : "auto",
                  rotate: layout.slant ?? 0, formatter: key => layout.labels[key.slice(1)]},
    });
  } else if (chart.scale === "time") {
    Object.assign(along, {
      type: "time", minInterval: areWhole(X, DAY) ? DAY : 0,
      axisLabel: {...label, padding: [0, 6], formatter: millis => timeLabel(millis, shownSpan())},
    });
  } else {
    const isWhole = areWhole(X, 1);
    Object.assign(along, {
      type: "value", scale: true, minInterval: isWhole ? 1 : 0,
      // Years and ids read wrongly with separators. The ends of a zoomed axis may lie between whole numbers.
      axisLabel: {...label, formatter: value => isWhole && value % 1 !== 0 ? "" : String(value)},
    });
  }
  const across = {
    ...common, type: "value", scale: chart.type === "line" || chart.type === "scatter",
    minInterval: areWhole(Y, 1) ? 1 : 0, axisLabel: label,
  };
  return layout.sideways
    ? {xAxis: {...across, splitNumber: Math.max(2, Math.floor(width / 160))}, yAxis: along}
    : {xAxis: along, yAxis: across};
}
