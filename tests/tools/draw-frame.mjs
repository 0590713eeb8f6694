// usage: draw-frame.mjs ATLAS.json FRAME OUT.png
// Loads an atlas with PixiJS in headless Chromium and draws one frame. Prints its animations' lengths.
import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { launchBrowser } from "../support/browser.mjs";

const [atlas, frame, output] = process.argv.slice(2);
const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  // Every request is answered from disk, so no server is needed.
  await page.route("**/*", (route) => {
    const name = basename(new URL(route.request().url()).pathname);
    return name === ""
      ? route.fulfill({ contentType: "text/html", body: "" })
      : route.fulfill({ path: join(dirname(atlas), name) });
  });
  await page.goto("http://atlas.test/");
  await page.addScriptTag({ path: new URL("../node_modules/pixi.js/dist/pixi.min.js", import.meta.url).pathname });
  const { picture, animations } = await page.evaluate(
    async ([file, name]) => {
      await PIXI.Assets.init({ preferences: { preferWorkers: false } });
      const sheet = await PIXI.Assets.load(`/${file}`);
      const sprite = new PIXI.Sprite(sheet.textures[name]);
      const renderer = await PIXI.autoDetectRenderer({ preference: "webgl" });
      return {
        picture: await renderer.extract.base64(sprite),
        animations: Object.entries(sheet.animations).map(([key, frames]) => `${key} ${frames.filter(Boolean).length}`),
      };
    },
    [basename(atlas), frame],
  );
  writeFileSync(output, Buffer.from(picture.split(",")[1], "base64"));
  console.log(animations.join("\n"));
} finally {
  await browser.close();
}
