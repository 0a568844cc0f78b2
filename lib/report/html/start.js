// Connects the controls, and shows the first view.

function addViewButton(view) {
  view.button = element("button", "", view.title);
  view.button.onclick = () => {
    setView(view);
    refresh(chosenItem()?.owner);
    remember();
  };
  byId("views").append(view.button);
}

function addTargetFilter() {
  byId("target").hidden = report.targets.length < 2;
  byId("target").append(...report.targets.map((name, index) => new Option(name, index)));
  byId("target").onchange = ({ target: { value } }) => {
    state.target = value ? Number(value) : null;
    refresh(classesByName.get(chosenItem()?.name)?.find(isOnTarget));
    remember();
  };
}

function start() {
  byId("summary").append(...report.summary.map((line) => element("p", "", line)));
  views.forEach(addViewButton);
  addTargetFilter();
  byId("search").oninput = () => {
    setQuery(byId("search").value);
    refresh();
    remember();
  };
  byId("search").onkeydown = (event) => {
    if (event.key === "ArrowDown" || event.key === "Enter") byId("list").focus();
  };
  byId("close").onclick = () => {
    showPane("list");
    choose(state.chosen);
    remember();
  };
  byId("list").onkeydown = onListKey;
  byId("list").onkeyup = (event) => /^(Arrow|Page)/.test(event.key) && remember();
  byId("list").onscroll = drawRows;
  document.onkeydown = (event) => {
    if (event.key !== "/" || event.target === byId("search")) return;
    event.preventDefault();
    byId("search").focus();
  };
  window.onresize = layOut;
  window.onpopstate = follow;
  if (report.findings?.length) setView(messageView);
  follow();
}

start();
