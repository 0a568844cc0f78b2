// Keeps the address and the browser's history in step with the page.
//
// "#Card" names a class. With several targets it is "#Card/arm64-ios", and "#Card/arm64-ios/2" is the second class
// of that name. An entry in the history also holds the view, the search and the target, so Back restores them.

const targetName = (owner) => report.targets[owner.target].replace(" ", "-");

function addressOf(owner) {
  const position = classesByName.get(owner.name).filter((each) => each.target === owner.target).indexOf(owner);
  const parts = [encodeURIComponent(owner.name)];
  if (position || report.targets.length > 1) parts.push(targetName(owner));
  if (position) parts.push(position + 1);
  return `#${parts.join("/")}`;
}

/** The architecture alone will do for a target. Unlike decodeURIComponent, URLSearchParams takes a stray "%". */
function classAt(address) {
  const [name, target = "", position = 1] = address.slice(1).split("/");
  const isMeant = (each) => !target || `${targetName(each)}-`.startsWith(`${target}-`);
  const decoded = new URLSearchParams(`name=${name}`).get("name");
  return classesByName.get(decoded)?.filter(isMeant)[position - 1];
}

/** A narrow window has room for the list or for the panel. */
function showPane(pane) {
  document.body.dataset.pane = pane;
  layOut();
}

const historyEntry = (isOpened) =>
  ({ view: views.indexOf(state.view), query: state.query, target: state.target, pane: document.body.dataset.pane, isOpened });

/** Opening a class is a step in the history. A run of keys, sorts and searches is one step in all. */
function remember(isOpened = false) {
  const owner = chosenItem()?.owner;
  const address = owner ? addressOf(owner) : "#";
  const last = history.state;
  const hasMoved = last.pane !== document.body.dataset.pane || address !== location.hash;
  if (hasMoved && (isOpened || last.isOpened)) history.pushState(historyEntry(isOpened), "", address);
  else history.replaceState(historyEntry(isOpened || last.isOpened), "", address);
}

function openRow(index) {
  choose(index);
  showPane("detail");
  remember(true);
}

/** Shows what the address names, after a link, Back, Forward or an edit of the address. */
function follow() {
  const entry = history.state;
  if (entry) {
    setView(views[entry.view] ?? classView);
    setQuery(entry.query);
    state.target = entry.target in report.targets ? entry.target : null;
  }
  const isNamed = location.hash.length > 1;
  const owner = isNamed && classAt(location.hash);
  showPane("list");
  if (owner) reveal(owner);
  else refresh();
  if (isNamed && !owner) {
    state.chosen = -1;
    showRemark(location.hash.slice(1), "This class was not found in the report.");
  }
  showPane(entry?.pane ?? (isNamed ? "detail" : "list"));
  history.replaceState(historyEntry(true), "");
}
