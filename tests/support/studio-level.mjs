// Drives the plan and the walk of the studio's page.
import { until } from "./studio-page.mjs";

/** Where a point of the plan is on its canvas. Requires: the level is no more than 14 m a side. */
export async function onPlan(page, x, z) {
  const { width, height } = await page.locator("#paper").boundingBox();
  const scale = Math.min(width, height) / 18;
  return { x: (x + 2) * scale, y: (z + 2) * scale };
}

export async function hover(page, [x, z]) {
  const [box, at] = [await page.locator("#paper").boundingBox(), await onPlan(page, x + 0.5, z + 0.5)];
  await page.mouse.move(box.x + at.x, box.y + at.y);
}

/** Presses on the first cell and lets go on the last. */
export async function drag(page, first, ...more) {
  await hover(page, first);
  await page.mouse.down();
  for (const cell of more) await hover(page, cell);
  await page.mouse.up();
}

export async function drop(page, path, [x, z]) {
  const targetPosition = await onPlan(page, x + 0.5, z + 0.5);
  await page.locator("#assets").getByTitle(path, { exact: true }).dragTo(page.locator("#paper"), { targetPosition });
}

export const takeSymbol = (page, key) => page.locator(`#palette button[value="${key}"]`).click();

/** The plan's red, green and blue at a point. */
export async function planColour(page, x, z) {
  const read = (canvas, { x, y }) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)];
  return page.$eval("#paper", read, await onPlan(page, x, z));
}

/** The walker's feet. */
export async function feetOf(page) {
  const [x, y, z] = (/x (\S+), y (\S+), z (\S+)/.exec(await page.textContent("#hint")) ?? []).slice(1).map(Number);
  return { x, y, z };
}

export async function walk(page, key, hasArrived) {
  await page.keyboard.down(key);
  await until(async () => hasArrived(await feetOf(page)), `the end of a walk with ${key}`);
  await page.keyboard.up(key);
}

export const lightIs = (page, text) => page.locator("#light", { hasText: text }).waitFor();
