// Painting a Map on its plan.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DOOR, grid, lamp, map, STAIR, symbol } from "../support/small-maps.mjs";
import { drag, drop, hover, planColour, takeSymbol } from "../support/studio-level.mjs";
import { becomes, goTo, notice, open, press, settled, textOf, until, WALL } from "../support/studio-page.mjs";

const viewport = { width: 1366, height: 900 };
const start = (t, text, more = {}) => open(t, { "map.recipe": text, "wall.recipe": WALL, ...more }, { viewport });
const says = (page, text) => becomes(() => textOf(page), text);

test("each tool makes one edit, which one undo takes back, and comments stay", async (t) => {
  const head = `${symbol("é", "floor_height = 0.2")}  // The hall.\n`;
  const { page } = await start(t, map(head, "...", "..."));
  const steps = [map(head, "...", "...")];
  const makes = async (...rows) => {
    steps.push(map(head, ...rows));
    await says(page, steps.at(-1));
  };
  await drag(page, [3, 0], [4, 0], [4, 3]);
  await makes(".....", "... .", "    .", "    .");
  await press(page, "Rectangle");
  await takeSymbol(page, "é");
  await drag(page, [2, 2], [5, 5], [1, 1]);
  await makes(".....", ".éé .", " éé .", "    .");
  await press(page, "Fill");
  await takeSymbol(page, "#");
  await drag(page, [0, 3]);
  await makes(".....", ".éé#.", "#éé#.", "####.");
  await press(page, "Pick");
  await drag(page, [1, 1]);
  await drag(page, [0, 0]);
  await makes("é....", ".éé#.", "#éé#.", "####.");
  await takeSymbol(page, " ");
  await drag(page, [4, 3], [2, 3]);
  await makes("é....", ".éé#.", "#éé#.", "##");

  const last = steps.pop();
  for (const text of steps.toReversed()) {
    await page.keyboard.press("Control+z");
    await says(page, text);
  }
  for (const _ of steps) await page.keyboard.press("Control+Shift+z");
  await says(page, last);
});

test("the keyboard alone paints, and Escape drops a rectangle", async (t) => {
  const head = symbol("^", "floor_height = 0.2");
  const { page } = await start(t, map(head, ".."));
  const keys = async (...all) => {
    for (const key of all) await page.keyboard.press(key);
  };
  await page.locator("#paper").focus();
  await keys("ArrowDown", "Space", "ArrowRight", "^", "ArrowUp", "Delete");
  await says(page, map(head, ".", ".^"));
  await page.getByRole("button", { name: "Rectangle" }).press("Enter");
  await page.locator("#paper").focus();
  await keys("Enter", "ArrowRight", "ArrowRight", "Escape", "Enter", "ArrowDown", "ArrowDown", "ArrowLeft", "Enter");
  await says(page, map(head, ". ^^", ".^^^", "  ^^"));
});

test("growing up and left moves every storey and all that has an `at`, in tabs too", async (t) => {
  const text = (at, ground, cellar) =>
    `${map(`  Marker M\n    at = I2(${at}) // Here.\n`, ...ground)}  Storey Low\n    elevation = -4\n    cell = 2\n${grid(cellar).replace(/^(?=.)/gm, "  ")}`.replace(
      /^(?: {2})+/gm,
      (lead) => "\t".repeat(lead.length / 2),
    );
  const { page } = await start(t, text("1, 0", [".."], ["."]));
  await drag(page, [-1, 0], [-1, -1]);
  await says(page, text("3, 2", ["", " .", " ..."], ["", " ."]));
  await page.keyboard.press("Control+z");
  await says(page, text("1, 0", [".."], ["."]));
});

test("a gesture outlives an error that comes in its middle, and one that cannot be done changes nothing", async (t) => {
  const { page, folder } = await start(t, map("", "..."));
  await hover(page, [0, 1]);
  await page.mouse.down();
  await hover(page, [1, 1]);
  folder.write("map.recipe", map("  oops = \n", "..."));
  await page.locator("#stale", { hasText: "Last good picture" }).waitFor();
  await hover(page, [2, 1]);
  await page.mouse.up();
  await says(page, map("  oops = \n", "...", "..."));
  await page.keyboard.press("Control+z");
  await says(page, map("  oops = \n", "..."));

  await hover(page, [0, 1]);
  await page.mouse.down();
  folder.write("map.recipe", "Map\n  wall = wall\n  floor = wall\n");
  await says(page, "Map\n  wall = wall\n  floor = wall\n");
  await page.mouse.up();
  await notice(page, "has no Grid for this storey");
  assert.equal(await textOf(page), "Map\n  wall = wall\n  floor = wall\n");

  const computed = map("  Marker M\n    at = I2(1 + 1, 0)\n", "...");
  folder.write("map.recipe", computed);
  await says(page, computed);
  await drag(page, [-1, 0]);
  await notice(page, "cannot grow up or left");
  assert.equal(await textOf(page), computed);
});

test("what is dragged from the list gets the Symbol or the Room that suits it", async (t) => {
  const files = {
    "lamp.recipe": lamp("F3(0.5, 2, 0.5)"),
    "door.recipe": DOOR,
    "2 stair.recipe": STAIR,
    "nook.recipe": map("", "."),
  };
  const { page } = await start(t, map("", "...."), files);
  const lampSymbol = symbol("l", "tile = lamp");
  await drop(page, "lamp.recipe", [0, 0]);
  await says(page, map(lampSymbol, "l..."));
  await settled(page);
  await drop(page, "lamp.recipe", [3, 0]);
  await says(page, map(lampSymbol, "l..l"));
  await drop(page, "door.recipe", [1, 0]);
  const symbols = lampSymbol + symbol("d", "Place Door", "  tile = door", "  over = Area", "  facing = Passage");
  await says(page, map(symbols, "ld.l"));
  await drop(page, "2 stair.recipe", [2, 1]);
  const stair = symbol(
    "2",
    "Place",
    '  tile = "2 stair"',
    "  over = Area",
    "  facing = South",
    "  Set",
    "    Rise = 4",
  );
  await says(page, map(symbols + stair, "ld.l", "  2"));
  await drag(page, [3, 1], [5, 1]);
  await says(page, map(symbols + stair.replace("South", "East"), "ld.l", "  2222"));
  await press(page, "East ↻");
  await says(page, map(symbols + stair, "ld.l", "  2222"));
  for (let i = 0; i < 3; ++i) await page.keyboard.press("Control+z");
  await says(page, map(symbols, "ld.l"));
  await drop(page, "nook.recipe", [4, 0]);
  await says(page, `${map(symbols, "ld.l")}  Room Nook\n    map = nook\n    at = I2(4, 0)\n`);
  await settled(page);
  assert.equal(await page.textContent("#problems"), "");
});

test("storeys and Grids are added and chosen, and the plan follows the cursor", async (t) => {
  const { page } = await start(t, map("", ".."));
  const add = async (what) => {
    await press(page, "Add");
    await press(page, what);
  };
  await add("Storey above");
  await add("Hole");
  await drag(page, [1, 0]);
  await page.keyboard.press("PageDown");
  await add("Grid over this storey");
  await takeSymbol(page, "#");
  await drag(page, [0, 0]);
  const upper = (row) => `  Storey Upper\n    elevation = 4\n    Grid\n      |${row}\n`;
  const ground = map(symbol("o", "floor = none"), "..") + grid(["#"], " Details");
  await says(page, ground + upper(" o"));

  await goTo(page, "| o", 1);
  assert.equal(await page.inputValue("#storey"), "Upper");
  assert.equal(await page.textContent("#plan-hint"), "1, 0 · hole");
});

test("the plan shows lights, markers and what cannot be reached, until it can", async (t) => {
  const symbols = symbol("s", "Marker Start") + symbol("g", "Marker Goal") + symbol("*", "tile = lamp");
  const { page } = await start(t, map(symbols, "s..#...", "...#...", ".*.#..g"), {
    "lamp.recipe": lamp("F3(0.5, 2, 0.5)"),
  });
  const hue = async (x, z) => {
    const [red, green, blue] = await planColour(page, x, z);
    return red > 220 && green > 200 && blue < 140
      ? "yellow"
      : red > 1.5 * green
        ? "red"
        : green > 1.5 * red
          ? "green"
          : "other";
  };
  await becomes(() => hue(5.3, 1.3), "red");
  assert.deepEqual([await hue(1.3, 1.3), await hue(1.5, 2.5)], ["green", "yellow"]);
  // The middle of the cross on the marker.
  await until(async () => (await planColour(page, 6.5, 2.5))[0] > 240, "a cross");
  await drag(page, [3, 1]);
  await becomes(() => hue(5.3, 1.3), "green");
});
