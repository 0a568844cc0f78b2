// The lists that the page can show, and their columns. Widths are in pixels.

const textColumn = (key, title, width, draw = (item) => item[key]) => ({ key, title, width, draw });
const figureColumn = (key, title, hint, draw = (item) => (item[key] ? shortNumber(item[key]) : "")) =>
  ({ key, title, hint, width: 64, isFigure: true, draw });
const sizeColumn = (key, title, hint) =>
  figureColumn(key, title, hint, (item) => !item.isOutside && sizeText(item, item[key], shortNumber));

const nameColumn = textColumn("name", "Class", 0, (item) => drawName(item));
const targetColumn = report.targets.length > 1 &&
  textColumn("target", "Target", 14 + 7 * Math.max(...report.targets.map((name) => name.length)),
    (item) => report.targets[item.target]);

const classColumns = [
  nameColumn,
  targetColumn,
  sizeColumn("aligned", "Aligned", "alignedInstanceSize: class_getInstanceSize"),
  sizeColumn("instance", "Instance", "instanceSize: what the runtime asks calloc for"),
  sizeColumn("calloc", "Calloc", "malloc_size"),
  sizeColumn("waste", "Waste", "Holes among its own ivars, and what is allocated after them"),
  figureColumn("saving", "Saving", "Allocated bytes that a fix saves"),
  { ...figureColumn("toSmaller", "To lose", "Bytes that it must lose to be allocated less"), startsLow: true },
  report.hasHeap && figureColumn("instances", "Live", "Live instances"),
  report.hasHeap && figureColumn("total", "Total", "Their bytes"),
  report.hasHeap && figureColumn("freeable", "Freeable", "Live bytes that a fix would free"),
  // The marks on the sizes say the same, so this is the first to give way.
  { ...textColumn("certainty", "Certainty", 100, (item) => badge(item.certainty)), isOptional: true },
].filter(Boolean);

const adviceColumns = [
  nameColumn,
  { ...figureColumn("rank", "Rank", "The order of objc-layout advise"), startsLow: true },
  figureColumn("from", "Now", "Allocated today"),
  figureColumn("to", "After", "Allocated after the steps"),
  figureColumn("bytes", "Saves", "For each instance"),
  textColumn("instances", "Instances", 84),
].filter(Boolean);

const messageColumns = [
  nameColumn,
  textColumn("severity", "Severity", 80, (item) => badge(item.severity)),
  textColumn("rule", "Rule", 140),
  figureColumn("bytes", "Bytes", "At stake for each instance"),
];

// `remark` gives the text for a line under each row.
const classView = { title: "Classes", columns: classColumns, rows: report.classes };
const messageView = {
  title: `${report.findings ? "Findings" : "Problems"} (${number(messages.length)})`,
  columns: messageColumns,
  rows: messages,
  remark: (item) => item.message,
};
const views = [
  classView,
  { ...classView, title: "Hierarchy", isTree: true },
  advice.length &&
    { title: `Advice (${number(advice.length)})`, columns: adviceColumns, rows: advice, remark: (item) => item.message },
  (report.findings || messages.length) && messageView,
].filter(Boolean);
