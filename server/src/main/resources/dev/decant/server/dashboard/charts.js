// Keeps each chart and filter of the page in step with its data, its definition and the filters that it reads.
(() => {
  "use strict";
  const {element} = DecantChart;
  const STILL_RUNNING = 202;

  /** Lets the server cancel what this page no longer waits for. */
  const page = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const tileServers = () => document.querySelector("[data-tiles]")?.dataset.tiles;
  const allowedTileServers = tileServers();

  /** The state of each element that has a `data-source`. */
  const parts = new Map();

  function newPart(root) {
    const part = {root, variables: [], subject: "", viewport: {}, wanted: null, data: null, request: null};
    if (root.tagName === "FIGURE") {
      part.drawing = element("div", {id: `${root.id}-drawing`});
      part.status = element("p", {className: "chart-status", role: "status"}, "Drawing…");
      part.retry = element("button", {className: "chart-retry", hidden: true}, "Try again");
      part.retry.onclick = () => load(part);
      part.doubt = element("p", {className: "chart-doubt"});
      part.ask = viewport => update(Object.assign(part, {viewport}));
      root.append(part.drawing, part.doubt, part.status, part.retry);
    }
    return part;
  }

  function show(part) {
    const {data, drawing} = part;
    if (!drawing) {
      Filters.show(part.root, data);
      parts.forEach(noteIgnoredFilters);
      return;
    }
    const ignored = Filters.ignoredBy(part.variables);
    part.ignored = String(ignored);
    part.retry.hidden = !data.error;
    DecantChart.draw(drawing, {...data, ignored}, {ask: part.ask, subject: part.shownSubject});
  }

  function noteIgnoredFilters(part) {
    if (part.drawing && part.data && part.ignored !== String(Filters.ignoredBy(part.variables))) show(part);
  }

  /** Says so if a table that the chart reads is not as it should be. */
  function showDoubt({root, doubt}) {
    if (doubt && doubt.textContent !== root.dataset.doubt) doubt.textContent = root.dataset.doubt;
  }

  function setBusy({drawing, status}, isBusy) {
    if (drawing) [drawing.ariaBusy, status.hidden] = [String(isBusy), !isBusy];
  }

  /** The server answers within a moment, whether or not it is done, and goes on for as long as it is asked. */
  async function load(part) {
    part.request?.abort();
    const {signal} = part.request = new AbortController();
    const {subject} = part;
    const address = new URLSearchParams(subject);
    Object.entries({...part.viewport, page}).forEach(([name, value]) => address.set(`_${name}`, value));
    address.set("token", new URLSearchParams(location.search).get("token") ?? "");
    setBusy(part, true);
    let answer, data;
    do {
      try {
        answer = await fetch(`${part.root.dataset.source}?${address}`, {signal});
        data = await answer.json();
      } catch {
        // The page says when the server is gone, and its next refresh tries again.
        if (!signal.aborted) part.wanted = null;
        return;
      }
      if (signal.aborted) return;
      if (data) show(Object.assign(part, {data, shownSubject: subject}));
    } while (answer.status === STILL_RUNNING && !signal.aborted);
    if (!signal.aborted) setBusy(part, false);
  }

  function update(part) {
    const {version, variables} = part.root.dataset;
    part.variables = variables.split(" ");
    const subject = String(new URLSearchParams(
      [...new URLSearchParams(location.search)].filter(([name]) => part.variables.includes(name))));
    if (subject !== part.subject) {
      part.subject = subject;
      delete part.viewport.offset;
    }
    const wanted = JSON.stringify([version, subject, part.viewport]);
    if (wanted !== part.wanted) {
      part.wanted = wanted;
      load(part);
    }
  }

  function updateAll() {
    // The page's policy names the tile servers, and only a new page gets a new policy.
    if (tileServers() !== allowedTileServers) location.reload();
    for (const [root, part] of parts) {
      if (!root.isConnected) {
        part.request?.abort();
        if (part.drawing) DecantChart.dispose(part.drawing);
        parts.delete(root);
      }
    }
    for (const root of document.querySelectorAll("[data-source]")) {
      if (!parts.has(root)) parts.set(root, newPart(root));
      update(parts.get(root));
    }
    parts.forEach(noteIgnoredFilters);
    parts.forEach(showDoubt);
  }

  document.addEventListener("decant:refreshed", updateAll);
  document.addEventListener("decant:filtered", updateAll);
  updateAll();
})();
