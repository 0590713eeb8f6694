// The ways between the 3D view and the text: a click goes to what made a face, and the cursor outlines its solid.
import { Vector3 } from "three";
import { blocksAt } from "./blocks";
import { make, part } from "./dom";
import type { Files } from "./files";
import { complain } from "./notices";
import { Outline } from "./outline";
import { type Choice, type Hit, type Origin, render } from "./protocol";
import type { Viewer } from "./viewer";

/** Milliseconds that the cursor rests before its solid is asked for. */
const REST = 120;

export class Pointing {
  private readonly page = crypto.randomUUID();
  private sequence = 0;
  private timer?: number;
  /** The request whose outline is up, or on its way. */
  private outlined = "";
  private path = "";
  /** The files that the trail leads to. It goes when another is opened. */
  private trailed: string[] = [];

  constructor(
    private readonly files: Files,
    private readonly viewer: Viewer,
    private readonly choice: () => Choice | undefined,
  ) {}

  /** Goes to the innermost origin in the open file, and lists them all. */
  async goTo(hit?: Hit): Promise<void> {
    const choice = this.choice();
    const text = this.files.view.state.doc;
    const scene = hit && choice && (await render({ ...choice, stage: "origins", hit, page: `${this.page} origins` }));
    if (text !== this.files.view.state.doc) return;
    const origins = scene?.head.origins ?? [];
    const visit = ({ path, range }: Origin) => this.files.visit(path, range.start, range.end);
    const button = (origin: Origin) =>
      make(
        "button",
        { title: `${origin.path}:${origin.range.start.line + 1}`, onclick: () => visit(origin) },
        origin.label,
      );
    this.trailed = [this.files.path, ...origins.map(({ path }) => path)];
    part("trail").replaceChildren(...origins.map(button));
    if (hit && scene?.head.legend && origins.length > 0) {
      const point = new Vector3(...hit.point).addScaledVector(new Vector3(...hit.normal), 0.3);
      part("trail").append(
        make("button", { id: "walk-here", onclick: () => this.viewer.walkFrom({ point }) }, "Walk here"),
      );
    }
    const own = origins.findLast(({ path }) => path === this.files.path);
    if (!own) return;
    document.exitPointerLock();
    visit(own);
  }

  /** Call it when the cursor, the text or the file has changed. */
  follow(): void {
    if (this.path !== this.files.path) {
      this.path = this.files.path;
      this.outlined = "";
      this.viewer.showOutline();
      document.getElementById("walk-here")?.remove();
      if (!this.trailed.includes(this.path)) part("trail").replaceChildren();
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.outline().catch(complain), REST);
  }

  private async outline(): Promise<void> {
    const choice = this.choice();
    const { doc, selection } = this.files.view.state;
    const blocks = blocksAt(doc, selection.main.head);
    const outer = blocks.findIndex(({ kind }) => kind === "geometry" || kind === "place");
    const lines = outer < 0 ? [] : blocks.slice(outer).map(({ line }) => line.number);
    const wanted = choice && lines.length > 0 ? JSON.stringify([{ ...choice, line: 0 }, lines]) : "";
    if (wanted === this.outlined) return;
    this.outlined = wanted;
    if (!choice || wanted === "") return this.viewer.showOutline();
    const request = { ...choice, page: this.page, sequence: ++this.sequence };
    const scene = await render({ ...request, stage: "outline", lines: lines.reverse() });
    const outline = scene?.head.outline && (await Outline.load(scene.head.outline, scene.bytes));
    if (wanted === this.outlined) this.viewer.showOutline(outline);
  }
}
