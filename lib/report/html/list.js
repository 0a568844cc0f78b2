// The sortable, searchable list. Only the rows in sight exist in the document.

const LINE_HEIGHT = 20;
const ROW_PADDING = 8;
const DEEPEST_INDENT = 12;

/** Room for nine names in ten. */
const nameLengths = report.classes.map((each) => each.name.length).sort((a, b) => b - a);
const nameWidth = 20 + 7.3 * Math.max(28, nameLengths[Math.floor(nameLengths.length / 10)] ?? 0);

const state = {
  view: classView,
  query: "",
  target: null, // null for all
  sortKey: null,
  direction: 1,
  // What is folded during a search is forgotten with it.
  folded: new Set(),
  foldedInSearch: new Set(),
  items: [],
  chosen: 0,
  columns: [],
  rowHeight: 0,
};

const searchWords = () => state.query.toLowerCase().split(/\s+/).filter(Boolean);
const foldedNow = () => (state.query ? state.foldedInSearch : state.folded);
const chosenItem = () => state.items[state.chosen];

/** A class with the very name that was typed comes first, and rows without the figure last. */
function sorted(items) {
  const key = state.sortKey;
  const rankOf = (item) => Math.min(matchRank(item, state.query), key ? 2 : Infinity);
  const byColumn = (a, b) => (a[key] === undefined) - (b[key] === undefined) || state.direction * compare(a[key], b[key]);
  return items.sort((a, b) => (state.query && rankOf(a) - rankOf(b)) || (key ? byColumn(a, b) : 0));
}

function isOnTarget(item) {
  const owners = item.owners ?? [item];
  return state.target === null || !owners.length || owners.some((each) => each.target === state.target);
}

function drawName(item) {
  const name = element("span", item.isOutside ? "code faint" : "code", item.name);
  if (!state.view.isTree) return name;
  const twisty = element("span", "twisty", item.canFold && (foldedNow().has(item) ? "▸" : "▾"));
  twisty.style.marginLeft = `${Math.min(item.depth, DEEPEST_INDENT) * 0.9}rem`;
  twisty.onclick = (event) => {
    event.stopPropagation();
    fold(item, !foldedNow().has(item));
  };
  return [twisty, name];
}

function drawCell(column, role, content) {
  const cell = element("span", column.isFigure ? "figure" : column.key, content);
  cell.setAttribute("role", role);
  return cell;
}

function drawRow(item, index) {
  const remark = state.view.remark?.(item) ?? matchReason(item, searchWords());
  const row = element("div", "row", state.columns.map((column) => drawCell(column, "gridcell", column.draw(item))),
    remark && element("span", "remark faint", remark));
  Object.assign(row, { id: `row${index}`, role: "row", title: item.name });
  Object.assign(row, { ariaRowIndex: index + 2, ariaSelected: index === state.chosen });
  row.style.top = `${index * state.rowHeight}px`;
  row.onclick = () => openRow(index);
  return row;
}

const rowsInSight = () => Math.ceil(byId("list").clientHeight / state.rowHeight);

function drawRows() {
  const first = Math.max(0, Math.floor(byId("list").scrollTop / state.rowHeight) - 10);
  const near = state.items.slice(first, first + rowsInSight() + 40);
  byId("rows").replaceChildren(...near.map((item, index) => drawRow(item, first + index)));
}

function drawTitle(column) {
  const button = element("button", "", column.title);
  const title = Object.assign(drawCell(column, "columnheader", button), { title: column.hint ?? "" });
  const isSorted = column.key === state.sortKey;
  if (isSorted) title.ariaSort = state.direction > 0 ? "ascending" : "descending";
  button.onclick = () => {
    state.direction = isSorted ? -state.direction : column.isFigure && !column.startsLow ? -1 : 1;
    state.sortKey = column.key;
    refresh();
    byId("titles").querySelector("[aria-sort] button").focus();
    remember();
  };
  return title;
}

/** Where the columns leave no room for a name, it gets a line of its own above them. */
function layOut() {
  const list = byId("list");
  const widthOf = (columns) => columns.reduce((sum, column) => sum + column.width, 0);
  const all = state.view.columns.filter((column) => column !== targetColumn || state.target === null);
  const needed = all.filter((column) => !column.isOptional);
  const isStacked = widthOf(needed) + nameWidth > list.clientWidth;
  state.columns = widthOf(all) + (isStacked ? 0 : nameWidth) <= list.clientWidth ? all : needed;
  // In a stacked row the target shares the name's line.
  const figures = state.columns.filter((column) => column !== nameColumn && !(isStacked && column === targetColumn));
  const widths = figures.map((column) => (isStacked ? `minmax(54px, ${column.width}fr)` : `${column.width}px`));
  const hasRemarks = state.view.remark || state.query;
  state.rowHeight = ROW_PADDING + LINE_HEIGHT * (1 + (isStacked ? 1 : 0) + (hasRemarks ? 1 : 0));
  list.classList.toggle("stacked", isStacked);
  list.classList.toggle("targeted", state.columns.includes(targetColumn));
  list.style.setProperty("--columns", (isStacked ? widths : ["minmax(0, 1fr)", ...widths]).join(" "));
  list.style.setProperty("--row-height", `${state.rowHeight}px`);
  byId("titles").replaceChildren(...state.columns.map(drawTitle));
  byId("rows").style.height = `${state.items.length * state.rowHeight}px`;
  drawRows();
}

function choose(index) {
  const list = byId("list");
  state.chosen = Math.max(0, Math.min(index, state.items.length - 1));
  const top = state.chosen * state.rowHeight;
  const bottom = top + state.rowHeight + byId("titles").offsetHeight;
  list.scrollTop = Math.max(Math.min(list.scrollTop, top), bottom - list.clientHeight);
  list.setAttribute("aria-activedescendant", `row${state.chosen}`);
  drawRows();
  showDetail(chosenItem());
}

/** Works out the rows anew. It stays on the row of `keep`, or else chooses the best match. */
function refresh(keep) {
  const words = searchWords();
  const isWanted = (item) => isOnTarget(item) && matches(item, words);
  const { isTree, rows } = state.view;
  state.items = isTree ? flattenHierarchy(isWanted, sorted, foldedNow()) : sorted(rows.filter(isWanted));
  // A finding or advice for several targets opens on the one in view.
  for (const item of rows.filter((each) => each.owners))
    item.owner = item.owners.find((each) => (keep ? each === keep : each.target === state.target)) ?? item.owners[0];
  for (const view of views) view.button.ariaPressed = view === state.view;
  byId("target").value = state.target ?? "";
  byId("list").ariaRowCount = state.items.length + 1;
  byId("count").textContent = `${number(state.items.length)} shown`;
  layOut();
  const best = keep ?? (isTree && state.query ? sorted(state.items.filter(isWanted))[0] : undefined);
  choose(best ? state.items.findIndex((item) => item === best || item.owner === best) : 0);
}

function fold(item, isFolded) {
  if (isFolded) foldedNow().add(item);
  else foldedNow().delete(item);
  refresh(item);
}

function setQuery(text) {
  if (byId("search").value !== text) byId("search").value = text;
  state.query = text.trim();
  state.foldedInSearch.clear();
}

function setView(view) {
  if (view.columns !== state.view.columns) state.sortKey = null;
  state.view = view;
}

/** Chooses a class, and lifts whatever keeps it out of the list. */
function reveal(owner) {
  for (let up = owner.parent; up; up = up.parent) foldedNow().delete(up);
  if (!isOnTarget(owner)) state.target = owner.target;
  refresh(owner);
  if (chosenItem()?.owner === owner) return;
  setQuery("");
  if (!state.view.isTree) setView(classView);
  for (let up = owner.parent; up; up = up.parent) state.folded.delete(up);
  refresh(owner);
}

function onListKey(event) {
  const item = chosenItem();
  const page = Math.max(1, rowsInSight() - 2);
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[event.key];
  const inTree = state.view.isTree && item && !event.altKey && !event.metaKey;
  if (step) choose(state.chosen + step);
  else if (event.key === "Enter") return openRow(state.chosen);
  else if (inTree && event.key === "ArrowRight") fold(item, false);
  else if (inTree && event.key === "ArrowLeft" && item.canFold && !foldedNow().has(item)) fold(item, true);
  else if (inTree && event.key === "ArrowLeft" && item.parent) choose(state.items.indexOf(item.parent));
  else return;
  event.preventDefault();
  // Safari refuses more than 100 changes of address in a few seconds, so a held key waits for its release.
  if (!event.repeat) remember();
}
