// What the pages of rows share: cells, the dialog that shows all of a long cell, and the pagers.
const Decant = (() => {
  "use strict";
  const LONGEST_CELL = 200;

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), {className});
    made.append(...children);
    return made;
  }

  function cellOf(text, {name, isNumber}) {
    const className = isNumber ? "number" : "";
    if (text === null) return element("td", className, element("i", "", "null"));
    if (text.length <= LONGEST_CELL) return element("td", className, text);
    const button = element("button", "cut", text.slice(0, LONGEST_CELL) + "…");
    return element("td", "", Object.assign(button, {title: "Show all of it", onclick: () => showCell(name, text)}));
  }

  function showCell(heading, text) {
    const dialog = document.getElementById("cell");
    dialog.querySelector("h2").textContent = heading;
    dialog.querySelector("pre").textContent = text;
    dialog.showModal();
  }

  async function fetchCell({cell, column}) {
    try {
      const answer = await fetch(cell);
      // Unlike text(), this keeps a byte order mark that starts the cell.
      const text = new TextDecoder("utf-8", {ignoreBOM: true}).decode(await answer.arrayBuffer());
      showCell(answer.ok ? column : "It cannot be shown", text);
    } catch {
      showCell("It cannot be shown", "The server does not answer.");
    }
  }

  // The address holds the page of each list, so that a reload or a link keeps it.
  function turnPage(control) {
    const address = new URL(location.href);
    address.searchParams.set(control.dataset.set, control.value);
    history.replaceState(null, "", address);
    document.dispatchEvent(new Event("decant:readdressed"));
  }

  document.addEventListener("click", ({target}) => {
    if (target.matches("[data-cell]")) fetchCell(target.dataset);
    if (target.matches("button[data-set]")) turnPage(target);
  });
  document.addEventListener("change", ({target}) => target.matches("input[data-set]") && turnPage(target));
  document.addEventListener("decant:refreshed", () => {
    for (const input of document.querySelectorAll("input[data-set]:not(:focus)")) input.value = input.defaultValue;
  });

  return {element, cellOf};
})();
