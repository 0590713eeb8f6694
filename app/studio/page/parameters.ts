// The parameters and the seed. They change the picture but not the text, and show the flags that do the same in a build.
import { controlFor } from "./controls";
import { make, part } from "./dom";
import type { Preview } from "./previews";
import type { Parameter, SeedUse } from "./protocol";

/** The kinds of asset that make no choice by `--seed`. */
const UNSEEDED = ["Sdf", "Texture", "TerrainMap"];

/** For a POSIX shell. */
const quoted = (word: string) => (/^[\w=.+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** Equal while a parameter's own text says the same. */
const declarationOf = (parameter?: Parameter) => JSON.stringify({ ...parameter, flagName: null });

function noteOn({ hasFlag, written }: SeedUse): string {
  if (written === null) return "The random choices lie in other files, so only --seed keeps this picture.";
  if (hasFlag) return `In the text this is seed = ${written}.`;
  return `This is seed = ${written}. Only Set as defaults keeps it, since --seed would also change what other files give.`;
}

export class Parameters {
  private preview?: Preview;

  constructor(private readonly changed: () => void) {
    part("shuffle").onclick = () => {
      if (this.preview) this.preview.seed = 1 + Math.floor(Math.random() * 99999);
      changed();
    };
    part("reset").onclick = () => this.reset({ keepSeed: false });
  }

  show(preview: Preview | undefined): void {
    const isAnother = preview !== this.preview;
    this.preview = preview;
    if (isAnother) this.makeControls();
    this.showFlags();
  }

  reset({ keepSeed }: { keepSeed: boolean }): void {
    if (!this.preview) return;
    this.preview.overrides.clear();
    if (!keepSeed) this.preview.seed = undefined;
    this.makeControls();
    this.changed();
  }

  /** Takes what the text declares now. The controls are made again only if that is new, so a drag goes on undisturbed. */
  declare(parameters: Parameter[]): void {
    const { preview } = this;
    if (!preview) return;
    const before = preview.parameters;
    preview.parameters = parameters;
    // Editing a parameter's text takes back its override, which would otherwise hide the edit.
    const outdated = [...preview.overrides.keys()].filter((name) => {
      const named = (each: Parameter) => each.name === name;
      return declarationOf(before.find(named)) !== declarationOf(parameters.find(named));
    });
    for (const name of outdated) preview.overrides.delete(name);
    if (before.map(declarationOf).join() !== parameters.map(declarationOf).join()) this.makeControls();
    this.showFlags();
    if (outdated.length > 0) this.changed();
  }

  private makeControls(): void {
    const { parameters = [], overrides } = this.preview ?? {};
    const row = (parameter: Parameter) =>
      controlFor(parameter, overrides?.get(parameter.name) ?? parameter.declared, (value) => {
        if (value === parameter.declared) overrides?.delete(parameter.name);
        else overrides?.set(parameter.name, value);
        this.changed();
      });
    const groups = [...new Set(["", ...parameters.map(({ group }) => group)])];
    const rows = groups.flatMap((name) => [
      ...(name ? [make("h3", {}, name)] : []),
      ...parameters.filter(({ group }) => group === name).map(row),
    ]);
    part("parameters").replaceChildren(...rows);
  }

  private showFlags(): void {
    const { parameters = [], overrides, seed, seedUse, picture } = this.preview ?? {};
    const use = seed === undefined ? undefined : seedUse;
    const sets = parameters
      .filter(({ name }) => overrides?.has(name))
      .map(({ name, flagName }) => `--set ${quoted(`${flagName}=${overrides?.get(name)}`)}`);
    part("flags").textContent = [...(use?.hasFlag ? [`--seed ${seed}`] : []), ...sets].join(" ");
    part("seed").textContent = use ? noteOn(use) : "";
    part<HTMLButtonElement>("shuffle").disabled = !picture || UNSEEDED.includes(picture.shown.kind);
    part<HTMLButtonElement>("reset").disabled = sets.length === 0 && seed === undefined;
    part("keep").hidden = sets.length === 0 && !use?.written;
  }
}
