// Sliders and pickers. They change the picture as `--set` and `--seed` do, and the text only on request.
import { make, part } from "./dom";
import type { Parameter, TextEdit } from "./protocol";

type Control = HTMLInputElement | HTMLSelectElement;

function controlFor({ kind, range, choices }: Parameter, value: string): Control {
  if (kind === "boolean") return make("input", { type: "checkbox", checked: value === "true" });
  if (kind === "color") return make("input", { type: "color", value: value.slice(0, 7) });
  if (kind === "name")
    return make(
      "select",
      {},
      ...choices.map((text) => make("option", { value: text, selected: text === value }, text)),
    );
  const whole = kind === "integer";
  if (!range) return make("input", { type: "number", step: whole ? "1" : "any", value });
  const [low, high] = whole ? [Math.ceil(range[0]), Math.floor(range[1])] : range;
  const step = whole ? 1 : 10 ** Math.floor(Math.log10((high - low || 1) / 100));
  return make("input", { type: "range", min: String(low), max: String(high), step: String(step), value });
}

/** For a POSIX shell. */
const quoted = (word: string) => (/^[\w=.+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

export class Parameters {
  overrides = new Map<string, string>();
  seed?: number;
  private declared: Parameter[] = [];
  private signature = "";

  constructor(private readonly changed: () => void) {
    part("shuffle").onclick = () => {
      this.seed = 1 + Math.floor(Math.random() * 99999);
      this.announce();
    };
    part("reset").onclick = () => {
      this.clear();
      changed();
    };
  }

  clear(): void {
    this.overrides.clear();
    this.seed = undefined;
    this.signature = "";
    this.showFlags();
  }

  /** The controls are made again only when a declaration changes, so a drag goes on undisturbed. */
  show(parameters: Parameter[]): void {
    const signatureOf = (parameter?: Parameter) => JSON.stringify({ ...parameter, at: null });
    const signature = `[${parameters.map(signatureOf)}]`;
    const before = this.declared;
    this.declared = parameters;
    this.showFlags();
    if (signature === this.signature) return;
    // Editing a parameter's text takes back its override, which would otherwise hide the edit.
    const outdated = [...this.overrides.keys()].filter((name) => {
      const named = (each: Parameter) => each.name === name;
      return signatureOf(before.find(named)) !== signatureOf(parameters.find(named));
    });
    for (const name of outdated) this.overrides.delete(name);
    this.signature = signature;
    const groups = [...new Set(["", ...parameters.map(({ group }) => group)])];
    const rows = groups.flatMap((name) => [
      ...(name ? [make("h3", {}, name)] : []),
      ...parameters.filter(({ group }) => group === name).map((parameter) => this.row(parameter)),
    ]);
    part("parameters").replaceChildren(...rows);
    if (outdated.length > 0) this.announce();
  }

  /** What would make each changed value its parameter's default, in the text that was last rendered. */
  edits(isJson: boolean): TextEdit[] {
    return this.declared.flatMap(({ name, kind, declared, at }) => {
      const value = this.overrides.get(name) ?? declared;
      const isString = kind === "name" || (kind === "color" && isJson);
      return at && value !== declared ? [{ range: at, newText: isString ? JSON.stringify(value) : value }] : [];
    });
  }

  private row(parameter: Parameter): HTMLElement {
    const value = this.overrides.get(parameter.name) ?? parameter.declared;
    const control = controlFor(parameter, value);
    const readout = make("output", {}, control.type === "range" ? value : "");
    control.ariaLabel = parameter.name;
    control.oninput = () => {
      const alpha = parameter.kind === "color" ? parameter.declared.slice(7) : "";
      const text =
        "checked" in control && control.type === "checkbox" ? String(control.checked) : control.value + alpha;
      if (text === "") return;
      if (control.type === "range") readout.value = text;
      this.overrides.set(parameter.name, text);
      this.announce();
    };
    return make("label", { title: parameter.summary }, make("span", {}, parameter.name), control, readout);
  }

  private announce(): void {
    this.showFlags();
    this.changed();
  }

  private showFlags(): void {
    const sets = [...this.overrides].map(([name, value]) => `--set ${quoted(`${name}=${value}`)}`);
    const flags = [...(this.seed === undefined ? [] : [`--seed ${this.seed}`]), ...sets].join(" ");
    part("flags").textContent = flags;
    part<HTMLButtonElement>("reset").disabled = flags === "";
    part("keep").hidden = this.edits(false).length === 0;
  }
}
