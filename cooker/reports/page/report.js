
// The page around the map. Everything from the level goes in through `append`, which takes strings as text.
const report = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const map = new LevelMap(byId("map"), report.map);
const markers = new Map(); // by the diagnostic's index
let pendingRender = 0;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function refresh(atOnce) {
  clearTimeout(pendingRender);
  if (atOnce) map.render();
  else pendingRender = setTimeout(() => refresh(true), 90);
  map.present();
  for (const { button, position } of markers.values()) {
    const [left, top] = map.toScreen(position);
    Object.assign(button.style, { left: `${left}px`, top: `${top}px`, opacity: position[2] > map.cut + 0.5 ? 0.35 : 1 });
  }
  const rough = 120 / map.view.scale, unit = 10 ** Math.floor(Math.log10(rough)), metres = unit * [5, 2, 1].find((n) => n * unit <= rough * 1.001);
  byId("ruler").textContent = `${Number(metres.toPrecision(1))} m`;
  byId("ruler").style.width = `${metres * map.view.scale}px`;
  byId("cut").value = map.cut;
  byId("cut-label").textContent = `${map.cut.toFixed(1)} m`;
}

function fit() {
  const { min, max } = report.map, { clientWidth, clientHeight } = map.canvas;
  const scale = Math.min(Math.max(clientWidth - 60, 50) / Math.max(max[0] - min[0], 1), Math.max(clientHeight - 130, 50) / Math.max(max[1] - min[1], 1));
  map.view = { x: (min[0] + max[0]) / 2, y: (min[1] + max[1]) / 2, scale };
  map.cut = report.map.cut;
  refresh(true);
}

function zoom(factor, left = map.canvas.clientWidth / 2, top = map.canvas.clientHeight / 2) {
  const before = map.toWorld(left, top);
  map.view.scale = Math.min(Math.max(map.view.scale * factor, 1e-4), 2000);
  const after = map.toWorld(left, top);
  map.view.x += before[0] - after[0];
  map.view.y += before[1] - after[1];
  refresh(false);
}

function pan(right, down) {
  map.view.x -= right / map.view.scale;
  map.view.y += down / map.view.scale;
  refresh(false);
}

function select(index) {
  for (const old of document.querySelectorAll(".selected")) old.classList.remove("selected");
  const { button, item, position } = markers.get(index);
  button.classList.add("selected");
  item.classList.add("selected");
  item.scrollIntoView({ block: "nearest" });
  map.view = { x: position[0], y: position[1], scale: Math.max(map.view.scale, 30) };
  map.cut = Math.min(position[2] + 1.8, report.map.max[2] + 0.01);
  refresh(true);
}

function colorBy(reach) {
  map.byReach = reach;
  byId("by-reach").setAttribute("aria-pressed", reach);
  byId("by-surface").setAttribute("aria-pressed", !reach);
  const entries = reach ? Object.entries(LevelMap.REACH_COLORS) : report.map.surfaces.slice(0, 12);
  const extras = [["spawn", 0x0b5cad, report.map.spawn], ["zone", 0x7c4dcc, report.map.zones.length], ["prop", 0x8b9096, report.map.props.length]];
  byId("legend").replaceChildren(...[...entries, ...extras.filter((extra) => extra[2])].map(([name, color]) => {
    const swatch = element("i", "");
    swatch.style.background = `#${color.toString(16).padStart(6, "0")}`;
    return element("span", "", swatch, name);
  }));
}

function showDiagnostics() {
  const positions = new Map(report.map.markers);
  report.diagnostics.forEach((found, index) => {
    const lines = [["code", `${found.severity} · ${found.code}`], ["", found.message], ["help", found.help],
      ["file", found.line && `${found.file}:${found.line}:${found.column}`]];
    const text = element("div", "", ...lines.filter(([, words]) => words).map(([kind, words]) => element("p", kind, words)));
    const item = element("li", `diagnostic ${found.severity}`, element("span", "badge", index + 1), text);
    byId("diagnostics").append(item);
    if (!positions.has(index)) return;
    const button = element("button", `badge marker ${found.severity}`, index + 1);
    button.title = found.message;
    byId("markers").append(button);
    markers.set(index, { button, item, position: positions.get(index) });
    item.classList.add("placed");
    item.tabIndex = 0;
    item.onclick = button.onclick = () => select(index);
    item.onkeydown = (event) => event.key === "Enter" && select(index);
  });
  if (!report.diagnostics.length) byId("diagnostics").append(element("li", "", "Nothing to report."));
  for (const severity of ["error", "warning", "note"]) {
    const count = report.diagnostics.filter((found) => found.severity === severity).length;
    if (count) byId("verdict").append(element("span", severity, `${count} ${severity}${count > 1 ? "s" : ""}`));
  }
  if (report.diagnostics.every((found) => found.severity === "note")) byId("verdict").prepend(element("span", "good", report.map.runs ? "Playable" : "Valid"));
}

function showTable(title, headings, rows) {
  const mostRows = 500;
  if (!rows?.length) return;
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", typeof cell === "number" ? cell.toLocaleString("en") : cell)));
  const table = element("table", "", row("th", headings), ...rows.slice(0, mostRows).map((cells) => row("td", cells)));
  if (rows.length > mostRows) table.append(row("td", [`and ${rows.length - mostRows} more`]));
  const section = element("details", "", element("summary", "", title), table);
  section.open = rows.length <= 25;
  byId("tables").append(section);
}

function showTables() {
  const largest = Math.max(...(report.sections ?? []).map(([, , bytes]) => bytes));
  showTable("Contents", [], report.facts);
  showTable("Colliders", ["Name", "Surface", "Triangles"], report.colliders);
  showTable("Assets", ["Name", "Instances", "Solid triangles"], report.assets);
  showTable("Where the bytes go", ["Section", "Size", ""], report.sections?.sort((a, b) => b[2] - a[2]).map(([name, size, bytes]) => {
    const bar = element("i", "");
    bar.style.width = `${(110 * bytes) / largest}px`;
    return [name, size, bar];
  }));
}

function listen() {
  const canvas = map.canvas;
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400)), event.offsetX, event.offsetY);
  }, { passive: false });
  let last = null;
  canvas.onpointerdown = (event) => canvas.setPointerCapture((last = event).pointerId);
  canvas.onpointerup = canvas.onpointercancel = () => (last = null);
  canvas.onpointermove = (event) => {
    if (last) pan(event.clientX - last.clientX, event.clientY - last.clientY);
    last &&= event;
    const [x, y] = map.toWorld(event.offsetX, event.offsetY), z = map.heightAt(event.offsetX, event.offsetY);
    byId("cursor").textContent = (report.yUp ? [x, z, y] : [x, y, z]).map((n) => (Number.isFinite(n) ? n.toFixed(1) : "–")).join(", ");
  };
  const keys = { ArrowLeft: () => pan(60, 0), ArrowRight: () => pan(-60, 0), ArrowUp: () => pan(0, 60), ArrowDown: () => pan(0, -60), "+": () => zoom(1.4), "-": () => zoom(1 / 1.4) };
  canvas.onkeydown = (event) => keys[event.key]?.();
  Object.assign(byId("cut"), { min: report.map.min[2], max: report.map.max[2] + 0.01 });
  byId("cut").oninput = (event) => {
    map.cut = Number(event.target.value);
    refresh(map.ratio > 1);
  };
  byId("by-reach").disabled = !report.map.runs;
  for (const [id, reach] of [["by-surface", false], ["by-reach", true]]) {
    byId(id).onclick = () => {
      colorBy(reach);
      refresh(true);
    };
  }
  byId("fit").onclick = fit;
  window.onresize = () => refresh(false);
}

document.title = `${report.title || report.source} · levelcook`;
byId("title").append(report.title || report.source);
byId("source").append(report.title ? report.source : "");
report.map.cut += 0.01; // so that the topmost floor is not cut by rounding
showDiagnostics();
showTables();
listen();
colorBy(Boolean(report.map.runs) && report.map.surfaces.length < 2);
fit();
