// A table with pages, sorted by a click on a heading. A whole result is sorted here, by the ranks that came with it.
// Of a larger one the page holds a block of rows, and asks the server for any other block or order.

const TABLE_PAGE = 10;
const TABLE_BLOCK = 1000;
const LONGEST_UNWRAPPED = 32;

function tableView({body, memory, ask}) {
  const [head, rows] = [element("tr"), element("tbody")];
  const pages = pager(TABLE_PAGE, page => change({page}));
  let table;
  body.append(
    element("div", {className: "decant-table", tabIndex: 0}, element("table", {}, element("thead", {}, head), rows)),
    pages.bar);

  const sortedColumn = () => table.columns.findIndex(column => column.name === memory.sort?.name);

  function change(state) {
    Object.assign(memory, state);
    const first = memory.page * TABLE_PAGE;
    const isHeld = first >= table.offset && first < table.offset + table.rows.length;
    if (table.ranks || !ask || (isHeld && !("sort" in state))) {
      fill();
    } else {
      askForPage();
    }
  }

  function askForPage() {
    const offset = Math.floor(memory.page * TABLE_PAGE / TABLE_BLOCK) * TABLE_BLOCK;
    ask({...offset > 0 && {offset}, ...memory.sort && {sort: sortedColumn() + 1, descending: memory.sort.descending}});
  }

  /** Ascending, descending, and then the query's own order. */
  function sortBy(name) {
    const now = memory.sort?.name === name ? memory.sort : null;
    change({page: 0, sort: now?.descending ? null : {name, descending: now !== null}});
  }

  function heading({name, isNumber}) {
    const canSort = table.ranks || ask;
    return element("th", {scope: "col", className: isNumber ? "decant-numeric" : ""},
      canSort ? element("button", {type: "button", onclick: () => sortBy(name)}, name) : name);
  }

  /** Nulls come last either way, as they do in SQL. */
  function inOrder(column) {
    if (column < 0 || !table.ranks) return table.rows;
    const sign = memory.sort.descending ? -1 : 1;
    const isNull = row => table.rows[row][column] === null;
    return [...table.rows.keys()]
      .sort((one, other) => isNull(one) - isNull(other) || sign * (table.ranks[one][column] - table.ranks[other][column]))
      .map(row => table.rows[row]);
  }

  const classOf = (text, {isNumber}) => isNumber ? "decant-numeric" : text?.length > LONGEST_UNWRAPPED ? "decant-long" : "";

  function fill() {
    const column = sortedColumn();
    [...head.children].forEach((cell, index) => {
      cell.ariaSort = index !== column ? null : memory.sort.descending ? "descending" : "ascending";
    });
    const held = Math.floor(table.offset / TABLE_PAGE);
    const wanted = Math.max(held, Math.min(memory.page ?? 0, held + Math.ceil(table.rows.length / TABLE_PAGE) - 1));
    memory.page = pages.show(wanted, ask ? table.total : table.rows.length);
    const first = memory.page * TABLE_PAGE - table.offset;
    rows.replaceChildren(...inOrder(column).slice(first, first + TABLE_PAGE).map(cells =>
      element("tr", {}, ...cells.map((text, index) =>
        element("td", {className: classOf(text, table.columns[index])}, text ?? element("i", {}, "NULL"))))));
  }

  return {
    show(next) {
      const hasSameHead = JSON.stringify(next.columns) === JSON.stringify(table?.columns);
      table = next;
      // The headings stay if they can, since one of them may have the focus.
      if (!hasSameHead) head.replaceChildren(...table.columns.map(heading));
      fill();
      // A result that was sorted here may have outgrown that.
      if (!table.ranks && ask && memory.sort) askForPage();
    },
  };
}

/** A table of rows whose cells are each a text and a number to sort it by. */
function tableOf(columns, rows) {
  return {
    columns, offset: 0, total: rows.length,
    rows: rows.map(cells => cells.map(([text]) => text)),
    ranks: rows.map(cells => cells.map(([, rank]) => rank)),
  };
}
