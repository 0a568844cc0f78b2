// Which rows a search finds, in what order, and why.

/** What is searched besides the name, as pairs of a label and a text. */
function fieldsOf(item) {
  const ivars = (item.spans ?? []).map(readSpan).filter(isIvar);
  return [
    ["superclass", item.superclass],
    ...ivars.map((span) => ["ivar", `${span.type} ${span.label}`]),
    ["certainty", item.certainty],
    ["rule", item.rule],
    ["severity", item.severity],
    ["file", item.place],
    ["message", item.message],
  ].filter(([, text]) => text);
}

const includesWord = (text, word) => text.toLowerCase().includes(word);

function matches(item, words) {
  if (!words.length) return true;
  item.searchText ??= [item.name, ...fieldsOf(item).map(([, text]) => text)].join(" ").toLowerCase();
  return words.every((word) => item.searchText.includes(word));
}

/** Lower is better: the name as typed, in another case, its start, a part of it, anything else. */
function matchRank(item, query) {
  const [name, typed] = [item.name.toLowerCase(), query.toLowerCase()];
  return [item.name === query, name === typed, name.startsWith(typed), name.includes(typed), true].indexOf(true);
}

/** "ivar NSDate * _created", or nothing if the name alone matches. */
function matchReason(item, words) {
  if (!matches(item, words)) return "";
  const fields = fieldsOf(item);
  const reasons = words
    .filter((word) => !includesWord(item.name, word))
    .map((word) => fields.find(([, text]) => includesWord(text, word)).join(" "));
  return [...new Set(reasons)].join(", ");
}

/** The wanted classes and their ancestors, depth first. A loop, as chains can be very deep. */
function flattenHierarchy(isWanted, sorted, folded) {
  const shown = new Set();
  for (const each of report.classes.filter(isWanted))
    for (let up = each; up && !shown.has(up); up = up.parent) shown.add(up);

  const flat = [];
  const stack = [];
  const push = (items, depth) => {
    for (const item of sorted(items.filter((each) => shown.has(each))).reverse())
      stack.push(Object.assign(item, { depth }));
  };
  push(roots, 0);
  while (stack.length) {
    const item = stack.pop();
    item.canFold = item.children.some((each) => shown.has(each));
    flat.push(item);
    if (!folded.has(item)) push(item.children, item.depth + 1);
  }
  return flat;
}
