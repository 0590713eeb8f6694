// CodeMirror's side of the language features.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import type { Extension, Text } from "@codemirror/state";
import {
  drawSelection,
  type EditorView,
  highlightActiveLine,
  hoverTooltip,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { complain, make } from "./dom";
import { ask, type Draft, type Position, type Problem, type Range, type TextEdit } from "./protocol";

export interface Host {
  draft(): Draft;
  visit(path: string, at: Position): void;
}

interface Suggestion {
  label: string;
  kind: number;
  detail: string;
  documentation?: { value: string };
  textEdit: TextEdit;
}

export function offsetOf(text: Text, { line, character }: Position): number {
  const found = text.line(Math.min(line + 1, text.lines));
  return Math.min(found.from + character, found.to);
}

function positionOf(text: Text, offset: number): Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

const spanOf = (text: Text, range: Range) => ({ from: offsetOf(text, range.start), to: offsetOf(text, range.end) });

export const marksOf = (text: Text, problems: Problem[]): Diagnostic[] =>
  problems.map(({ range, severity, message }) => ({
    ...spanOf(text, range),
    severity: severity === 1 ? "error" : "warning",
    message,
  }));

/** The server's Markdown has only code in it. */
function help(markdown: string): HTMLElement {
  const fenced = /^`+recipe\n(.*)\n`+$/s.exec(markdown)?.[1];
  const pieces = fenced === undefined ? markdown.split("`") : ["", fenced];
  return make("div", { className: "help" }, ...pieces.map((piece, i) => (i % 2 ? make("code", {}, piece) : piece)));
}

async function suggest(host: Host, context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/(\b[a-z_]\w*[./]?|\$|= )$/i)) return null;
  const text = context.state.doc;
  const found = (await ask<Suggestion[]>(host.draft(), "completion", positionOf(text, context.pos))) ?? [];
  if (!found[0]) return null;
  const kinds: Record<number, string> = { 3: "function", 5: "property", 6: "variable", 7: "class", 10: "property" };
  const from = offsetOf(text, found[0].textEdit.range.start);
  // The list closes on a finished word, so that Enter starts a new line.
  const isFinished = (typed: string) => found.some(({ textEdit }) => textEdit.newText === typed);
  if (!context.explicit && isFinished(text.sliceString(from, context.pos))) return null;
  return {
    from,
    validFor: (typed) => /^\w*$/.test(typed) && !isFinished(typed),
    options: found.map(({ label, kind, detail, documentation, textEdit }) => ({
      label,
      detail,
      type: kinds[kind] ?? "enum",
      apply: textEdit.newText,
      info: documentation && (() => help(documentation.value)),
    })),
  };
}

export function apply(view: EditorView, edits: TextEdit[]): void {
  view.dispatch({
    changes: edits.map(({ range, newText }) => ({ ...spanOf(view.state.doc, range), insert: newText })),
  });
}

export async function format(host: Host, view: EditorView): Promise<void> {
  const text = view.state.doc;
  const edits = (await ask<TextEdit[]>(host.draft(), "formatting")) ?? [];
  if (view.state.doc === text) apply(view, edits);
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
    autocompletion({
      override: [(context) => suggest(host, context)],
      activateOnCompletion: ({ apply }) => /(= |\/)$/.test(String(apply)),
    }),
    hoverTooltip(async ({ state }, offset) => {
      const found = await ask<{ range: Range; contents: { value: string } }>(
        host.draft(),
        "hover",
        positionOf(state.doc, offset),
      );
      if (!found) return null;
      const { from, to } = spanOf(state.doc, found.range);
      return { pos: from, end: to, above: true, create: () => ({ dom: help(found.contents.value) }) };
    }),
    keymap.of([
      command("Shift-Alt-f", format),
      command("Mod-b", goToDefinition),
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
    ]),
  ];
}
