// usage: node three-pictures.mjs TILEWRIGHT FOLDER
// The manual's pictures of the keep, as three.js draws it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchBrowser } from "../support/browser.mjs";
import { installPackage, showLevel, source } from "../support/three-page.mjs";

const VIEWS = {
  keep: { eye: [16.5, 1.7, 29.5], heading: -32, pitch: 0 },
  "keep-hall": { eye: [16.9, 1.6, 19.3], heading: -38, pitch: 11 },
};

const [program, pictures] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "tilewright-"));
execFileSync(program, ["build", source("recipes/keep.recipe"), "-o", folder, "--target", "three"]);
installPackage(folder);
const browser = await launchBrowser();
const page = await showLevel(browser, folder, "keep.json", [1280, 720]);
for (const [name, view] of Object.entries(VIEWS)) {
  const address = await page.evaluate((view) => draw(view).toDataURL(), view);
  writeFileSync(join(pictures, `${name}.png`), Buffer.from(address.split(",")[1], "base64"));
}
await browser.close();
rmSync(folder, { recursive: true });
