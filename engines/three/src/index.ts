export { decodeBake } from "./decode-bake.js";
export { type Companions, Level, type Marker } from "./level.js";
export { loadLevel } from "./load.js";
export type { Manifest, Properties } from "./manifest.js";
export type { Part } from "./part.js";
export type { Probes, Reading } from "./probes.js";
export { useToneMapping } from "./tone-mapping.js";
