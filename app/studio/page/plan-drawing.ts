// Draws one storey from above. The cells are the server's, and the characters over them are those of the text.
import type { Cell, Storey } from "./map-text";
import type { Frame } from "./plan-state";
import type { Marker, Plan, StoreyPlan } from "./protocol";
import type { Survey } from "./survey";

interface Drawing {
  frame: Frame;
  plan: Plan;
  /** The storey's place in that; -1 if it has none. */
  number: number;
  survey?: Survey;
  storey?: Storey;
  grid: number;
  /** The gesture under way. */
  stroke?: { cells: Cell[]; key: string };
  cursor?: Cell;
  /** For each key that faces a point of the compass, its quarter turns clockwise from South. */
  facings: Map<string, number | undefined>;
  walker?: { x: number; z: number; yaw: number };
}

type Context = CanvasRenderingContext2D;

const ROCK = "#101114";
const CELLS: Record<string, string> = { "#": "#33363f", ".": "#77736a", o: "#1b2a44", "~": "#665c70" };
const NEIGHBOUR = "#ffffff22";
const REACHED = "#4f9d69";
const GATE = "#d9c04a";
const LEDGE = "#8a94a6";
/** For islands that cannot be reached. */
const CUT_OFF = ["#e5484d", "#e2609c", "#e8762c"];
const ACCENT = "#f0a94b";

/** Calls `visit` for each character that is in view, where each has `cell` metres. */
function eachInView(
  { canvas }: Context,
  { scale, x, z }: Frame,
  rows: ArrayLike<string>[],
  cell: number,
  visit: (key: string, column: number, row: number) => void,
): void {
  const first = (at: number) => Math.max(0, Math.floor(at / cell));
  const [right, bottom] = [(x + canvas.clientWidth / scale) / cell, (z + canvas.clientHeight / scale) / cell];
  for (let row = first(z); row < Math.min(rows.length, bottom); ++row) {
    const keys = rows[row] ?? "";
    for (let column = first(x); column < Math.min(keys.length, right); ++column) {
      if (keys[column] !== " ") visit(keys[column] ?? "", column, row);
    }
  }
}

function fillCells(context: Context, { rows }: StoreyPlan): void {
  for (const [row, keys] of rows.entries()) {
    for (const { 0: run, 1: key = "", index } of keys.matchAll(/(\S)\1*/g)) {
      context.fillStyle = CELLS[key] ?? ROCK;
      context.fillRect(index, row, run.length, 1.02);
    }
  }
}

const islandsOf = new WeakMap<Survey, Map<string, Path2D>[]>();

/** For each storey, a path for each colour. */
function islandPaths(survey: Survey): Map<string, Path2D>[] {
  const known = islandsOf.get(survey);
  if (known) return known;
  const storeys: Map<string, Path2D>[] = [];
  for (const { triangle, storey, island, reach } of survey.footholds()) {
    const colour = { reached: REACHED, gate: GATE, ledge: LEDGE, "cut off": CUT_OFF[island % 3] ?? "" }[reach];
    const paths = storeys[storey] ?? new Map<string, Path2D>();
    const path = paths.get(colour) ?? new Path2D();
    storeys[storey] = paths.set(colour, path);
    path.moveTo(triangle.a.x, triangle.a.z);
    path.lineTo(triangle.b.x, triangle.b.z);
    path.lineTo(triangle.c.x, triangle.c.z);
  }
  islandsOf.set(survey, storeys);
  return storeys;
}

/** Text is drawn in pixels, since a font has no size of a fraction of one. */
function write(
  context: Context,
  { scale }: Frame,
  text: string,
  x: number,
  z: number,
  size: number,
  colour: string,
): void {
  context.save();
  context.scale(1 / scale, 1 / scale);
  context.font = `600 ${size}px ui-monospace, "DejaVu Sans Mono", monospace`;
  context.fillStyle = colour;
  if (text.length > 2) {
    context.lineWidth = 3;
    context.strokeStyle = "#000c";
    context.strokeText(text, x * scale, z * scale);
  }
  context.fillText(text, x * scale, z * scale);
  context.restore();
}

function drawLines(context: Context, frame: Frame, cell: number): void {
  const { scale, x, z } = frame;
  if (scale * cell < 7) return;
  const [width, depth] = [context.canvas.clientWidth / scale, context.canvas.clientHeight / scale];
  context.fillStyle = "#8080802a";
  for (let at = Math.ceil(x / cell) * cell; at < x + width; at += cell) context.fillRect(at, z, 1 / scale, depth);
  for (let at = Math.ceil(z / cell) * cell; at < z + depth; at += cell) context.fillRect(x, at, width, 1 / scale);
}

/** Where a storey above or below is open and this one is not, so that stairs can be lined up. */
function drawNeighbours(context: Context, { frame, plan, number }: Drawing): void {
  context.fillStyle = NEIGHBOUR;
  for (const other of number < 0 ? plan.slice(-1) : [plan[number - 1], plan[number + 1]]) {
    eachInView(context, frame, other?.rows ?? [], 1, (key, x, z) => {
      if (key !== "#" && (plan[number]?.rows[z]?.[x] ?? " ") === " ") context.fillRect(x + 0.12, z + 0.12, 0.76, 0.76);
    });
  }
}

/** A triangle whose tip is `reach` from a point, towards South and then so many radians clockwise. */
function arrow(context: Context, x: number, z: number, turn: number, reach: number, size: number): void {
  context.save();
  context.translate(x, z);
  context.rotate(turn);
  context.fill(new Path2D(`M0 ${reach} l${0.7 * size} ${-size} h${-1.4 * size} z`));
  context.restore();
}

function drawCharacters(context: Context, { frame, storey, grid, facings }: Drawing): void {
  const cell = storey?.cell ?? 1;
  const side = frame.scale * cell;
  const chosen = storey?.grids[grid];
  for (const each of side < 7 ? [] : (storey?.grids ?? [])) {
    eachInView(context, frame, each.rows, cell, (key, x, z) => {
      const isPlain = key === "." || key === "#";
      if (each !== chosen && (isPlain || (chosen?.rows[z]?.[x] ?? " ").replace(".", " ") !== " ")) return;
      const colour = each === chosen && !isPlain ? "#ffffff" : "#ffffff55";
      const facing = facings.get(key);
      context.fillStyle = colour;
      if (facing !== undefined)
        arrow(context, (x + 0.5) * cell, (z + 0.5) * cell, (facing * Math.PI) / 2, 0.56 * cell, 0.22 * cell);
      write(
        context,
        frame,
        key === "." ? "·" : key,
        (x + 0.5) * cell,
        (z + 0.53) * cell,
        Math.min(side * 0.8, 22),
        colour,
      );
    });
  }
}

function ring(context: Context, x: number, z: number, radius: number): void {
  context.beginPath();
  context.arc(x, z, radius, 0, 2 * Math.PI);
}

function drawMarker(context: Context, frame: Frame, { name, position: [x, , z], facing, isCutOff }: Marker): void {
  const radius = Math.max(0.42, 4 / frame.scale);
  context.strokeStyle = isCutOff ? "#ff3b30" : "#6fd3ff";
  context.lineWidth = 2 / frame.scale;
  ring(context, x, z, radius);
  const stroke = (degrees: number, from: number, to: number) => {
    const [across, down] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    context.moveTo(x + across * from * radius, z + down * from * radius);
    context.lineTo(x + across * to * radius, z + down * to * radius);
  };
  if (facing !== null) stroke(facing, 1, 1.7);
  if (isCutOff) for (const degrees of [45, 135]) stroke(degrees, -1.3, 1.3);
  context.stroke();
  if (frame.scale >= 10) write(context, frame, `${name} `, x, z + radius + 8 / frame.scale, 10, context.strokeStyle);
}

function drawThings(context: Context, { frame, plan, number, survey }: Drawing): void {
  context.lineWidth = 1 / frame.scale;
  context.strokeStyle = "#c7a6ff";
  for (const { x, z, width, depth, label } of plan[number]?.areas ?? []) {
    context.strokeRect(x, z, width, depth);
    const name = label.slice(label.lastIndexOf("/") + 1);
    if (name.length * 6 < width * frame.scale + 12)
      write(context, frame, name, x + width / 2, z + 7 / frame.scale, 10, "#c7a6ff");
  }
  context.fillStyle = "#ffe066";
  for (const [x, z] of plan[number]?.lights ?? []) {
    ring(context, x, z, Math.max(0.13, 2 / frame.scale));
    context.fill();
  }
  for (const marker of survey?.markers ?? []) if (marker.storey === number) drawMarker(context, frame, marker);
}

export function drawPlan(canvas: HTMLCanvasElement, drawing: Drawing): void {
  const { frame, plan, number, survey, storey, stroke, cursor } = drawing;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  if (!context) return;
  context.fillStyle = ROCK;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(frame.scale * devicePixelRatio, frame.scale * devicePixelRatio);
  context.translate(-frame.x, -frame.z);
  context.textAlign = "center";
  context.textBaseline = "middle";
  const cell = storey?.cell ?? plan[number]?.cell ?? 1;
  if (plan[number]) fillCells(context, plan[number]);
  drawNeighbours(context, drawing);
  for (const [colour, path] of (survey && islandPaths(survey)[number]) ?? []) {
    context.fillStyle = colour;
    context.fill(path);
  }
  drawLines(context, frame, cell);
  drawCharacters(context, drawing);
  drawThings(context, drawing);
  context.fillStyle = ACCENT;
  const size = Math.max(0.7, 10 / frame.scale);
  if (drawing.walker)
    arrow(context, drawing.walker.x, drawing.walker.z, Math.PI - drawing.walker.yaw, 0.7 * size, size);
  context.fillStyle = stroke?.key === " " ? "#000000b0" : `${ACCENT}b0`;
  for (const [x, z] of stroke?.cells ?? []) context.fillRect(x * cell, z * cell, cell, cell);
  context.strokeStyle = ACCENT;
  context.lineWidth = 2 / frame.scale;
  if (cursor) context.strokeRect(cursor[0] * cell, cursor[1] * cell, cell, cell);
}

/** All the storeys side by side, from the highest. */
export function drawSmallPlan(canvas: HTMLCanvasElement, plan: Plan): void {
  const context = canvas.getContext("2d");
  const width = Math.max(...plan.map(({ rows }) => rows[0]?.length ?? 0)) + 2;
  const depth = Math.max(...plan.map(({ rows }) => rows.length)) + 2;
  const columns = Math.min(plan.length, Math.ceil(Math.sqrt(2 * plan.length)));
  const rows = Math.ceil(plan.length / columns);
  const scale = Math.min(canvas.width / (columns * width), canvas.height / (rows * depth));
  canvas.height = rows * depth * scale;
  for (const [i, storey] of plan.toReversed().entries()) {
    const left = (canvas.width - columns * width * scale) / 2 + ((i % columns) * width + 1) * scale;
    context?.setTransform(scale, 0, 0, scale, left, (Math.floor(i / columns) * depth + 1) * scale);
    if (context) fillCells(context, storey);
  }
}
