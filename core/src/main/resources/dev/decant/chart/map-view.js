// A map. Leaflet projects, pans, zooms and fetches any tiles; the marks are painted on one canvas above them.

const CLOSEST_FIT = 16;

function mapView({body, memory, ask, onZoom}) {
  const plot = element("div", {className: "decant-map"});
  const credit = element("p", {className: "decant-axes"});
  body.append(plot, credit);
  // Leaflet listens on the plot itself, so the wheel is caught above it.
  leaveWheelToPage(body);
  const map = L.map(plot, {
    zoomControl: false, attributionControl: false, zoomSnap: 0, minZoom: 0, maxZoom: 20,
    zoomAnimation: false, fadeAnimation: false, inertia: false, trackResize: false,
    // One finger scrolls the page, and two move the map.
    dragging: !L.Browser.mobile,
  }).setView([0, 0], 0);
  L.control.scale({imperial: false}).addTo(map);
  const canvas = map.getPane("overlayPane").appendChild(element("canvas"));
  const tip = plot.appendChild(element("div", {className: "decant-map-tip", hidden: true}));
  let chart, theme, marks, tiles, isPlacing;

  function paint(target, scale) {
    const size = map.getSize();
    Object.assign(target, {width: size.x * scale, height: size.y * scale});
    const pen = target.getContext("2d");
    pen.scale(scale, scale);
    if (!chart.tiles || target !== canvas) paintGraticule(pen, map, theme);
    marks.paint(pen, map, theme);
    return target;
  }

  function repaint() {
    paint(canvas, devicePixelRatio);
    canvas.style.width = `${map.getSize().x}px`;
    L.DomUtil.setPosition(canvas, map.containerPointToLayerPoint([0, 0]));
    tip.hidden = true;
  }

  function place() {
    isPlacing = true;
    map.invalidateSize({pan: false});
    if (memory.view) map.setView(memory.view.centre, memory.view.zoom, {animate: false});
    else if (marks.places.length > 0) map.fitBounds(marks.places, {padding: [28, 28], maxZoom: CLOSEST_FIT, animate: false});
    isPlacing = false;
    repaint();
  }

  /** The server counts the part in view on a finer grid, or gives its points. */
  function askForView() {
    ask?.({bounds: map.getBounds().pad(0.1).toBBoxString()});
  }

  function resetZoom() {
    memory.view = null;
    ask?.({});
    if (!chart.isPartial) place();
    onZoom();
  }

  map.on("move", () => isPlacing || repaint());
  map.on("moveend", () => {
    if (isPlacing) return;
    memory.view = {centre: map.getCenter(), zoom: map.getZoom()};
    if (chart.cells.length > 0 || chart.isPartial) askForView();
    onZoom();
  });
  map.on("mousemove click", event => {
    const lines = marks.describe(event);
    tip.hidden = lines.length === 0;
    tip.replaceChildren(tooltip(lines));
    const [{x, y}, size] = [event.containerPoint, map.getSize()];
    tip.style.left = `${Math.max(0, x + 14 + tip.offsetWidth > size.x ? x - 14 - tip.offsetWidth : x + 14)}px`;
    tip.style.top = `${Math.max(0, Math.min(y + 14, size.y - tip.offsetHeight))}px`;
  });
  map.on("mouseout", () => tip.hidden = true);

  return {
    show(next, nextTheme, isNewSubject) {
      if (next.tiles !== chart?.tiles) {
        tiles?.remove();
        // The page's own address holds the token, so tile servers are told only its origin.
        tiles = next.tiles && L.tileLayer(next.tiles, {maxZoom: 20, maxNativeZoom: 19, referrerPolicy: "origin"}).addTo(map);
      }
      [chart, theme] = [next, nextTheme];
      marks = chart.cells.length > 0 ? densityMarks(chart) : pointMarks(chart, memory.hidden);
      plot.ariaLabel = `map: ${chart.title}`;
      credit.textContent = chart.attribution ?? "";
      credit.hidden = !chart.attribution;
      const oldWidth = map.getSize().x;
      place();
      if (chart.isPartial && memory.view && map.getSize().x > oldWidth) askForView();
      const bounds = map.getBounds();
      if (isNewSubject && memory.view && !marks.places.some(one => bounds.contains(one))) resetZoom();
    },
    legend: () => marks.legend(),
    canZoom: () => true,
    isZoomed: () => Boolean(memory.view),
    zoomBy: factor => map.setZoom(map.getZoom() + Math.log2(factor)),
    resetZoom,
    // A browser does not let a page read another site's tiles, so an image has the graticule instead.
    picture: () => ({canvas: paint(element("canvas"), IMAGE_SCALE), captions: []}),
    data: () => marks.data(),
    dispose: () => map.remove(),
  };
}
