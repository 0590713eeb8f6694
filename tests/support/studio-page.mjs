// Drives the studio's page in a browser. Every helper waits for a condition, and none for a time.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { launchBrowser } from "./browser.mjs";
import { project, serve } from "./project.mjs";

const PATIENCE = 25_000;

/** A tile of 16 x 16 whose colour is `Level` and whose roughness is the parameter `Glow`. */
export const WALL = `Tile
  size = I2(16, 16)
  Parameter Glow
    default = 0
    range = F2(0, 1)
  Value Level
    source = 0.2
  Surface
    color = Mix(#000000, #ffffff, Level)
    roughness = Glow
`;

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

/**
 * A page with storage of its own, at `path` in the studio. The test fails on any error in the page, on a dialog that
 * `answer` has not announced, and on any request that leaves this machine's loopback.
 */
export async function visit(t, url, path, viewport = { width: 1100, height: 560 }) {
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => {
    if (dialog.type() === "beforeunload") return dialog.accept();
    if (page.listenerCount("dialog") === 1) faults.push(dialog.message());
  });
  page.on("request", (request) => request.url().includes("//127.0.0.1:") || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  page.setDefaultTimeout(PATIENCE);
  await page.goto(`${url}#${encodeURIComponent(path)}`);
  await settled(page);
  return page;
}

/** Serves a new project and opens its first file. `options` has a `viewport`, and those of `serve`. */
export async function open(t, files, options = {}) {
  const folder = project(t, files);
  const server = await serve(t, folder.path(), options);
  return { page: await visit(t, server.url, Object.keys(files)[0], options.viewport), folder, server };
}

export async function until(probe, what) {
  for (const start = Date.now(); !(await probe()); await new Promise((resume) => setTimeout(resume, 50)))
    assert.ok(Date.now() - start < PATIENCE, `never: ${what}`);
}

/** Waits for `probe` to give `expected`, and fails with what it gave last. */
export async function becomes(probe, expected) {
  let last;
  const arrived = async () => {
    last = await probe();
    return isDeepStrictEqual(last, expected);
  };
  await until(arrived, "the value").catch(() => assert.deepEqual(last, expected));
}

/** The picture is that of the text and the controls as they stand. */
export const settled = (page) => page.waitForSelector("#picture[aria-busy=false]");

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Gives the next prompt this text. */
export const answer = (page, text) => page.once("dialog", (dialog) => dialog.accept(text));

export const notice = (page, text) => page.locator("#notice", { hasText: text }).waitFor();

export const isOpen = (page, path) => becomes(() => page.textContent("#path"), path);

export async function choose(page, path) {
  await page.locator("#assets").getByTitle(path, { exact: true }).click();
  await isOpen(page, path);
  await settled(page);
}

export async function save(page) {
  await page.click("#save:enabled");
  await page.waitForSelector("#save:disabled");
}

/** The text in the editor. Requires: it is short enough to be all in the page. */
export const textOf = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");

/** Puts the cursor `back` characters before the end of the first line that holds `text`. */
export async function goTo(page, text, back = 0) {
  await page.locator(".cm-line", { hasText: text }).first().click();
  await page.keyboard.press("End");
  for (let i = 0; i < back; ++i) await page.keyboard.press("ArrowLeft");
}

/** Types over the last `count` characters of the line that holds `text`. */
export async function retype(page, text, count, typed) {
  await goTo(page, text);
  for (let i = 0; i < count; ++i) await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.type(typed);
}

/** Waits for the middle of the flat view to have this much red. */
export function shows(page, red) {
  const middle = (canvas) =>
    !canvas.hidden &&
    canvas.width > 0 &&
    canvas.getContext("2d").getImageData(canvas.width >> 1, canvas.height >> 1, 1, 1).data[0];
  return becomes(() => page.$eval("#flat", middle), red);
}

/** The red of each texel of the flat view, whose picture has `side` of them each way. */
export async function flatReds(page, side) {
  await settled(page);
  return page.$eval(
    "#flat",
    (canvas, side) => {
      const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const isAlpha = (value, i) => i % 4 === 3 && value > 0;
      const [first, last] = [data.findIndex(isAlpha) >> 2, data.findLastIndex(isAlpha) >> 2];
      const [left, top] = [first % width, Math.floor(first / width)];
      const texel = ((last % width) + 1 - left) / side;
      return Array.from({ length: side * side }, (_, i) => {
        const [x, y] = [left + ((i % side) + 0.5) * texel, top + (Math.floor(i / side) + 0.5) * texel];
        return data[4 * (Math.floor(y) * width + Math.floor(x))];
      });
    },
    side,
  );
}

/** One channel of a PNG, row by row, as the browser decodes it. */
export function channelOf(page, png, channel = 0) {
  return page.evaluate(
    async ([base64, channel]) => {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" });
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return [...context.getImageData(0, 0, image.width, image.height).data.filter((_, i) => i % 4 === channel)];
    },
    [png.toString("base64"), channel],
  );
}

/** Waits until the page has drawn this many more frames. */
export async function frames(page, count) {
  for (let i = 0; i < count; ++i) await page.evaluate(() => new Promise(requestAnimationFrame));
}
