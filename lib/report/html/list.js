// The sortable, searchable list. Only the rows in sight exist in the document.

const ROW_HEIGHT = 28;
const DEEPEST_INDENT = 12;

const textColumn = (key, title, width, draw = (item) => item[key]) => ({ key, title, width, draw });
const figureColumn = (key, title, hint, draw = (item) => (item[key] ? number(item[key]) : "")) =>
  ({ key, title, hint, width: "4.6rem", isFigure: true, draw });
const sizeColumn = (key, title, hint) => figureColumn(key, title, hint, (item) => sizeText(item, item[key]));

const classColumns = [
  textColumn("name", "Class", "minmax(8rem, 1fr)", drawName),
  report.targets.length > 1 && textColumn("target", "Target", "8.5rem", (item) => report.targets[item.target]),
  sizeColumn("aligned", "Aligned", "alignedInstanceSize: class_getInstanceSize"),
  sizeColumn("instance", "Instance", "instanceSize: what the runtime asks calloc for"),
  sizeColumn("calloc", "Calloc", "malloc_size"),
  sizeColumn("waste", "Waste", "Holes among its own ivars, and what is allocated after them"),
  figureColumn("saving", "Saving", "Allocated bytes that a fix saves"),
  report.hasHeap && figureColumn("instances", "Live", "Live instances"),
  report.hasHeap && figureColumn("total", "Total", "Their bytes"),
  report.hasHeap && figureColumn("freeable", "Freeable", "Live bytes that a fix would free"),
  textColumn("certainty", "Certainty", "6.6rem", (item) => badge(item.certainty)),
].filter(Boolean);

const messageColumns = [
  textColumn("severity", "Severity", "5.6rem", (item) => badge(item.severity)),
  textColumn("rule", "Rule", "9.5rem"),
  textColumn("name", "Class", "minmax(9rem, 1fr)"),
  figureColumn("bytes", "Bytes", "At stake for each instance"),
  textColumn("message", "Message", "minmax(8rem, 1fr)"),
];

const filtered = (items) => (words) => sorted(items.filter((item) => matches(item, words)));
const views = [
  { title: "Classes", columns: classColumns, items: filtered(report.classes) },
  { title: "Hierarchy", columns: classColumns, items: (words) => flattenHierarchy(words, sorted), isTree: true },
];
if (report.findings || messages.length)
  views.push({
    title: `${report.findings ? "Findings" : "Problems"} (${number(messages.length)})`,
    columns: messageColumns,
    items: filtered(messages),
  });

const state = { view: views[0], items: [], chosen: 0, sortKey: null, direction: 1 };

/** Rows without the figure come last either way. */
function sorted(items) {
  const key = state.sortKey;
  if (!key) return items;
  return items.sort((a, b) => (a[key] === undefined) - (b[key] === undefined) ||
    state.direction * ((a[key] > b[key]) - (a[key] < b[key])));
}

function drawName(item) {
  const name = element("span", item.isOutside ? "code faint" : "code", item.name);
  if (!state.view.isTree) return name;
  const twisty = element("span", "twisty", item.children.length && (item.isFolded ? "▸" : "▾"));
  twisty.style.marginLeft = `${Math.min(item.depth, DEEPEST_INDENT) * 0.9}rem`;
  twisty.onclick = (event) => {
    event.stopPropagation();
    fold(item, !item.isFolded);
  };
  return [twisty, name];
}

function drawRow(item, index) {
  const row = element("div", "row", state.view.columns.map((column) =>
    Object.assign(element("span", column.isFigure && "figure", column.draw(item)), { role: "gridcell" })));
  Object.assign(row, { id: `row${index}`, role: "row", ariaRowIndex: index + 2, ariaSelected: index === state.chosen });
  if (item.name) row.title = item.name;
  row.style.top = `${index * ROW_HEIGHT}px`;
  row.onclick = () => choose(index);
  return row;
}

const rowsInSight = () => Math.ceil(byId("list").clientHeight / ROW_HEIGHT);

function drawRows() {
  const first = Math.max(0, Math.floor(byId("list").scrollTop / ROW_HEIGHT) - 10);
  const near = state.items.slice(first, first + rowsInSight() + 40);
  byId("rows").replaceChildren(...near.map((item, index) => drawRow(item, first + index)));
}

function choose(index) {
  const list = byId("list");
  state.chosen = Math.max(0, Math.min(index, state.items.length - 1));
  const top = state.chosen * ROW_HEIGHT;
  list.scrollTop = Math.max(Math.min(list.scrollTop, top), top + 2 * ROW_HEIGHT - list.clientHeight);
  list.setAttribute("aria-activedescendant", `row${state.chosen}`);
  drawRows();
  showDetail(state.items[state.chosen]);
}

/** Works out the rows anew, and stays on `keep` if it is among them. */
function refresh(keep) {
  state.items = state.view.items(byId("search").value.toLowerCase().split(/\s+/).filter(Boolean));
  byId("rows").style.height = `${state.items.length * ROW_HEIGHT}px`;
  byId("list").ariaRowCount = state.items.length + 1;
  byId("count").textContent = `${number(state.items.length)} shown`;
  choose(state.items.indexOf(keep));
}

function fold(item, isFolded) {
  item.isFolded = isFolded;
  refresh(item);
}

function reveal(owner) {
  byId("search").value = "";
  for (let up = owner.parent; up; up = up.parent) up.isFolded = false;
  showView(state.view.isTree ? state.view : views[0], owner);
  byId("list").focus();
}

function drawTitle(column) {
  const button = element("button", "", column.title);
  const title = element("span", column.isFigure && "figure", button);
  Object.assign(title, { role: "columnheader", title: column.hint ?? "" });
  if (column.key === state.sortKey) title.ariaSort = state.direction > 0 ? "ascending" : "descending";
  button.onclick = () => {
    state.direction = column.key === state.sortKey ? -state.direction : column.isFigure ? -1 : 1;
    state.sortKey = column.key;
    for (const other of byId("titles").children) other.ariaSort = null;
    title.ariaSort = state.direction > 0 ? "ascending" : "descending";
    refresh();
  };
  return title;
}

function showView(view, keep) {
  if (view.columns !== state.view.columns) state.sortKey = null;
  state.view = view;
  for (const each of views) each.button.ariaPressed = each === view;
  byId("list").style.setProperty("--columns", view.columns.map((column) => column.width).join(" "));
  byId("titles").replaceChildren(...view.columns.map(drawTitle));
  refresh(keep);
}

function onListKey(event) {
  const item = state.items[state.chosen];
  const page = rowsInSight() - 2;
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[event.key];
  const inTree = state.view.isTree && item;
  if (step) choose(state.chosen + step);
  else if (inTree && event.key === "ArrowRight") fold(item, false);
  else if (inTree && event.key === "ArrowLeft" && item.children.length && !item.isFolded) fold(item, true);
  else if (inTree && event.key === "ArrowLeft" && item.parent) choose(state.items.indexOf(item.parent));
  else return;
  event.preventDefault();
}

function start() {
  byId("summary").append(...report.summary.map((line) => element("p", "", line)));
  for (const view of views) {
    view.button = element("button", "", view.title);
    view.button.onclick = () => showView(view, state.items[state.chosen]?.owner ?? state.items[state.chosen]);
    byId("views").append(view.button);
  }
  byId("search").oninput = () => refresh();
  byId("search").onkeydown = (event) => {
    if (event.key === "ArrowDown" || event.key === "Enter") byId("list").focus();
  };
  byId("list").onkeydown = onListKey;
  byId("list").onscroll = window.onresize = drawRows;
  document.onkeydown = (event) => {
    if (event.key !== "/" || event.target === byId("search")) return;
    event.preventDefault();
    byId("search").focus();
  };
  const linked = report.classes.find((each) => location.hash === `#${encodeURIComponent(each.name)}`);
  showView(report.findings?.length && !linked ? views[2] : views[0], linked);
}

start();
