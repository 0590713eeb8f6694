import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { RECIPE_ENDING } from "./protocol";

function value(stream: StringStream): string | null {
  if (stream.match(/^"(\\.|[^"])*"?/)) return "string";
  if (stream.match(/^#\w*/)) return "atom";
  if (stream.match(/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/i)) return "number";
  if (stream.match(/^(true|false|null)\b/i)) return "atom";
  if (stream.match(/^\w+(?=\s*\()/)) return "macroName";
  if (stream.match(/^\$?\w+/)) return "variableName";
  stream.next();
  return "punctuation";
}

/** A line's shape tells its parts, so no list of words is needed. `open` counts the brackets of a value. */
const recipe = StreamLanguage.define<{ open: number; header: boolean }>({
  startState: () => ({ open: 0, header: false }),
  token(stream, state) {
    if (stream.sol()) state.header = false;
    if (stream.eatSpace()) return null;
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.start === stream.string.search(/\S/)) {
      if (stream.match(/^\|.*/)) return "string";
      if (stream.match(/^\w+(?=\s*=(?!=))/)) {
        state.open = 0;
        return "propertyName";
      }
      state.header = state.open <= 0 && Boolean(stream.match(/^\w+/));
      if (state.header) return "keyword";
    }
    if (state.header && stream.match(/^[\w-]+/)) return "className";
    state.open += stream.peek() === "(" ? 1 : stream.peek() === ")" ? -1 : 0;
    return value(stream);
  },
  languageData: { commentTokens: { line: "//" } },
});

const json = StreamLanguage.define({
  token: (stream) => (stream.eatSpace() ? null : stream.match(/^"[^"]*"(?=\s*:)/) ? "propertyName" : value(stream)),
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "#7d8394", fontStyle: "italic" },
  { tag: tags.keyword, color: "#f0a94b", fontWeight: "600" },
  { tag: tags.className, color: "#f3e3c3", fontWeight: "600" },
  { tag: tags.propertyName, color: "#8fb8e8" },
  { tag: tags.macroName, color: "#c9a4ef" },
  { tag: [tags.number, tags.atom], color: "#7fd4b8" },
  { tag: tags.string, color: "#b5cf85" },
  { tag: tags.punctuation, color: "#8d92a0" },
]);

const underliner = new MatchDecorator({
  regexp: /#[0-9a-f]{6}(?:[0-9a-f]{2})?\b/gi,
  decoration: ([hex]) => Decoration.mark({ attributes: { style: `box-shadow: 0 3px ${hex}` } }),
});
const swatches = ViewPlugin.define(
  (view) => ({
    marks: underliner.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = underliner.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

const theme = EditorView.theme(
  {
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "12.5px / 1.55 var(--mono)", scrollbarWidth: "thin" },
    ".cm-gutters": { background: "var(--back)", color: "#5b606e", border: "none" },
    ".cm-activeLine": { background: "#ffffff08" },
    ".cm-tooltip": { background: "var(--raised)", border: "1px solid #41454f", borderRadius: "5px" },
  },
  { dark: true },
);

export const highlighting = (path: string): Extension => [
  RECIPE_ENDING.test(path) ? recipe : json,
  syntaxHighlighting(colours),
  swatches,
  theme,
];
