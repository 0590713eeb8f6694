// Keeps the picture, its controls and the list of problems in step with the text.
//
// Each change asks the server for a scene. A good one becomes the asset's picture, and after an error the last good
// one stays. Controls and pictures belong to a `Preview`, so an answer can only ever land on the asset that it is of.
// A level's picture is followed by its survey and then its bake. No edit waits for those, and the next one stops them.
import { make, options, part } from "./dom";
import { apply } from "./editing";
import type { Files } from "./files";
import { complain, notify, withdraw } from "./notices";
import { Parameters } from "./parameters";
import { Picture } from "./picture";
import { PlanPane } from "./plan-pane";
import { Pointing } from "./pointing";
import { type FilePreviews, type Preview, Previews } from "./previews";
import { type Choice, defaults, messageOf, type Problem, type RenderRequest, render, type SceneHead } from "./protocol";
import { Scheduler } from "./scheduler";
import { Seeds } from "./seeds";
import { Survey } from "./survey";
import { Viewer } from "./viewer";

/** Milliseconds without an edit before a level is baked. */
const PAUSE = 400;

export class PicturePane {
  readonly previews = new Previews();
  readonly plan: PlanPane;
  private readonly viewer: Viewer = new Viewer({
    changed: () => this.update(),
    walked: () => this.plan.draw(),
    pointed: (hit) => this.pointing.goTo(hit).catch(complain),
  });
  private readonly pointing: Pointing;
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
    const choice = () => this.file && this.choice(this.file);
    this.plan = new PlanPane(files, this.viewer);
    this.pointing = new Pointing(files, this.viewer, choice);
    new Seeds(files, choice, () => {
      if (this.file) this.file.current.seed = undefined;
    });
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
    this.pointing.follow();
  }

  cursorMoved(): void {
    this.plan.followCursor();
    this.pointing.follow();
  }

  private setBusy(busy: boolean): void {
    part("picture").ariaBusy = String(busy);
    this.busy(busy);
  }

  private show(): void {
    const assets = this.file?.assets ?? [];
    const preview = this.file?.current;
    const picture = preview?.picture;
    options(
      this.select,
      assets.map(({ id, alias }) => [id, alias]),
      this.file?.chosen ?? "",
    );
    this.select.hidden = assets.length < 2;
    this.viewer.show(preview);
    this.parameters.show(preview);
    this.plan.show(preview);
    part("seeds").hidden = part("freeze").hidden = !picture?.shown.level?.isGenerated;
    part("light").textContent = picture?.shown.level
      ? (this.viewer.bakes && picture.light?.note) || "Direct light"
      : "";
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
    const { field, variant, picture: before } = preview;
    const leftOut = preview.survey?.leftOut ?? [];
    const request = { ...this.choice(file), page: this.page, sequence: ++this.requested };
    const scene = await render({ ...request, stage: "picture", field, variant, leftOut, held: before?.held });
    const milliseconds = performance.now() - started;
    if (!scene) return;
    const { head } = scene;
    const key = head.shown?.level?.key;
    const isSame = key !== undefined && key === before?.shown.level?.key && `${leftOut}` === `${before.leftOut}`;
    const picture = isSame
      ? before
      : head.shown && (await Picture.load(head.shown, scene.bytes, field, leftOut, before));
    if (request.sequence < this.answered || file !== this.file || preview !== file.current) return;
    this.answered = request.sequence;
    if (head.asset !== undefined) file.adopt(head.assets, head.asset);
    // The answer is of another asset, whose own controls it has not heeded.
    if (preview !== file.current) return this.update();

    if (head.asset !== undefined) preview.legend = head.legend;
    if (picture) {
      preview.picture = picture;
      if (request.seed !== undefined) preview.seedUse = picture.shown.seed;
      this.previews.trim(preview);
    }
    this.show();
    if (picture) this.parameters.declare(picture.shown.parameters);
    this.viewer.setTrouble(picture ? undefined : { note: head.note });
    const isCurrent = () =>
      request.sequence === this.requested && file === this.file && text === this.files.view.state.doc;
    this.showProblems(picture?.problems ?? head.diagnostics, text === this.files.view.state.doc);
    const bake = picture?.maps?.bake;
    const size = bake ? `${bake.width} × ${bake.height}${bake.reduction > 1 ? ` (1/${bake.reduction})` : ""} · ` : "";
    part("status").textContent = picture ? `${size}${Math.round(milliseconds)} ms` : "";
    if (picture?.shown.level) this.followUp(request, preview, picture, isCurrent).catch(complain);
  }

  private async followUp(
    request: Choice & Pick<RenderRequest, "page" | "sequence">,
    preview: Preview,
    picture: Picture,
    isCurrent: () => boolean,
  ): Promise<void> {
    if (!picture.problems && isCurrent()) {
      const scene = await render({ ...request, stage: "survey" });
      const survey = scene?.head.survey && (await Survey.load(scene.head.survey, scene.bytes));
      if (!scene || !isCurrent()) return;
      this.showProblems(scene.head.diagnostics, true);
      if (!survey) return;
      picture.problems = scene.head.diagnostics;
      preview.survey = survey;
      if (`${survey.leftOut}` !== `${picture.leftOut}`) return this.update();
      this.show();
    }
    await new Promise((resume) => setTimeout(resume, PAUSE));
    if (picture.light || !this.viewer.bakes || !isCurrent()) return;
    part("light").textContent = "Baking…";
    const scene = await render({ ...request, stage: "light", held: [...picture.sets.keys()] }).catch((error) => {
      picture.light = { note: `No bake: ${messageOf(error)}` };
    });
    if (scene?.head.light) await picture.addLight(scene.head.light, scene.bytes);
    if (isCurrent()) this.show();
  }

  /** They are marked in the editor only if it still has the text that they are about. */
  private showProblems(diagnostics: SceneHead["diagnostics"], areOfText: boolean): void {
    if (areOfText) this.files.mark(diagnostics[this.files.path] ?? []);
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
