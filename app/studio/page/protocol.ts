// What the server in the folder above sends and takes. Addresses are relative, so each carries the run's token.

export interface Position {
  line: number;
  character: number;
}
export interface Range {
  start: Position;
  end: Position;
}
export interface Problem {
  range: Range;
  severity: 1 | 2;
  code: string;
  message: string;
}
export interface TextEdit {
  range: Range;
  newText: string;
}

export interface Entry {
  path: string;
  /** Changes when the file does, but not when it is renamed. */
  stamp: string;
}
export interface Listing {
  /** The same in every run on this folder. */
  id: string;
  name: string;
  /** Changes when any file does, a picture or a palette too. */
  stamp: string;
  files: Entry[];
}
export interface Stored {
  text: string;
  /** Empty when there is no such file. */
  version: string;
  /** Set when the file is not UTF-8, and the text is a guess at what it says. */
  problem?: string;
}

export interface Backup {
  path: string;
  /** Null removes it. */
  text: string | null;
  /** Of the file that the text started from. */
  version: string;
  /** Of two for one path, the one with the greater stays. */
  time: number;
}

/** The file in question, and the unsaved texts of all files. */
export interface Draft {
  path: string;
  unsaved: Record<string, string>;
}

/** One asset of a draft, and how its controls are set. */
export interface Choice extends Draft {
  /** The id of one of the file's assets; failing that, the one at the cursor's line, from 1. */
  asset: string;
  line: number;
  overrides: Record<string, string>;
  seed?: number;
}

/** A point of a face. */
export interface Hit {
  point: Vector;
  normal: Vector;
  /** The origin of the prop, if it is one's. */
  prop?: Vector;
}

/** Each but the picture is answered in the member of `SceneHead` that has its name. */
export type Stage =
  | { stage: "picture"; field: string; variant: number; leftOut: string[] }
  | { stage: "survey" | "light" | "layout" }
  | { stage: "origins"; hit: Hit }
  /** Those on which the blocks round the cursor start, from the innermost. */
  | { stage: "outline"; lines: number[] };

export type RenderRequest = Choice &
  Stage & {
    /** A request stops the last that had this `page`, unless that has a greater `sequence`. */
    page?: string;
    sequence?: number;
    /** Keys of the textures and the chunks that need not be made again. */
    held?: string[];
  };

export interface Parameter {
  name: string;
  /** What `--set` must call it to reach this asset of the file and no other. */
  flagName: string;
  kind: "scalar" | "integer" | "boolean" | "name" | "color";
  declared: string;
  range: [number, number] | null;
  choices: string[];
  group: string;
  summary: string;
}

export type Vector = [number, number, number];
/** An offset and a length in the bytes after the head. */
export type Slice = [number, number];
export type MapName = "baseColor" | "normal" | "orm" | "emissive" | "height" | "mask";

/** How a shuffled seed can be kept. */
export interface SeedUse {
  /** Whether `--seed` gives the same picture. */
  hasFlag: boolean;
  /** The `seed` that does so in the text. Null if the asset's random choices all lie in other files. */
  written: string | null;
}

export interface Clip {
  /** The frame of each step. */
  frames: number[];
  /** Steps a second; 0 stands still. */
  fps: number;
  loop: boolean;
  /** Set for a format whose time passes in whole ticks. */
  ticksPerSecond: number | null;
}

export type Wrap = "repeat" | "mirror" | "clamp";

export interface Bake {
  width: number;
  height: number;
  /** How many times smaller than authored it is. */
  reduction: number;
  clip: Clip;
  /** Across and down. */
  wrap: [Wrap, Wrap];
  emissionStrength: number;
  alpha: "opaque" | "cutout" | "blend";
  maps: Partial<Record<MapName, { channels: number; texelBytes: number; frames: Slice[] }>>;
}

export interface Glow {
  color: string;
  intensity: number;
}

export interface Dressed {
  /** A GLB. */
  mesh: Slice;
  /** The key of a texture for each of its materials. */
  worn: (string | null)[];
  /** Those that the page does not hold. */
  textures: Record<string, Bake>;
}

export interface Legend {
  symbols: { key: string; label: string }[];
  /** Whether all that has a place on its storeys is written in its own file. */
  canMove: boolean;
}

export interface StoreyPlan {
  name: string;
  elevation: number;
  /** Metres for each character of its Grids. */
  cell: number;
  /** By the metre: "." is open, "o" a hole, "~" carved, "#" a wall, and " " rock that nothing has painted. */
  rows: string[];
  /** Rooms, and Places that have an `at`. */
  areas: { x: number; z: number; width: number; depth: number; label: string }[];
  lights: [x: number, z: number][];
}

/** From the lowest. */
export type Plan = StoreyPlan[];

export interface Marker {
  name: string;
  position: Vector;
  /** Degrees from South towards East. */
  facing: number | null;
  storey: number;
  isCutOff: boolean;
}

/** A ledge is an island that is no floor, such as the top of a table. */
export const REACHES = ["reached", "gate", "cut off", "ledge"] as const;

export interface Surveyed {
  /** A GLB. */
  collision: Slice;
  /** Twelve floats for each triangle: its corners, its storey, its island, and its place in `REACHES`. */
  navigation: Slice;
  markers: Marker[];
  /** The optional Places that give way. */
  leftOut: string[];
}

export interface Lit extends Dressed {
  pages: Record<"irradiance" | "direction" | "flicker", Slice>[];
  probes: Slice;
  flickerAmounts: number[];
  exposure: number;
  sky?: Glow;
  /** Whether a build bakes it too. */
  isInBuild: boolean;
}

export interface Origin {
  label: string;
  path: string;
  range: Range;
}

export interface Shown extends Dressed {
  alias: string;
  kind: string;
  parameters: Parameter[];
  seed: SeedUse;
  fields: string[];
  variants: number;
  /** Texture keys: the asset's own, and the chosen field's. */
  picture?: string;
  field?: string;
  /** Of a piece. */
  view?: { eye: Vector; target: Vector; sun?: Glow & { direction: Vector }; sky?: Glow };
  level?: {
    /** Changes when anything in it may. */
    key: string;
    /** The keys of all its chunks, and of those that are the first nodes of the mesh. The rest are held or empty. */
    chunks: string[];
    made: string[];
    plan: Plan;
    isGenerated: boolean;
  };
}

export interface AssetName {
  /** Tells it from the others of its file. */
  id: string;
  alias: string;
}

export interface SceneHead {
  assets: AssetName[];
  /** The id of the one that the rest is about. Absent when the file has none. */
  asset?: string;
  diagnostics: Record<string, Problem[]>;
  /** Of a Map, even one with errors. */
  legend?: Legend;
  note?: string;

  // After an error, none of these is there.
  shown?: Shown;
  survey?: Surveyed;
  /** A text says why there is no bake. */
  light?: Lit | string;
  /** What a Generate came to, and the text of a Map that keeps it. */
  layout?: { plan: Plan; text: string };
  /** From the outermost. */
  origins?: Origin[];
  /** GLBs. */
  outline?: { adds: Slice; cuts: Slice };
}

export interface Scene {
  head: SceneHead;
  bytes: Uint8Array<ArrayBuffer>;
}

export const cut = (bytes: Uint8Array<ArrayBuffer>, [offset, length]: Slice) => bytes.subarray(offset, offset + length);

/** A buffer of its own. */
export const copyOf = (bytes: Uint8Array<ArrayBuffer>, slice: Slice) => cut(bytes, slice).slice().buffer;

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** The server has stopped, or another run has taken its port. */
export class Disconnected extends Error {
  constructor() {
    super("this run of the studio has ended");
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

async function call(address: string, body?: object): Promise<Response> {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(address, body && { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Disconnected();
  });
  if (response.headers.has("Tilewright-Turned-Away")) throw new Disconnected();
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response;
}

const naming = (path: string) => `?path=${encodeURIComponent(path)}`;

export const list = async (): Promise<Listing> => (await call("files")).json();

/** UTF-16 has a byte-order mark, and the usual other encoding is Latin-1 as Windows extends it. */
function guessText(hex: string): string {
  const bytes = Uint8Array.from(hex.match(/../g) ?? [], (digits) => Number.parseInt(digits, 16));
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[hex.slice(0, 4)] ?? "windows-1252";
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}

export async function read(path: string): Promise<Stored> {
  const { bytes, ...stored }: Stored & { bytes?: string } = await (await call(`file${naming(path)}`)).json();
  return bytes === undefined ? stored : { ...stored, text: guessText(bytes) };
}

/** Empty for a file with no picture. */
export const thumbnail = async (path: string): Promise<Blob> => (await call(`thumbnail${naming(path)}`)).blob();

/** Refused with 409 unless the file is still at `version`. */
export const save = async (path: string, text: string, version: string): Promise<{ version: string }> =>
  (await call("save", { path, text, version })).json();

export const listBackups = async (): Promise<Backup[]> => (await call("backups")).json();
export const putBackup = async (backup: Backup): Promise<null> => (await call("backup", backup)).json();

/** Refused, with the reason, for a recipe with a syntax error. */
export const formatted = async (text: string): Promise<string> => (await call("format", { text })).json();

/** The edits that make the text give a choice's picture by itself. Refused while it has an error. */
export const defaults = async (choice: Choice): Promise<{ edits: TextEdit[]; seedIsWritten: boolean }> =>
  (await call("defaults", choice)).json();

/** How a Map best takes in an asset. */
export interface Placing {
  alias: string;
  /** A Symbol's `tile`; a Place over an area of floor, a stretch of wall or a passage; or a Room. */
  as: "tile" | "area" | "wall" | "gate" | "room";
  /** Whether it has a parameter called Rise, as stairs do. */
  rises?: boolean;
}
export const placing = async (draft: Draft): Promise<Placing> => (await call("placing", draft)).json();

interface BuildRequest {
  /** Empty for the whole project. */
  path: string;
  folder: string;
  target: string;
}
export interface Built {
  built: number;
  upToDate: number;
  files: number;
  problems: { path: string; line: number; isError: boolean; message: string }[];
}
export const build = async (request: BuildRequest): Promise<Built> => (await call("build", request)).json();

/** Refused if a file is in the way. */
export const addLibrary = async (): Promise<number> => (await call("library", {})).json();

/** A request of the Language Server Protocol, such as "hover". */
export const ask = async <Answer>(draft: Draft, method: string, position?: Position): Promise<Answer | null> =>
  (await call("ask", { ...draft, method: `textDocument/${method}`, position })).json();

/** Undefined when a newer request has stopped this one. */
export async function render(request: RenderRequest): Promise<Scene | undefined> {
  const response = await call("render", request);
  if (response.status === 204) return undefined;
  const buffer = await response.arrayBuffer();
  const end = 4 + new DataView(buffer).getUint32(0, true);
  return { head: JSON.parse(new TextDecoder().decode(buffer.slice(4, end))), bytes: new Uint8Array(buffer, end) };
}

/** Ends the path of a recipe. All other sources are JSON. */
export const RECIPE_ENDING = /\.recipe$/i;
