import assert from "node:assert/strict";
import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { project, stateHome, studio } from "../support/project.mjs";
import { grid, map, symbol } from "../support/small-maps.mjs";

const RAMP = "Tile\n  size = I2(2, 1)\n  Output\n    height = U\n";

function call(url, path, { body, headers } = {}) {
  return new Promise((resolve, reject) => {
    const method = body ? "POST" : "GET";
    const options = { method, agent: false, headers: { "Content-Type": "application/json", ...headers } };
    request(url, { ...options, path: path.startsWith("/") ? path : url.pathname + path }, async (response) => {
      const bytes = Buffer.concat(await response.toArray());
      resolve({ status: response.statusCode, bytes, json: () => JSON.parse(bytes) });
    })
      .on("error", reject)
      .end(body && JSON.stringify(body));
  });
}

async function render(url, body) {
  const { status, bytes } = await call(url, "render", { body });
  if (status !== 200) return { status };
  const end = 4 + bytes.readUInt32LE(0);
  return {
    status,
    ...JSON.parse(bytes.subarray(4, end)),
    cut: ([at, size]) => bytes.subarray(end + at, end + at + size),
  };
}

test("only this run's page gets in", async (t) => {
  const folder = project(t, { "a.recipe": RAMP });
  const url = await studio(t, folder.path());
  const other = await studio(t, folder.path());
  assert.equal(url.hostname, "127.0.0.1");
  assert.equal((await call(url, "files", { headers: { Origin: url.origin } })).status, 200);
  for (const Origin of ["http://example.test", "null", other.origin])
    assert.equal((await call(url, "files", { headers: { Origin } })).status, 403, Origin);
  assert.equal((await call(url, "files", { headers: { Host: `example.test:${url.port}` } })).status, 403);
  for (const path of ["/", "/files", "/backups", "/studio.js", `${other.pathname}files`])
    assert.equal((await call(url, path)).status, 403, path);

  const { version } = (await call(url, "file?path=a.recipe")).json();
  const body = { path: "a.recipe", text: "", version };
  assert.equal((await call(url, "/save", { body })).status, 403);
  assert.equal((await call(url, "save", { body, headers: { Origin: "http://example.test" } })).status, 403);
  for (const route of ["backup", "defaults", "format", "placing", "build", "library"]) {
    assert.equal((await call(url, `/${route}`, { body })).status, 403);
    assert.equal((await call(url, route, { body, headers: { Origin: "http://example.test" } })).status, 403);
  }
  assert.equal(folder.read("a.recipe"), RAMP);
});

test("nothing outside the folder is read or written", async (t) => {
  const folder = project(t, { "a.recipe": RAMP, "notes.txt": "", "../secret.recipe": "Material hidden_id\n" });
  symlinkSync("../secret.recipe", folder.path("link.recipe"));
  symlinkSync("..", folder.path("up"));
  const url = await studio(t, folder.path());
  const outside = ["../secret.recipe", "x/../../secret.recipe", folder.path("../secret.recipe"), "link.recipe"];
  for (const path of [...outside, "up/secret.recipe", "up/new.recipe", "notes.txt", ".git/a.recipe"]) {
    for (const route of ["file", "thumbnail"])
      assert.equal((await call(url, `${route}?path=${encodeURIComponent(path)}`)).status, 403, path);
    assert.equal((await call(url, "save", { body: { path, text: "x", version: "" } })).status, 403, path);
    assert.equal((await render(url, { path })).status, 403, path);
    for (const route of ["backup", "defaults", "placing", "build"])
      assert.equal(
        (await call(url, route, { body: { path, text: "x", version: "", time: 1, folder: "out", target: "gltf" } }))
          .status,
        403,
        path,
      );
  }
  assert.ok(!existsSync(folder.path("../new.recipe")));
  const listed = (await call(url, "files")).json().files.map(({ path }) => path);
  assert.ok(listed.includes("a.recipe") && listed.every((path) => !/secret|link/.test(path)));
  const named = await render(url, { path: "a.recipe", unsaved: { "a.recipe": `${RAMP}  material = link\n` } });
  assert.match(named.diagnostics["a.recipe"][0].message, /outside the project's folder/);
});

test("a build and the library write nothing outside the folder, and a build reads nothing there", async (t) => {
  const folder = project(t, { "a.recipe": RAMP, "linked/note.txt": "", "../away/keep.txt": "" });
  symlinkSync("../away", folder.path("out"));
  symlinkSync("../../away", folder.path("linked/inner"));
  const url = await studio(t, folder.path());
  const build = (into) => call(url, "build", { body: { path: "a.recipe", folder: into, target: "gltf" } });
  for (const into of ["", ".", "..", "../away", folder.path("../away"), "out", "out/x", "linked", ".git"])
    assert.equal((await build(into)).status, 403, into);
  assert.equal((await call(url, "library", { body: {} })).status, 403);
  assert.deepEqual(readdirSync(folder.path("../away")), ["keep.txt"]);
  assert.equal((await build("fine")).json().built, 1);

  const inner = project(t, {
    "recipes/mine/a.recipe": `${RAMP}  material = stone\n`,
    "recipes/stone.recipe": "Material stone\n",
  });
  const body = { path: "a.recipe", folder: "out", target: "gltf" };
  const { problems } = (await call(await studio(t, inner.path("recipes/mine")), "build", { body })).json();
  assert.match(problems[0].message, /outside/);
});

test("a face leads to the solid, the Place and the character that made it", async (t) => {
  const symbols =
    symbol("n", "tile = niche") +
    symbol("v", "Place Beam", "  tile = beam") +
    symbol("P", "tile = statue") +
    symbol("^", "floor_height = 0.5");
  const fixture = (host, solid) => `Tile\n  placement = Fixture\n  host = ${host}\n  Geometry\n${solid}`;
  const low = "  Storey Low\n    elevation = -4\n    Grid\n      |\n      |^\n";
  const folder = project(t, {
    "map.recipe": `${map(symbols, "#n", ".^P")}${grid(["", "v"], " Over")}  Room R\n    map = room\n    at = I2(3, 1)\n${low}`,
    "room.recipe": map("", "."),
    "wall.recipe": RAMP,
    "niche.recipe": fixture(
      "Wall",
      "    Box Hole\n      operation = Subtract\n      surface = wall\n      position = F3(0.2, 1, 0)\n      size = F3(0.6, 1, 0.3)\n",
    ),
    "beam.recipe": fixture(
      "Ceiling",
      "    Group G\n      surface = wall\n      Box Wood\n        size = F3(0.5, 0.4, 1)\n      Box Notch // Cut.\n        operation = Subtract\n        position = F3(0, 0.3, 0)\n        size = F3(1, 1, 0.5)\n",
    ),
    "statue.recipe": fixture(
      "Floor",
      '    Mesh M\n      path = "statue.obj"\n      surface = wall\n      position = F3(0.5, 0, 0.5)\n',
    ),
    "statue.obj": "v -0.3 0 0\nv 0.3 0 0\nv 0 2 0\nf 1 2 3\n",
  });
  const url = await studio(t, folder.path());
  const [up, down, south] = [
    [0, 1, 0],
    [0, -1, 0],
    [0, 0, 1],
  ];
  const cases = [
    [[0.5, 0, 1.5], up, "Grid '.'"],
    [[0.8, 3, 1.5], down, "Grid '.'"],
    [[0.5, 1, 1], south, "Grid '#'"],
    [[0, 1, 1.5], [1, 0, 0], "Grid '.'"],
    [[1, 0.2, 1.5], [-1, 0, 0], "Grid '^'"],
    [[1.5, 0.8, 1], south, "Grid 'n'"],
    [[1.5, 2, 0.7], south, "Grid 'n' > Box Hole"],
    [[0.2, 2.6, 1.8], down, "Grid 'v' > Place Beam > Group G > Box Wood"],
    [[0.2, 2.7, 1.2], down, "Grid 'v' > Place Beam > Group G > Box Notch"],
    [[2.5, 1, 1.5], south, "Grid 'P' > Mesh M", [2.5, 0, 1.5]],
    [[3.5, 0, 1.5], up, "Room R"],
    [[0.5, -3.5, 1.5], up, "Grid '^'"],
  ];
  for (const [point, normal, expected, prop] of cases) {
    const { origins, diagnostics } = await render(url, {
      path: "map.recipe",
      stage: "origins",
      hit: { point, normal, prop },
    });
    assert.equal(origins?.map(({ label }) => label).join(" > "), expected, `${point} ${JSON.stringify(diagnostics)}`);
  }
});

test("a root above the folder does not widen it", async (t) => {
  const folder = project(t, {
    "recipes/mine/a.recipe": `${RAMP}  material = stone\n`,
    "recipes/stone.recipe": "Material stone\n  Surface\n    color = Red\n",
  });
  const url = await studio(t, folder.path("recipes/mine"));
  assert.match((await render(url, { path: "a.recipe" })).diagnostics["a.recipe"][0].message, /outside/);
});

test("a save is refused once the file has changed, and otherwise keeps its form", async (t) => {
  const folder = project(t, {
    "real.recipe": "\ufeffTile\r\n  Noise N\r\n",
    "latin.recipe": Buffer.from([47, 47, 0xe9]),
  });
  chmodSync(folder.path("real.recipe"), 0o640);
  symlinkSync("real.recipe", folder.path("a.recipe"));
  const url = await studio(t, folder.path());
  const opened = (await call(url, "file?path=a.recipe")).json();
  assert.equal(opened.text, "Tile\n  Noise N\n");
  const save = (text, version) => call(url, "save", { body: { path: "a.recipe", text, version } });

  const { version } = (await save("Tile\n  Noise M\n", opened.version)).json();
  assert.equal(folder.read("real.recipe"), "\ufeffTile\r\n  Noise M\r\n");
  assert.equal(statSync(folder.path("real.recipe")).mode & 0o777, 0o640);
  assert.ok(lstatSync(folder.path("a.recipe")).isSymbolicLink());

  folder.write("real.recipe", "theirs");
  for (const stale of [version, opened.version, ""]) assert.equal((await save("mine", stale)).status, 409);
  assert.equal(folder.read("real.recipe"), "theirs");
  assert.deepEqual(readdirSync(folder.path()).sort(), ["a.recipe", "latin.recipe", "real.recipe"]);
  assert.match(String((await call(url, "file?path=latin.recipe")).bytes), /not UTF-8/);
});

test("unsaved text is rendered, and a texture that the page holds is not sent again", async (t) => {
  const folder = project(t, {
    "a.recipe": `${RAMP}  material = paint\n  Parameter P\n    default = 0\n    range = F2(0, 1)\n  Value F\n    source = P\n`,
    "paint.recipe": "Material paint\n  Surface\n    color = #102030\n",
  });
  const url = await studio(t, folder.path());
  const texels = ({ shown, cut }, key, map) => [...cut(shown.textures[shown[key]].maps[map].frames[0])];
  const first = await render(url, { path: "a.recipe" });
  assert.deepEqual(texels(first, "picture", "baseColor"), [16, 32, 48, 16, 32, 48]);
  assert.deepEqual(texels(first, "picture", "height"), [0x00, 0x40, 0xff, 0xbf]);
  const held = [first.shown.picture];
  assert.deepEqual((await render(url, { path: "a.recipe", held })).shown.textures, {});

  const unsaved = { "paint.recipe": "Material paint\n  Surface\n    color = #ff0000\n" };
  const edited = await render(url, { path: "a.recipe", held, unsaved });
  assert.deepEqual(texels(edited, "picture", "baseColor"), [255, 0, 0, 255, 0, 0]);
  for (const [P, grey] of [
    ["0.2", 51],
    ["7", 0],
  ])
    assert.equal(
      texels(await render(url, { path: "a.recipe", field: "F", overrides: { P } }), "field", "baseColor")[0],
      grey,
    );
});

test("backups are private, belong to one folder, and the later one stays", async (t) => {
  const folder = project(t, { "a.recipe": RAMP });
  const url = await studio(t, folder.path());
  const other = await studio(t, project(t, { "a.recipe": RAMP }).path());
  const put = (text, time) => call(url, "backup", { body: { path: "a.recipe", text, version: "v", time } });
  const texts = async (server) => (await call(server, "backups")).json().map(({ text }) => text);

  await put("later", 2);
  await put("earlier", 1);
  await put(null, 1);
  assert.deepEqual(await texts(url), ["later"]);
  assert.deepEqual(await texts(other), []);
  assert.deepEqual(readdirSync(folder.path()), ["a.recipe"]);
  const made = readdirSync(stateHome, { recursive: true });
  assert.ok(made.some((name) => name.endsWith(".json")));
  for (const name of made) assert.equal(statSync(join(stateHome, name)).mode & 0o077, 0, name);

  assert.equal((await put(7, 3)).status, 400);
  await put(null, 2);
  assert.deepEqual(await texts(url), []);
  assert.deepEqual(readdirSync(join(stateHome, "tilewright/unsaved")), []);
});

test("defaults and seeds are written into the asset's own file, in its layout", async (t) => {
  const nodes = '[{"id": "n", "type": "noise"}, {"id": "o", "type": "output", "in": "n", "usage": "height"}]';
  const graph = (seed, value) =>
    `{"tilewright": "graph/1"${seed}, "size": [2, 2], "nodes": ${nodes}, "parameters": [{"name": "P", "kind": "scalar",\n"default": ${value}}]}`;
  const cases = {
    "base.recipe": [
      "Tile // é\n    Noise N\n    Parameter P\n        default = (0.25) // why\n",
      "Tile // é\n    seed = 7\n    Noise N\n    Parameter P\n        default = 3 // why\n",
    ],
    "child.recipe": [
      "Tile\n\textends = base // from\n",
      "Tile\n\tseed = 7\n\textends = base // from\n\tParameter P\n\t\tdefault = 3\n",
    ],
    "ranged.recipe": [
      "Tile\n  extends = base\n  seed = 18446744073709551615\nParameter P\n  range = F2(0, 9)",
      "Tile\n  extends = base\n  seed = 18446744073709551609\nParameter P\n  default = 3\n  range = F2(0, 9)",
    ],
    "driven.recipe": [
      "Tile\n  seed = P\n  Noise N\n  Parameter P\n    default = 1\n",
      "Tile\n  seed = P + 2\n  Noise N\n  Parameter P\n    default = 3\n",
    ],
    "g.tgraph": [graph("", 12), graph(', "seed": 7', 3)],
  };
  const folder = project(t, Object.fromEntries(Object.entries(cases).map(([path, [text]]) => [path, text])));
  const url = await studio(t, folder.path());
  for (const [path, [text, expected]] of Object.entries(cases)) {
    const { edits } = (await call(url, "defaults", { body: { path, overrides: { P: "3" }, seed: 6 } })).json();
    const offset = ({ line, character }) => text.split("\n", line).join("").length + line + character;
    const edited = edits
      .toSorted((a, b) => offset(a.range.start) - offset(b.range.start))
      .reduceRight(
        (all, { range, newText }) => all.slice(0, offset(range.start)) + newText + all.slice(offset(range.end)),
        text,
      );
    assert.equal(edited, expected);
  }
});

test("a page's newer request stops its older one", async (t) => {
  const noises = Array.from(
    { length: 400 },
    (_, i) => `  Noise N${i}\n    seed = ${i}\n    octaves = 8\n    scale = 90\n`,
  );
  const sum = noises.map((_, i) => `N${i}`).join(" + ");
  const slow = `Tile\n  size = I2(2048, 2048)\n${noises.join("")}  Output\n    height = ${sum}\n`;
  const url = await studio(t, project(t, { "slow.recipe": slow, "a.recipe": RAMP }).path());
  const older = render(url, { path: "slow.recipe", page: "p", sequence: 1 });
  await new Promise((resume) => setTimeout(resume, 200));
  assert.equal((await render(url, { path: "a.recipe", page: "p", sequence: 2 })).status, 200);
  assert.equal((await older).status, 204);
});
