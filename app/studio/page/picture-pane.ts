// Keeps the picture, its controls and the list of problems in step with the text.
//
// Each change asks the server for a scene. A good one becomes the asset's picture, and after an error the last good
// one stays. Controls and pictures belong to a `Preview`, so an answer can only ever land on the asset that it is of.
import { make, part } from "./dom";
import { apply } from "./editing";
import type { Files } from "./files";
import { complain, notify, withdraw } from "./notices";
import { Parameters } from "./parameters";
import { Picture } from "./picture";
import { type FilePreviews, Previews } from "./previews";
import { type Choice, defaults, messageOf, type Problem, type RenderRequest, render, type SceneHead } from "./protocol";
import { Scheduler } from "./scheduler";
import { Viewer } from "./viewer";

export class PicturePane {
  readonly previews = new Previews();
  private readonly viewer = new Viewer(() => this.update());
  private readonly parameters = new Parameters(() => this.update());
  private readonly scheduler = new Scheduler(
    () => this.render().catch(complain),
    () => this.setBusy(false),
  );
  private readonly select = part<HTMLSelectElement>("asset");
  private readonly page = crypto.randomUUID();
  private file?: FilePreviews;
  private requested = 0;
  private answered = 0;

  constructor(
    private readonly files: Files,
    private readonly busy: (busy: boolean) => void,
  ) {
    this.select.onchange = () => {
      this.file?.choose(this.select.value);
      this.update();
    };
    part("keep").onclick = () =>
      this.setDefaults().catch((error) => notify("other", `The defaults were not set: ${messageOf(error)}.`));
  }

  /** Puts up what is known of the file in the editor, and asks for what it looks like now. */
  update(): void {
    const file = this.files.path === "" ? undefined : this.previews.of(this.files.path);
    if (file !== this.file) {
      part("problems").replaceChildren();
      part("status").textContent = "";
    }
    this.file = file;
    this.show();
    this.setBusy(true);
    this.scheduler.request();
  }

  private setBusy(busy: boolean): void {
    part("picture").ariaBusy = String(busy);
    this.busy(busy);
  }

  private show(): void {
    const assets = this.file?.assets ?? [];
    const listed = [...this.select.options].map(({ value, text }) => ({ id: value, alias: text }));
    if (
      listed.length !== assets.length ||
      assets.some(({ id, alias }, i) => listed[i]?.id !== id || listed[i].alias !== alias)
    )
      this.select.replaceChildren(...assets.map(({ id, alias }) => make("option", { value: id }, alias)));
    this.select.value = this.file?.chosen ?? "";
    this.select.hidden = assets.length < 2;
    this.viewer.show(this.file?.current);
    this.parameters.show(this.file?.current);
  }

  private choice(file: FilePreviews): Choice {
    const { doc, selection } = this.files.view.state;
    return {
      ...this.files.draft(),
      asset: file.wanted,
      line: doc.lineAt(selection.main.head).number,
      overrides: Object.fromEntries(file.current.overrides),
      seed: file.current.seed,
    };
  }

  private async render(): Promise<void> {
    const { file } = this;
    if (!file) return;
    const started = performance.now();
    const preview = file.current;
    const text = this.files.view.state.doc;
    const held = new Map(preview.picture?.sets);
    const request: RenderRequest = {
      ...this.choice(file),
      page: this.page,
      sequence: ++this.requested,
      field: preview.field,
      held: [...held.keys()],
    };
    const scene = await render(request);
    const milliseconds = performance.now() - started;
    if (!scene) return;
    const { head } = scene;
    const picture = head.shown && (await Picture.load(head.shown, scene.bytes, request.field, held));
    if (request.sequence < this.answered || file !== this.file || preview !== file.current) return;
    this.answered = request.sequence;
    if (head.asset !== undefined) file.adopt(head.assets, head.asset);
    // The answer is of another asset, whose own controls it has not heeded.
    if (preview !== file.current) return this.update();

    if (picture) {
      preview.picture = picture;
      if (request.seed !== undefined) preview.seedUse = picture.shown.seed;
      this.previews.trim(preview);
    }
    this.show();
    if (picture) this.parameters.declare(picture.shown.parameters);
    this.viewer.setTrouble(picture ? undefined : { note: head.note });
    if (text === this.files.view.state.doc) this.files.mark(head.diagnostics[request.path] ?? []);
    this.showProblems(head);
    const bake = picture?.maps?.bake;
    const size = bake ? `${bake.width} × ${bake.height}${bake.reduction > 1 ? ` (1/${bake.reduction})` : ""} · ` : "";
    part("status").textContent = picture ? `${size}${Math.round(milliseconds)} ms` : "";
    if (picture?.shown.kind === "Map") this.survey(request).catch(complain);
  }

  /** Adds the warnings about what cannot be reached. No edit waits for this, and the next one stops it. */
  private async survey(request: RenderRequest): Promise<void> {
    const { file } = this;
    const text = this.files.view.state.doc;
    if (request.sequence !== this.requested) return;
    const scene = await render({ ...request, survey: true });
    if (!scene || request.sequence !== this.requested || file !== this.file) return;
    if (text === this.files.view.state.doc) this.files.mark(scene.head.diagnostics[request.path] ?? []);
    this.showProblems(scene.head);
  }

  private showProblems({ diagnostics }: SceneHead): void {
    const row = (path: string, { range, severity, message }: Problem) =>
      make(
        "button",
        { className: severity === 1 ? "error" : "warning", onclick: () => this.files.visit(path, range.start) },
        make("code", {}, `${path === this.files.path ? "line " : `${path}:`}${range.start.line + 1}`),
        ` ${message}`,
      );
    const rows = Object.entries(diagnostics).flatMap(([path, problems]) => problems.map((each) => row(path, each)));
    part("problems").replaceChildren(...rows);
  }

  private async setDefaults(): Promise<void> {
    const { file } = this;
    if (!file) return;
    const { view } = this.files;
    const preview = file.current;
    const text = view.state.doc;
    withdraw("other");
    const { edits, seedIsWritten } = await defaults(this.choice(file));
    if (view.state.doc !== text || file.current !== preview) throw new Error("the text changed meanwhile");
    this.parameters.reset({ keepSeed: !seedIsWritten });
    apply(view, edits);
    view.focus();
  }
}
