// From the 3D view to the text, and back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { map, symbol } from "../support/small-maps.mjs";
import { feetOf } from "../support/studio-level.mjs";
import { becomes, channelOf, goTo, isOpen, open, press, until, WALL } from "../support/studio-page.mjs";

const viewport = { width: 900, height: 500 };

const selected = (page) => page.evaluate(() => getSelection().toString());
const trail = (page) => page.locator("#trail button").allTextContents();

const PILLAR = `Tile
  placement = Fixture
  host = Floor
  Geometry
    Box Shaft
      surface = wall
      size = F3(1, 1, 1)
`;

test("a click goes to the character or the Place, and the trail on to the solid", async (t) => {
  const symbols = symbol("a", "floor_height = 0.1") + symbol("P", "Place Post", "  tile = pillar");
  const { page } = await open(
    t,
    {
      "map.recipe": map(symbols, ".....", ".aaa.", ".aaa.", ".aaa.", "....."),
      "wall.recipe": WALL,
      "pillar.recipe": PILLAR,
    },
    { viewport },
  );
  // The middle of the view is 1.5 m up, so this is on the floor behind it.
  await page.click("#stage");
  await becomes(() => trail(page), ["Grid 'a'", "Walk here"]);
  await becomes(() => selected(page), "a");
  assert.equal(await page.textContent(".cm-activeLine"), "    |.aaa.");

  await page.keyboard.type("P");
  await until(async () => {
    await page.locator("#stage").press("f");
    return (await trail(page)).length > 2;
  }, "the pillar");
  assert.deepEqual(await trail(page), ["Grid 'P'", "Place Post", "Box Shaft", "Walk here"]);
  await becomes(() => page.textContent(".cm-activeLine"), "    Place Post");

  await press(page, "Walk here");
  await until(async () => Math.abs((await feetOf(page)).x - 2.5) < 1, "a walk at the pillar");
  await press(page, "Box Shaft");
  await isOpen(page, "pillar.recipe");
  await becomes(() => page.textContent(".cm-activeLine"), "    Box Shaft");
});

test("the cursor outlines its solid in orange, and a Subtract in blue, even where it is hidden", async (t) => {
  const box = (name, ...fields) =>
    `    Box ${name}\n${["surface = wall", ...fields].map((line) => `      ${line}\n`).join("")}`;
  const geometry =
    box("Hollow", "operation = Subtract", "position = F3(0.2, 0.5, 0.3)", "size = F3(0.6, 1, 0.4)") +
    box("Shelf", "position = F3(0, 2, -0.3)", "size = F3(1, 0.2, 0.3)");
  const { page } = await open(
    t,
    { "a.recipe": `Tile\n  blocking = true\n  Noise N\n  Geometry\n${geometry}`, "wall.recipe": WALL },
    { viewport },
  );
  const colours = async () => {
    await page.mouse.move(0, 0); // A word's hover would lie over the picture.
    const png = await page.locator("#stage").screenshot();
    const [reds, blues] = [await channelOf(page, png, 0), await channelOf(page, png, 2)];
    const has = (sign) => reds.filter((red, i) => sign * (red - blues[i]) > 110).length > 40;
    return { orange: has(1), blue: has(-1) };
  };
  await goTo(page, "0.6, 1, 0.4");
  await becomes(colours, { orange: false, blue: true });
  await goTo(page, "Box Shelf");
  await becomes(colours, { orange: true, blue: false });
  await goTo(page, "blocking");
  await becomes(colours, { orange: false, blue: false });
});
