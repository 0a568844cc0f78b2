// The panel for one class.

const badge = (text) => text && element("span", `badge ${text}`, text);

function linkTo(target) {
  if (target.isOutside) return element("span", "code", target.name);
  const link = element("button", "link code", target.name);
  link.onclick = () => reveal(target);
  return link;
}

function drawAncestry(owner) {
  const parts = [];
  let up = owner.parent;
  for (let steps = 0; up && steps < 6; up = up.parent, ++steps) parts.push(" : ", linkTo(up));
  return element("span", "faint", parts, up && " : …");
}

function drawSizes(owner) {
  const sizes = [
    ["unaligned", "unaligned", "end of the last ivar"],
    ["aligned", "alignedInstanceSize", "class_getInstanceSize"],
    ["instance", "instanceSize", "asked of calloc"],
    ["calloc", "allocated", "malloc_size"],
  ];
  return element("div", "sizes", sizes.map(([key, title, source]) =>
    element("div", "", element("b", "", sizeText(owner, owner[key])), element("span", "", title),
      element("span", "faint", source))));
}

function drawMessage(message) {
  return element("p", `message ${message.severity}`, element("b", "", message.rule ?? message.severity), " ",
    element("span", "faint", message.place), "\n", message.message);
}

function drawHeap(owner) {
  const verdict = owner.disagrees ? `, which disagrees with our ${sizeText(owner, owner.calloc)}` : "";
  return element("p", `message ${owner.disagrees ? "error" : "note"}`,
    `Live instances: ${number(owner.instances)}, in ${number(owner.total)} bytes. `,
    `Measured allocation: ${number(owner.measured)}${verdict}. A fix would free ${number(owner.freeable)} bytes.`);
}

/** Thousands of ivars take seconds to draw, so the rest wait for a click. */
function drawMaps(owner, mostSpans = 200) {
  const hues = huesOf(owner);
  const firstPart = (layout) => ({ ...layout, spans: layout.spans.slice(0, mostSpans) });
  const figure = (title, layout, remark) => element("figure", "",
    element("figcaption", "", element("b", "", title), ` ${sizeText(owner, layout.calloc)} bytes `, remark),
    drawMap(firstPart(layout), hues, owner.hiddenSuperclass));
  const maps = [figure("Now", owner)];
  if (owner.fixed) maps.push(figure("Fixed", owner.fixed, element("span", "badge exact", `saves ${number(owner.saving)}`)));
  const hasHoles = owner.spans.some((span) => readSpan(span).kind === "hole");
  const steps = owner.fixed ? element("p", "", element("b", "", "The fix: "), `${owner.steps.join("; ")}.`)
    : hasHoles && element("p", "faint", `Rearranging its ivars frees nothing${owner.certainty === "exact" ? "" : " for sure"}.`);
  const longest = Math.max(owner.spans.length, owner.fixed?.spans.length ?? 0);
  const more = element("button", "link", `Only the first ${mostSpans} parts are drawn. Draw all ${number(longest)}`);
  const whole = element("div", "", longest > mostSpans && more, element("div", "maps", maps), steps,
    drawSpanList(firstPart(owner), hues));
  more.onclick = () => whole.replaceWith(drawMaps(owner, Infinity));
  return whole;
}

function drawClass(owner) {
  return [
    element("h2", "", element("span", "code", owner.name), drawAncestry(owner)),
    element("p", "faint", badge(owner.certainty), ` ${owner.place} · ${report.targets[owner.target]}`),
    owner.cause && element("p", `message ${owner.spans ? "warning" : "error"}`, owner.cause),
    drawSizes(owner),
    owner.instances && drawHeap(owner),
    ...owner.messages.map(drawMessage),
    owner.spans && drawMaps(owner),
  ];
}

function showDetail(item) {
  const owner = item?.owner ?? item;
  const parts = !owner ? [element("p", "faint", "Nothing to show.")]
    : owner.isOutside ? [element("h2", "code", owner.name), element("p", "faint", "This superclass is not in the report.")]
    : owner.children ? drawClass(owner)
    : [drawMessage(owner)];
  byId("detail").replaceChildren(element("div", "", parts));
  byId("detail").scrollTop = 0;
}
