// Walking through a level.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DOOR, lamp, map, STAIR, symbol } from "../support/small-maps.mjs";
import { drag, feetOf, walk } from "../support/studio-level.mjs";
import { becomes, channelOf, choose, frames, open, press, retype, until, WALL } from "../support/studio-page.mjs";

/** Small, since the tests draw in software. */
const viewport = { width: 800, height: 400 };

const xOf = async (page) => (await feetOf(page)).x;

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

  // The wall's face is at x = 4, and the walker is 0.4 m wide.
  await page.keyboard.down("w");
  await until(async () => (await xOf(page)) > 3.72, "the wall");
  await frames(page, 20);
  assert.ok((await xOf(page)) <= 3.8);
});

test("the pale walls of a corridor are neither burnt nor black in direct light, by the lantern or by strong lamps", async (t) => {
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
    if ((await page.getAttribute("#bake", "aria-pressed")) === "true") await press(page, "Bake");
    await press(page, "Walk");
    for (const goal of [1.5, 2.4, 5.7]) {
      await walk(page, "w", ({ x }) => x >= goal);
      const reds = await channelOf(page, await page.locator("#stage").screenshot());
      const share = (matches) => reds.filter(matches).length / reds.length;
      assert.ok(share((red) => red > 245) < 0.01, `${path} burns at ${goal}`);
      assert.ok(share((red) => red > 60) > 0.5, `${path} is dark at ${goal}`);
    }
  }
});

test("a walker drops into a pit and cannot climb out, but can go back to the start", async (t) => {
  const { page } = await open(
    t,
    { "map.recipe": map(symbol("v", "floor_height = -3"), "#######", "#..vv.#", "#######"), "wall.recipe": WALL },
    { viewport },
  );
  await press(page, "Walk");
  await walk(page, "w", ({ x, y }) => x > 4.72 && y < -2.9);
  await page.keyboard.down("w");
  await frames(page, 60);
  await page.keyboard.up("w");
  assert.ok((await xOf(page)) <= 4.8);

  for (const goBack of [() => page.keyboard.press("r"), () => press(page, "Back to start")]) {
    await walk(page, "w", ({ x }) => x > 4);
    await goBack();
    await becomes(() => xOf(page), 1.5);
  }
});

test("a door stops the walker until E opens it, and a stair leads to the storey above", async (t) => {
  const symbols =
    symbol("@", "Marker Start", "  facing = South") +
    symbol("D", "Place Door", "  tile = door") +
    symbol("v", "Place", "  tile = stair", "  over = Area");
  const upper = `  Storey Up\n    elevation = 3\n    Grid\n${"      |\n".repeat(9)}      |.\n      |.\n`;
  const { page } = await open(
    t,
    {
      "map.recipe": map(symbols, ..."@D.vvvvvv") + upper,
      "wall.recipe": WALL,
      "door.recipe": DOOR,
      "stair.recipe": STAIR,
    },
    { viewport },
  );
  await press(page, "Walk");
  await walk(page, "w", ({ z }) => z > 1.25);
  await page.keyboard.down("w");
  await frames(page, 30);
  assert.ok((await feetOf(page)).z < 1.31);
  assert.match(await page.textContent("#hint"), /E opens Door.Leaf/);
  await page.keyboard.press("e");
  await walk(page, "w", ({ z }) => z > 9.5);
  assert.ok(Math.abs((await feetOf(page)).y - 3) < 0.05);
});

test("a walk starts at any marker or any cell of the plan, and goes on through an edit", async (t) => {
  const low = "  Storey Low\n    elevation = -4\n    Grid\n      |...g\n";
  const { page } = await open(
    t,
    { "map.recipe": map(symbol("s", "Marker Start") + symbol("g", "Marker Goal"), "s...") + low, "wall.recipe": WALL },
    { viewport: { width: 1100, height: 450 } },
  );
  const stands = (...place) =>
    becomes(async () => Object.values(await feetOf(page)).map((at) => Math.round(at * 10) / 10 + 0), place);
  await press(page, "Walk");
  await stands(0.5, 0, 0.5);
  await page.selectOption("#start", { label: "Goal" });
  await stands(3.5, -4, 0.5);
  await page.selectOption("#storey", "Low");
  await press(page, "Stand");
  await drag(page, [1, 0]);
  await stands(1.5, -4, 0.5);
  assert.equal(await page.evaluate(() => document.activeElement.id), "stage");
  await retype(page, "|...g", 0, "..");
  await page.locator("#problems", { hasText: "Goal" }).waitFor();
  await frames(page, 30);
  await stands(1.5, -4, 0.5);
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
  // The bake of the text before the edit may be answered first.
  const answer = page.waitForResponse((response) => {
    const request = response.url().endsWith("render") && response.request().postDataJSON();
    return request?.stage === "picture" && request.unsaved["map.recipe"]?.includes("s.#.g#");
  });
  await retype(page, "s.#.g", 0, "#");
  const first = String(await (await answer).body());
  assert.ok(first.includes('"shown"') && !first.includes("cannot be reached"));
  await retype(page, "s.#.g#", 4, ".g");
  await becomes(() => page.textContent("#problems"), "");
});
