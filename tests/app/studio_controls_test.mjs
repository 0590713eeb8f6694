// The seed, the parameters and the fields: what they show, the flags that they give and what they write.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { program } from "../support/project.mjs";
import {
  becomes,
  channelOf,
  choose,
  flatReds,
  goTo,
  open,
  press,
  retype,
  save,
  settled,
  shows,
  textOf,
  WALL,
} from "../support/studio-page.mjs";

const SIDE = 8;
const SIZE = `  size = I2(${SIDE}, ${SIDE})\n`;
const grainy = (indent) =>
  ["Noise Grain", "Surface", "  color = Mix(#000000, #ffffff, Grain)"].map((line) => `${indent}${line}\n`).join("");
const STONE = `Material stone\n${SIZE}${grainy("  ")}`;

async function flagsOf(page) {
  await settled(page);
  return (await page.textContent("#flags")).split(" ").filter(Boolean);
}

const run = (folder, ...words) => execFileSync(program, words, { cwd: folder.path(), stdio: "pipe" });

function rendered(page, folder, ...words) {
  run(folder, "render", ...words, "-o", "../rendered.png");
  return channelOf(page, readFileSync(folder.path("../rendered.png")));
}

test("a shuffled seed is kept by Set as defaults, and by the flag where one is shown", async (t) => {
  const graph = {
    tilewright: "graph/1",
    size: [SIDE, SIDE],
    seed: 90,
    nodes: [
      { id: "n", type: "noise" },
      { id: "o", type: "output", in: "n", usage: "baseColor" },
    ],
  };
  const layer = (material) =>
    `  Noise Patch\n  Surface\n    color = #000000\n  Layer\n    material = ${material}\n    mask = Patch\n`;
  const { page, folder } = await open(t, {
    "plain.recipe": `Tile\n${SIZE}${grainy("  ")}`,
    "heir.recipe": "Tile\n  extends = plain\n",
    "inner.recipe": `Tile\n${SIZE}  seed = 77\n  Material moss\n${grainy("    ")}${layer("moss")}`,
    "user.recipe": `Tile\n${SIZE}${layer("stone")}`,
    "stone.recipe": STONE,
    "g.tgraph": JSON.stringify(graph),
  });
  for (const path of ["plain.recipe", "heir.recipe", "inner.recipe", "user.recipe", "stone.recipe", "g.tgraph"]) {
    await t.test(path, async () => {
      await choose(page, path);
      await press(page, "Colour");
      const before = await flatReds(page, SIDE);
      await press(page, "Shuffle seed");
      const chosen = await flatReds(page, SIDE);
      assert.notDeepEqual(chosen, before);

      // `--seed` would change the Material of the other file too.
      const flags = await flagsOf(page);
      assert.equal(flags.length, path === "user.recipe" ? 0 : 2);
      if (flags.length > 0) assert.deepEqual(await rendered(page, folder, path, ...flags), chosen);
      const [, seed] = /seed = (\d+)/.exec(await page.textContent("#seed"));

      await press(page, "Set as defaults");
      await save(page);
      assert.deepEqual(await flatReds(page, SIDE), chosen);
      assert.deepEqual(await flagsOf(page), []);
      assert.match(folder.read(path), new RegExp(`seed( = |":)${seed}\\b`));
      assert.deepEqual(await rendered(page, folder, path), chosen);
    });
  }
  const last = await flatReds(page, SIDE);
  await page.reload();
  await press(page, "Colour");
  assert.deepEqual(await flatReds(page, SIDE), last);
});

test("a seed that only other files can heed is given as a flag, and not offered as a default", async (t) => {
  const { page, folder } = await open(t, {
    "a.recipe": `Tile\n${SIZE}  material = stone\n  Output\n    height = 0.5\n`,
    "stone.recipe": STONE,
  });
  await press(page, "Colour");
  const before = await flatReds(page, SIDE);
  await press(page, "Shuffle seed");
  const chosen = await flatReds(page, SIDE);
  assert.notDeepEqual(chosen, before);
  assert.deepEqual(await rendered(page, folder, "a.recipe", ...(await flagsOf(page))), chosen);
  assert.match(await page.textContent("#seed"), /only --seed keeps/);
  assert.ok(await page.isHidden("#keep"));
});

test("a file is as it was left: values, seed, view, scroll position and last good picture", async (t) => {
  const { page } = await open(t, {
    "wall.recipe": `${WALL}${"// Line.\n".repeat(90)}  seed = 3`,
    "other.recipe": WALL,
  });
  await page.getByRole("slider", { name: "Glow" }).fill("0.4");
  await press(page, "Shuffle seed");
  await press(page, "Roughness");
  const flags = await flagsOf(page);
  assert.equal(flags.length, 4);
  await goTo(page, "Tile");
  await page.keyboard.press("Control+End");
  await page.keyboard.type(")");
  await page.waitForSelector("#stale:has-text('Last good picture')");
  const scroller = page.locator(".cm-scroller");
  await scroller.evaluate((element) => element.scrollTo(0, 700));
  const scrolled = () => scroller.evaluate((element) => Math.round(element.scrollTop / 10) * 10);
  await becomes(scrolled, 700);

  await choose(page, "other.recipe");
  assert.deepEqual(await flagsOf(page), []);
  await shows(page, 0);
  await press(page, "Colour");
  await choose(page, "wall.recipe");
  assert.deepEqual(await flagsOf(page), flags);
  assert.equal(await page.getByRole("slider", { name: "Glow" }).inputValue(), "0.4");
  await shows(page, 102);
  assert.equal(await page.textContent("#stale"), "Last good picture");
  await becomes(scrolled, 700);
});

test("a box refuses a number that its parameter cannot have", async (t) => {
  const text = `${WALL}  Parameter Count\n    kind = Integer\n    default = 3\n  Parameter Gain\n    default = 1\n`;
  const { page } = await open(t, { "a.recipe": text });
  const type = async (name, digits) => {
    await page.getByRole("spinbutton", { name }).selectText();
    await page.keyboard.type(digits);
  };
  await type("Count", "7.25");
  assert.match(await page.textContent("#parameters"), /7\.25 is not a whole number/);
  await type("Gain", "1e39");
  assert.deepEqual(await flagsOf(page), []);
  assert.equal(await page.getByRole("spinbutton", { name: "Count" }).inputValue(), "3");

  await type("Count", "1.2e1");
  assert.deepEqual(await flagsOf(page), ["--set", "Count=12"]);
  await type("Gain", "-");
  await press(page, "Set as defaults");
  await becomes(() => textOf(page), text.replace("default = 3", "default = 12"));
});

test("Set as defaults also writes an inherited parameter", async (t) => {
  const { page, folder } = await open(t, { "heir.recipe": "Tile\n  extends = wall\n", "wall.recipe": WALL });
  await page.getByRole("slider", { name: "Glow" }).fill("0.4");
  await press(page, "Set as defaults");
  await save(page);
  assert.equal(folder.read("heir.recipe"), "Tile\n  extends = wall\n  Parameter Glow\n    default = 0.4\n");
  await press(page, "Roughness");
  await shows(page, 102);
});

test("a field that has not been baked shows no other's picture", async (t) => {
  const { page } = await open(t, { "a.recipe": `${WALL}  Value Other\n    source = 0.8\n` });
  await press(page, "Level");
  await shows(page, 51);
  await retype(page, "roughness", 0, ")");
  await page.waitForSelector("#stale");
  await press(page, "Other");
  await settled(page);
  assert.ok((await page.isHidden("#flat")) && (await page.isHidden("#stage")));
  assert.equal(await page.textContent("#stale"), "No picture of Other until the errors are fixed");
  await press(page, "Level");
  await shows(page, 51);
  await press(page, "Other");
  await goTo(page, "roughness");
  await page.keyboard.press("Backspace");
  await shows(page, 204);
});

const material = (id, most) =>
  `Material ${id}\n${SIZE}  Parameter Wear\n    default = 0.2\n    range = F2(0, ${most})\n  Surface\n    color = Mix(#000000, #ffffff, Wear)\n`;

test("the flags for a parameter that two Materials declare reach only the one that is shown", async (t) => {
  const { page, folder } = await open(t, { "rocks.recipe": material("chalk", 0.3) + material("dark-slate", 1) });
  await page.selectOption("#asset", { label: "rocks/dark-slate" });
  await settled(page);
  await page.getByRole("slider", { name: "Wear" }).fill("1");
  const flags = await flagsOf(page);
  assert.deepEqual(flags, ["--set", "dark-slate.Wear=1"]);
  run(folder, "build", "rocks.recipe", "-o", "../out", ...flags);
  for (const [id, red] of [
    ["chalk", 124],
    ["dark-slate", 255],
  ])
    assert.equal((await rendered(page, folder, "rocks.recipe", "--material", id, ...flags))[0], red);
  assert.throws(() => run(folder, "validate", "rocks.recipe", "--set", "flint.Wear=1"), /no input has the id 'flint'/);

  await page.selectOption("#asset", { label: "rocks/chalk" });
  assert.deepEqual(await flagsOf(page), []);
});

test("an error in one Material leaves the others of its file in view", async (t) => {
  const text = `${material("chalk", 1)}    roughness = Oops\n${material("slate", 1)}`;
  const { page } = await open(t, { "rocks.recipe": text });
  await page.waitForSelector("#stale:has-text('No picture')");
  await page.selectOption("#asset", { label: "rocks/slate" });
  await press(page, "Colour");
  await page.getByRole("slider", { name: "Wear" }).fill("1");
  await shows(page, 255);
  assert.ok(await page.isHidden("#stale"));
  assert.match(await page.textContent("#problems"), /^line 8 [^\n]*Oops/);
  await press(page, "Set as defaults");
  await becomes(() => textOf(page), text.replace(/(slate.*)0\.2/s, "$11"));

  await page.selectOption("#asset", { label: "rocks/chalk" });
  await page.waitForSelector("#stale:has-text('No picture')");
  assert.ok(await page.isHidden("#flat"));
});
