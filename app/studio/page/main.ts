import { Assets } from "./assets";
import { complain, make, part } from "./dom";
import { apply, format } from "./editing";
import { Files } from "./files";
import { Parameters } from "./parameters";
import { list, type Problem, RECIPE_ENDING, type RenderRequest, render, type SceneHead } from "./protocol";
import { Scheduler } from "./scheduler";
import { Viewer } from "./viewer";

const STARTER = "Tile\n  size = I2(256, 256)\n  blocking = true\n\n  Pattern Wall\n    Bricks\n";
const POLL_MILLISECONDS = 300;

const page = crypto.randomUUID();
const asset = part<HTMLSelectElement>("asset");
const scheduler = new Scheduler(
  () => update().catch(complain),
  () => setBusy(false),
);
const files = new Files(changed);
const assets = new Assets((path) => files.visit(path));
const viewer = new Viewer(changed);
const parameters = new Parameters(changed);
let path = "";
/** The file that the picture pane is about. */
let pictured = "";
/** The text that the parameters' places refer to. */
let rendered = files.view.state.doc;
let requested = 0;
let answered = 0;

function setBusy(busy: boolean): void {
  part("picture").ariaBusy = String(busy);
  assets.pause(busy);
}

function changed(): void {
  const unsaved = Object.keys(files.draft().unsaved);
  assets.mark(files.path, unsaved);
  if (files.path === "") return;
  if (files.path !== path) {
    path = files.path;
    history.replaceState(null, "", `#${encodeURIComponent(path)}`);
    asset.replaceChildren();
    viewer.field = "";
    parameters.clear();
  }
  const dirty = unsaved.includes(path);
  document.title = `${dirty ? "● " : ""}${path} · tilewright`;
  part("path").textContent = path;
  part<HTMLButtonElement>("save").disabled = !dirty;
  part("format").hidden = !RECIPE_ENDING.test(path);
  setBusy(true);
  scheduler.request();
}

function showProblems({ diagnostics }: SceneHead): void {
  const row = (file: string, { range, severity, message }: Problem) =>
    make(
      "button",
      { className: severity === 1 ? "error" : "warning", onclick: () => files.visit(file, range.start) },
      make("code", {}, `${file === path ? "line " : `${file}:`}${range.start.line + 1}`),
      ` ${message}`,
    );
  const rows = Object.entries(diagnostics).flatMap(([file, problems]) => problems.map((problem) => row(file, problem)));
  part("problems").replaceChildren(...rows);
}

function showStatus({ shown, note }: SceneHead, milliseconds: number): void {
  const bake = viewer.picture?.bake;
  const size = bake ? `${bake.width} × ${bake.height}${bake.reduction > 1 ? ` (1/${bake.reduction})` : ""} · ` : "";
  part("stale").hidden = Boolean(shown);
  part("stale").textContent =
    note ?? (viewer.sets.size > 0 ? "Last good picture" : "No picture until the errors are fixed");
  part("status").textContent = shown ? `${size}${Math.round(milliseconds)} ms` : "";
}

async function update(): Promise<void> {
  const started = performance.now();
  const text = files.view.state.doc;
  const held = viewer.sets;
  const request: RenderRequest = {
    ...files.draft(),
    page,
    sequence: ++requested,
    asset: asset.value,
    line: text.lineAt(files.view.state.selection.main.head).number,
    field: viewer.field,
    overrides: Object.fromEntries(parameters.overrides),
    seed: parameters.seed,
    held: [...held.keys()],
  };
  const scene = await render(request);
  const milliseconds = performance.now() - started;
  if (!scene) return;
  const { head } = scene;
  const putUp = head.shown && (await viewer.prepare(head.shown, scene.bytes, held));
  if (request.sequence < answered || request.path !== path) return;
  answered = request.sequence;
  if (putUp) putUp();
  else if (pictured !== path) {
    viewer.clear();
    parameters.show([]);
    asset.hidden = true;
  }
  pictured = path;
  if (text === files.view.state.doc) files.mark(head.diagnostics[path] ?? []);
  showProblems(head);
  showStatus(head, milliseconds);
  if (!head.shown) return;
  if (head.assets.join("\n") !== [...asset.options].map(({ value }) => value).join("\n"))
    asset.replaceChildren(
      ...head.assets.map((alias) => make("option", { value: alias, selected: alias === head.shown?.alias }, alias)),
    );
  asset.hidden = head.assets.length < 2;
  parameters.show(head.shown.parameters);
  rendered = text;
}

/** Runs for as long as the page is open. */
async function watch(): Promise<void> {
  for (let stamp = ""; ; await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS))) {
    const listing = await list().catch(complain);
    if (listing && stamp === "") files.showRival();
    if (!listing) stamp = "";
    if (!listing || listing.stamp === stamp) continue;
    stamp = listing.stamp;
    part("project").textContent = listing.name;
    assets.show(listing);
    const paths = listing.files.map((file) => file.path);
    const first = paths.find((each) => `#${encodeURIComponent(each)}` === location.hash) ?? paths[0];
    if (path === "" && first) files.visit(first);
    files.follow(listing);
  }
}

asset.onchange = () => {
  parameters.clear();
  changed();
};
part("save").onclick = () => files.save();
part("format").onclick = () => format(files, files.view).catch(complain);
part("keep").onclick = () => {
  if (rendered === files.view.state.doc) apply(files.view, parameters.edits(!RECIPE_ENDING.test(path)));
  else complain("The text must render before defaults can be written into it.");
};
part("new").onclick = () => {
  const name = prompt("The new recipe's path, such as crypt/arch")?.trim();
  if (name) files.visit(RECIPE_ENDING.test(name) ? name : `${name}.recipe`, undefined, STARTER);
};
addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  files.save();
});
addEventListener("beforeunload", (event) => {
  if (Object.keys(files.draft().unsaved).length > 0) event.preventDefault();
});
void watch();
