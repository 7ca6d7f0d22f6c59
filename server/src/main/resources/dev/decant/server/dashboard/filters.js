// The filters' controls. Their state is the page's address, which holds each value that differs from its default.
const Filters = (() => {
  "use strict";
  const {element, problemOf} = DecantChart;
  const TYPING_PAUSE = 250;
  const INPUT_TYPES = {dates: "date", numbers: "number", text: "search"};

  /** The JSON that each filter's element was last filled from. */
  const filled = new WeakMap();
  const inAddress = () => new URLSearchParams(location.search);
  const all = () => [...document.querySelectorAll(".filters > div")].filter(root => filled.has(root));

  function change(edit) {
    const address = inAddress();
    edit(address);
    history.replaceState(history.state, "", `?${address}`);
    all().forEach(showValues);
    document.dispatchEvent(new Event("decant:filtered"));
  }

  function field(root, filter, variable, label) {
    const made = filter.type === "choice" ? element("select") : element("input", {type: INPUT_TYPES[filter.type], step: "any"});
    let timer;
    const commit = () => {
      made.isEdited = false;
      // A half-typed date or number has the empty value, which would open the range.
      if (made.validity.badInput) return;
      const isDefault = made.value === filled.get(root).defaults[variable];
      change(address => isDefault ? address.delete(variable) : address.set(variable, made.value));
    };
    made.oninput = () => {
      made.isEdited = true;
      clearTimeout(timer);
      if (filter.type === "choice") commit();
      else timer = setTimeout(commit, TYPING_PAUSE);
    };
    // What stays half-typed goes, so that a control never shows other than what the charts use.
    made.onblur = () => made.validity.badInput && (made.value = valueOf(filled.get(root), variable));
    return Object.assign(made, {name: variable, ariaLabel: label});
  }

  function valueOf(filter, variable) {
    const value = inAddress().get(variable) ?? filter.defaults[variable];
    return value === "" && filter.type === "choice" && !filter.offersAll ? filter.choices[0] ?? "" : value;
  }

  function showValues(root) {
    const filter = filled.get(root);
    for (const control of root.querySelectorAll("[name]")) {
      const value = valueOf(filter, control.name);
      if (filter.type === "choice") {
        // An address may name a value that is no longer among the choices.
        const values = [...new Set([...filter.offersAll ? [""] : [], ...filter.choices, value])];
        if (JSON.stringify(values) !== JSON.stringify([...control.options].map(option => option.value))) {
          control.replaceChildren(...values.map(one => new Option(one || (filter.offersAll ? "All" : "None"), one)));
        }
      }
      if (control.value !== value && !control.isEdited && !control.validity.badInput) control.value = value;
      control.classList.toggle("is-set", inAddress().has(control.name));
    }
  }

  /** Fills a filter's element from its JSON, or from that of an error. */
  function show(root, filter) {
    const old = filled.get(root);
    const title = element("span", {className: "filter-title"}, root.ariaLabel);
    if (filter.error) {
      filled.delete(root);
      root.replaceChildren(title, problemOf(filter));
      return;
    }
    filled.set(root, filter);
    if (old?.type !== filter.type || old.title !== filter.title) {
      const [first, last] = Object.keys(filter.defaults);
      const fields = last === undefined
        ? [field(root, filter, first, filter.title)]
        : [field(root, filter, first, `${filter.title} from`), "to", field(root, filter, last, `${filter.title} to`)];
      root.replaceChildren(title, element("div", {className: "filter-fields"}, ...fields));
    }
    showValues(root);
  }

  /** The titles of the filters that the reader has set, and that a chart with these variables takes no notice of. */
  function ignoredBy(variables) {
    return all().map(root => filled.get(root))
      .filter(filter => Object.keys(filter.defaults).some(variable => inAddress().get(variable)))
      .filter(filter => !Object.keys(filter.defaults).some(variable => variables.includes(variable)))
      .map(filter => filter.title);
  }

  document.addEventListener("click", ({target}) => {
    if (target.id === "reset-filters") {
      change(address => document.querySelectorAll(".filters [name]").forEach(control => address.delete(control.name)));
      document.querySelector(".filters [name]").focus();
    }
  });

  return {show, ignoredBy};
})();
