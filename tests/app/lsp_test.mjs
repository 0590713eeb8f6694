import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { program, project } from "../support/project.mjs";

const require = createRequire(import.meta.url);
const protocol = require("vscode-languageserver-protocol/node");

const range = (line, from, to) => ({ start: { line, character: from }, end: { line, character: to } });

async function connect(t, files) {
  const folder = project(t, files);
  const server = spawn(program, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = protocol.createProtocolConnection(server.stdout, server.stdin);
  const uri = (name) => pathToFileURL(folder.path(name)).href;
  const published = new Map();
  connection.onNotification(protocol.PublishDiagnosticsNotification.type, (each) =>
    published.set(each.uri, each.diagnostics),
  );
  connection.listen();
  await connection.sendRequest(protocol.InitializeRequest.type, {
    processId: null,
    rootUri: uri(""),
    capabilities: {},
  });
  t.after(async () => {
    await connection.sendRequest(protocol.ShutdownRequest.type);
    await connection.sendNotification(protocol.ExitNotification.type);
    assert.deepEqual(await once(server, "exit"), [0, null]);
    connection.dispose();
  });
  return {
    uri,
    ask: (method, name, params) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uri(name) }, ...params }),
    tell(method, name, text) {
      published.clear();
      const textDocument = { uri: uri(name), languageId: "recipe", version: 1, text };
      return connection.sendNotification(`textDocument/${method}`, { textDocument, contentChanges: [{ text }] });
    },
    async diagnostics(name) {
      for (const start = Date.now(); !published.has(uri(name)); await new Promise((resume) => setTimeout(resume, 10)))
        assert.ok(Date.now() - start < 60_000, `no diagnostics for ${name}`);
      return published.get(uri(name));
    },
  };
}

const STONE =
  "// Grey.\nMaterial stone\n  Parameter Dark\n    kind = Color\n    default = #102030\n  Surface\n    color = Dark\n";
// In line 5, "é" is 2 bytes and 1 UTF-16 unit, and "🧱" is 4 bytes and 2 units.
const WALL =
  'Tile\r\n  material = parts/stone\r\n  Noise Grain\r\n  Pattern Wall\r\n    Bricks\r\n  name = "é🧱" Grain\r\n';

test("diagnostics follow unsaved text, with columns in UTF-16", async (t) => {
  const client = await connect(t, { "wall.recipe": "", "parts/stone.recipe": STONE, "m.recipe": "" });
  await client.tell("didOpen", "wall.recipe", WALL);
  const [problem] = await client.diagnostics("wall.recipe");
  assert.deepEqual([problem.code, problem.severity, problem.range], ["PR0001", 1, range(5, 15, 16)]);
  await client.tell("didChange", "wall.recipe", WALL.replace('" Grain', '"'));
  assert.deepEqual(await client.diagnostics("wall.recipe"), []);

  await client.tell("didOpen", "parts/New.recipe", STONE);
  await client.diagnostics("parts/New.recipe");
  await client.tell(
    "didChange",
    "wall.recipe",
    "Tile\n  Noise N\n  material = parts/new\n  Geometry\n    Box B\n      surface = parts/stone\n      size = 1",
  );
  assert.deepEqual(
    (await client.diagnostics("wall.recipe")).map(({ range }) => range.start.line),
    [6],
  );
  await client.tell("didChange", "wall.recipe", WALL.replace('" Grain', '"'));
  await client.diagnostics("wall.recipe");

  await client.tell("didOpen", "parts/stone.recipe", "Sdf stone\n");
  assert.match((await client.diagnostics("wall.recipe"))[0].message, /of kind Sdf/);
  await client.tell("didClose", "parts/stone.recipe");
  assert.deepEqual(await client.diagnostics("parts/stone.recipe"), []);

  const map = 'Map\n wall = wall\n floor = wall\n ceiling = none\n Symbol\n  keys = "é🧱"\n Grid\n  |é🧱😀.\n';
  await client.tell("didOpen", "m.recipe", map);
  assert.deepEqual((await client.diagnostics("m.recipe"))[0].range, range(7, 6, 8));
});

test("JSON formats get diagnostics, swatches and definitions after non-ASCII text", async (t) => {
  const client = await connect(t, { "parts/stone.recipe": STONE });
  const nodes = '{"id": "é🧱", "type": "recipe", "path": "parts/stone.recipe", "set": {"Dark": "#ff0000"}, "oops": 1}';
  await client.tell("didOpen", "g.tgraph", `{"tilewright": "graph/1", "size": [4, 4], "nodes": [\n${nodes}]}`);
  const at = (part) => nodes.indexOf(part);
  const marked = (await client.diagnostics("g.tgraph")).find(({ message }) => message.includes("oops"));
  assert.deepEqual(marked.range, range(1, at('"oops"'), at('"oops"') + 6));
  assert.deepEqual(await client.ask("documentColor", "g.tgraph"), [
    { range: range(1, at("#"), at("#") + 7), color: { red: 1, green: 0, blue: 0, alpha: 1 } },
  ]);
  assert.deepEqual(await client.ask("definition", "g.tgraph", { position: { line: 1, character: at("Dark") } }), {
    uri: client.uri("parts/stone.recipe"),
    range: range(2, 12, 16),
  });
});

test("completion, hover, definition, rename, colours and formatting", async (t) => {
  const client = await connect(t, { "parts/stone.recipe": STONE });
  const line = '    height = Mix("é🧱", Grain, Wall.he)';
  const text = `Tile\n  material = parts/stone\n  Noise Grain\n  Pattern Wall\n    Bricks\n  Output\n${line}\n`;
  await client.tell("didOpen", "wall.recipe", text);
  const ask = (method, row, character, more) =>
    client.ask(method, "wall.recipe", { position: { line: row, character }, ...more });
  const grain = line.indexOf("Grain");

  const height = (await ask("completion", 6, line.length - 1)).find(({ label }) => label === "height");
  assert.deepEqual(height.textEdit, { range: range(6, line.length - 3, line.length - 1), newText: "height" });
  assert.deepEqual(await ask("definition", 6, grain), { uri: client.uri("wall.recipe"), range: range(2, 8, 13) });
  assert.deepEqual(await ask("definition", 1, 15), { uri: client.uri("parts/stone.recipe"), range: range(1, 0, 14) });
  assert.match((await ask("hover", 4, 6)).contents.value, /^`Bricks`: /);
  assert.deepEqual(await ask("prepareRename", 6, grain + 2), range(6, grain, grain + 5));
  assert.deepEqual((await ask("rename", 2, 9, { newName: "Grit" })).changes, {
    [client.uri("wall.recipe")]: [range(2, 8, 13), range(6, grain, grain + 5)].map((each) => ({
      range: each,
      newText: "Grit",
    })),
  });
  await assert.rejects(ask("rename", 2, 9, { newName: "wall" }), /already means/);
  const { changes } = await ask("rename", 6, line.indexOf("Wall"), { newName: "Courses" });
  assert.deepEqual(changes[client.uri("wall.recipe")][1], {
    range: range(3, 14, 14),
    newText: '\n    seed_name = "Wall"',
  });
  const color = { red: 1, green: 0.2, blue: 0, alpha: 1 };
  assert.deepEqual(await ask("colorPresentation", 0, 0, { color }), [{ label: "#ff3300" }]);

  await client.tell("didChange", "wall.recipe", "Tile\r\n\r\n\r\n    seed=2\r\n    noise N // é");
  assert.deepEqual(await client.ask("formatting", "wall.recipe"), [
    { range: { start: { line: 2, character: 0 }, end: { line: 3, character: 4 } }, newText: "  " },
    { range: range(3, 8, 8), newText: " " },
    { range: range(3, 9, 9), newText: " " },
    { range: range(4, 0, 4), newText: "  " },
    { range: range(4, 4, 5), newText: "N" },
    { range: range(4, 16, 16), newText: "\r\n" },
  ]);
  await assert.rejects(client.ask("moniker", "wall.recipe"), { code: -32601 });
  await assert.rejects(client.ask("hover", "wall.recipe"), { code: -32602 });
});

test("a completion replaces the whole word at the cursor, and adds nothing that follows already", async (t) => {
  const client = await connect(t, { "parts/stone.recipe": STONE });
  for (const [typed, label, expected] of [
    ["  Noise N\n    sca|le = 4", "scale", "  Noise N\n    scale = 4"],
    ["  Noise N\n    oc|tavs=4", "octaves", "  Noise N\n    octaves=4"],
    ["  Noise N\n    oc|t // few", "octaves", "  Noise N\n    octaves =  // few"],
    ["  No|ize Fine", "Noise", "  Noise Fine"],
    ["  wrap = M|iror // é", "Mirror", "  wrap = Mirror // é"],
    ["  Output\n    height = M|n(U, V)", "Min", "  Output\n    height = Min(U, V)"],
    ["  Output\n    height = Wall.|edge-U", "height", "  Output\n    height = Wall.height-U"],
    ["  Noise N\n    space = W|al.local", "Wall.local", "  Noise N\n    space = Wall.local"],
    ["  material = p|rts/stone", "parts/", "  material = parts/stone"],
    ["  material = parts/s|tone-old// was", "parts/stone", "  material = parts/stone// was"],
  ]) {
    const head = "Tile\n  Pattern Wall\n    Bricks\n";
    const above = (head + typed).split("|")[0].split("\n");
    const lines = (head + typed).replace("|", "").split("\n");
    const position = { line: above.length - 1, character: above.at(-1).length };
    await client.tell("didOpen", "a.recipe", lines.join("\n"));
    const items = await client.ask("completion", "a.recipe", { position });
    const { range, newText } = items.find((item) => item.label === label).textEdit;
    const line = lines[position.line];
    lines[position.line] = line.slice(0, range.start.character) + newText + line.slice(range.end.character);
    assert.equal(lines.join("\n"), head + expected);
  }
});

test("a message that is not JSON is refused, and the next is answered", () => {
  const input = ["{oops", '{"id":1,"method":"shutdown"}', '{"method":"exit"}']
    .map((body) => `Content-Length: ${body.length}\r\n\r\n${body}`)
    .join("");
  const { status, stdout } = spawnSync(program, ["lsp"], { input, encoding: "utf8" });
  assert.equal(status, 0);
  assert.match(stdout, /-32700.*"id":1,"jsonrpc":"2.0","result":null/s);
});

test("the extension's grammar is the schema's, and VS Code's tokenizer reads it", async () => {
  const text = readFileSync(new URL("../../editors/vscode/recipe.tmLanguage.json", import.meta.url), "utf8");
  assert.equal(text, execFileSync(program, ["grammar"], { encoding: "utf8" }), "run ./dev docs");
  const textmate = require("vscode-textmate");
  const oniguruma = require("vscode-oniguruma");
  await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(text),
  });
  const grammar = await registry.loadGrammar("source.recipe");
  const scopes = (line) =>
    grammar
      .tokenizeLine(line, null)
      .tokens.filter((token) => token.scopes.length > 1)
      .map((token) => `${line.slice(token.startIndex, token.endIndex)}:${token.scopes[1].replace(".recipe", "")}`);
  assert.deepEqual(scopes("  noise Grain // a"), [
    "noise:storage.type",
    "Grain:entity.name.type",
    "// a:comment.line.double-slash",
  ]);
  assert.deepEqual(scopes("  height = Min(U, Wall2.edge) * 1e-3"), [
    "height:support.type.property-name",
    "=:keyword.operator",
    "Min:support.function",
    "U:variable.language",
    "Wall2:variable.other",
    "edge:variable.other.property",
    "*:keyword.operator",
    "1e-3:constant.numeric",
  ]);
  assert.equal(scopes('name = "a // b"')[2], '"a // b":string.quoted.double');
  assert.equal(scopes("base = parts/dark-oak")[2], "parts/dark-oak:string.unquoted.path");
  assert.deepEqual(scopes("  |#.//"), ["|:keyword.operator", "#.//:string.unquoted.row"]);
});
