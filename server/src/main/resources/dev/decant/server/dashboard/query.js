// The Query page: the editor, the requests, and the result as rows, as a chart or as a file.
(() => {
  "use strict";
  const PAGE_ROWS = 100;
  const {element, cellOf} = Decant;
  const byId = id => document.getElementById(id);
  const root = byId("query");
  const token = root.dataset.token;
  const choices = root.querySelector("#quick-chart form");
  const count = number => number.toLocaleString("en");

  let tables = [];
  let listed = "";
  /** The request under way. */
  let pending = null;
  /** The rows that are shown, with the SQL that gave them and the commits that they were read from. */
  let result = null;

  const editor = CodeMirror.fromTextArea(byId("sql"), {
    mode: "text/x-pgsql",
    lineNumbers: true,
    lineWrapping: true,
    matchBrackets: true,
    viewportMargin: Infinity,
    screenReaderLabel: "SQL",
    hintOptions: {hint: completions, completeSingle: false},
    // Tab moves on, so that the editor does not trap the keyboard.
    extraKeys: {"Ctrl-Enter": run, "Cmd-Enter": run, "Ctrl-Space": "autocomplete", "Tab": false, "Shift-Tab": false},
  });

  // Completion

  const COMMON_WORDS = ("SELECT,FROM,WHERE,GROUP BY,ORDER BY,LIMIT,HAVING,QUALIFY,JOIN,LEFT JOIN,ON,USING,AS,AND,OR,NOT," +
    "IN,IS NULL,IS NOT NULL,LIKE,ILIKE,BETWEEN,DISTINCT,CASE,WHEN,THEN,ELSE,END,WITH,UNION ALL,OVER,PARTITION BY,ALL," +
    "ASC,DESC,EXCLUDE,PIVOT,UNPIVOT,DESCRIBE,SUMMARIZE,EXPLAIN,INTERVAL,count,sum,avg,min,max,median,round,coalesce," +
    "cast,lower,upper,length,trim,replace,contains,regexp_matches,string_agg,date_trunc,date_diff,strftime,year,month," +
    "row_number,unnest").split(",");

  const mentions = (sql, table) => sql.toLowerCase().replaceAll('"', "").split(/[^\p{L}\p{N}_.]+/u).includes(table.name);

  // After "name." come the columns of that table or alias; otherwise those of the tables that the query names.
  function completions() {
    const cursor = editor.getCursor();
    const before = editor.getRange({line: 0, ch: 0}, cursor);
    const [, owner, typed] = before.slice(-200).match(/(?:([\p{L}\p{N}_]+)\.)?([\p{L}\p{N}_]*)$/u);
    const sql = editor.getValue();
    const columnsOf = some => some.flatMap(table => table.columns.map(column => entry(column, column.type)));
    let entries;
    if (owner) {
      const aliased = [...sql.toLowerCase().replaceAll('"', "").matchAll(/(?:from|join|,)\s*([\p{L}\p{N}_.]+)\s+(?:as\s+)?([\p{L}\p{N}_]+)/gu)]
        .filter(([, , alias]) => alias === owner.toLowerCase())
        .map(([, name]) => name);
      const prefix = owner.toLowerCase() + ".";
      entries = [
        ...columnsOf(tables.filter(table => [owner.toLowerCase(), ...aliased].includes(table.name))),
        ...tables.filter(table => table.name.startsWith(prefix)).map(table =>
          entry({name: table.name.slice(prefix.length), sql: table.sql.slice(table.sql.indexOf(".") + 1)}, "table")),
      ];
    } else {
      const named = tables.filter(table => mentions(sql, table));
      const wantsTable = /\b(from|join|describe|summarize)\s+[\p{L}\p{N}_]*$/iu.test(before.slice(-200));
      entries = [
        ...wantsTable ? [] : columnsOf(named.length ? named : tables),
        ...tables.map(table => entry(table, "table")),
        ...wantsTable ? [] : COMMON_WORDS.map(word => entry({name: word, sql: word}, "")),
      ];
    }
    const matches = entries.filter(({name}) => name.toLowerCase().startsWith(typed.toLowerCase()));
    // With a whole word typed, Enter should start a line rather than pick a longer word.
    const isWhole = matches.some(({name}) => name.toLowerCase() === typed.toLowerCase());
    return {
      list: isWhole ? [] : [...new Map(matches.map(match => [match.text, match])).values()].slice(0, 200),
      from: {line: cursor.line, ch: cursor.ch - typed.length},
      to: cursor,
    };
  }

  function entry({name, sql}, kind) {
    return {name, text: sql, render: item => item.append(name, element("small", "", kind))};
  }

  editor.on("inputRead", (_, change) => {
    const isInText = /string|comment|number/.test(editor.getTokenTypeAt(editor.getCursor()) ?? "");
    if (change.origin === "+input" && /[\p{L}_.]$/u.test(change.text.at(-1)) && !isInText) editor.showHint();
  });

  function listTables() {
    if (listed === root.dataset.tables) return;
    listed = root.dataset.tables;
    tables = JSON.parse(listed);
    const aside = root.querySelector("aside");
    const opened = [...aside.querySelectorAll("[open] summary")].map(summary => summary.textContent);
    aside.replaceChildren(...tables.map(table => {
      const details = element("details", "", element("summary", "", table.name));
      details.addEventListener("toggle", () => details.append(
        inserter(`SELECT * FROM ${table.sql}`, "All columns", "", true),
        ...table.columns.map(column => inserter(column.sql, column.name, column.type))), {once: true});
      details.open = opened.includes(table.name);
      return details;
    }));
    if (!tables.length) aside.append(element("p", "faint", "The warehouse has no tables yet."));
    showWhetherOutdated();
  }

  function inserter(sql, name, type, isStatement) {
    const button = element("button", "", name, element("small", "", type));
    button.onclick = () => {
      editor.replaceSelection(isStatement && editor.getValue().trim() ? "\n" + sql : sql);
      editor.focus();
    };
    return button;
  }

  // Requests

  /** Resolves to what `read` makes of the response, or to null after a failure, a cancel or a newer request. */
  async function ask(doing, question, read) {
    cancel();
    const request = pending = {id: crypto.getRandomValues(new Uint32Array(4)).join("-"), abort: new AbortController()};
    const started = performance.now();
    const seconds = () => ((performance.now() - started) / 1000).toFixed(1) + " s";
    const ticker = setInterval(() => pending === request && showState(`${doing} for ${seconds()}`), 1000);
    showState(doing + "…");
    showProblem(null);
    byId("cancel-query").disabled = false;
    let answer = null;
    let problem = null;
    try {
      const body = JSON.stringify({...question, id: request.id});
      const response = await fetch(`/query?token=${token}`, {method: "POST", body, signal: request.abort.signal});
      if (response.ok) answer = await read(response);
      else problem = response.status === 422 ? await response.json() : {error: await response.text()};
    } catch {
      problem = {error: "The server did not answer."};
    }
    clearInterval(ticker);
    if (pending !== request) return null;
    settle(problem ? "" : `Done in ${seconds()}`);
    showProblem(problem);
    return answer;
  }

  function cancel() {
    if (!pending) return;
    fetch(`/query/cancel?id=${pending.id}&token=${token}`, {method: "POST", keepalive: true}).catch(() => {});
    pending.abort.abort();
    settle("Cancelled");
  }

  function settle(state) {
    pending = null;
    if (document.activeElement === byId("cancel-query")) byId("run-query").focus();
    byId("cancel-query").disabled = true;
    showState(state);
  }

  function showState(text) {
    byId("query-state").textContent = text;
  }

  function showProblem(problem) {
    byId("query-problem").hidden = !problem;
    byId("query-problem").replaceChildren(...problem ? [DecantChart.problemOf(problem)] : []);
  }

  async function run() {
    const sql = editor.getSelection() || editor.getValue();
    const commits = new Map(tables.map(table => [table.name, table.commit]));
    remember();
    result = null;
    byId("result").hidden = byId("plan").hidden = true;
    showWhetherOutdated();
    const answer = await ask("Running", {sql, wanted: "rows"}, response => response.json());
    if (answer?.plan) {
      Object.assign(byId("plan"), {textContent: answer.plan, hidden: false});
    } else if (answer) {
      result = {...answer, sql, commits, page: 0};
      offerColumns();
      showPage(0);
      byId("result").hidden = false;
      showWhetherOutdated();
      if (!byId("quick-chart").hidden) await drawChart();
    }
  }

  // The result

  function showWhetherOutdated() {
    const now = new Map(tables.map(table => [table.name, table.commit]));
    byId("query-outdated").hidden = ![...result?.commits ?? []].some(([name, commit]) =>
      now.get(name) !== commit && mentions(result.sql, {name}));
  }

  function showPage(step) {
    const {columns, rows, hasMore} = result;
    const last = Math.max(0, Math.ceil(rows.length / PAGE_ROWS) - 1);
    result.page = Math.max(0, Math.min(last, result.page + step));
    const first = result.page * PAGE_ROWS;
    const shown = rows.slice(first, first + PAGE_ROWS);
    const heading = ({name, type, isNumber}) => element("th", isNumber ? "number" : "", name, element("small", "", type));
    const table = root.querySelector("#rows table");
    table.replaceChildren(
      element("thead", "", element("tr", "", ...columns.map(heading))),
      element("tbody", "", ...shown.map(row => element("tr", "", ...row.map((text, at) => cellOf(text, columns[at]))))));
    table.parentElement.scrollTop = 0;
    const total = count(rows.length);
    byId("extent").textContent = last === 0 && !hasMore
      ? `${total} ${rows.length === 1 ? "row" : "rows"}`
      : `Rows ${count(first + 1)}–${count(first + shown.length)} of ` +
        (hasMore ? `the first ${total}. The chart and the download use all rows.` : total);
    for (const button of root.querySelectorAll("[data-step]")) {
      button.hidden = last === 0;
      button.ariaDisabled = result.page === (button.dataset.step < 0 ? 0 : last);
    }
  }

  function offerColumns() {
    for (const select of [choices.x, choices.y, choices.series]) {
      const chosen = select.value;
      select.replaceChildren(new Option("automatic", ""), ...result.columns.map(({name}) => new Option(name, name)));
      select.value = result.columns.some(({name}) => name === chosen) ? chosen : "";
    }
  }

  async function drawChart() {
    const drawing = byId("drawing");
    DecantChart.dispose(drawing);
    drawing.replaceChildren();
    const question = {...Object.fromEntries(new FormData(choices)), sql: result.sql, wanted: "chart"};
    const chart = await ask("Drawing", question, response => response.json());
    if (chart) DecantChart.draw(drawing, chart);
  }

  function showView(isChart) {
    byId("rows").hidden = byId("show-chart").ariaPressed = isChart;
    byId("quick-chart").hidden = byId("show-rows").ariaPressed = !isChart;
    showProblem(null);
    if (isChart) drawChart();
  }

  async function download() {
    const wanted = byId("format").value;
    const file = await ask("Writing the file", {sql: result.sql, wanted}, response => response.blob());
    if (file) {
      const href = URL.createObjectURL(file);
      Object.assign(element("a", ""), {href, download: "query." + wanted}).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    }
  }

  // The address keeps the SQL, after the # so that it reaches no proxy's log. Opening a link never runs it.

  function remember() {
    history.replaceState(null, "", "#" + new URLSearchParams({sql: editor.getValue()}));
  }

  function recall() {
    editor.setValue(new URLSearchParams(location.hash.slice(1)).get("sql") ?? editor.getValue());
    editor.execCommand("goDocEnd");
  }

  byId("run-query").onclick = run;
  byId("cancel-query").onclick = cancel;
  byId("download").onclick = download;
  byId("show-rows").onclick = () => showView(false);
  byId("show-chart").onclick = () => showView(true);
  choices.onchange = drawChart;
  root.querySelectorAll("[data-step]").forEach(button => button.onclick = () => showPage(Number(button.dataset.step)));
  editor.on("blur", remember);
  addEventListener("hashchange", recall);
  addEventListener("pagehide", cancel);
  document.addEventListener("decant:refreshed", listTables);
  listTables();
  recall();
  editor.focus();
})();
