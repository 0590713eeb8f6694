import type { OpenFile } from "./open-file";
import { type Entry, read } from "./protocol";

const endingOf = (path: string) => path.slice(path.lastIndexOf(".")).toLowerCase();

/**
 * The new path of a file that has gone, among those that have just appeared or changed. A rename keeps the stamp. A
 * move that copies, as a checkout does, keeps the contents, and is taken for one if only one file has them.
 */
export async function renamedTo(file: OpenFile, fresh: Entry[]): Promise<string | undefined> {
  const candidates = fresh.filter(({ path }) => endingOf(path) === endingOf(file.path));
  const renamed = candidates.find(({ stamp }) => stamp === file.stamp);
  if (renamed) return renamed.path;
  const copies: string[] = [];
  for (const { path } of candidates) {
    const stored = await read(path).catch(() => undefined);
    if (stored?.version === file.base.version) copies.push(path);
  }
  return copies.length === 1 ? copies[0] : undefined;
}
