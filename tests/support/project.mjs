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

/** Takes the place of the user's `$XDG_STATE_HOME` in every studio that this process starts. */
export const stateHome = mkdtempSync(join(tmpdir(), "tilewright-state-"));
process.on("exit", () => rmSync(stateHome, { recursive: true }));

/** Serves a folder until `stop` or the test's end. With `mostBytes` it can write no larger file, as on a full disk. */
export async function serve(test, folder, { port, mostBytes } = {}) {
  const command = [program, "studio", folder, ...(port ? ["--port", port] : [])];
  if (mostBytes) command.unshift("prlimit", `--fsize=${mostBytes}`);
  const env = { ...process.env, XDG_STATE_HOME: stateHome };
  const server = spawn(command[0], command.slice(1), { env, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(server, "exit");
  const stop = async (signal) => {
    server.kill(signal);
    await ended;
  };
  test.after(() => stop());
  const [line] = await Promise.race([once(server.stdout, "data"), ended]);
  return { url: new URL(String(line).trim()), stop };
}

/** The address that a studio on the folder prints. */
export const studio = async (test, folder) => (await serve(test, folder)).url;
