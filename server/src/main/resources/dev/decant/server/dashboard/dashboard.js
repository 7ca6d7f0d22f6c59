// Keeps a page current: fetches it again each second and changes only what differs, so focus and scrolling stay.
(() => {
  "use strict";
  const PAUSE = 1000;
  const CHART_RETRY = 15000;
  const notice = document.getElementById("notice");
  const drawn = new WeakMap();
  let shown = "";

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), {className});
    made.append(...children);
    return made;
  }

  function morph(old, fresh) {
    if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) {
      old.querySelectorAll?.(".decant-chart").forEach(canvas => echarts.dispose(canvas));
      old.replaceWith(fresh);
    } else if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
    } else if (!old.isEqualNode(fresh)) {
      old.getAttributeNames().filter(name => !fresh.hasAttribute(name)).forEach(name => old.removeAttribute(name));
      for (const {name, value} of fresh.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      if (old.dataset.chart) return;
      const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
      freshes.forEach((child, index) => index < olds.length ? morph(olds[index], child) : old.append(child));
      olds.slice(freshes.length).forEach(child => child.remove());
    }
  }

  // The canvas says nothing to a screen reader or a keyboard, so its numbers are a table too.
  function numbers(chart) {
    const row = (tag, ...texts) => element("tr", "", ...texts.map(text => element(tag, "", text)));
    const several = chart.series.length > 1;
    const body = element("tbody", "");
    for (const {name, points} of chart.series) {
      points.forEach(([, , x, y]) => body.append(row("td", ...several ? [name] : [], x, y)));
    }
    const head = element("thead", "", row("th", ...several ? ["series"] : [], chart.x, chart.y));
    return Object.assign(element("div", "scroll", element("table", "", head, body)), {tabIndex: 0});
  }

  function show(figure, chart) {
    if (chart.error) {
      figure.querySelectorAll(".decant-chart").forEach(canvas => echarts.dispose(canvas));
      const problem = element("p", "problem", element("samp", "", chart.error), element("span", "", chart.hint));
      figure.replaceChildren(element("div", "empty", element("h2", "", figure.getAttribute("aria-label")), problem));
      return;
    }
    if (!figure.querySelector(".decant-chart")) {
      figure.replaceChildren(element("div", "decant-chart"), element("details", "", element("summary", "", "Data"), ""));
    }
    const [canvas, details] = figure.children;
    DecantChart.draw(canvas, chart);
    details.ontoggle = () => details.lastChild.replaceWith(details.open ? numbers(chart) : "");
    details.ontoggle();
  }

  async function draw(figure) {
    const address = figure.dataset.chart;
    const state = drawn.get(figure);
    if (state?.isFetching || (state?.address === address && Date.now() < state.until)) return;
    drawn.set(figure, {isFetching: true});
    try {
      const chart = await (await fetch(address)).json();
      show(figure, chart);
      drawn.set(figure, {address, until: chart.error ? Date.now() + CHART_RETRY : Infinity});
    } catch {
      drawn.delete(figure);
    }
  }

  async function request(address, options) {
    try {
      const answer = await fetch(address, options);
      const isPage = answer.headers.get("Content-Type")?.startsWith("text/html");
      const text = await answer.text();
      notice.textContent = answer.ok || isPage ? "" : text;
      return isPage ? text : null;
    } catch {
      notice.textContent = "The server does not answer, so this page may be out of date. Trying again…";
      return null;
    }
  }

  async function refresh() {
    const html = await request(location.href);
    if (html && html !== shown) {
      shown = html;
      morph(document.getElementById("page"), new DOMParser().parseFromString(html, "text/html").getElementById("page"));
    }
  }

  async function follow() {
    document.querySelectorAll("[data-chart]").forEach(draw);
    await new Promise(resume => setTimeout(resume, PAUSE));
    if (!document.hidden) await refresh();
    setTimeout(follow);
  }

  document.addEventListener("click", async ({target}) => {
    const button = target.closest("[data-run]");
    if (button) {
      await request(button.dataset.run, {method: "POST"});
      await refresh();
    }
  });
  follow();
})();
