// Plays examples/play by its keys and its mouse, on a clock that moves one frame at a time.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { launchBrowser } from "../support/browser.mjs";
import { program, project } from "../support/project.mjs";
import { pageOn, source } from "../support/three-page.mjs";

function addPlayer() {
  let waiting = [];
  let now = 0;
  let yaw = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.frame = (seconds) => {
    now += 1000 * seconds;
    const callbacks = waiting;
    waiting = [];
    for (const callback of callbacks) callback(now);
    return document.getElementById("place").textContent.split(",").map(Number);
  };
  /** Faces a place and holds W until it is there or stuck. Returns where the feet are. */
  window.walkTo = (x, z) => {
    let feet = frame(0.01);
    dispatchEvent(new KeyboardEvent("keydown", { code: "KeyW" }));
    for (let gained = 1; gained > 0.02; ) {
      const left = Math.hypot(x - feet[0], z - feet[2]);
      const wanted = Math.atan2(feet[0] - x, feet[2] - z);
      const movementX = Math.round((yaw - wanted) / 0.0025);
      yaw -= movementX * 0.0025;
      dispatchEvent(new MouseEvent("mousemove", { buttons: 1, movementX }));
      feet = frame(Math.min(left / 2.8, 0.25));
      gained = left - Math.hypot(x - feet[0], z - feet[2]);
    }
    dispatchEvent(new KeyboardEvent("keyup", { code: "KeyW" }));
    return feet;
  };
}

test("a player opens the door, finds the key and passes the gate", async (t) => {
  const folder = project(t, {});
  const options = ["--target", "three", "--light", "draft", "--scale", "0.125"];
  execFileSync(program, ["build", source("recipes/keep.recipe"), "-o", folder.path(), ...options], { stdio: "pipe" });
  execFileSync("node", [source("examples/play/bundle.mjs"), folder.path()]);
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await pageOn(browser, folder.path(), { width: 96, height: 54 });
  await page.addInitScript(addPlayer);
  await page.goto("http://level.test/play.html");
  await page.waitForFunction(() => frame(0.01).length === 3, undefined, { polling: 100 });

  const text = (id) => page.evaluate((id) => document.getElementById(id).textContent, id);
  const walk = (x, z) => page.evaluate(([x, z]) => walkTo(x, z), [x, z]);
  const follow = async (...path) => {
    for (const [x, z] of path) {
      const feet = await walk(x, z);
      assert.ok(Math.hypot(feet[0] - x, feet[2] - z) < 0.2, `on the way to ${[x, z]} it stopped at ${feet}`);
    }
  };
  const use = async () => {
    await page.keyboard.press("e");
    await page.evaluate(() => Array.from({ length: 12 }, () => frame(0.25)));
  };

  assert.match(await text("goal"), /Find the key/);
  assert.ok((await walk(12.5, 18.5))[2] > 20, "the shut door lets nobody in");
  assert.equal(await text("prompt"), "E to open");
  await use();
  const toGate = [
    [12.5, 18.5],
    [9.5, 17.8],
    [8.5, 11],
    [12.5, 9.8],
  ];
  await follow(...toGate);
  assert.equal(await text("prompt"), "It needs the gold key.");
  await use();
  assert.ok((await walk(12.5, 4))[2] > 8.5, "the gate stays shut");

  const toUndercroft = [
    [8.5, 11],
    [8.5, 18.5],
    [5, 18.5],
    [5, 7.5],
    [12.5, 7.5],
    [12.5, 14.5],
    [13.3, 14.5],
  ];
  await follow(...toUndercroft);
  await use();
  await follow([17.3, 14.5]);
  assert.match(await text("goal"), /You have the key/);

  await follow(...toUndercroft.toReversed(), [12.5, 9.8]);
  await use();
  await follow([12.5, 4.5]);
  assert.match(await text("goal"), /The keep is yours/);
  assert.deepEqual(page.problems, []);
});
