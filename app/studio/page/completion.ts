// The list of completions. It opens as one types, so it must never take an Enter that was meant for a new line.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  insertCompletionText,
  pickedCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { help } from "./dom";
import { offsetOf, positionOf } from "./positions";
import { ask, type Draft, type TextEdit } from "./protocol";

interface Suggestion {
  label: string;
  kind: number;
  detail: string;
  documentation?: { value: string };
  textEdit: TextEdit;
}

/** The protocol's kinds, as CodeMirror's icons. */
const ICONS: Record<number, string> = { 3: "function", 5: "property", 6: "variable", 7: "class", 10: "property" };

/** What each option puts in, and how many characters after the cursor it takes out. */
const edits = new WeakMap<Completion, { text: string; after: number }>();

/** Recipes ignore letter case. */
const sameWord = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

function optionFor({ label, kind, detail, documentation, textEdit }: Suggestion, after: number): Completion {
  const option: Completion = {
    label,
    detail,
    type: ICONS[kind] ?? "enum",
    info: documentation && (() => help(documentation.value)),
    apply: (view, picked, from, to) =>
      view.dispatch({
        ...insertCompletionText(view.state, textEdit.newText, from, to + after),
        annotations: pickedCompletion.of(picked),
      }),
  };
  edits.set(option, { text: textEdit.newText, after });
  return option;
}

async function suggest(draft: Draft, context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/(\b[a-z_]\w*[./]?|\$|= )$/i)) return null;
  const text = context.state.doc;
  const found = (await ask<Suggestion[]>(draft, "completion", positionOf(text, context.pos)).catch(() => null)) ?? [];
  if (!found[0]) return null;
  const from = offsetOf(text, found[0].textEdit.range.start);
  const options = found.map((each) => optionFor(each, offsetOf(text, each.textEdit.range.end) - context.pos));
  const isFinished = (typed: string) => found.some(({ textEdit }) => sameWord(textEdit.newText, typed));
  if (!context.explicit && isFinished(text.sliceString(from, context.pos))) return null;
  return { from, options, validFor: (typed) => /^(?!\d)\w*$/.test(typed) && !isFinished(typed) };
}

/** A list that Ctrl+Space opened stays open on a finished word. Enter then closes it, and goes on to make its line. */
function closeIfTyped(view: EditorView): boolean {
  const option = selectedCompletion(view.state);
  const edit = option && edits.get(option);
  const { head } = view.state.selection.main;
  if (edit?.after === 0 && sameWord(view.state.sliceDoc(Math.max(0, head - edit.text.length), head), edit.text))
    closeCompletion(view);
  return false;
}

export const completion = (draft: () => Draft): Extension => [
  Prec.highest(
    keymap.of([
      { key: "Enter", run: closeIfTyped },
      { key: "Tab", run: acceptCompletion },
    ]),
  ),
  autocompletion({
    override: [(context) => suggest(draft(), context)],
    activateOnCompletion: (option) => /(= |\/)$/.test(edits.get(option)?.text ?? ""),
  }),
];
