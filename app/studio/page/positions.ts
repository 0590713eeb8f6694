// Between the protocol's lines and columns and CodeMirror's offsets. Both count UTF-16 units.
import type { Text } from "@codemirror/state";
import type { Position, Range } from "./protocol";

export function offsetOf(text: Text, { line, character }: Position): number {
  const found = text.line(Math.min(line + 1, text.lines));
  return Math.min(found.from + character, found.to);
}

export function positionOf(text: Text, offset: number): Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export const spanOf = (text: Text, range: Range) => ({
  from: offsetOf(text, range.start),
  to: offsetOf(text, range.end),
});
