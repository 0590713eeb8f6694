// The control for one parameter.
import { make } from "./dom";
import type { Parameter } from "./protocol";

/** Takes a value as `--set` spells it. */
type Setter = (value: string) => void;

const LARGEST_FLOAT = 3.4e38;

function checkbox(value: string, set: Setter): HTMLElement[] {
  const box = make("input", { type: "checkbox", checked: value === "true" });
  box.oninput = () => set(String(box.checked));
  return [box];
}

/** The picker has no alpha, so that stays as it is. */
function picker(value: string, set: Setter): HTMLElement[] {
  const input = make("input", { type: "color", value: value.slice(0, 7) });
  input.oninput = () => set(input.value + value.slice(7));
  return [input];
}

function menu(choices: string[], value: string, set: Setter): HTMLElement[] {
  const options = choices.map((text) => make("option", { value: text, selected: text === value }, text));
  const select = make("select", {}, ...options);
  select.oninput = () => set(select.value);
  return [select];
}

function slider(range: [number, number], whole: boolean, value: string, set: Setter): HTMLElement[] {
  const [low, high] = whole ? [Math.ceil(range[0]), Math.floor(range[1])] : range;
  const step = whole ? 1 : 10 ** Math.floor(Math.log10((high - low || 1) / 100));
  const input = make("input", { type: "range", min: String(low), max: String(high), step: String(step), value });
  const readout = make("output", {}, value);
  input.oninput = () => {
    readout.value = input.value;
    set(input.value);
  };
  return [input, readout];
}

/** Why a box's number is refused, or "". */
function objectionTo(number: number, whole: boolean): string {
  if (Number.isNaN(number)) return "A number is needed.";
  if (Math.abs(number) > LARGEST_FLOAT) return `${number} is too large.`;
  return whole && !Number.isInteger(number) ? `${number} is not a whole number.` : "";
}

/** While what is typed is refused, the value from before the typing holds, and leaving the box puts that back. */
function numberBox(whole: boolean, value: string, set: Setter): HTMLElement[] {
  const input = make("input", { type: "number", step: whole ? "1" : "any", value });
  const refusal = make("small", { role: "alert" });
  let accepted = value;
  input.oninput = () => {
    const objection = objectionTo(input.valueAsNumber, whole);
    refusal.textContent = objection;
    input.ariaInvalid = String(objection !== "");
    set(objection === "" ? String(input.valueAsNumber) : accepted);
  };
  input.onchange = () => {
    if (objectionTo(input.valueAsNumber, whole) === "") accepted = String(input.valueAsNumber);
  };
  input.onblur = () => {
    if (input.ariaInvalid === "true") input.value = accepted;
    input.ariaInvalid = "false";
  };
  return [input, refusal];
}

function partsFor({ kind, range, choices }: Parameter, value: string, set: Setter): HTMLElement[] {
  if (kind === "boolean") return checkbox(value, set);
  if (kind === "color") return picker(value, set);
  if (kind === "name") return menu(choices, value, set);
  return range ? slider(range, kind === "integer", value, set) : numberBox(kind === "integer", value, set);
}

/** A labelled row. `set` is only ever given a value that the parameter takes. */
export function controlFor(parameter: Parameter, value: string, set: Setter): HTMLElement {
  const parts = partsFor(parameter, value, set);
  parts[0]?.setAttribute("aria-label", parameter.name);
  return make("label", { title: parameter.summary }, make("span", {}, parameter.name), ...parts);
}
