// For a Map with a Generate: a sheet of layouts to pick from, and freezing one.
import { make, part } from "./dom";
import { change } from "./editing";
import type { Files } from "./files";
import { MapText } from "./map-text";
import { complain, notify } from "./notices";
import { drawSmallPlan } from "./plan-drawing";
import { type Choice, messageOf, RECIPE_ENDING, read, render } from "./protocol";

const ON_SHEET = 12;

export class Seeds {
  private readonly dialog = part<HTMLDialogElement>("seed-dialog");
  private readonly page = crypto.randomUUID();
  private first = 1;
  /** Changes when the sheet that is being drawn is no longer wanted. */
  private sheet = 0;

  /** `unshuffle` takes back the seed that *Shuffle seed* has laid over the text's. */
  constructor(
    private readonly files: Files,
    private readonly choice: () => Choice | undefined,
    private readonly unshuffle: () => void,
  ) {
    const turnTo = (first: number) => {
      this.first = Math.max(1, first);
      this.fill().catch(complain);
    };
    part("seeds").onclick = () => {
      this.dialog.showModal();
      turnTo(this.first);
    };
    part("seeds-before").onclick = () => turnTo(this.first - ON_SHEET);
    part("seeds-after").onclick = () => turnTo(this.first + ON_SHEET);
    part("freeze").onclick = () =>
      this.freeze().catch((error) => notify("other", `The layout was not frozen: ${messageOf(error)}.`));
  }

  private async fill(): Promise<void> {
    const choice = this.choice();
    const sheet = ++this.sheet;
    const text = new MapText(this.files.view.state.doc);
    const cards = Array.from({ length: ON_SHEET }, (_, i) => {
      const seed = this.first + i;
      const canvas = make("canvas", { width: 480, height: 240 });
      const button = make("button", { onclick: () => this.pick(seed) }, canvas, `Seed ${seed}`);
      button.ariaPressed = String(choice?.seed === undefined && text.field("seed") === String(seed));
      return { seed, canvas, button };
    });
    part("seed-sheet").replaceChildren(...cards.map(({ button }) => button));
    for (const { seed, canvas, button } of cards) {
      if (!choice || sheet !== this.sheet || !this.dialog.open) return;
      const unsaved = {
        ...choice.unsaved,
        [choice.path]: text.withField("seed", String(seed)).apply(text.doc).toString(),
      };
      const scene = await render({ ...choice, unsaved, seed: undefined, stage: "layout", page: this.page });
      if (scene?.head.layout) drawSmallPlan(canvas, scene.head.layout.plan);
      const [problem] = Object.values(scene?.head.diagnostics ?? {})
        .flat()
        .filter(({ severity }) => severity === 1);
      if (problem) canvas.replaceWith(make("small", {}, problem.message));
      button.disabled = problem !== undefined;
    }
  }

  private pick(seed: number): void {
    const { view } = this.files;
    this.dialog.close();
    this.unshuffle();
    change(view, new MapText(view.state.doc).withField("seed", String(seed)));
  }

  private async freeze(): Promise<void> {
    const choice = this.choice();
    if (!choice) return;
    const layout = (await render({ ...choice, stage: "layout", page: this.page }))?.head.layout;
    if (!layout) throw new Error("the text has an error");
    const name = prompt("The new Map's path", `${choice.path.replace(RECIPE_ENDING, "")}_frozen`)?.trim();
    if (!name) return;
    const path = RECIPE_ENDING.test(name) ? name : `${name}.recipe`;
    if (path in choice.unsaved || (await read(path)).version !== "") throw new Error(`${path} already exists`);
    this.files.start(path, layout.text);
  }
}
