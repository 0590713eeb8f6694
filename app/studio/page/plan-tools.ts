// The cells that each of the plan's tools covers.
import type { Cell } from "./map-text";

export const TOOLS = ["Pencil", "Rectangle", "Fill", "Pick", "Stand"] as const;
export type Tool = (typeof TOOLS)[number];

/** It steps along one axis at a time, since nobody can walk between cells that meet at a corner. */
export function line([fromX, fromZ]: Cell, [toX, toZ]: Cell): Cell[] {
  const [across, down] = [Math.abs(toX - fromX), Math.abs(toZ - fromZ)];
  const cells: Cell[] = [[fromX, fromZ]];
  for (let [x, z] = [0, 0]; x < across || z < down; ) {
    if ((x + 0.5) * down < (z + 0.5) * across || z === down) ++x;
    else ++z;
    cells.push([fromX + x * Math.sign(toX - fromX), fromZ + z * Math.sign(toZ - fromZ)]);
  }
  return cells;
}

export function rectangle([fromX, fromZ]: Cell, [toX, toZ]: Cell): Cell[] {
  const cells: Cell[] = [];
  for (let z = Math.min(fromZ, toZ); z <= Math.max(fromZ, toZ); ++z) {
    for (let x = Math.min(fromX, toX); x <= Math.max(fromX, toX); ++x) cells.push([x, z]);
  }
  return cells;
}

/** The cells with one character that are joined to `start`, within so many columns and rows. */
export function patch(rows: string[][], start: Cell, [width, depth]: Cell): Cell[] {
  const at = ([x, z]: Cell) => rows[z]?.[x] ?? " ";
  const seen = new Uint8Array(width * depth);
  const cells: Cell[] = [];
  const visit = (x: number, z: number) => {
    if (x < 0 || z < 0 || x >= width || z >= depth || seen[z * width + x] || at([x, z]) !== at(start)) return;
    seen[z * width + x] = 1;
    cells.push([x, z]);
  };
  visit(...start);
  for (const [x, z] of cells) {
    visit(x - 1, z);
    visit(x + 1, z);
    visit(x, z - 1);
    visit(x, z + 1);
  }
  return cells;
}
