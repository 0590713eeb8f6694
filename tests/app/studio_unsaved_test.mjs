// No text is lost: not to a reload, a restart of the server, or a save that fails.
import assert from "node:assert/strict";
import { chmodSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { serve } from "../support/project.mjs";
import {
  answer,
  becomes,
  choose,
  goTo,
  isOpen,
  notice,
  open,
  press,
  retype,
  save,
  shows,
  textOf,
  visit,
  WALL,
} from "../support/studio-page.mjs";

const EDITED = WALL.replace("0.2", "0.6");

/** Waits for the server to keep these texts, and no others. */
function backedUp({ url }, texts) {
  const kept = async () => (await (await fetch(new URL("backups", url))).json()).map(({ path, text }) => [path, text]);
  return becomes(async () => Object.fromEntries(await kept()), texts);
}

/** A new run on another port: one that is started beside it finds the first one's taken. */
async function restartElsewhere(t, folder, server, signal) {
  const next = await serve(t, folder.path());
  assert.notEqual(next.url.port, server.url.port);
  await server.stop(signal);
  return next;
}

test("unsaved text outlives a reload, and a restart with another port, token and browser", async (t) => {
  const { page, folder, server } = await open(t, { "wall.recipe": WALL });
  await retype(page, "source", 1, "6");
  await page.reload();
  await becomes(() => textOf(page), EDITED);
  answer(page, "new/arch");
  await press(page, "+");
  await isOpen(page, "new/arch.recipe");
  const starter = await textOf(page);
  await backedUp(server, { "wall.recipe": EDITED, "new/arch.recipe": starter });

  const next = await restartElsewhere(t, folder, server, "SIGKILL");
  assert.deepEqual(readdirSync(folder.path()), ["wall.recipe"]);
  const again = await visit(t, next.url, "wall.recipe");
  assert.equal(await textOf(again), EDITED);
  await press(again, "Level");
  await shows(again, 153);
  await save(again);
  await choose(again, "new/arch.recipe");
  await save(again);
  assert.deepEqual([folder.read("wall.recipe"), folder.read("new/arch.recipe")], [EDITED, starter]);
  await backedUp(next, {});
});

test("text that is typed while no server runs is found by the next run's page", async (t) => {
  const { page, folder, server } = await open(t, { "wall.recipe": WALL });
  await server.stop();
  await notice(page, "has ended");
  await retype(page, "source", 1, "6");
  const next = await serve(t, folder.path());
  assert.equal(next.url.port, server.url.port);
  await press(page, "Save");
  await notice(page, "wall.recipe was not saved: this run of the studio has ended");

  await page.goto(String(next.url));
  await becomes(() => textOf(page), EDITED);
  await save(page);
  assert.equal(folder.read("wall.recipe"), EDITED);
});

test("the old page hands such text over to a run on another port", async (t) => {
  const { page, folder, server } = await open(t, { "wall.recipe": WALL, "a.recipe": WALL });
  const next = await restartElsewhere(t, folder, server);
  await retype(page, "source", 1, "6");
  answer(page, "not an address");
  await press(page, "Enter its address");
  await notice(page, "not an address that the studio printed");
  answer(page, String(next.url));
  await press(page, "Enter its address");
  await page.waitForURL(`${next.url}#wall.recipe`);
  await save(page);
  assert.equal(folder.read("wall.recipe"), EDITED);
});

test("restored text does not overwrite what changed in between", async (t) => {
  const { page, folder, server } = await open(t, { "wall.recipe": WALL });
  await retype(page, "source", 1, "6");
  await backedUp(server, { "wall.recipe": EDITED });
  await server.stop();
  const theirs = `// Theirs.\n${WALL}`;
  folder.write("wall.recipe", theirs);

  const next = await serve(t, folder.path());
  const again = await visit(t, next.url, "wall.recipe");
  await notice(again, "changed on disk");
  await Promise.all([again.waitForResponse((response) => response.status() === 409), press(again, "Save")]);
  assert.deepEqual([await textOf(again), folder.read("wall.recipe")], [EDITED, theirs]);
  await press(again, "Load it");
  await becomes(() => textOf(again), theirs);
  await backedUp(next, {});
});

test("a save to a read-only file says why it failed, and can be made again", async (t) => {
  const { page, folder, server } = await open(t, { "wall.recipe": WALL });
  chmodSync(folder.path("wall.recipe"), 0o444);
  await retype(page, "source", 1, "6");
  await press(page, "Save");
  await notice(page, /wall\.recipe was not saved: .*read-only/);
  assert.deepEqual([await textOf(page), folder.read("wall.recipe")], [EDITED, WALL]);
  await backedUp(server, { "wall.recipe": EDITED });

  chmodSync(folder.path("wall.recipe"), 0o644);
  await save(page);
  assert.equal(folder.read("wall.recipe"), EDITED);
  assert.ok(await page.isHidden("#notice"));
});

test("on a full disk the file stays whole, the page says why, and a reload still has the text", async (t) => {
  const { page, folder } = await open(t, { "wall.recipe": WALL }, { mostBytes: 300 });
  const comment = ` // ${"long ".repeat(60)}.`;
  await goTo(page, "source");
  await page.keyboard.insertText(comment);
  await press(page, "Save");
  await notice(page, /wall\.recipe was not saved: .*File too large/);
  await notice(page, /Only this browser has the unsaved text: .*File too large/);
  assert.equal(folder.read("wall.recipe"), WALL);
  assert.deepEqual(readdirSync(folder.path()), ["wall.recipe"]);
  await page.reload();
  await becomes(() => textOf(page), WALL.replace("0.2", `0.2${comment}`));
});

test("edits can be discarded and files closed, but only on the user's word", async (t) => {
  const { page, folder, server } = await open(t, { "wall.recipe": WALL, "other.recipe": WALL });
  await retype(page, "source", 1, "6");
  await press(page, "Discard");
  await becomes(() => textOf(page), WALL);
  await page.keyboard.press("Control+z");
  await backedUp(server, { "wall.recipe": EDITED });

  await choose(page, "other.recipe");
  await retype(page, "source", 1, "6");
  await press(page, "Close");
  await press(page, "Save and close");
  await isOpen(page, "wall.recipe");
  assert.equal(folder.read("other.recipe"), EDITED);

  await press(page, "Close");
  await press(page, "Cancel");
  assert.equal(await textOf(page), EDITED);
  await press(page, "Close");
  await press(page, "Discard and close");
  await isOpen(page, "");
  assert.ok(await page.isHidden("#stage"));
  await backedUp(server, {});
  await choose(page, "wall.recipe");
  assert.equal(await textOf(page), WALL);
});
