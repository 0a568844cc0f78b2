// The report's data, joined into classes, a hierarchy, messages and advice.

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
/** For a column of the list, which has room for six characters. */
const shortNumber = (value) => (value < 1e5 ? number(value) : value.toLocaleString("en", { notation: "compact" }));
const compare = (a, b) => (a > b) - (a < b);

/** "32", "~32", "≥32" or "?". */
function sizeText(owner, bytes, format = number) {
  if (owner.certainty === "unknown") return "?";
  const mark = { estimate: "~", "lower-bound": "≥" }[owner.certainty];
  return (mark && (bytes || owner.own) ? mark : "") + format(bytes);
}

const readSpan = ([kind, offset, size, label, type = "", note = "", parts = []]) =>
  ({ kind, offset, size, label, type, note, parts });
const isIvar = (span) => span.kind === "ivar" || span.kind === "bit-fields";

/** Superclasses that the report does not list, such as NSObject, stand in as roots. */
function linkHierarchy() {
  const roots = [];
  const outside = new Map();
  for (const each of report.classes) Object.assign(each, { owner: each, children: [], messages: [] });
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
  return roots.sort((a, b) => compare(a.name, b.name));
}

const roots = linkHierarchy();

/** A class has one entry for each target that it is built for. */
const classesByName = new Map();
for (const each of report.classes) classesByName.set(each.name, [...(classesByName.get(each.name) ?? []), each]);

// Every row of a list has an `owner`: the class that its panel shows, if any.
const messages = [...(report.findings ?? []), ...report.problems];
for (const message of messages) {
  const builds = (message.builds ?? []).map((build) => ({ ...build, owner: report.classes[build.classIndex] }));
  for (const build of builds) build.owner.messages.push({ ...message, ...build });
  Object.assign(message, { owners: builds.map((build) => build.owner), owner: builds[0]?.owner });
  message.name = message.owner?.name ?? message.name ?? message.place;
}

// In the order of `objc-layout advise`.
const advice = (report.advice ?? []).filter((each) => each.classIndices.length);
for (const [index, each] of advice.entries()) {
  const owners = each.classIndices.map((classIndex) => report.classes[classIndex]);
  Object.assign(each, { owners, owner: owners[0], rank: index + 1, name: each.class });
  each.message = each.steps.map((step) => step.message).join("; ");
  for (const owner of owners) (owner.advice ??= []).push(each);
}
