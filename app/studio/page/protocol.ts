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

export interface Listing {
  name: string;
  /** Changes when any file does, a picture or a palette too. */
  stamp: string;
  files: { path: string; stamp: string }[];
}
export interface Stored {
  text: string;
  /** Empty when there is no such file. */
  version: string;
}

/** The file in question, and the unsaved texts of all files. */
export interface Draft {
  path: string;
  unsaved: Record<string, string>;
}

export interface RenderRequest extends Draft {
  page: string;
  sequence: number;
  /** One of the file's assets; failing that, the one at the cursor's line, from 1. */
  asset: string;
  line: number;
  field: string;
  overrides: Record<string, string>;
  seed?: number;
  /** Keys of the textures that need not be baked again. */
  held: string[];
}

export interface Parameter {
  name: string;
  kind: "scalar" | "integer" | "boolean" | "name" | "color";
  declared: string;
  /** Where this file has that default; null if it is inherited. */
  at: Range | null;
  range: [number, number] | null;
  choices: string[];
  group: string;
  summary: string;
}

export type Vector = [number, number, number];
/** An offset and a length in the bytes after the head. */
export type Slice = [number, number];
export type MapName = "baseColor" | "normal" | "orm" | "emissive" | "height" | "mask";

export interface Bake {
  width: number;
  height: number;
  /** How many times smaller than authored it is. */
  reduction: number;
  frames: number;
  fps: number;
  looping: boolean;
  mirrored: boolean;
  alpha: "opaque" | "cutout" | "blend";
  maps: Partial<Record<MapName, { channels: number; texelBytes: number; frames: Slice[] }>>;
}

export interface Shown {
  alias: string;
  kind: string;
  parameters: Parameter[];
  fields: string[];
  /** Texture keys: the asset's own, the chosen field's, and one for each material of the mesh. */
  picture?: string;
  field?: string;
  worn: (string | null)[];
  textures: Record<string, Bake>;
  /** GLB files. Only a level has collision. */
  mesh: Slice;
  collision?: Slice;
  view: { eye: Vector; target: Vector; sunDirection: Vector; sun: Vector; sky: Vector };
}

export interface SceneHead {
  assets: string[];
  diagnostics: Record<string, Problem[]>;
  /** Absent after an error. */
  shown?: Shown;
  note?: string;
}

export interface Scene {
  head: SceneHead;
  bytes: Uint8Array<ArrayBuffer>;
}

export const cut = (bytes: Uint8Array<ArrayBuffer>, [offset, length]: Slice) => bytes.subarray(offset, offset + length);

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

async function call(address: string, body?: object): Promise<Response> {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(address, body && { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Refusal("The studio is not running. Your unsaved text is still here.", 0);
  });
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response;
}

const naming = (path: string) => `?path=${encodeURIComponent(path)}`;

export const list = async (): Promise<Listing> => (await call("files")).json();
export const read = async (path: string): Promise<Stored> => (await call(`file${naming(path)}`)).json();
/** Empty for a file with no picture. */
export const thumbnail = async (path: string): Promise<Blob> => (await call(`thumbnail${naming(path)}`)).blob();

/** Refused with 409 unless the file is still at `version`. */
export const save = async (path: string, text: string, version: string): Promise<{ version: string }> =>
  (await call("save", { path, text, version })).json();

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
