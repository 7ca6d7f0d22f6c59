// Small pieces of a page. Users' text reaches the page only as text nodes and on canvases, never as HTML.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(text, label, onclick) {
  return element("button", {type: "button", ariaLabel: label, title: label, onclick}, text);
}

/** Unlike a disabled button, this one keeps the keyboard's focus. */
function setEnabled(control, isEnabled) {
  control.ariaDisabled = String(!isEnabled);
}

function swatch(colour) {
  const dot = element("i", {className: "decant-swatch"});
  dot.style.color = colour;
  return dot;
}

/** Each line is a name, a value and perhaps a colour. */
function tooltip(lines) {
  return element("section", {className: "decant-tip"}, ...lines.map(([name, value, colour]) =>
    element("div", {}, colour ? swatch(colour) : "", name, element("b", {}, value ?? "NULL"))));
}

/** An error. The excerpt, if there is one, is a line of a program cut around the word at fault. */
function problemOf({error, excerpt, hint}) {
  return element("p", {className: "problem"},
    element("samp", {}, error),
    excerpt ? element("code", {}, excerpt[0], element("mark", {}, excerpt[1]), excerpt[2]) : "",
    hint ? element("span", {}, `Hint: ${hint}`) : "");
}

function counted(number) {
  return number.toLocaleString("en");
}

/** Buttons that turn the pages of a list. `turn` is given the number of the page, from 0. */
function pager(size, turn) {
  let [page, last] = [0, 0];
  const step = (text, label, target) => button(text, label, () => turn(Math.max(0, Math.min(last, target()))));
  const back = [step("«", "First page", () => 0), step("‹", "Previous page", () => page - 1)];
  const forth = [step("›", "Next page", () => page + 1), step("»", "Last page", () => last)];
  const place = element("span", {role: "status"});
  const bar = element("div", {className: "decant-pager"}, place, ...back, ...forth);
  return {
    bar,
    /** Returns the nearest page that there is. */
    show(wanted, total) {
      last = Math.max(0, Math.ceil(total / size) - 1);
      page = Math.min(wanted, last);
      bar.hidden = last === 0;
      place.textContent = `${counted(page * size + 1)}–${counted(Math.min(total, (page + 1) * size))} of ${counted(total)}`;
      back.forEach(control => setEnabled(control, page > 0));
      forth.forEach(control => setEnabled(control, page < last));
      return page;
    },
  };
}

/** Lets the wheel scroll the page, unless Ctrl or Command is held. A pinch on a touchpad counts as Ctrl. */
function leaveWheelToPage(plot) {
  for (const type of ["wheel", "mousewheel"]) {
    plot.addEventListener(type, event => event.ctrlKey || event.metaKey || event.stopPropagation(),
                          {capture: true, passive: true});
  }
}
