// The report's data, joined into classes, a hierarchy and messages.

const report = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

/** Strings among the children become text nodes, so nothing is ever markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

const number = (value) => (value === undefined ? "" : value.toLocaleString("en"));

/** "32", "≥32" or "?". */
function sizeText(owner, bytes) {
  if (owner.certainty === "unknown") return "?";
  return (owner.certainty === "lower-bound" && (bytes || owner.own) ? "≥" : "") + number(bytes);
}

/** Superclasses that the report does not list, such as NSObject, stand in as roots. */
function linkHierarchy() {
  const roots = [];
  const outside = new Map();
  for (const each of report.classes) Object.assign(each, { children: [], messages: [] });
  for (const each of report.classes) {
    each.parent = report.classes[each.superIndex];
    if (!each.parent && each.superclass) {
      const key = `${each.target} ${each.superclass}`;
      if (!outside.has(key)) {
        outside.set(key, { name: each.superclass, target: each.target, isOutside: true, children: [] });
        roots.push(outside.get(key));
      }
      each.parent = outside.get(key);
    }
    (each.parent ? each.parent.children : roots).push(each);
  }
  return roots.sort((a, b) => (a.name > b.name) - (a.name < b.name));
}

const roots = linkHierarchy();

const messages = [...(report.findings ?? []), ...report.problems];
for (const message of messages) {
  message.owner = report.classes[message.classIndex];
  message.name = message.owner?.name;
  message.owner?.messages.push(message);
}

function matches(item, words) {
  if (!words.length) return true;
  item.searchText ??= [item.name, item.superclass, item.place, item.certainty, item.severity, item.rule, item.message]
    .concat((item.spans ?? []).map(readSpan).filter(isIvar).map((span) => `${span.label} ${span.type}`))
    .join(" ")
    .toLowerCase();
  return words.every((word) => item.searchText.includes(word));
}

/** The matching classes and their ancestors, depth first. A loop, as chains can be very deep. */
function flattenHierarchy(words, sorted) {
  const wanted = new Set();
  for (const each of report.classes)
    if (matches(each, words)) for (let up = each; up && !wanted.has(up); up = up.parent) wanted.add(up);

  const flat = [];
  const stack = [];
  const push = (items, depth) => {
    for (const item of sorted(items.filter((each) => wanted.has(each))).reverse())
      stack.push(Object.assign(item, { depth }));
  };
  push(roots, 0);
  while (stack.length) {
    const item = stack.pop();
    flat.push(item);
    if (!item.isFolded || words.length) push(item.children, item.depth + 1);
  }
  return flat;
}
