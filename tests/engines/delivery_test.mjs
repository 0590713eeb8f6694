// KTX2, WebP and shared images, as ktx-parse and three.js read them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import test from "node:test";
import * as ktx from "ktx-parse";
import { launchBrowser } from "../support/browser.mjs";
import { program, project } from "../support/project.mjs";
import { installPackage, pageOn, showLevel, source } from "../support/three-page.mjs";

const run = (folder, ...words) => execFileSync(program, words, { cwd: folder.path(), stdio: "pipe" });

const FILES = {
  Colour: ["rgb = color", "BC7"],
  Small: ["rgb = color", "BC1"],
  Plain: ["rgb = color", "RGBA8"],
  Orm: ["r = occlusion\n    g = roughness\n    b = metallic", "BC7"],
  Normal: ["r = normal.r\n    g = normal.g", "BC5"],
  Rough: ["r = roughness\n    g = 0", "RGBA8"],
  Height: ["r = height", "BC4"],
};

/** Each of those as a KTX2 and as a PNG. */
function exported(t, size) {
  const blocks = Object.entries(FILES).map(
    ([name, [channels, format]]) =>
      `  File ${name}\n    ${channels}\n    format = ${format}\n    container = KTX2\n` +
      `  File ${name}_exact\n    ${channels}\n`,
  );
  const folder = project(t, { "e.recipe": `Export\n  sizes = ${size}\n  path = "{file}"\n${blocks.join("")}` });
  run(folder, "build", source("recipes/showcase/cobble.recipe"), "-o", ".", "--export", "e.recipe");
  return folder;
}

test("the headers and descriptors of KTX2 files are as the specification has them", (t) => {
  const folder = exported(t, 37);
  const ALPHA = ktx.KHR_DF_CHANNEL_RGBSDA_ALPHA;
  const bytes = (alpha) => [0, 1, 2, alpha].map((channel, i) => [8 * i, 7, channel, 255]);
  const whole = (bits, ...channels) => channels.map((channel, i) => [bits * i, bits - 1, channel, 2 ** 32 - 1]);
  // The colour models are those of section 5.6 of the Data Format Specification.
  for (const [name, vkFormat, model, blockBytes, samples] of [
    ["Colour", ktx.VK_FORMAT_BC7_SRGB_BLOCK, 134, 16, whole(128, 0)],
    ["Orm", ktx.VK_FORMAT_BC7_UNORM_BLOCK, 134, 16, whole(128, 0)],
    ["Small", ktx.VK_FORMAT_BC1_RGBA_SRGB_BLOCK, 128, 8, whole(64, 1)],
    ["Height", ktx.VK_FORMAT_BC4_UNORM_BLOCK, 131, 8, whole(64, 0)],
    ["Normal", ktx.VK_FORMAT_BC5_UNORM_BLOCK, 132, 16, whole(64, 0, 1)],
    ["Plain", ktx.VK_FORMAT_R8G8B8A8_SRGB, 1, 4, bytes(ALPHA | ktx.KHR_DF_SAMPLE_DATATYPE_LINEAR)],
    ["Rough", ktx.VK_FORMAT_R8G8B8A8_UNORM, 1, 4, bytes(ALPHA)],
  ]) {
    const file = new Uint8Array(readFileSync(folder.path(`${name}.ktx2`)));
    const read = ktx.read(file);
    const [descriptor] = read.dataFormatDescriptor;
    const side = model === 1 ? 1 : 4;
    assert.deepEqual([read.vkFormat, read.typeSize, read.pixelWidth, read.pixelHeight], [vkFormat, 1, 37, 37]);
    assert.deepEqual([read.pixelDepth, read.layerCount, read.faceCount, read.supercompressionScheme], [0, 0, 1, 0]);
    assert.deepEqual(
      read.levels.map(({ levelData }) => [levelData.length, levelData.byteOffset % blockBytes]),
      [37, 18, 9, 4, 2, 1].map((texels) => [Math.ceil(texels / side) ** 2 * blockBytes, 0]),
    );
    assert.equal(read.levels[0].levelData.byteOffset + read.levels[0].levelData.length, file.length);
    assert.deepEqual(
      {
        ...descriptor,
        samples: descriptor.samples.map((s) => [s.bitOffset, s.bitLength, s.channelType, s.sampleUpper]),
      },
      {
        vendorId: ktx.KHR_DF_VENDORID_KHRONOS,
        descriptorType: ktx.KHR_DF_KHR_DESCRIPTORTYPE_BASICFORMAT,
        versionNumber: ktx.KHR_DF_VERSION,
        colorModel: model,
        colorPrimaries: ktx.KHR_DF_PRIMARIES_BT709,
        transferFunction: FILES[name][0] === "rgb = color" ? ktx.KHR_DF_TRANSFER_SRGB : ktx.KHR_DF_TRANSFER_LINEAR,
        flags: ktx.KHR_DF_FLAG_ALPHA_STRAIGHT,
        texelBlockDimension: [side - 1, side - 1, 0, 0],
        bytesPlane: [blockBytes, 0, 0, 0, 0, 0, 0, 0],
        samples,
      },
    );
    assert.equal(read.keyValue.KTXwriter, "tilewright");
  }
});

async function browse(t) {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  return browser;
}

/** The root of the mean square, in levels of 255, over these channels of two RGBA pictures. */
function difference(a, b, channels = 3) {
  const squares = a.reduce((sum, value, i) => sum + (i % 4 < channels ? (value - b[i]) ** 2 : 0), 0);
  return Math.sqrt(squares / (a.length / 4) / channels);
}

test("three.js draws each KTX2 file as it does the PNG, near and far", async (t) => {
  const folder = exported(t, 256);
  const page = await pageOn(await browse(t), folder.path());
  await page.goto("http://level.test/");
  await page.evaluate(async () => {
    const THREE = await import("three");
    const { KTX2Loader } = await import("three/addons/loaders/KTX2Loader.js");
    const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
    const blocks = new KTX2Loader().detectSupport(renderer);
    window.pixelsOf = async (name, isColour, side) => {
      const isPng = name.endsWith(".png");
      const map = await (isPng ? new THREE.TextureLoader() : blocks).loadAsync(name);
      if (isPng) Object.assign(map, { flipY: false, colorSpace: isColour ? THREE.SRGBColorSpace : THREE.NoColorSpace });
      renderer.outputColorSpace = isColour ? THREE.SRGBColorSpace : THREE.LinearSRGBColorSpace;
      renderer.setSize(side, side);
      const square = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), new THREE.MeshBasicMaterial({ map }));
      renderer.render(square, new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1));
      const context = new OffscreenCanvas(side, side).getContext("2d");
      context.drawImage(renderer.domElement, 0, 0);
      return [...context.getImageData(0, 0, side, side).data];
    };
  });
  // The mips of normals and of roughness are meant to differ from a plain mean.
  for (const [name, side, channels, most] of [
    ["Colour", 256, 3, 2.5],
    ["Colour", 32, 3, 4],
    ["Plain", 256, 3, 0],
    ["Small", 256, 3, 7],
    ["Orm", 256, 3, 3.5],
    ["Normal", 256, 2, 4.5],
    ["Height", 256, 1, 3],
    ["Height", 64, 1, 7],
  ]) {
    const draw = (file) => page.evaluate((words) => pixelsOf(...words), [file, FILES[name][0] === "rgb = color", side]);
    const exact = await draw(`${name}_exact.png`);
    const error = difference(await draw(`${name}.ktx2`), exact, channels);
    t.diagnostic(`${name} at ${side}: ${error.toFixed(2)}`);
    assert.ok(error <= most && new Set(exact).size > 40, `${name} at ${side}: ${error}`);
  }
  assert.deepEqual(page.problems, []);
});

test("the dungeon looks the same with shared images, and nearly so as WebP at a third of the size", async (t) => {
  const folder = project(t, { "empty.txt": "" });
  installPackage(folder.path());
  const browser = await browse(t);
  const picture = async (out, ...options) => {
    run(folder, "build", source("recipes/dungeon.recipe"), "-o", out, ...options);
    const page = await showLevel(browser, folder.path(), `${out}/dungeon.json`, [480, 270]);
    const pixels = await page.evaluate(() => {
      level.flames.visible = level.flickers = false;
      const [x, y, z] = level.markers[0].object.position.toArray();
      const context = new OffscreenCanvas(480, 270).getContext("2d");
      context.drawImage(draw({ eye: [x, y + 1.6, z], heading: 20, pitch: -15 }), 0, 0);
      return [...context.getImageData(0, 0, 480, 270).data];
    });
    assert.deepEqual(page.problems, []);
    await page.close();
    return pixels;
  };
  const exact = await picture("png");
  assert.ok(new Set(exact).size > 100);
  // The images are the same, but a few pixels have been seen to differ from one load to the next.
  const shared = difference(await picture("shared", "--textures", "shared"), exact);
  assert.ok(shared < 0.1, `${shared}`);
  const error = difference(await picture("webp", "--images", "webp"), exact);
  const share = statSync(folder.path("webp/dungeon.glb")).size / statSync(folder.path("png/dungeon.glb")).size;
  t.diagnostic(`WebP: ${error.toFixed(2)} levels, ${(100 * share).toFixed(1)}% of the size`);
  assert.ok(error > 0 && error <= 1.5, `${error}`);
  assert.ok(share <= 1 / 3, `${share}`);
});
