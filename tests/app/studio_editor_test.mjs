// Typing, completion and Format.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, becomes, goTo, isOpen, notice, open, press, textOf, WALL } from "../support/studio-page.mjs";

const listed = (page, label) =>
  page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]", { hasText: label });

/** Waits until the list is open on `label` and takes keys: CodeMirror ignores them for 75 ms by the page's clock. */
async function ready(page, label) {
  await listed(page, label).waitFor();
  const opened = await page.evaluate(() => Date.now());
  await page.waitForFunction((opened) => Date.now() - opened > 75, opened);
}

test("a completion inside a word replaces all of it", async (t) => {
  const text = "Tile\n  Noise N\n    octves = 4\n  Output\n    height = Smothstep(0, 1, N)\n";
  const { page } = await open(t, { "a.recipe": text });
  await goTo(page, "octves", 7);
  await page.keyboard.type("a");
  await ready(page, "octaves");
  await page.keyboard.press("Enter");
  await goTo(page, "Smothstep", 15);
  await page.keyboard.type("o");
  await listed(page, "Smoothstep").click();
  assert.equal(await textOf(page), text.replace("octves", "octaves").replace("Smoth", "Smooth"));
});

test("Enter after a finished word starts a new line, in any letter case", async (t) => {
  const { page } = await open(t, { "a.recipe": "Tile\n  Noise N\n    seed = 1" });
  await goTo(page, "seed");
  await page.keyboard.press("Enter");
  await page.keyboard.type("fractal = ridge");
  await ready(page, "Ridged");
  await page.keyboard.type("d\ntype = GRADIENT");
  await page.keyboard.press("Control+Space");
  await ready(page, "Gradient");
  await page.keyboard.type("\noctaves = 2");
  const lines = ["seed = 1", "fractal = ridged", "type = GRADIENT", "octaves = 2"];
  assert.equal(await textOf(page), ["Tile\n  Noise N", ...lines].join("\n    "));
});

test("Format leaves the cursor on its character, and the keys with the editor", async (t) => {
  const values = (format) => Array.from({ length: 8 }, (_, i) => format(i)).join("");
  const { page } = await open(t, {
    "a.recipe": `tile\n\n\n${values((i) => `      value V${i}\n         source=U+${i}*V\n`)}`,
  });
  await goTo(page, "U+5", 2);
  await press(page, "Format");
  const tidy = `Tile\n\n${values((i) => `  Value V${i}\n    source = U + ${i} * V\n`)}`;
  await becomes(() => textOf(page), tidy);
  await page.keyboard.type("0");
  assert.equal(await textOf(page), tidy.replace("+ 5", "+ 50"));
});

test("Format says why it leaves a text alone", async (t) => {
  const text = "Tile\n   seed=1\n   size = I2(4,, 4)\n";
  const { page } = await open(t, { "a.recipe": text });
  await press(page, "Format");
  await notice(page, "not formatted: line 3 has a syntax error");
  assert.equal(await textOf(page), text);
});

test("after + the keys go to the new recipe", async (t) => {
  const { page } = await open(t, { "wall.recipe": WALL });
  answer(page, "arch");
  await press(page, "+");
  await isOpen(page, "arch.recipe");
  await page.keyboard.type("// An arch");
  assert.match(await textOf(page), /^Tile\n.*\n\/\/ An arch$/s);
});
