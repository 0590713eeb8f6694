import type { Cell } from "./map-text";

/** Which metres of a storey are on the canvas. */
export interface Frame {
  /** CSS pixels for each. */
  scale: number;
  /** The point at the top left corner. */
  x: number;
  z: number;
}

/** What the plan remembers of one Map. */
export class PlanState {
  /** By its name. Undefined until one is chosen. */
  storey?: string;
  /** Its place among the storey's. */
  grid = 0;
  key = ".";
  cursor: Cell = [0, 0];
  /** Undefined while the whole level is kept in view. */
  frame?: Frame;
}
