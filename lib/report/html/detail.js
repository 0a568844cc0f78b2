// The panel for one class.

const badge = (text) => text && element("span", `badge ${text}`, text);

function linkTo(owner, text = owner.name) {
  if (owner.isOutside) return element("span", "code", text);
  return Object.assign(element("a", "link code", text), { href: addressOf(owner) });
}

function drawAncestry(owner) {
  const parts = [];
  let up = owner.parent;
  for (let steps = 0; up && steps < 6; up = up.parent, ++steps) parts.push(" : ", linkTo(up));
  return element("span", "faint", parts, up && " : …");
}

function drawTargets(owner) {
  const others = classesByName.get(owner.name).filter((each) => each.target !== owner.target);
  return [report.targets[owner.target],
    ...others.flatMap((each, index) => [index ? ", " : " · also ", linkTo(each, report.targets[each.target])])];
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

function drawRange(owner) {
  const [least, most] = owner.range.map(number);
  return element("p", "range", `Within the known error of the size of ${owner.hiddenSuperclass}, it allocates `,
    least === most ? `${least} bytes either way.` : `${least} to ${most} bytes.`);
}

function drawMessage(message) {
  return element("p", `message ${message.severity}`, element("b", "", message.rule ?? message.severity), " ",
    element("span", "faint", message.place), "\n", message.message);
}

function drawHeap(owner) {
  const doubt = owner.disagrees ? `, which disagrees with our ${sizeText(owner, owner.calloc)}` : "";
  return element("p", `message ${owner.disagrees ? "error" : "note"}`,
    `Live instances: ${number(owner.instances)}, in ${number(owner.total)} bytes. `,
    `Measured allocation: ${number(owner.measured)}${doubt}. A fix would free ${number(owner.freeable)} bytes.`);
}

function drawAdvice(each) {
  const steps = each.steps.map((step) =>
    element("li", "", step.message, " ", step.file && element("span", "faint", `${step.file}:${step.line}`)));
  return element("div", "advice message exact", element("b", "", `Advice: ${each.gain}`),
    each.evidence && element("span", "faint", ` · ${each.evidence}`), element("ol", "", steps));
}

/** Advice that only reorders is the fix, which has a place of its own above the maps. */
const goesBeyondFix = (owner, each) => !owner.fixed || each.steps.some((step) => step.kind !== "reorder");

function drawFix(owner) {
  const obstacle = owner.obstacle && element("p", "fix faint", `objc-layout fix leaves it alone: ${owner.obstacle}.`);
  const steps = owner.steps?.map((step) => element("li", "", step));
  if (steps) return element("div", "fix", element("b", "", "The fix"), element("ol", "", steps), obstacle);
  if (obstacle) return obstacle;
  return owner.spans.some((span) => readSpan(span).kind === "hole") &&
    element("p", "fix faint", `Rearranging its ivars frees nothing${owner.hiddenSuperclass ? " for sure" : ""}.`);
}

/** Thousands of ivars take seconds to draw, so the rest wait for a click. */
function drawMaps(owner, mostSpans = 200) {
  const hues = huesOf(owner);
  // Under a hidden superclass a fix promises a smaller object, not a smaller size class.
  const showsAllocation = !(owner.fixed && owner.hiddenSuperclass);
  const figure = (title, layout, remark) => {
    const spans = layout.spans.filter((span) => showsAllocation || readSpan(span).offset < layout.aligned);
    const size = showsAllocation ? ` ${sizeText(owner, layout.calloc)} bytes ` : " ";
    return element("figure", "", element("figcaption", "", element("b", "", title), size, remark),
      drawMap(owner, spans.slice(0, mostSpans), hues));
  };
  const gain = showsAllocation ? `saves ${number(owner.saving)}` : `${number(owner.saving)} bytes smaller`;
  const maps = [figure("Now", owner), owner.fixed && figure("Fixed", owner.fixed, element("span", "badge exact", gain))];
  const longest = Math.max(owner.spans.length, owner.fixed?.spans.length ?? 0);
  const more = element("button", "link", `Only the first ${mostSpans} parts are drawn. Draw all ${number(longest)}`);
  const whole = element("div", "", drawFix(owner), longest > mostSpans && more, element("div", "maps", maps),
    drawSpanList(owner, owner.spans.slice(0, mostSpans), hues));
  more.onclick = () => whole.replaceWith(drawMaps(owner, Infinity));
  return whole;
}

function drawClass(owner) {
  return [
    element("h2", "", element("span", "code", owner.name), drawAncestry(owner)),
    element("p", "faint", badge(owner.certainty), ` ${owner.place} · `, drawTargets(owner)),
    ...(owner.causes ?? []).map((text) => element("p", `message ${owner.certainty}`, text)),
    drawSizes(owner),
    owner.range && drawRange(owner),
    owner.toSmaller && element("p", "faint", `It must lose ${number(owner.toSmaller)} of its bytes to be allocated less.`),
    owner.instances && drawHeap(owner),
    ...owner.messages.map(drawMessage),
    ...(owner.advice ?? []).filter((each) => goesBeyondFix(owner, each)).map(drawAdvice),
    owner.spans && drawMaps(owner),
  ];
}

function fillPanel(parts) {
  byId("panel").replaceChildren(element("div", "", parts));
  byId("detail").scrollTop = 0;
}

const showRemark = (title, text) => fillPanel([title && element("h2", "code", title), element("p", "faint", text)]);

function showDetail(item) {
  if (!item) showRemark("", "Nothing matches.");
  else if (item.isOutside) showRemark(item.name, "This superclass is not in the report.");
  else fillPanel(item.owner ? drawClass(item.owner) : [drawMessage(item)]);
}
