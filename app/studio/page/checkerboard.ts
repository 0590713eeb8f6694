import { make } from "./dom";

/** The side of a square, in CSS pixels. */
export const SQUARE = 8;

/** Two squares by two of what shows through a transparent picture, with `scale` pixels to the CSS pixel. */
export function checkerboard(scale: number): HTMLCanvasElement {
  const side = Math.max(1, Math.round(SQUARE * scale));
  const canvas = make("canvas", { width: 2 * side, height: 2 * side });
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  context.fillStyle = "#484848";
  context.fillRect(0, 0, 2 * side, 2 * side);
  context.fillStyle = "#686868";
  context.fillRect(0, 0, side, side);
  context.fillRect(side, side, side, side);
  return canvas;
}
