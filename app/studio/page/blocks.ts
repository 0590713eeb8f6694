// A recipe's lines as a tree, by their indentation alone. So it is there at once, and even for a text with errors.
import type { Line, Text } from "@codemirror/state";

export interface Block {
  /** A block's first word in lower case, "=" for a field, or "|" for a Grid's row. */
  kind: string;
  /** A block's name, or a field's key in lower case. */
  name: string;
  /** A field's value, or a row's characters. */
  value: string;
  /** Where that starts in the text. */
  valueFrom: number;
  line: Line;
  indentation: string;
  children: Block[];
  /** The end of its last line. */
  end: number;
}

const LINE = /^(\s*)(?:\|(.*)|([^\s=]+?)\s*=\s*(.*?)\s*(?:\/\/.*)?|(\w+)\s*([^\s/]*).*)$/d;

function blockOn(line: Line): Block | undefined {
  const match = line.text.trimStart().startsWith("//") ? null : LINE.exec(line.text);
  if (!match) return undefined;
  const [, indentation = "", row, key, value = row ?? "", word, name = key?.toLowerCase() ?? ""] = match;
  const kind = row !== undefined ? "|" : (word?.toLowerCase() ?? "=");
  const valueFrom = line.from + ((match.indices?.[2] ?? match.indices?.[4])?.[0] ?? line.length);
  return { kind, name, value, valueFrom, line, indentation, children: [], end: line.to };
}

const scanned = new WeakMap<Text, Block[]>();

export function rootsOf(doc: Text): Block[] {
  const known = scanned.get(doc);
  if (known) return known;
  const roots: Block[] = [];
  let open: Block[] = [];
  for (let number = 1; number <= doc.lines; ++number) {
    const block = blockOn(doc.line(number));
    if (!block) continue;
    open = open.filter(({ indentation }) => indentation.length < block.indentation.length);
    (open.at(-1)?.children ?? roots).push(block);
    for (const outer of open) outer.end = block.end;
    open.push(block);
  }
  scanned.set(doc, roots);
  return roots;
}

/** Those round an offset, from the outermost. */
export function blocksAt(doc: Text, offset: number, among = rootsOf(doc)): Block[] {
  const block = among.find(({ line, end }) => line.from <= offset && offset <= end);
  return block ? [block, ...blocksAt(doc, offset, block.children)] : [];
}

export const childrenOf = (block: Block | undefined, ...kinds: string[]): Block[] =>
  block?.children.filter(({ kind }) => kinds.includes(kind)) ?? [];

export const fieldOf = (block: Block | undefined, key: string): Block | undefined =>
  childrenOf(block, "=").find(({ name }) => name === key);
