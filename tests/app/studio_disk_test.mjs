// What other programs do to an open file.
import assert from "node:assert/strict";
import { existsSync, renameSync, rmSync } from "node:fs";
import { test } from "node:test";
import {
  becomes,
  choose,
  goTo,
  isOpen,
  notice,
  open,
  press,
  retype,
  save,
  settled,
  textOf,
  WALL,
} from "../support/studio-page.mjs";

const EDITED = WALL.replace("0.2", "0.6");

test("the cursor stays on its character when lines change above, below and right before it", async (t) => {
  const values = Array.from({ length: 40 }, (_, i) => `  Value V${i}\n    source = ${i}\n`).join("");
  const text = `Tile\n  size = I2(4, 4)\n  seed = 1\n${values}`;
  const { page, folder } = await open(t, { "long.recipe": text });
  await goTo(page, "Tile");
  for (let line = 1; line < 54; ++line) await page.keyboard.press("ArrowDown");
  await goTo(page, /Value V25$/, 5);
  const top = async () => (await page.locator(".cm-activeLine").boundingBox()).y;
  const theirs = text
    .replace("seed = 1", "seed = 1234")
    .replace("  Value V25\n", "  Value V250\n    source = 1\n$&")
    .replace("source = 39", "source = 0");
  const before = await top();
  folder.write("long.recipe", theirs);
  await page.locator(".cm-line", { hasText: "V250" }).waitFor();
  assert.ok(Math.abs((await top()) - before) < 45, "it has moved by more than the two new lines");
  await page.keyboard.type("#");
  await save(page);
  assert.equal(folder.read("long.recipe"), theirs.replace("Value V25\n", "Valu#e V25\n"));
});

test("the page follows a rename, with its unsaved text and its controls", async (t) => {
  const { page, folder } = await open(t, { "set/wall.recipe": WALL, "twin.recipe": WALL });
  await retype(page, "source", 1, "6");
  await page.getByRole("slider", { name: "Glow" }).fill("0.4");
  renameSync(folder.path("set/wall.recipe"), folder.path("set/mür.recipe"));
  await isOpen(page, "set/mür.recipe");
  renameSync(folder.path("set"), folder.path("kit"));
  await isOpen(page, "kit/mür.recipe");

  // A checkout moves a file by deleting it and writing another.
  rmSync(folder.path("kit/mür.recipe"));
  folder.write("moved.recipe", WALL);
  await isOpen(page, "moved.recipe");
  await settled(page);
  assert.ok(await page.isHidden("#notice"));
  assert.equal(await page.textContent("#flags"), "--set Glow=0.4");
  await save(page);
  assert.deepEqual([folder.read("moved.recipe"), folder.read("twin.recipe")], [EDITED, WALL]);
  assert.equal(await page.locator(".asset").count(), 2);
});

test("the last copy of a deleted file stays in reach until it is saved or given up", async (t) => {
  const { page, folder } = await open(t, { "wall.recipe": WALL, "twin.recipe": WALL });
  rmSync(folder.path("wall.recipe"));
  await notice(page, "wall.recipe was deleted");
  await choose(page, "twin.recipe");
  await page.reload();
  await choose(page, "wall.recipe");
  assert.ok(!existsSync(folder.path("wall.recipe")));
  await press(page, "Keep my text");
  await save(page);
  assert.equal(folder.read("wall.recipe"), WALL);

  rmSync(folder.path("wall.recipe"));
  await press(page, "Discard and close");
  await isOpen(page, "twin.recipe");
  await becomes(() => page.locator(".asset").count(), 1);
});

test("a file that is saved in another encoding can be kept or loaded, and saved as UTF-8", async (t) => {
  const text = `// Café.\n${WALL}`;
  const { page, folder } = await open(t, { "wall.recipe": text });
  folder.write("wall.recipe", Buffer.from(text.replace("Café", "Crème"), "latin1"));
  await notice(page, "no longer UTF-8");
  await press(page, "Keep my text");
  await save(page);
  assert.equal(folder.read("wall.recipe"), text);

  for (const [word, mark, encoding] of [
    ["Brûlée", "", "latin1"],
    ["Żur", "\ufeff", "utf16le"],
  ]) {
    const theirs = text.replace("Café", word);
    folder.write("wall.recipe", Buffer.from(mark + theirs, encoding));
    await press(page, "Load it");
    await becomes(() => textOf(page), theirs);
    await save(page);
    assert.equal(folder.read("wall.recipe"), theirs);
  }
});

test("a file is followed when its folder is renamed, though another there has the same text", async (t) => {
  const { page, folder } = await open(t, { "set/a.recipe": WALL, "set/b.recipe": WALL });
  await choose(page, "set/b.recipe");
  renameSync(folder.path("set"), folder.path("kit"));
  await isOpen(page, "kit/b.recipe");
  assert.ok(await page.isHidden("#notice"));
});
