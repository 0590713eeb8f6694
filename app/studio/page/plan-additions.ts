// What the plan can add to a Map, as lines of text.
import type { Placing } from "./protocol";

/** Symbols that need no Tile, each with the characters that it would like. */
export const PLAIN_SYMBOLS: Record<string, { liked: string; body: string[] }> = {
  Start: { liked: "@", body: ["Marker Start", '  class = "start"', "  facing = North"] },
  Marker: { liked: "mM", body: ["Marker Thing", '  class = "thing"'] },
  Hole: { liked: "o", body: ["floor = none"] },
  Sky: { liked: ",", body: ["ceiling = none"] },
  Step: { liked: "^", body: ["floor_height = 0.3"] },
};

const SPARE_KEYS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$%&*+-:;<=>?@^_~";

export function freeKey(liked: string, taken: string[]): string {
  const key = [...liked, ...SPARE_KEYS].find(
    (each) => /^[!$-~]$/.test(each) && !`.\\/${taken.join("")}`.includes(each),
  );
  if (!key) throw new Error("the Map has a Symbol for every letter and digit");
  return key;
}

export function freeName(liked: string, taken: string[]): string {
  const isTaken = (name: string) => taken.some((other) => other.toLowerCase() === name.toLowerCase());
  let name = liked;
  for (let number = 2; isTaken(name); ++number) name = `${liked}${number}`;
  return name;
}

const written = (alias: string) => (/^[A-Za-z_/]+$/.test(alias) ? alias : JSON.stringify(alias));
const lastName = (alias: string) => alias.slice(alias.lastIndexOf("/") + 1);

/** `rise` is the height of the storey that it is put on. */
export function symbolFor({ alias, as, rises }: Placing, rise: number): { liked: string; body: string[] } {
  const [initial = ""] = lastName(alias);
  const liked = `${initial}${initial.toUpperCase()}${lastName(alias)}`;
  const tile = `tile = ${written(alias)}`;
  if (as === "tile") return { liked, body: [tile] };
  const facing = `facing = ${as === "gate" ? "Passage" : "South"}`;
  const fields = [
    tile,
    "over = Area",
    ...(as === "wall" ? [] : [facing]),
    ...(rises ? ["Set", `  Rise = ${rise}`] : []),
  ];
  return { liked, body: [as === "gate" ? "Place Door" : "Place", ...fields.map((line) => `  ${line}`)] };
}

export function roomFor({ alias }: Placing, [x, z]: readonly [number, number], taken: string[]): string[] {
  const letters = lastName(alias).replace(/[^A-Za-z]/g, "") || "room";
  const name = freeName(letters.charAt(0).toUpperCase() + letters.slice(1), taken);
  return [`Room ${name}`, `  map = ${written(alias)}`, `  at = I2(${Math.max(0, x)}, ${Math.max(0, z)})`];
}
