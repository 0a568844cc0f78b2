// Draws an allocation as rows of eight bytes, and lists its parts.

const BYTES_PER_ROW = 8;
const HUES = [212, 152, 38, 272, 188, 88, 322, 238];

const readSpan = ([kind, offset, size, label, type = "", note = "", parts = []]) =>
  ({ kind, offset, size, label, type, note, parts });
const isIvar = (span) => span.kind === "ivar" || span.kind === "bit-fields";

/** An ivar keeps its colour in the map after the fix. */
function huesOf(owner) {
  const ivars = owner.spans.map(readSpan).filter(isIvar);
  return new Map(ivars.map((span, index) => [span.label, HUES[index % HUES.length]]));
}

function paint(box, span, hues) {
  box.classList.add(span.kind);
  if (hues.has(span.label)) box.style.setProperty("--hue", hues.get(span.label));
  return box;
}

/** Cuts a span at the ends of rows. Three or more whole rows become one piece. */
function* piecesOf(span) {
  const end = span.offset + span.size;
  for (let offset = span.offset; offset < end; ) {
    const column = offset - Math.floor(offset / BYTES_PER_ROW) * BYTES_PER_ROW;
    const width = Math.min(BYTES_PER_ROW - column, end - offset);
    const wholeRows = column ? 0 : Math.floor((end - offset) / BYTES_PER_ROW);
    const size = wholeRows > 2 ? wholeRows * BYTES_PER_ROW : width;
    yield { offset, column, width, size };
    offset += size;
  }
}

function drawMap(layout, hues, hiddenSuperclass) {
  const map = element("div", "map");
  map.setAttribute("role", "img");
  map.ariaLabel = `Byte map of ${layout.calloc} bytes`;
  for (const span of layout.spans.map(readSpan)) {
    const title = [`${span.type} ${span.label}`.trim(), `${span.size} bytes at ${span.offset}`, span.note];
    for (const piece of piecesOf(span)) {
      if (!piece.column) map.append(element("span", "offset", number(piece.offset)));
      const isLong = piece.size > piece.width;
      const box = element("span", "piece", span.label, isLong && ` · ${number(span.size)} bytes`);
      box.classList.toggle("long", isLong);
      box.classList.toggle("narrow", piece.width === 1);
      box.style.gridColumn = `${piece.column + 2} / span ${piece.width}`;
      box.title = title.join("\n").trim();
      map.append(paint(box, span, hues));
    }
    if (span.kind === "inherited" && hiddenSuperclass)
      map.append(element("span", "piece hidden unsized", `${hiddenSuperclass}'s hidden ivars`));
  }
  return map;
}

function listSpans(body, spans, hues, depth) {
  for (const span of spans.map(readSpan)) {
    const name = element("td", "code", paint(element("span", "swatch"), span, hues), span.label);
    name.style.paddingLeft = `${0.5 + depth}rem`;
    body.append(element("tr", "", element("td", "figure", number(span.offset)), element("td", "figure", number(span.size)), name,
      element("td", "", element("span", "code", span.type), span.type && " ", element("span", "faint", span.note))));
    listSpans(body, span.parts, hues, depth + 1);
  }
}

function drawSpanList(layout, hues) {
  const body = element("tbody");
  listSpans(body, layout.spans, hues, 0);
  const titles = [["Offset", "figure"], ["Size", "figure"], ["Holds"], ["Type or reason"]];
  const head = element("tr", "", titles.map(([title, className]) => element("th", className, title)));
  return element("table", "", element("thead", "", head), body);
}
