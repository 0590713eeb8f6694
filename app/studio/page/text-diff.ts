// Replaces an editor's text by small changes, so that the cursor and the scroll position stay with their lines.
import { isolateHistory } from "@codemirror/commands";
import { ChangeSet, EditorSelection, type EditorState, type TransactionSpec } from "@codemirror/state";
import { diffArrays, diffChars } from "diff";

interface Change {
  from: number;
  to: number;
  insert: string;
}

/** Past this, what is left is replaced whole. */
const PATIENCE_MILLISECONDS = 1000;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
/** What formatting leaves of a line. */
const essence = (line: string) => line.replace(/\s/g, "").toLowerCase();

/** Lines are matched first, since a diff of characters alone may slide a change into a line that only looks alike. */
function changesBetween(old: string, now: string): Change[] {
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  const limit = () => ({ timeout: Math.max(0, deadline - performance.now()) });
  const changes: Change[] = [];
  let at = 0;
  const replace = (before: string, after: string) => {
    const pieces = before === after ? [] : diffChars(before, after, limit());
    if (!pieces) changes.push({ from: at, to: at + before.length, insert: after });
    let from = at;
    for (const { value, added, removed } of pieces ?? []) {
      if (added) changes.push({ from, to: from, insert: value });
      if (removed) changes.push({ from, to: from + value.length, insert: "" });
      if (!added) from += value.length;
    }
    at += before.length;
  };

  const [oldLines, newLines] = [linesOf(old), linesOf(now)];
  const runs = diffArrays(oldLines.map(essence), newLines.map(essence), limit());
  if (!runs) return [{ from: 0, to: old.length, insert: now }];
  let [gone, come] = ["", ""];
  for (const { count, added, removed } of runs) {
    const before = added ? [] : oldLines.splice(0, count);
    const after = removed ? [] : newLines.splice(0, count);
    if (added || removed) {
      gone += before.join("");
      come += after.join("");
      continue;
    }
    replace(gone, come);
    [gone, come] = ["", ""];
    for (const [i, line] of before.entries()) replace(line, after[i] ?? "");
  }
  replace(gone, come);
  return changes;
}

/** One step for undo. */
export function replacement(state: EditorState, text: string): TransactionSpec {
  const changes = ChangeSet.of(changesBetween(state.doc.toString(), text), state.doc.length);
  // At the start of a line the cursor goes with that line, below any that are put in there.
  const moved = (at: number) => changes.mapPos(at, at === state.doc.lineAt(at).from ? 1 : -1);
  const { anchor, head } = state.selection.main;
  return {
    changes,
    selection: EditorSelection.single(moved(anchor), moved(head)),
    annotations: isolateHistory.of("full"),
  };
}
