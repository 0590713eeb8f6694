import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, open, press, retype, shows, until, WALL } from "../support/studio-page.mjs";

test("editing a tile", async (t) => {
  const { page, folder } = await open(t, { "wall.recipe": WALL });

  await t.test("the list has its thumbnail", () => {
    const red = (canvas) => canvas.getContext("2d").getImageData(48, 48, 1, 1).data[0];
    return until(async () => (await page.$eval(".asset canvas", red)) === 124, "a fifth of white's light");
  });

  await t.test("an edited number changes the lit picture and the flat one", async () => {
    const before = await page.locator("#stage").screenshot();
    await retype(page, "source", 3, "1");
    await until(async () => !before.equals(await page.locator("#stage").screenshot()), "another lit picture");
    await press(page, "Colour");
    await shows(page, 255);
    await retype(page, "source", 1, "0.5");
    await shows(page, 188);
    assert.equal(folder.read("wall.recipe"), WALL);
  });

  await t.test("a typo is marked, and the last good picture stays", async () => {
    await retype(page, "roughness", 4, "Golw ");
    await page.waitForSelector(".cm-lintRange-error:text-is('Golw')");
    assert.match(await page.textContent("#problems"), /line 10.*did you mean 'Glow'/);
    assert.ok(await page.isVisible("#stale"));
    await shows(page, 188);
  });

  await t.test("completion mends it", async () => {
    await retype(page, "roughness", 5, "Gl");
    await page.getByRole("option", { name: /^Glow/ }).click();
    await page.waitForSelector("#stale", { state: "hidden" });
    assert.equal(await page.textContent("#problems"), "");
  });

  await t.test("a slider moves its parameter, and a field shows on a click", async () => {
    await press(page, "Roughness");
    await shows(page, 0);
    await page.getByRole("slider", { name: "Glow" }).fill("0.4");
    await shows(page, 102);
    assert.equal(await page.textContent("#flags"), "--set Glow=0.4");
    await press(page, "Level");
    await shows(page, 128);
  });

  await t.test("its value can be written into the text, and undone", async () => {
    await page.waitForSelector("#picture[aria-busy=false]");
    await press(page, "Set as defaults");
    await page.waitForSelector("#flags", { state: "hidden" });
    await page.locator(".cm-line", { hasText: /^ +default = 0\.4$/ }).click();
    await page.keyboard.press("Control+z");
  });

  await t.test("saving writes the text", async () => {
    await page.keyboard.press("Control+s");
    await page.waitForSelector("#save:disabled");
    assert.equal(folder.read("wall.recipe"), WALL.replace("0.2", "0.5"));
  });

  await t.test("a change from outside is followed", async () => {
    folder.write("wall.recipe", WALL.replace("0.2", "0.6"));
    await shows(page, 153);
    await page.locator(".cm-line", { hasText: /source = 0\.6/ }).waitFor();
  });

  await t.test("but never replaces unsaved text, nor is it overwritten unasked", async () => {
    await retype(page, "source", 3, "0.8");
    folder.write("wall.recipe", WALL);
    await page.waitForSelector("#notice:has-text('changed on disk')");
    await Promise.all([page.waitForResponse((response) => response.status() === 409), press(page, "Save")]);
    assert.equal(folder.read("wall.recipe"), WALL);
    await shows(page, 204);
    await press(page, "Keep my text");
    await press(page, "Save");
    await page.waitForSelector("#save:disabled");
    assert.equal(folder.read("wall.recipe"), WALL.replace("0.2", "0.8"));
  });
});

test("no text is out of reach, and no file shows another's picture", async (t) => {
  const { page, folder } = await open(t, { "wall.recipe": WALL, "broken.recipe": "Tile\n  oops = 1\n" });
  await press(page, "broken");
  await page.waitForSelector("#stale:has-text('No picture')");
  assert.equal(await page.getByRole("slider", { name: "Glow" }).count(), 0);

  answer(page, "fresh");
  await press(page, "+");
  await page.waitForSelector("#path:text-is('fresh.recipe')");
  await page.click('.asset[title="wall.recipe"]');
  await page.waitForSelector("#path:text-is('wall.recipe')");
  await press(page, "Level");
  folder.write("broken.recipe", Buffer.from([0xe9]));
  folder.write("wall.recipe", WALL.replace("0.2", "0.6"));
  await shows(page, 153);

  await page.click('.unsaved[title="fresh.recipe"]');
  await page.click("#save:enabled");
  await page.waitForSelector("#save:disabled");
  assert.match(folder.read("fresh.recipe"), /^Tile/);
});

test("an animation plays and scrubs, and the seed shuffles", async (t) => {
  const text =
    "Tile\n  size = I2(8, 8)\n  Animation\n    frames = 5\n    fps = 3\n  Noise N\n  Output\n    height = Time\n";
  const { page } = await open(t, { "a.recipe": text });
  await press(page, "Height");
  await shows(page, 153);
  await page.getByRole("slider", { name: "Frame" }).fill("1");
  await shows(page, 51);
  await press(page, "N");
  await page.waitForSelector("#picture[aria-busy=false]");
  const before = await page.locator("#flat").screenshot();
  await press(page, "Shuffle seed");
  await until(async () => !before.equals(await page.locator("#flat").screenshot()), "another noise");
});

test("file names and messages stay text", async (t) => {
  const name = "<script>alert(1)</script><img src=x onerror=alert(2)>.recipe";
  const markup = "<b>x</b><img src=x onerror=alert(3)>";
  const { page } = await open(t, { [name]: `${WALL}  Image I\n    path = "${markup}"\n` });
  assert.equal(await page.textContent("#path"), name);
  assert.equal(await page.textContent("#assets h2"), "<script>alert(1)<");
  assert.equal(await page.textContent(".asset span"), "script><img src=x onerror=alert(2)>");
  assert.ok((await page.textContent("#problems")).includes(markup));
  assert.equal(await page.locator("body script, body img[src=x], #problems b").count(), 0);
});
