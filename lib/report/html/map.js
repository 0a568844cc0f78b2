// Draws an allocation as rows of eight bytes, and lists its parts.

const BYTES_PER_ROW = 8;
const HUES = [212, 152, 38, 272, 188, 88, 322, 238];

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

/** What lies behind a superclass's hidden ivars is no more certain than their size. */
const offsetText = (owner, offset) => (offset >= owner.uncertainFrom ? sizeText(owner, offset) : number(offset));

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

function pieceLabel(owner, span, piece) {
  if (piece.size === piece.width) return span.label;
  return `${span.label} · ${span.kind === "hidden" ? sizeText(owner, span.size) : number(span.size)} bytes`;
}

/** No name fits in one or two bytes. Such an ivar gets a letter, which a line under its row explains. */
function drawMap(owner, spans, hues) {
  const map = element("div", "map");
  map.setAttribute("role", "img");
  map.setAttribute("aria-label", "Byte map");
  const lacksBand = owner.uncertainFrom && !spans.some((span) => readSpan(span).kind === "hidden");
  let keys = [];
  const endRow = () => {
    if (keys.length) map.append(element("span", "keys code", keys));
    keys = [];
  };
  for (const span of spans.map(readSpan)) {
    const where = `${span.size} bytes at ${offsetText(owner, span.offset)}`;
    for (const piece of piecesOf(span)) {
      if (!piece.column) {
        endRow();
        map.append(element("span", "offset", offsetText(owner, piece.offset)));
      }
      const isNarrow = piece.width <= 2;
      const letter = isNarrow && isIvar(span) && "abcdefgh"[keys.length];
      if (letter) keys.push(element("span", "", element("b", "", letter), ` ${span.label}`));
      const box = element("span", "piece", isNarrow ? letter : pieceLabel(owner, span, piece));
      box.classList.toggle("long", piece.size > piece.width);
      box.style.gridColumn = `${piece.column + 2} / span ${piece.width}`;
      box.title = [`${span.type} ${span.label}`.trim(), where, span.note].join("\n").trim();
      map.append(paint(box, span, hues));
    }
    if (span.kind === "inherited" && lacksBand)
      map.append(element("span", "piece hidden unsized", `${owner.hiddenSuperclass}'s hidden ivars`));
  }
  endRow();
  return map;
}

function drawSpanRows(owner, spans, hues, depth) {
  return spans.map(readSpan).flatMap((span) => {
    const name = element("td", "code", paint(element("span", "swatch"), span, hues), span.label);
    name.style.paddingLeft = `${0.5 + depth}rem`;
    const reason = element("td", "reason", element("span", "code", span.type), span.type && " ",
      element("span", "faint", span.note));
    const row = element("tr", "", element("td", "figure", offsetText(owner, span.offset)),
      element("td", "figure", number(span.size)), name, reason);
    return [row, ...drawSpanRows(owner, span.parts, hues, depth + 1)];
  });
}

function drawSpanList(owner, spans, hues) {
  const titles = [["Offset", "figure"], ["Size", "figure"], ["Holds"], ["Type or reason", "reason"]];
  const head = element("tr", "", titles.map(([title, className]) => element("th", className, title)));
  return element("table", "", element("thead", "", head), element("tbody", "", drawSpanRows(owner, spans, hues, 0)));
}
