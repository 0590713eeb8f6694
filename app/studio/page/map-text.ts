// A Map's storeys and Grids as they are typed, and the edits that the plan makes of them. Each edit leaves all other
// lines as they were.
import { ChangeSet, type ChangeSpec, type Text } from "@codemirror/state";
import { type Block, childrenOf, fieldOf, rootsOf } from "./blocks";

/** A column and a row. */
export type Cell = readonly [number, number];

export interface Grid {
  block: Block;
  lines: Block[];
  rows: string[][];
}

export interface Storey {
  /** Empty for the Map's own. */
  name: string;
  block: Block;
  /** Metres for each character. */
  cell: number;
  grids: Grid[];
}

/** In metres. */
export const MOST_SIDE = 1024;
const AT = /^I2\s*\(\s*(\d+)\s*,\s*(\d+)\s*\)$/i;

/** Clockwise. */
export const COMPASS = ["South", "West", "North", "East"];

const segmenter = new Intl.Segmenter();

/** As people see them. */
export const charactersOf = (text: string): string[] =>
  /^[ -~]*$/.test(text) ? [...text] : Array.from(segmenter.segment(text), ({ segment }) => segment);

const numberIn = (block: Block | undefined, key: string) => Number(fieldOf(block, key)?.value) || undefined;
const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

function gridOf(block: Block): Grid {
  const lines = childrenOf(block, "|");
  return { block, lines, rows: lines.map(({ value }) => charactersOf(value)) };
}

export class MapText {
  /** Undefined unless the text is a Map. */
  readonly root?: Block;
  readonly storeys: Storey[];

  constructor(readonly doc: Text) {
    const root = rootsOf(doc).find(({ kind }) => kind === "map");
    this.root = root;
    this.storeys = (root ? [root, ...childrenOf(root, "storey")] : []).map((block) => ({
      name: block === root ? "" : block.name,
      block,
      cell: numberIn(block, "cell") ?? numberIn(root, "cell") ?? 1,
      grids: childrenOf(block, "grid").map(gridOf),
    }));
  }

  field(key: string): string | undefined {
    return fieldOf(this.root, key)?.value;
  }

  storey(name: string): Storey | undefined {
    return this.storeys.find((storey) => storey.name.toLowerCase() === name.toLowerCase());
  }

  /** What lies between two storeys that have the Map's ceiling height and some rock. */
  get storeyHeight(): number {
    return Math.ceil((numberIn(this.root, "ceiling_height") ?? 3) + 0.4);
  }

  /** Of the Map itself. */
  withField(key: string, value: string): ChangeSet {
    const field = fieldOf(this.root, key);
    if (!field)
      return this.withLines(
        this.root,
        [`${key} = ${value}`],
        childrenOf(this.root, "=").at(-1)?.end ?? this.root?.line.to,
      );
    return this.changes({ from: field.valueFrom, to: field.valueFrom + field.value.length, insert: value });
  }

  /** `lines` are indented by two spaces for each level, and get the text's own indentation. */
  withLines(parent: Block | undefined, lines: string[], after = parent?.end): ChangeSet {
    if (!parent || after === undefined) throw new Error("the text is not a Map");
    const step = this.root?.children[0]?.indentation.slice(this.root.indentation.length) ?? "  ";
    const inside = parent.children[0]?.indentation ?? parent.indentation + step;
    const indented = lines.map(
      (line) => `\n${inside}${line.replace(/^(?: {2})*/, (lead) => step.repeat(lead.length / 2))}`,
    );
    return this.changes({ from: after, insert: indented.join("") });
  }

  /** It goes after the other Symbols, or else before the first Grid or Storey. */
  withSymbol(key: string, body: string[]): ChangeSet {
    const last = childrenOf(this.root, "symbol").at(-1) ?? childrenOf(this.root, "=").at(-1);
    const lines = ["Symbol", `  keys = "${key}"`, ...body.map((line) => `  ${line}`)];
    return this.withLines(this.root, lines, last?.end ?? this.root?.line.to);
  }

  /** Undefined unless the Symbol of `key` has a Place or a Marker that faces a point of the compass. */
  facingOf(key: string): { point: number; rises: boolean; turnedTo(point: number): ChangeSet } | undefined {
    const symbol = childrenOf(this.root, "symbol").findLast((each) =>
      fieldOf(each, "keys")?.value.slice(1, -1).includes(key),
    );
    const [placed] = childrenOf(symbol, "place", "marker");
    const facing = fieldOf(placed, "facing");
    const point = COMPASS.findIndex((word) => word.toLowerCase() === facing?.value.toLowerCase());
    if (!facing || point < 0) return undefined;
    const { value, valueFrom: from } = facing;
    return {
      point,
      rises: fieldOf(childrenOf(placed, "set")[0], "rise") !== undefined,
      turnedTo: (to) => this.changes({ from, to: from + value.length, insert: COMPASS[to % 4] }),
    };
  }

  /** Whether `painted` can take cells above or left of the first. */
  get canMove(): boolean {
    return this.places().every(({ value }) => AT.test(value));
  }

  /**
   * Puts a character in cells of a Grid, which grows to hold them. For cells above or left of its first, all in the Map
   * moves, by the metres that are returned.
   */
  painted(storey: Storey, grid: Grid, cells: Cell[], key: string): { changes: ChangeSet; moved: Cell } {
    const unit = this.storeys.reduce((all, { cell }) => (all * cell) / greatestDivisor(all, cell), 1);
    const need = (axis: 0 | 1) => cells.reduce((most, cell) => Math.max(most, -cell[axis] * storey.cell), 0);
    const moved: Cell = key === " " ? [0, 0] : [Math.ceil(need(0) / unit) * unit, Math.ceil(need(1) / unit) * unit];
    const changes: ChangeSpec[] = [];
    for (const { cell, grids, block } of this.storeys) {
      const [across, down] = [moved[0] / cell, moved[1] / cell];
      for (const each of grids) {
        if (each !== grid && (across + down === 0 || each.rows.length === 0)) continue;
        const old = each.rows.map((row) => (row.length > 0 ? [...Array<string>(across).fill(" "), ...row] : []));
        const rows = [...Array.from({ length: down }, (): string[] => []), ...old];
        for (const [x, z] of each === grid ? cells : []) put(rows, x + across, z + down, key);
        changes.push(...this.rowChanges(each, rows, down));
      }
      for (const { value, valueFrom: from } of across + down > 0 ? this.places(block) : []) {
        const [, x, z] = AT.exec(value) ?? [];
        changes.push({ from, to: from + value.length, insert: `I2(${Number(x) + across}, ${Number(z) + down})` });
      }
    }
    return { changes: this.changes(changes), moved };
  }

  private changes(spec: ChangeSpec): ChangeSet {
    return ChangeSet.of(spec, this.doc.length);
  }

  /** The `at` fields of a storey, or of all. */
  private places(storey?: Block): Block[] {
    const blocks = storey ? [storey] : this.storeys.map(({ block }) => block);
    const placed = blocks.flatMap((block) => childrenOf(block, "place", "marker", "room"));
    return placed.flatMap((block) => fieldOf(block, "at") ?? []);
  }

  /** The first `added` of `rows` are new, and so are any past the Grid's last. */
  private rowChanges({ block, lines }: Grid, rows: string[][], added: number): ChangeSpec[] {
    const texts = rows.map((row) => row.join(""));
    const step = block.indentation.endsWith("\t") ? "\t" : "  ";
    const fresh = (some: string[]) =>
      some.map((text) => `\n${lines[0]?.indentation ?? block.indentation + step}|${text}`).join("");
    const changed = lines.map(({ value, valueFrom }, i) => difference(value, texts[added + i] ?? "", valueFrom));
    return [
      { from: block.line.to, insert: fresh(texts.slice(0, added)) },
      ...changed,
      { from: (lines.at(-1) ?? block).line.to, insert: fresh(texts.slice(added + lines.length)) },
    ];
  }
}

/** A space grows nothing, and leaves none at the end of its row. */
function put(rows: string[][], x: number, z: number, key: string): void {
  if (key === " " && rows[z]?.[x] === undefined) return;
  while (rows.length <= z) rows.push([]);
  const row = rows[z] ?? [];
  while (row.length < x) row.push(" ");
  row[x] = key;
  while (key === " " && row.at(-1) === " ") row.pop();
}

/** The least that makes one row another, in whole characters. */
function difference(old: string, now: string, from: number): ChangeSpec {
  const [before, after] = [charactersOf(old), charactersOf(now)];
  while (before.length > 0 && before.at(-1) === after.at(-1)) {
    before.pop();
    after.pop();
  }
  let same = 0;
  while (same < before.length && before[same] === after[same]) ++same;
  const start = from + before.slice(0, same).join("").length;
  return { from: start, to: from + before.join("").length, insert: after.slice(same).join("") };
}
