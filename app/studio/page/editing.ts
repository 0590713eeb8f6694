// CodeMirror's side of the language features.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import type { ChangeSpec, Extension, Text } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import { completion } from "./completion";
import { help } from "./dom";
import { complain, notify, withdraw } from "./notices";
import { positionOf, spanOf } from "./positions";
import {
  ask,
  type Draft,
  formatted,
  messageOf,
  type Position,
  type Problem,
  type Range,
  RECIPE_ENDING,
  type TextEdit,
} from "./protocol";
import { replacement } from "./text-diff";

export interface Host {
  draft(): Draft;
  visit(path: string, at: Position): void;
}

export const marksOf = (text: Text, problems: Problem[]): Diagnostic[] =>
  problems.map(({ range, severity, message }) => ({
    ...spanOf(text, range),
    severity: severity === 1 ? "error" : "warning",
    message,
  }));

/** One step for undo, which the editor scrolls to. */
export function change(view: EditorView, spec: ChangeSpec): void {
  const changes = view.state.changes(spec);
  let last = 0;
  changes.iterChangedRanges((_from, _to, _newFrom, newTo) => {
    last = newTo;
  });
  const effects = changes.empty ? [] : EditorView.scrollIntoView(last, { yMargin: 40 });
  view.dispatch({ changes, effects, annotations: isolateHistory.of("full") });
}

export function apply(view: EditorView, edits: TextEdit[]): void {
  change(
    view,
    edits.map(({ range, newText }) => ({ ...spanOf(view.state.doc, range), insert: newText })),
  );
}

export async function format(host: Host, view: EditorView): Promise<void> {
  const text = view.state.doc;
  view.focus();
  withdraw("format");
  try {
    if (!RECIPE_ENDING.test(host.draft().path)) throw new Error("it is not a recipe");
    const tidy = await formatted(text.toString());
    if (view.state.doc === text) view.dispatch(replacement(view.state, tidy));
  } catch (error) {
    notify("format", `The text was not formatted: ${messageOf(error)}.`);
  }
}

async function goToDefinition(host: Host, view: EditorView): Promise<void> {
  const at = positionOf(view.state.doc, view.state.selection.main.head);
  const found = await ask<{ uri: string; range: Range }>(host.draft(), "definition", at);
  if (found) host.visit(found.uri, found.range.start);
}

export function editing(host: Host): Extension {
  const command = (key: string, act: (host: Host, view: EditorView) => Promise<void>) => ({
    key,
    run: (view: EditorView) => Boolean(act(host, view).catch(complain)),
  });
  return [
    lineNumbers(),
    lintGutter(),
    history(),
    drawSelection(),
    highlightActiveLine(),
    highlightSelectionMatches(),
    bracketMatching(),
    completion(() => host.draft()),
    EditorView.updateListener.of(({ docChanged }) => docChanged && withdraw("format")),
    hoverTooltip(async ({ state }, offset) => {
      const found = await ask<{ range: Range; contents: { value: string } }>(
        host.draft(),
        "hover",
        positionOf(state.doc, offset),
      ).catch(() => null);
      if (!found) return null;
      const { from, to } = spanOf(state.doc, found.range);
      return { pos: from, end: to, above: true, create: () => ({ dom: help(found.contents.value) }) };
    }),
    keymap.of([
      command("Shift-Alt-f", format),
      command("Mod-b", goToDefinition),
      indentWithTab,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
    ]),
  ];
}
