// usage: studio-pictures.mjs TILEWRIGHT FOLDER
// Takes the manual's pictures of the studio, on the library, at a laptop's size.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchBrowser } from "../support/browser.mjs";

const [program, folder] = process.argv.slice(2);
// The user's own unsaved text must not show, and what is typed here must not become theirs.
const env = { ...process.env, XDG_STATE_HOME: mkdtempSync(join(tmpdir(), "tilewright-state-")) };
const server = spawn(program, ["studio", "recipes"], { env, stdio: ["ignore", "pipe", "ignore"] });
const address = String((await once(server.stdout, "data"))[0]).trim();
const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 810 } });
  page.setDefaultTimeout(120_000);
  const settled = async () => {
    await page.waitForTimeout(500);
    await page.waitForSelector("#picture[aria-busy=false]");
    await page.waitForTimeout(4000);
  };
  await page.goto(`${address}#${encodeURIComponent("crypt/niche.recipe")}`);
  await settled();
  await page.getByRole("slider", { name: "Wear" }).fill("0.7");
  await settled();
  await page.screenshot({ path: `${folder}/studio-tile.png` });

  await page.click('[title="keep.recipe"]');
  await settled();
  await page.locator(".cm-scroller").evaluate((scroller) => scroller.scrollTo(0, 1800));
  await page.getByRole("button", { name: "Walk", exact: true }).click();
  await page.locator("#light", { hasText: "Draft bake" }).waitFor();
  await settled();
  await page.screenshot({ path: `${folder}/studio.png` });
} finally {
  await browser.close();
  server.kill();
  rmSync(env.XDG_STATE_HOME, { recursive: true });
}
