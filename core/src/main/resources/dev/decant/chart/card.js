// What surrounds every chart: its title, controls, legend, notes and data. These are HTML rather than canvas, so that
// they wrap on a phone and the keyboard reaches them.

const VIEWS = {number: numberView, table: tableView, map: mapView};
const cards = new Map();

/** What the reader has chosen in each card that has an id. It outlives an error, and the card's element. */
const memories = new Map();

function memoryOf(root) {
  const memory = memories.get(root.id) ?? {hidden: new Set(), data: {}};
  if (root.id) memories.set(root.id, memory);
  return memory;
}

function newCard(root, makeView, ask) {
  const memory = memoryOf(root);
  const title = element("h2");
  const zoomIn = button("+", "Zoom in", () => view.zoomBy(2));
  const zoomOut = button("−", "Zoom out", () => view.zoomBy(1 / 2));
  const reset = button("Reset", "Reset the zoom", () => view.resetZoom());
  const save = button("Save", "Save as an image", () =>
    saveImage(chart, view.picture(), view.legend().filter(item => !isHidden(item)), themeOf(root)));
  const legend = element("div", {className: "decant-legend", role: "group", ariaLabel: "Legend"});
  const body = element("div", {className: "decant-body"});
  const notes = element("div", {className: "decant-notes"});
  const details = element("details", {ontoggle: showData}, element("summary", {}, "Data"));
  root.replaceChildren(
    element("div", {className: "decant-heading"}, title, element("div", {}, reset, zoomOut, zoomIn, save)),
    legend, body, notes, details);
  const view = makeView({body, memory, ask, redraw, onZoom: showControls});
  const data = tableView({body: details, memory: memory.data});
  const isHidden = item => item.canHide && memory.hidden.has(item.name);
  let chart, width;

  function toggle(name) {
    if (!memory.hidden.delete(name)) memory.hidden.add(name);
    redraw();
  }

  function showControls() {
    const focused = [...legend.children].indexOf(document.activeElement);
    legend.replaceChildren(...(view.legend?.() ?? []).map(item => item.canHide
      ? element("button", {type: "button", ariaPressed: String(!isHidden(item)), onclick: () => toggle(item.name)},
                swatch(item.colour), item.name)
      : element("span", {}, swatch(item.colour), item.name)));
    legend.children[focused]?.focus({preventScroll: true});
    zoomIn.hidden = zoomOut.hidden = reset.hidden = !view.canZoom?.();
    setEnabled(reset, view.isZoomed?.());
    save.hidden = details.hidden = !view.picture;
  }

  function showData() {
    if (details.open) data.show(view.data());
  }

  function redraw(isNewSubject = false) {
    width = root.clientWidth;
    view.show(chart, themeOf(root), isNewSubject);
    showControls();
  }

  // Redrawing changes the card's height, which an observer must not do within its own turn.
  const resizes = new ResizeObserver(() =>
    requestAnimationFrame(() => cards.get(root) === card && root.clientWidth !== width && redraw()));
  resizes.observe(root);
  const card = {
    makeView, redraw,
    show(next, subject) {
      const isNewSubject = subject !== memory.subject;
      if (isNewSubject) Object.assign(memory, {subject, page: 0, barPage: 0});
      const ignored = next.ignored?.length ? [`Not filtered by ${next.ignored.join(", ")}.`] : [];
      chart = {...next, notes: [...next.notes, ...ignored]};
      title.textContent = chart.title;
      notes.replaceChildren(...chart.notes.map(note => element("p", {}, note)));
      redraw(isNewSubject);
      showData();
    },
    dispose() {
      resizes.disconnect();
      view.dispose?.();
    },
  };
  return card;
}

/** Frees an element that was drawn in. */
function dispose(root) {
  cards.get(root)?.dispose();
  cards.delete(root);
  root.replaceChildren();
}

/**
 * Draws the JSON of a Chart, or of the reason why there is none, in an element without a fixed height. Call it again
 * to show newer data: the zoom, the order and the hidden series stay.
 *
 * @param ask is given the part of a large result that the reader wants next, and should draw that
 * @param subject differs when the chart is of other rows, as under another filter; lists then go back to their start
 */
function draw(root, chart, {ask, subject} = {}) {
  root.classList.add("decant-chart");
  const makeView = chart.error ? null : VIEWS[chart.type] ?? plotView;
  if (cards.get(root)?.makeView !== makeView) dispose(root);
  if (chart.error) {
    root.append(
      element("div", {className: "decant-heading"}, element("h2", {}, chart.title ?? "")),
      Object.assign(problemOf(chart), {role: "alert"}));
    return;
  }
  if (!cards.has(root)) cards.set(root, newCard(root, makeView, ask));
  cards.get(root).show(chart, subject);
}

darkTheme.addEventListener("change", () => cards.forEach(card => card.redraw()));
