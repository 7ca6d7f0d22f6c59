// What a map paints on its canvas: lines of latitude and longitude, and points or their density.
// Each kind of marks can paint itself, tell what lies under the pointer, and list its data.

/** The fields of a map's point. The texts of its row follow them. */
const [LATITUDE, LONGITUDE, TEXTS] = [0, 1, 2];
const SMALLEST_CELL = 5;

function degrees(value, positive, negative) {
  const rounded = Number(value.toFixed(6));
  return `${Math.abs(rounded)}°${rounded > 0 ? positive : rounded < 0 ? negative : ""}`;
}

/** Without tiles, these lines tell where on the globe the points lie. */
function paintGraticule(pen, map, theme) {
  const [bounds, size] = [map.getBounds(), map.getSize()];
  const least = (bounds.getEast() - bounds.getWest()) * 72 / size.x;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = least > 60 ? 90 : least > 20 ? 60 : [1, 2, 5, 10].map(round => round * power).find(round => round >= least);
  const multiples = (from, to) => Array.from({length: Math.max(0, Math.floor(to / step) - Math.ceil(from / step) + 1)},
                                             (_, index) => (Math.ceil(from / step) + index) * step);
  const rule = (text, x, y, width, height) => {
    pen.fillStyle = theme.rule;
    pen.fillRect(x, y, width, height);
    pen.fillStyle = theme.faint;
    pen.fillText(text, x + 4, y + 13);
  };
  pen.font = `11px ${theme.family}`;
  for (const longitude of multiples(Math.max(-180, bounds.getWest()), Math.min(180, bounds.getEast()))) {
    const {x} = map.latLngToContainerPoint([0, longitude]);
    const text = degrees(longitude, "E", "W");
    // Cut short at the edge, it would read as another number.
    rule(x + 4 + pen.measureText(text).width <= size.x ? text : "", x, 0, 1, size.y);
  }
  for (const latitude of multiples(Math.max(-85, bounds.getSouth()), Math.min(85, bounds.getNorth()))) {
    const {y} = map.latLngToContainerPoint([latitude, 0]);
    rule(y > 16 && y < size.y - 44 ? degrees(latitude, "N", "S") : "", 0, y, size.x, 1);
  }
}

function pointMarks(chart, hidden) {
  const colours = coloursOf(chart);
  const all = chart.series.flatMap(({name, points}, index) => points.map(point => ({name, point, colour: colours[index]})));
  const radius = all.length > 1000 ? 3 : 5.5;
  let placed = [];
  return {
    places: all.map(({point}) => [point[LATITUDE], point[LONGITUDE]]),
    legend: () => seriesLegend(chart, colours),
    paint(pen, map, theme) {
      placed = all.filter(({name}) => !hidden.has(name))
        .map(mark => ({...mark, at: map.latLngToContainerPoint([mark.point[LATITUDE], mark.point[LONGITUDE]])}));
      Object.assign(pen, {strokeStyle: theme.paper, globalAlpha: 0.85});
      for (const {at, colour} of placed) {
        pen.fillStyle = colour;
        pen.beginPath();
        pen.arc(at.x, at.y, radius, 0, 2 * Math.PI);
        pen.fill();
        pen.stroke();
      }
    },
    describe({containerPoint}) {
      const near = placed.map(({point, at}) => ({point, distance: at.distanceTo(containerPoint)}))
        .filter(({distance}) => distance <= radius + 4)
        .sort((one, other) => one.distance - other.distance);
      return near.length === 0 ? [] : [
        ...chart.columns.map(({name}, index) => [name, near[0].point[TEXTS + index]]),
        ...near.length > 1 ? [["other points here", counted(near.length - 1)]] : [],
      ];
    },
    data: () => ({
      columns: chart.columns, offset: 0, total: all.length, rows: all.map(({point}) => point.slice(TEXTS)),
    }),
  };
}

/** The cells come as a row, a column and a count. Zoomed out, neighbours are summed until a cell can be seen. */
function densityMarks({cells, cellHeight, cellWidth}) {
  const corner = (row, column, size) => [Math.max(-90, Math.min(90, row * size * cellHeight)), column * size * cellWidth];
  let size, sums, classes;

  function sum(wanted) {
    size = wanted;
    sums = new Map();
    for (const [fineRow, fineColumn, count] of cells) {
      const [row, column] = [Math.floor(fineRow / size), Math.floor(fineColumn / size)];
      const key = `${row} ${column}`;
      sums.set(key, {row, column, count: count + (sums.get(key)?.count ?? 0)});
    }
  }

  /** Counts tend to span orders of magnitude, so each class is some times the one before. */
  function classify(colours) {
    const counts = [...sums.values()].map(cell => cell.count);
    const [least, most] = [counts.reduce((a, b) => Math.min(a, b)), counts.reduce((a, b) => Math.max(a, b))];
    const starts = [...new Set(colours.map((_, index) => Math.ceil(least * (most / least) ** (index / colours.length))))];
    classes = starts.map((from, index) => {
      const to = (starts[index + 1] ?? most + 1) - 1;
      const name = from === to ? counted(from) : `${counted(from)}–${counted(to)}`;
      return {from, name: index === starts.length - 1 ? `${name} per cell` : name,
              colour: colours[colours.length - starts.length + index]};
    });
  }

  return {
    places: cells.flatMap(([row, column]) => [corner(row, column, 1), corner(row + 1, column + 1, 1)]),
    legend: () => classes,
    paint(pen, map, theme) {
      const pixels = map.project([0, cellWidth]).x - map.project([0, 0]).x;
      const wanted = 2 ** Math.max(0, Math.ceil(Math.log2(SMALLEST_CELL / pixels)));
      if (wanted !== size) sum(wanted);
      classify(theme.density);
      pen.globalAlpha = 0.85;
      for (const {row, column, count} of sums.values()) {
        const from = map.latLngToContainerPoint(corner(row + 1, column, size));
        const to = map.latLngToContainerPoint(corner(row, column + 1, size));
        pen.fillStyle = classes.findLast(one => one.from <= count).colour;
        pen.fillRect(from.x, from.y, Math.max(1, to.x - from.x), Math.max(1, to.y - from.y));
      }
    },
    describe({latlng: {lat, lng}}) {
      const cell = sums.get(`${Math.floor(lat / cellHeight / size)} ${Math.floor(lng / cellWidth / size)}`);
      return cell ? [["points in this cell", counted(cell.count)]] : [];
    },
    data: () => tableOf(["south edge", "west edge", "points"].map(name => ({name, isNumber: true})),
      cells.map(([row, column, count]) =>
        [...corner(row, column, 1).map(edge => [edge.toFixed(6), edge]), [String(count), count]])),
  };
}
