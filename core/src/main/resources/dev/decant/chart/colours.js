// The theme's colours, and a colour for each series that stays with its name.

const PALETTE = ["#3b82f6", "#f58518", "#22a565", "#e5486d", "#9061e0", "#d4a514",
                 "#17a8b8", "#a5673f", "#d667c8", "#7aa622", "#7b86d9", "#8a929e"];
const darkTheme = matchMedia("(prefers-color-scheme: dark)");

/** For each column that splits rows into series, its values in the order in which this tab first met them. */
const seriesMet = new Map(history.state?.seriesMet);

function themeOf(root) {
  const style = getComputedStyle(root);
  const colour = name => style.getPropertyValue(`--chart-${name}`).trim();
  return {
    paper: colour("paper"), ink: colour("ink"), faint: colour("faint"), rule: colour("rule"), ground: colour("ground"),
    density: colour("density").split(/\s+/), family: style.fontFamily, font: `12px ${style.fontFamily}`,
  };
}

/** A value has one colour in all charts, whatever its place in a result and whichever others come or go. */
function coloursOf(chart) {
  const names = chart.series.map(series => series.name);
  if (chart.split === null) return names.map((_, index) => PALETTE[index]);
  const met = [...new Set([...seriesMet.get(chart.split) ?? [], ...[...names].sort()])];
  if (met.length !== seriesMet.get(chart.split)?.length) {
    seriesMet.set(chart.split, met);
    // The history's entry outlives a reload.
    history.replaceState({...history.state, seriesMet}, "");
  }
  const colours = [];
  for (const index of [...names.keys()].sort((one, other) => met.indexOf(names[one]) - met.indexOf(names[other]))) {
    const own = PALETTE[met.indexOf(names[index]) % PALETTE.length];
    colours[index] = colours.includes(own) ? PALETTE.find(colour => !colours.includes(colour)) : own;
  }
  return colours;
}

/** The legend of a chart that has series. A lone one needs its name only if that is a value of the data. */
function seriesLegend(chart, colours) {
  return chart.series.length > 1 || (chart.split !== null && chart.series[0]?.points.length > 0)
    ? chart.series.map(({name}, index) => ({name, colour: colours[index], canHide: true}))
    : [];
}
