// Writes dist/: the page, and the licences of the packages that end up in it.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: [
    { in: "main.ts", out: "studio" },
    { in: "studio.css", out: "studio" },
  ],
  // The build copies the package's source here, so that it finds this folder's three.js.
  alias: {
    "tilewright-three": "./tilewright-three/index.ts",
    "tilewright-three/walker": "./tilewright-three/walker.ts",
  },
  tsconfigRaw: {},
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  metafile: true,
});
const packages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/) ?? []),
);
const licences = [...packages]
  .sort()
  .map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
writeFileSync("dist/licences.txt", licences.join("\n\n"));
copyFileSync("index.html", "dist/index.html");
