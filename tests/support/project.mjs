// Temporary projects for the tests that run under Node. TILEWRIGHT is the program.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const program = process.env.TILEWRIGHT;

/** A folder that goes when the test ends. A name may start with "../", for a file just outside it. */
export function project(test, files) {
  const outer = realpathSync(mkdtempSync(join(tmpdir(), "tilewright-")));
  test.after(() => rmSync(outer, { recursive: true }));
  const path = (name = "") => join(outer, "art é", name);
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  return { path, write, read: (name) => readFileSync(path(name), "utf8") };
}

/** Serves a folder until the test ends, and gives the address that the studio printed. */
export async function studio(test, folder) {
  const server = spawn(program, ["studio", folder], { stdio: ["ignore", "pipe", "ignore"] });
  test.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return new URL(String(line).trim());
}
