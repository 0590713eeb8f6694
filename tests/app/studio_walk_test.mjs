// Walking through a level.
import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, channelOf, choose, frames, open, press, retype, until, WALL } from "../support/studio-page.mjs";

const map = (symbols, ...rows) =>
  `Map\n  wall = wall\n  floor = wall\n  ceiling = wall\n${symbols}  Grid\n${rows.map((row) => `    |${row}\n`).join("")}`;
const symbol = (keys, ...fields) =>
  `  Symbol\n    keys = "${keys}"\n${fields.map((field) => `    ${field}\n`).join("")}`;
const lamp = (position, ...fields) =>
  `Tile\n  placement = Fixture\n  Attachment A\n    position = ${position}\n  Light L\n    attach = A\n${fields.map((field) => `    ${field}\n`).join("")}`;

/** Small, since the tests draw in software. */
const viewport = { width: 800, height: 400 };

const xOf = async (page) => Number(/x (\S+),/.exec(await page.textContent("#hint"))?.[1]);

async function walk(page, key, hasArrived) {
  await page.keyboard.down(key);
  await until(async () => hasArrived(await xOf(page)), `the end of a walk with ${key}`);
  await page.keyboard.up(key);
}

test("a walker climbs a step, walks into a wall and stops, while a torch flickers", async (t) => {
  const { page } = await open(
    t,
    {
      "map.recipe": map(symbol("^", "floor_height = 0.3", "tile = lamp"), "#####", "#..^#", "#####"),
      "wall.recipe": WALL,
      "lamp.recipe": lamp("F3(0.5, 2, 0.5)", "flicker = 0.9"),
    },
    { viewport },
  );
  await press(page, "Walk");
  await becomes(() => xOf(page), 1.5);
  const lit = await page.locator("#stage").screenshot();
  await until(async () => !lit.equals(await page.locator("#stage").screenshot()), "a flicker");

  // The wall's face is at x = 4, and the walker is half a metre wide.
  await page.keyboard.down("w");
  await until(async () => (await xOf(page)) > 3.72, "the wall");
  await frames(page, 20);
  assert.ok((await xOf(page)) <= 3.75);
});

test("the pale walls of a corridor are neither burnt nor black, by the lantern or by strong lamps", async (t) => {
  const { page } = await open(
    t,
    {
      "unlit.recipe": map("", "#######", "#.....#", "#######"),
      "lit.recipe": map(symbol("*", "tile = lamp"), "#######", "#.*.*.#", "#######"),
      "wall.recipe": WALL.replace("0.2", "0.8").replace("default = 0", "default = 0.8"),
      "lamp.recipe": lamp("F3(0.5, 1.7, 0.2)", "intensity = 12", "range = 6"),
    },
    { viewport },
  );
  for (const path of ["unlit.recipe", "lit.recipe"]) {
    await choose(page, path);
    await press(page, "Walk");
    for (const goal of [1.5, 2.4, 5.7]) {
      await walk(page, "w", (x) => x >= goal);
      const reds = await channelOf(page, await page.locator("#stage").screenshot());
      const share = (matches) => reds.filter(matches).length / reds.length;
      assert.ok(share((red) => red > 245) < 0.01, `${path} burns at ${goal}`);
      assert.ok(share((red) => red > 60) > 0.5, `${path} is dark at ${goal}`);
    }
  }
});

test("a walker climbs back out of a pit but up no other wall, and can go back to the start", async (t) => {
  const symbols = symbol("v", "floor_height = -3") + symbol("^", "floor_height = 0.8");
  const { page } = await open(
    t,
    { "map.recipe": map(symbols, "#######", "#..vv^#", "#######"), "wall.recipe": WALL },
    { viewport },
  );
  await press(page, "Walk");
  await walk(page, "w", (x) => x > 4.72);
  await page.keyboard.down("w");
  await frames(page, 60);
  await page.keyboard.up("w");
  assert.ok((await xOf(page)) <= 4.75);
  await walk(page, "s", (x) => x < 2);

  for (const goBack of [() => page.keyboard.press("r"), () => press(page, "Back to start")]) {
    await walk(page, "w", (x) => x > 4);
    await goBack();
    await becomes(() => xOf(page), 1.5);
  }
});

test("a walk starts clear of pillars and props, with or without a marker", async (t) => {
  const fixture = (solid) => `Tile\n  placement = Fixture\n  Geometry\n${solid}`;
  const symbols = symbol("I", "tile = pillar") + symbol("P", "tile = statue");
  const { page } = await open(
    t,
    {
      "bare.recipe": map(symbols, "######", "#IP..#", "######"),
      "marked.recipe": map(symbol("@", "tile = pillar", 'marker = "spawn"'), "######", "#...@#", "######"),
      "wall.recipe": WALL,
      "pillar.recipe": fixture(
        "    Box B\n      surface = wall\n      position = F3(0.15, 0, 0.15)\n      size = F3(0.7, 3, 0.7)\n",
      ),
      "statue.recipe": fixture(
        '    Mesh M\n      path = "statue.obj"\n      surface = wall\n      position = F3(0.5, 0, 0.5)\n',
      ),
      "statue.obj": "v -0.3 0 -0.3\nv 0.3 0 0.3\nv 0 2 0\nf 1 2 3\n",
    },
    { viewport },
  );
  const inPillar = "line 11 the marker 'spawn' is off the navigation mesh: there is no room to stand there";
  for (const [path, problems] of Object.entries({ "bare.recipe": "", "marked.recipe": inPillar })) {
    await choose(page, path);
    await becomes(() => page.textContent("#problems"), problems);
    await press(page, "Walk");
    await becomes(() => xOf(page), 3.5);
  }
});

test("a level's picture comes first, and then the warning that a marker cannot be reached", async (t) => {
  const legend = symbol("s", "Marker Start") + symbol("g", "Marker Goal");
  const { page } = await open(t, { "map.recipe": map(legend, "s.#.g"), "wall.recipe": WALL }, { viewport });
  await page.locator("#problems", { hasText: "'Goal' cannot be reached" }).waitFor();
  const answer = page.waitForResponse((response) => response.url().endsWith("render"));
  await retype(page, "s.#.g", 0, "#");
  const first = String(await (await answer).body());
  assert.ok(first.includes('"shown"') && !first.includes("cannot be reached"));
  await retype(page, "s.#.g#", 4, ".g");
  await becomes(() => page.textContent("#problems"), "");
});
