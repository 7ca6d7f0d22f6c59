// Fills a page that was written to a file, from the JSON in it: one chart, or a title, filters and many charts.
(() => {
  "use strict";
  const {element} = DecantChart;
  const data = JSON.parse(document.getElementById("data").textContent);
  const main = document.querySelector("main");
  document.title = data.title;
  if (!data.charts) {
    if (data.settings.length > 0) main.append(element("p", {}, data.settings.join(" · ")));
    DecantChart.draw(main.appendChild(element("div", {id: "chart"})), data);
    return;
  }
  const [numbers, others] = ["decant-numbers", "decant-charts"].map(className => element("div", {className}));
  main.append(element("h1", {}, data.title), element("p", {}, data.captions.join(" · ")), numbers, others);
  // All cards come first, since each is drawn to the width that the others leave it.
  data.charts
    .map(chart => [(chart.type === "number" ? numbers : others).appendChild(element("figure")), chart])
    .forEach(([figure, chart]) => DecantChart.draw(figure.appendChild(element("div")), chart));
})();
