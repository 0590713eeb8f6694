// usage: node bundle.mjs FOLDER [--serve]
// Writes play.html and play.js into a folder that holds a built keep, and may serve that folder to this machine.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";

const [folder, option] = process.argv.slice(2);
const bundler = await context({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: [
    { in: "main.ts", out: "play" },
    { in: "play.html", out: "play" },
  ],
  loader: { ".html": "copy" },
  // Your own game installs the package. Here its source stands in, and must get this folder's packages.
  alias: {
    "tilewright-three": "../../engines/three/src/index.ts",
    "tilewright-three/walker": "../../engines/three/src/walker.ts",
    three: "three",
    "@dimforge/rapier3d-compat": "@dimforge/rapier3d-compat",
  },
  outdir: resolve(folder),
  bundle: true,
  minify: true,
  format: "esm",
});
await bundler.rebuild();
if (option === "--serve") {
  const { port } = await bundler.serve({ servedir: resolve(folder), host: "127.0.0.1" });
  console.log(`Open http://127.0.0.1:${port}/play.html, and press Ctrl-C to stop.`);
} else {
  await bundler.dispose();
}
