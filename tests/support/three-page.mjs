// A page that draws a built level with the three.js package, as npm would install it.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const source = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Packs the package, and unpacks it as `package` in a folder. */
export function installPackage(folder) {
  mkdirSync(folder, { recursive: true });
  const options = ["--pack-destination", folder, "--silent"];
  const name = execFileSync("npm", ["pack", source("engines/three"), ...options], { encoding: "utf8" }).trim();
  execFileSync("tar", ["-xzf", name], { cwd: folder });
}

const IMPORTS = {
  three: "/three/build/three.module.js",
  "three/addons/": "/three/examples/jsm/",
  "tilewright-three": "/package/dist/index.js",
};

/** Answers every request from a folder, so that no server is needed. `page.problems` lists what went wrong in it. */
export async function pageOn(browser, folder, viewport) {
  const page = await browser.newPage({ viewport });
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(String(error)));
  page.on("console", (message) => message.type() === "error" && page.problems.push(message.text()));
  await page.route("http://level.test/**", (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname);
    const imports = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
    if (path === "/") return route.fulfill({ contentType: "text/html", body: imports });
    const file = join(path.startsWith("/three/") ? source("tests/node_modules") : folder, path);
    return route.fulfill(existsSync(file) ? { path: file } : { status: 404 });
  });
  return page;
}

/**
 * The page gets `THREE`, `level`, and `draw({ eye, heading, pitch }, seconds)`, which returns the canvas. The camera is
 * that of `tilewright preview`.
 */
export async function showLevel(browser, folder, manifest, [width, height]) {
  const page = await pageOn(browser, folder);
  await page.goto("http://level.test/");
  await page.evaluate(
    async ({ manifest, width, height }) => {
      const THREE = await import("three");
      const { loadLevel, useToneMapping } = await import("tilewright-three");
      const level = await loadLevel(manifest);
      const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
      renderer.setSize(width, height);
      useToneMapping(renderer, level.exposure);
      const scene = new THREE.Scene().add(level);
      const camera = new THREE.PerspectiveCamera(58, width / height, 0.05, 200);
      const draw = ({ eye, heading, pitch }, seconds = 0) => {
        camera.position.set(...eye);
        camera.rotation.set((pitch * Math.PI) / 180, (-heading * Math.PI) / 180, 0, "YXZ");
        level.update(seconds, camera);
        renderer.render(scene, camera);
        return renderer.domElement;
      };
      Object.assign(window, { THREE, level, draw });
    },
    { manifest, width, height },
  );
  return page;
}
