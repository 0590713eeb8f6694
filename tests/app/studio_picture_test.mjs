// The picture pane: animation, transparency and narrow windows.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { program } from "../support/project.mjs";
import { becomes, channelOf, choose, frames, open, press, shows, WALL } from "../support/studio-page.mjs";

/** Four frames, whose reds are 0x10, 0x20, 0x30 and 0x40. */
const sheet = (more) =>
  JSON.stringify({
    veduta: "texture/1",
    size: [4, 4],
    frames: [1, 2, 3, 4].map((i) => ({ layers: [{ type: "solid", color: `#${i}00000` }] })),
    ...more,
  });
const playing = (clip) => sheet({ clips: { idle: { frames: [0], fps: 1 }, run: clip }, play: "run" });

/** From now on the page draws only when this is called, a given number of milliseconds after the last time. */
async function takeClock(page) {
  await page.evaluate(
    () =>
      new Promise((taken) => {
        let waiting = [];
        let now = performance.now();
        window.requestAnimationFrame = (callback) => taken(waiting.push(callback));
        window.step = (milliseconds) => {
          now += milliseconds;
          const due = waiting;
          waiting = [];
          for (const callback of due) callback(now);
        };
      }),
  );
  return (milliseconds) => page.evaluate((milliseconds) => window.step(milliseconds), milliseconds);
}

test("a .vtex plays the frames of render --tick, from the start for each file", async (t) => {
  const { page, folder } = await open(t, {
    "still.vtex": sheet(),
    "loop.vtex": playing({ frames: [2, 0, 0, 3, 1], fps: 7 }),
    "once.vtex": playing({ frames: [3, 1, 2], fps: 30, loop: false }),
  });
  await press(page, "Colour");
  const step = await takeClock(page);
  const red = (canvas) => canvas.getContext("2d").getImageData(canvas.width >> 1, canvas.height >> 1, 1, 1).data[0];
  for (const path of ["loop.vtex", "once.vtex", "still.vtex", "loop.vtex"]) {
    await choose(page, path);
    await step(0);
    // Each is looked at in the middle of a tick.
    await step(25);
    for (let tick = 0; tick < 18; ++tick, await step(50)) {
      execFileSync(program, ["render", folder.path(path), "--tick", `${tick}`, "-o", folder.path("../tick.png")]);
      const [expected] = await channelOf(page, readFileSync(folder.path("../tick.png")));
      assert.equal(await page.$eval("#flat", red), expected, `${path} at tick ${tick}`);
    }
  }
  await page.getByRole("slider", { name: "Frame" }).fill("3");
  await step(0);
  await shows(page, 0x40);
});

test("transparency shows on a checkerboard, flat, lit and in the list", async (t) => {
  const { page } = await open(t, { "clear.recipe": `${WALL}    opacity = 0\n` });
  const greys = (reds) => [0x48, 0x68].map((grey) => reds.filter((red) => red === grey).length > reds.length / 8);
  const seen = async (selector) => greys(await channelOf(page, await page.locator(selector).screenshot()));
  await becomes(() => seen("#stage"), [true, true]);
  await press(page, "Colour");
  await becomes(() => seen("#flat"), [true, true]);
  const thumbnail = (canvas) => [
    ...canvas
      .getContext("2d")
      .getImageData(0, 0, 96, 1)
      .data.filter((_, i) => i % 4 === 0),
  ];
  await becomes(async () => greys(await page.$eval(".asset canvas", thumbnail)), [true, true]);
});

test("in a narrow window every pane and the whole piece are in view", async (t) => {
  const { page } = await open(t, { "wall.recipe": WALL.replace("0.2", "1") });
  for (const [width, height] of [
    [800, 600],
    [760, 1000],
    [520, 700],
  ]) {
    await page.setViewportSize({ width, height });
    await frames(page, 3);
    const outside = await page.$$eval("#picture, #editor, header button, #tools > *, #parameters input", (all) =>
      all
        .filter((element) => {
          const { left, right, bottom } = element.getBoundingClientRect();
          return left < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
        })
        .map((element) => element.outerHTML),
    );
    assert.deepEqual(outside, []);
    const box = await page.locator("#stage").boundingBox();
    assert.ok(box.width > 290 && box.height > 200, JSON.stringify(box));
    const column = async (x) => channelOf(page, await page.screenshot({ clip: { ...box, x, width: 1 } }));
    assert.ok(Math.max(...(await column(box.x + box.width / 2))) > 128, "the piece is not in the middle");
    for (const x of [box.x + 1, box.x + box.width - 2]) assert.ok(Math.max(...(await column(x))) < 64, "it is cut off");
  }
});
