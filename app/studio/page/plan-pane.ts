// The plan beside a Map's picture. It holds no cells of its own: it draws the text, and each gesture edits that.
import type { ChangeSet } from "@codemirror/state";
import { Vector3 } from "three";
import { DRAGGED } from "./assets";
import { blocksAt, childrenOf, fieldOf } from "./blocks";
import { choices, make, options, part } from "./dom";
import { change } from "./editing";
import type { Files } from "./files";
import type { Start } from "./first-person";
import { type Cell, COMPASS, charactersOf, MapText, MOST_SIDE, type Storey } from "./map-text";
import { notify, withdraw } from "./notices";
import { freeKey, freeName, PLAIN_SYMBOLS, roomFor, symbolFor } from "./plan-additions";
import { drawPlan } from "./plan-drawing";
import { type Paper, PlanGestures } from "./plan-gestures";
import type { Frame } from "./plan-state";
import { patch, TOOLS, type Tool } from "./plan-tools";
import { Preview } from "./previews";
import { type Legend, messageOf, type Plan, placing, RECIPE_ENDING } from "./protocol";

const BUILT_IN: Legend["symbols"] = [
  { key: ".", label: "floor" },
  { key: "#", label: "wall" },
  { key: " ", label: "erase" },
];

/** The cells that are in view at least, and round the level. */
const LEAST_SIDE = 14;
const MARGIN = 2;

export class PlanPane implements Paper {
  tool: Tool = "Pencil";
  private preview = new Preview();
  private isWanted = innerWidth >= 1000;
  private known?: MapText;
  private readonly canvas = part<HTMLCanvasElement>("paper");
  private readonly gestures: PlanGestures = new PlanGestures(this.canvas, this);

  constructor(
    private readonly files: Files,
    private readonly listener: { walkFrom(start: Start): void; cutAt(height?: number): void },
  ) {
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    part("show-plan").onclick = () => {
      this.isWanted = !this.isWanted;
      this.show(this.preview);
    };
    const [storeys, grids] = [part<HTMLSelectElement>("storey"), part<HTMLSelectElement>("grid")];
    storeys.onchange = () => this.goTo(storeys.value, 0);
    grids.onchange = () => this.goTo(this.storeyName, Number(grids.value));
    this.canvas.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes(DRAGGED)) return;
      event.preventDefault();
      this.cursor = this.gestures.cellAt(event);
      this.draw();
    };
    this.canvas.ondrop = (event) => {
      event.preventDefault();
      void this.attempt(() => this.addAsset(event.dataTransfer?.getData(DRAGGED) ?? "", this.gestures.cellAt(event)));
    };
    part("turn").onclick = () => {
      const facing = this.text.facingOf(this.key);
      if (facing) change(files.view, facing.turnedTo(facing.point + 1));
    };
    this.fillAddDialog();
  }

  /** The files that can be added without a drag. */
  offer(paths: string[]): void {
    const select = part<HTMLSelectElement>("add-asset");
    options(
      select,
      paths.map((path) => [path, path.replace(RECIPE_ENDING, "")]),
      select.value || (paths[0] ?? ""),
    );
  }

  show(preview = new Preview()): void {
    if (preview !== this.preview) this.gestures.stroke = undefined;
    this.preview = preview;
    const isMap = preview.legend !== undefined;
    part("show-plan").hidden = !isMap;
    part("show-plan").ariaPressed = String(this.isWanted);
    part("plan").hidden = !(isMap && this.isWanted);
    document.body.classList.toggle("planning", isMap && this.isWanted);
    this.listener.cutAt(this.cut);
    if (part("plan").hidden) return;
    const label = (name: string, elevation: number) => `${name || "Ground"} · ${elevation} m`;
    const storeys = this.storeys.toReversed();
    options(
      part("storey"),
      storeys.map(({ name, elevation }) => [name, label(name, elevation)]),
      this.storeyName,
    );
    const grids = this.storey?.grids ?? [];
    preview.plan.grid = Math.max(0, Math.min(preview.plan.grid, grids.length - 1));
    options(
      part("grid"),
      grids.map(({ block }, i) => [String(i), `Grid ${block.name}`.trim()]),
      String(preview.plan.grid),
    );
    part("grid").hidden = grids.length < 2;
    choices(part("plan-tools"), [...TOOLS], this.tool, (tool) => {
      this.tool = TOOLS.find((each) => each === tool) ?? "Pencil";
      this.show(this.preview);
    });
    const facing = this.text.facingOf(this.key);
    part("turn").hidden = facing === undefined;
    part("turn").textContent = `${COMPASS[facing?.point ?? 0]} ↻`;
    this.showPalette();
    this.draw();
  }

  /** The editor's cursor in a Grid takes the plan to that cell. */
  followCursor(): void {
    const { doc, selection } = this.files.view.state;
    const { head } = selection.main;
    const row = blocksAt(doc, head).at(-1);
    for (const storey of row?.kind === "|" ? this.text.storeys : []) {
      const grid = storey.grids.findIndex(({ lines }) => row && lines.includes(row));
      if (!row || grid < 0) continue;
      const column = charactersOf(row.value.slice(0, Math.max(0, head - row.valueFrom))).length;
      this.cursor = [column, storey.grids[grid]?.lines.indexOf(row) ?? 0];
      this.goTo(storey.name, grid);
    }
  }

  get key(): string {
    return this.preview.plan.key;
  }

  get cell(): number {
    return this.storey?.cell ?? this.plan[this.number]?.cell ?? 1;
  }

  get cursor(): Cell {
    return this.preview.plan.cursor;
  }

  set cursor(cell: Cell) {
    this.preview.plan.cursor = cell;
  }

  get frame(): Frame {
    const chosen = this.gestures.stroke?.frame ?? this.preview.plan.frame;
    if (chosen) return chosen;
    const [width = 0, depth = 0] = this.size.map(
      (side) => Math.max(side, LEAST_SIDE * this.cell) + 2 * MARGIN * this.cell,
    );
    const scale = Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / depth) || 1;
    return { scale, x: -MARGIN * this.cell, z: -MARGIN * this.cell };
  }

  set frame(frame: Frame | undefined) {
    this.preview.plan.frame = frame;
    this.draw();
  }

  paint(cells: Cell[], key: string, drag?: [from: Cell, to: Cell]): void {
    void this.attempt(() => {
      const { text } = this;
      const turn = drag && this.turnAlong(key, ...drag);
      const changes = this.painted(turn ? new MapText(turn.apply(text.doc)) : text, cells, key);
      change(this.files.view, turn ? turn.compose(changes) : changes);
    });
  }

  use(cell: Cell): void {
    const rows = this.storey?.grids[this.preview.plan.grid]?.rows ?? [];
    const [width, depth] = this.size;
    if (this.tool === "Fill")
      this.paint(patch(rows, cell, [Math.ceil(width / this.cell), Math.ceil(depth / this.cell)]), this.key);
    if (this.tool === "Stand")
      this.listener.walkFrom({
        point: new Vector3(cell[0] + 0.5, 0, cell[1] + 0.5).multiplyScalar(this.cell),
        storey: this.number,
      });
    if (this.tool !== "Pick") return;
    this.tool = "Pencil";
    this.preview.plan.key = rows[cell[1]]?.[cell[0]] ?? " ";
    this.show(this.preview);
  }

  choose(key: string): boolean {
    if (!this.symbols.some((symbol) => symbol.key === key)) return false;
    this.preview.plan.key = key;
    if (this.tool === "Pick" || this.tool === "Stand") this.tool = "Pencil";
    this.show(this.preview);
    return true;
  }

  turnStorey(by: number): void {
    const { storeys } = this;
    const next = storeys[storeys.findIndex(({ name }) => name === this.storeyName) + by];
    if (next) this.goTo(next.name, 0);
  }

  draw(): void {
    if (part("plan").hidden) return;
    const { frame, plan, number, storey, cursor, preview } = this;
    const { survey } = preview;
    const { feet, yaw } = preview.walk;
    const isHere = feet && plan.findLastIndex(({ elevation }, i) => i === 0 || elevation < feet.y + 1.5) === number;
    const walker = isHere && preview.view === "Walk" ? { x: feet.x, z: feet.z, yaw } : undefined;
    const facings = new Map(this.symbols.map(({ key }) => [key, this.text.facingOf(key)?.point]));
    drawPlan(this.canvas, {
      frame,
      plan,
      number,
      survey,
      storey,
      grid: preview.plan.grid,
      stroke: this.gestures.stroke,
      walker,
      facings,
      cursor,
    });
    const key = storey?.grids[preview.plan.grid]?.rows[cursor[1]]?.[cursor[0]] ?? " ";
    const what = key === " " ? "" : ` · ${this.symbols.find((symbol) => symbol.key === key)?.label ?? "no Symbol"}`;
    part("plan-hint").textContent = `${cursor.join(", ")}${what}`;
  }

  /** The height above which the 3D view leaves all out, so that it shows the storey that the plan does. */
  get cut(): number | undefined {
    const { plan, number } = this;
    const above = plan.find(({ elevation }) => elevation > (plan[number]?.elevation ?? Number.POSITIVE_INFINITY) + 1.5);
    return part("plan").hidden || !above ? undefined : above.elevation - 0.05;
  }

  private get text(): MapText {
    const { doc } = this.files.view.state;
    if (this.known?.doc !== doc) this.known = new MapText(doc);
    return this.known;
  }

  private get plan(): Plan {
    return this.preview.picture?.shown.level?.plan ?? [];
  }

  /** Those of the text and those of the last good picture, from the lowest. */
  private get storeys(): { name: string; elevation: number }[] {
    const typed = this.text.storeys
      .filter(({ name, grids }) => name !== "" || grids.length > 0 || this.plan.length === 0)
      .filter(({ name }) => !this.plan.some((storey) => storey.name === name))
      .map(({ name, block }) => ({ name, elevation: Number(fieldOf(block, "elevation")?.value) || 0 }));
    return [...this.plan, ...typed].sort((a, b) => a.elevation - b.elevation);
  }

  private get storeyName(): string {
    const { storeys } = this;
    const chosen = storeys.find(({ name }) => name === this.preview.plan.storey);
    return (chosen ?? storeys.find(({ elevation }) => elevation >= 0) ?? storeys.at(-1))?.name ?? "";
  }

  private get storey(): Storey | undefined {
    return this.text.storey(this.storeyName);
  }

  private get number(): number {
    return this.plan.findIndex(({ name }) => name === this.storeyName);
  }

  /** The level's metres across and down. */
  private get size(): Cell {
    const grids = this.text.storeys.flatMap(({ grids, cell }) => grids.map(({ rows }) => ({ rows, cell })));
    const all = [...grids, ...this.plan.map(({ rows }) => ({ rows, cell: 1 }))];
    const widths = all.map(({ rows, cell }) => Math.max(0, ...rows.map(({ length }) => length)) * cell);
    return [Math.max(0, ...widths), Math.max(0, ...all.map(({ rows, cell }) => rows.length * cell))];
  }

  /** A later Symbol takes a key from an earlier one. Floor and wall keep their names, whatever a Map adds to them. */
  private get symbols(): Legend["symbols"] {
    const all = [...BUILT_IN, ...(this.preview.legend?.symbols ?? []), ...BUILT_IN];
    return [...new Map(all.map((each) => [each.key, each])).values()];
  }

  private goTo(storey: string, grid: number): void {
    this.gestures.stroke = undefined;
    Object.assign(this.preview.plan, { storey, grid });
    this.show(this.preview);
  }

  private showPalette(): void {
    const palette = part("palette");
    const { symbols } = this;
    if (palette.dataset.symbols !== JSON.stringify(symbols)) {
      palette.dataset.symbols = JSON.stringify(symbols);
      const button = ({ key, label }: Legend["symbols"][number]) =>
        make(
          "button",
          { value: key, title: label, onclick: () => this.choose(key) },
          make("code", {}, key),
          label.split("/").at(-1) ?? "",
        );
      palette.replaceChildren(...symbols.map(button));
    }
    for (const button of palette.querySelectorAll("button")) button.ariaPressed = String(button.value === this.key);
  }

  /** A gesture that fails has changed nothing, and says why. */
  private async attempt(gesture: () => void | Promise<void>): Promise<void> {
    withdraw("other");
    try {
      await gesture();
    } catch (error) {
      notify("other", `The Map was not changed: ${messageOf(error)}.`);
    }
  }

  /** A stair that has only been dropped so far climbs the way that it is drawn. */
  private turnAlong(key: string, [fromX, fromZ]: Cell, [toX, toZ]: Cell): ChangeSet | undefined {
    const facing = this.text.facingOf(key);
    const [across, down] = [toX - fromX, toZ - fromZ];
    const painted = this.text.storeys.flatMap(({ grids }) => grids.flatMap(({ rows }) => rows.flat()));
    if (!facing?.rises || Math.abs(across) === Math.abs(down) || painted.filter((each) => each === key).length > 1)
      return undefined;
    return facing.turnedTo(Math.abs(down) > Math.abs(across) ? (down > 0 ? 0 : 2) : across < 0 ? 1 : 3);
  }

  private painted(text: MapText, cells: Cell[], key: string): ChangeSet {
    const storey = text.storey(this.storeyName);
    const grid = storey?.grids[this.preview.plan.grid];
    if (childrenOf(text.root, "generate").length > 0) throw new Error("it is generated; freeze it to paint it");
    if (!storey || !grid) throw new Error("this file has no Grid for this storey; Add makes one");
    if (key !== " " && cells.some(([x, z]) => x < 0 || z < 0) && !(text.canMove && this.preview.legend?.canMove))
      throw new Error("it cannot grow up or left, since another file or an expression places some of it");
    const { changes, moved } = text.painted(storey, grid, cells, key);
    const reaches = ([x, z]: Cell) => Math.max((x + 1) * storey.cell + moved[0], (z + 1) * storey.cell + moved[1]);
    if (key !== " " && cells.some((cell) => reaches(cell) > MOST_SIDE))
      throw new Error("it has at most 1,024 m a side");
    const { plan } = this.preview;
    plan.cursor = [plan.cursor[0] + moved[0] / storey.cell, plan.cursor[1] + moved[1] / storey.cell];
    if (plan.frame) plan.frame = { ...plan.frame, x: plan.frame.x + moved[0], z: plan.frame.z + moved[1] };
    return changes;
  }

  /** Adds a Symbol and paints with it at a cell, if there is one, in one step. */
  private addSymbol({ liked, body }: { liked: string; body: string[] }, at?: Cell): void {
    const { text } = this;
    const typed = childrenOf(text.root, "symbol").map((symbol) => fieldOf(symbol, "keys")?.value ?? "");
    const key = freeKey(liked, [...typed, ...this.symbols.map((symbol) => symbol.key)]);
    const added = text.withSymbol(key, body);
    const changes = at ? added.compose(this.painted(new MapText(added.apply(text.doc)), [at], key)) : added;
    this.preview.plan.key = key;
    change(this.files.view, changes);
  }

  private async addAsset(path: string, at?: Cell): Promise<void> {
    const { preview } = this;
    const found = await placing({ ...this.files.draft(), path });
    if (preview !== this.preview) throw new Error("another file was opened meanwhile");
    this.canvas.focus();
    const { text, storey, storeys } = this;
    if (found.as === "room") {
      if (path === this.files.path) throw new Error("a Map cannot be a Room of itself");
      const taken = text.storeys.flatMap(({ block }) => childrenOf(block, "room").map(({ name }) => name));
      const last = childrenOf(storey?.block, "grid", "room").at(-1);
      return change(
        this.files.view,
        text.withLines(storey?.block, roomFor(found, at ?? this.cursor, taken), last?.end),
      );
    }
    const known = found.rises ? undefined : this.symbols.find(({ label }) => label === found.alias);
    if (known) {
      this.choose(known.key);
      if (at) change(this.files.view, this.painted(text, [at], known.key));
      return;
    }
    const [here, above] = storeys.slice(storeys.findIndex(({ name }) => name === this.storeyName));
    const rise = here && above ? Number((above.elevation - here.elevation).toFixed(4)) : text.storeyHeight;
    this.addSymbol(symbolFor(found, rise), at);
  }

  private addStorey(way: 1 | -1): void {
    const { text, storeys } = this;
    const name = freeName(
      way > 0 ? "Upper" : "Cellar",
      storeys.map((storey) => storey.name),
    );
    const elevation = (storeys.at(way > 0 ? -1 : 0)?.elevation ?? 0) + way * text.storeyHeight;
    change(
      this.files.view,
      text.withLines(text.root, [`Storey ${name}`, `  elevation = ${elevation}`, "  Grid", "    |"]),
    );
    this.goTo(name, 0);
  }

  private addGrid(): void {
    const { text, storey } = this;
    if (!storey) throw new Error("this storey is not written in this file");
    // One with no name would take the place of its base's.
    const isFirst = storey.grids.length === 0 && text.field("extends") === undefined;
    const name = isFirst
      ? ""
      : ` ${freeName(
          "Details",
          storey.grids.map(({ block }) => block.name),
        )}`;
    const last = childrenOf(storey.block, "grid", "room").at(-1);
    change(this.files.view, text.withLines(storey.block, [`Grid${name}`, "  |"], last?.end));
    this.goTo(storey.name, storey.grids.length);
  }

  private fillAddDialog(): void {
    const dialog = part<HTMLDialogElement>("add-dialog");
    const closing = (add: () => void | Promise<void>) => () => {
      dialog.close();
      this.canvas.focus();
      void this.attempt(add);
    };
    const button = (label: string, add: () => void) => make("button", { onclick: closing(add) }, label);
    part("add").onclick = () => dialog.showModal();
    part("add-layers").append(
      button("Storey above", () => this.addStorey(1)),
      button("Storey below", () => this.addStorey(-1)),
      button("Grid over this storey", () => this.addGrid()),
    );
    part("add-symbols").append(
      ...Object.entries(PLAIN_SYMBOLS).map(([label, symbol]) => button(label, () => this.addSymbol(symbol))),
    );
    part("add-chosen").onclick = closing(() => this.addAsset(part<HTMLSelectElement>("add-asset").value));
  }
}
