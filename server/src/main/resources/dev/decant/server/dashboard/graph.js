// The Graph page: pointing at a table, or tabbing to it, picks out its own lines and the tables at their ends.
(() => {
  "use strict";
  let chosen = null;

  function highlight() {
    const graph = document.querySelector(".graph svg");
    if (!graph) return;
    const near = new Set([chosen]);
    for (const line of graph.querySelectorAll(".edge")) {
      const ends = [line.dataset.from, line.dataset.to];
      if (line.classList.toggle("own", ends.includes(chosen))) ends.forEach(end => near.add(end));
    }
    graph.querySelectorAll("[data-table]").forEach(box => box.classList.toggle("own", near.has(box.dataset.table)));
    graph.classList.toggle("choosing", chosen !== null);
  }

  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, ({target}) => {
      chosen = target.closest?.(".graph [data-table]")?.dataset.table ?? null;
      highlight();
    });
  }
  document.addEventListener("decant:refreshed", highlight);
})();
