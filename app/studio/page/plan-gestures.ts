// The pointer and the keys on the plan. A gesture changes nothing until it ends, and then makes one edit.
import type { Cell } from "./map-text";
import type { Frame } from "./plan-state";
import { line, rectangle, type Tool } from "./plan-tools";

/** What gestures act on. */
export interface Paper {
  readonly tool: Tool;
  /** The character to paint with. */
  readonly key: string;
  /** Metres for each cell. */
  readonly cell: number;
  cursor: Cell;
  /** Set to undefined, it goes back to showing the whole level. */
  get frame(): Frame;
  set frame(frame: Frame | undefined);
  paint(cells: Cell[], key: string, drag?: [from: Cell, to: Cell]): void;
  /** With a tool that needs no drag. */
  use(cell: Cell): void;
  /** Takes a typed character as the key, if it is one. */
  choose(key: string): boolean;
  turnStorey(by: number): void;
  draw(): void;
}

const STEPS: Record<string, Cell> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class PlanGestures {
  /** Its frame stays, whatever the server answers meanwhile. */
  stroke?: { from: Cell; cells: Cell[]; key: string; isRectangle: boolean; frame: Frame };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly paper: Paper,
  ) {
    // A press takes the focus first, so that a tool can pass it on.
    canvas.onmousedown = (event) => event.preventDefault();
    canvas.onpointerdown = (event) => {
      canvas.focus();
      canvas.setPointerCapture(event.pointerId);
      if (event.button !== 0) return;
      this.stroke = undefined;
      this.moveTo(this.cellAt(event));
      this.press(event.altKey);
    };
    canvas.onpointermove = (event) => {
      if (event.buttons <= 1) return this.moveTo(this.cellAt(event));
      const { scale, x, z } = paper.frame;
      paper.frame = { scale, x: x - event.movementX / scale, z: z - event.movementY / scale };
    };
    canvas.onpointerup = () => this.finish();
    canvas.onpointercancel = canvas.onblur = () => this.cancel();
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onwheel = (event) => {
      event.preventDefault();
      if (!this.stroke) this.zoom(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
    };
    canvas.onkeydown = (event) => {
      if (event.metaKey || (event.ctrlKey && !event.altKey) || !this.type(event.key)) return;
      event.preventDefault();
    };
  }

  cellAt({ offsetX, offsetY }: MouseEvent): Cell {
    const { scale, x, z } = this.paper.frame;
    return [Math.floor((x + offsetX / scale) / this.paper.cell), Math.floor((z + offsetY / scale) / this.paper.cell)];
  }

  cancel(): void {
    this.stroke = undefined;
    this.paper.draw();
  }

  private press(erases: boolean): void {
    const { tool, cursor, key, frame } = this.paper;
    if (tool === "Pencil" || tool === "Rectangle")
      this.stroke = {
        from: cursor,
        cells: [cursor],
        key: erases ? " " : key,
        isRectangle: tool === "Rectangle",
        frame,
      };
    else this.paper.use(cursor);
    this.paper.draw();
  }

  private moveTo(cell: Cell): void {
    const { stroke, paper } = this;
    if (`${cell}` === `${paper.cursor}`) return;
    if (stroke?.isRectangle) stroke.cells = rectangle(stroke.from, cell);
    else stroke?.cells.push(...line(paper.cursor, cell).slice(1));
    paper.cursor = cell;
    paper.draw();
  }

  private finish(): void {
    const { stroke } = this;
    this.cancel();
    if (stroke) this.paper.paint(stroke.cells, stroke.key, [stroke.from, this.paper.cursor]);
  }

  private zoom(by: number, left: number, top: number): void {
    const { scale, x, z } = this.paper.frame;
    const next = Math.min(Math.max(scale * by, 0.3), 80);
    this.paper.frame = { scale: next, x: x + left / scale - left / next, z: z + top / scale - top / next };
  }

  /** Scrolls to the cursor, if that has left the canvas. */
  private reveal(): void {
    const { frame, cursor, cell } = this.paper;
    const into = (start: number, pixels: number, at: number) =>
      Math.max(Math.min(start, at * cell), (at + 1) * cell - pixels / frame.scale);
    const [x, z] = [
      into(frame.x, this.canvas.clientWidth, cursor[0]),
      into(frame.z, this.canvas.clientHeight, cursor[1]),
    ];
    if (x === frame.x && z === frame.z) return;
    if (this.stroke) this.stroke.frame = { ...frame, x, z };
    this.paper.frame = { ...frame, x, z };
  }

  /** Whether the key means anything here. */
  private type(key: string): boolean {
    const { paper } = this;
    const step = STEPS[key];
    if (step) {
      this.moveTo([paper.cursor[0] + step[0], paper.cursor[1] + step[1]]);
      this.reveal();
    } else if (key === " " || key === "Enter") {
      const wasOpen = this.stroke !== undefined;
      if (!wasOpen) this.press(false);
      if (wasOpen || paper.tool === "Pencil") this.finish();
    } else if (key === "Escape") {
      this.cancel();
    } else if (key === "Delete" || key === "Backspace") {
      paper.paint([paper.cursor], " ");
    } else if (key === "PageUp" || key === "PageDown") {
      paper.turnStorey(key === "PageUp" ? 1 : -1);
    } else if (key === "Home") {
      paper.frame = undefined;
    } else if (paper.choose(key)) {
      if (this.stroke) this.stroke.key = key;
      else if (paper.tool === "Pencil") paper.paint([paper.cursor], key);
    } else {
      return false;
    }
    return true;
  }
}
