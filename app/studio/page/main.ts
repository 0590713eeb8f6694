// The page: the list of files (assets.ts), the editor (files.ts) and the picture (picture-pane.ts). This file joins them,
// and polls the folder for what other programs do. protocol.ts has all that passes between the page and the server.
import { redo, undo } from "@codemirror/commands";
import { Assets } from "./assets";
import { Backups } from "./backups";
import { offerBuilding } from "./building";
import { part } from "./dom";
import { format } from "./editing";
import { Files } from "./files";
import { complain, notify, withdraw } from "./notices";
import { PicturePane } from "./picture-pane";
import { addLibrary, Disconnected, type Listing, list, RECIPE_ENDING } from "./protocol";
import { MAP_NEEDS, MAP_STARTER, TILE_STARTER } from "./starters";

const POLL_MILLISECONDS = 300;

const backups = new Backups();
const files = new Files({
  changed,
  cursorMoved: () => pane.cursorMoved(),
  renamed: (from, to) => pane.previews.rename(from, to),
  closed: (path) => pane.previews.forget(path),
});
const assets = new Assets((path) => files.visit(path));
const pane: PicturePane = new PicturePane(files, (busy) => assets.pause(busy));
/** Whether a file has been chosen to start with. */
let started = false;
let paths: string[] = [];

function changed(): void {
  const { path, unsavedPaths } = files;
  const unsaved = unsavedPaths.includes(path);
  backups.keep(files.onlyCopies());
  assets.mark(path, unsavedPaths);
  const fragment = `#${encodeURIComponent(path)}`;
  if (path !== "" && location.hash !== fragment) history.replaceState(null, "", fragment);
  document.title = path === "" ? "tilewright studio" : `${unsaved ? "● " : ""}${path} · tilewright`;
  part("path").textContent = part("path").title = path;
  part<HTMLButtonElement>("save").disabled = !unsaved;
  part<HTMLButtonElement>("discard").disabled = !unsaved;
  part<HTMLButtonElement>("close").disabled = path === "";
  part<HTMLButtonElement>("build").disabled = path === "";
  part("format").hidden = !RECIPE_ENDING.test(path);
  pane.update();
}

/** Opens the file that the address names; failing that, one with unsaved text, or the first. */
function start(listing: Listing): void {
  const all = [...files.unsavedPaths, ...listing.files.map(({ path }) => path)];
  const [named] = location.hash.split("&");
  const first = all.find((path) => `#${encodeURIComponent(path)}` === named) ?? all[0];
  if (first === undefined) return;
  started = true;
  files.visit(first);
}

function offerLibrary(why: string): void {
  const add = () => {
    withdraw("library");
    started = true;
    addLibrary().catch(complain);
  };
  notify("library", `${why} The library has materials, walls, doors, stairs and vaults to start from.`, {
    "Add the library": add,
    Dismiss: () => withdraw("library"),
  });
}

function startNew(question: string, starter: string): boolean {
  const name = prompt(question)?.trim();
  if (name) files.start(RECIPE_ENDING.test(name) ? name : `${name}.recipe`, starter);
  return Boolean(name);
}

function warnOfUnsaved(event: Event): void {
  if (files.onlyCopies().size > 0) event.preventDefault();
}

function reconnect(): void {
  const address = prompt("The address that the studio printed when it started again")?.trim();
  if (!address) return;
  try {
    const url = backups.handover(address, files.path);
    removeEventListener("beforeunload", warnOfUnsaved);
    location.assign(url);
  } catch (error) {
    complain(error);
  }
}

/** Runs for as long as the page is open. */
async function watch(): Promise<void> {
  let restored = false;
  for (let seen = ""; ; await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS))) {
    try {
      // A file that is saved and then deleted between two polls leaves the listing as it was.
      const { saves } = files;
      const listing = await list();
      withdraw("connection");
      if (!restored) files.restore(await backups.load(listing.id).catch(withoutBackups));
      restored = true;
      void backups.send();
      const state = `${listing.stamp} ${saves}`;
      if (state === seen) continue;
      seen = state;
      part("project").textContent = listing.name;
      assets.show(listing);
      paths = listing.files.map(({ path }) => path);
      pane.plan.offer(paths);
      if (paths.length === 0 && !started) offerLibrary("This folder is empty.");
      if (!started && files.path === "") start(listing);
      files.follow(listing.files);
    } catch (error) {
      seen = "";
      complain(error);
      if (error instanceof Disconnected)
        notify("connection", "This run of the studio has ended. Your unsaved text goes with you to the next one.", {
          "Enter its address": reconnect,
        });
    }
  }
}

function withoutBackups(error: unknown): Map<string, never> {
  if (error instanceof Disconnected) throw error;
  complain(error);
  return new Map<string, never>();
}

part("save").onclick = () => files.save();
part("discard").onclick = () => files.discard();
part("close").onclick = () => files.close();
part("format").onclick = () => format(files, files.view);
part("new").onclick = () => startNew("The new recipe's path, such as crypt/arch", TILE_STARTER);
part("new-map").onclick = () => {
  if (startNew("The new Map's path, such as levels/cellar", MAP_STARTER) && !paths.includes(MAP_NEEDS))
    offerLibrary("This Map wears the library's crypt kit.");
};
offerBuilding(files);
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  // Gestures edit the text, so they are undone from wherever they were made.
  const isUndo =
    (key === "z" || key === "y") && !(event.target instanceof HTMLInputElement && event.target.type !== "range");
  if (key !== "s" && !isUndo) return;
  event.preventDefault();
  if (key === "s") files.save();
  else (key === "y" || event.shiftKey ? redo : undo)(files.view);
});
addEventListener("beforeunload", warnOfUnsaved);
void watch();
