// What this package reads of an `asset/1` manifest, and of the `extras` of a GLB's nodes.

export type Vector = [number, number, number];
export type Properties = Record<string, boolean | number | string>;

export interface Lighting {
  exposure: number;
  /** The files of each page. */
  lightmaps: string[];
  directions: string[];
  flicker: string[];
  probes: string;
  flickerAmounts: [number, number, number, number];
}

export interface Animation {
  /** The name of its material. */
  surface: string;
  manifest: string;
  normalGreen: "up" | "down";
}

export interface Clip {
  frames: number[];
  fps: number;
  loop: boolean;
}

export interface Manifest {
  tilewright: string;
  kind: string;
  name: string;
  /** From the manifest's folder. */
  files: Partial<Record<"mesh" | "collision" | "navigation" | "baseColor" | "normal" | "orm" | "emissive", string>>;
  effects?: { sky?: { color: string; intensity: number } };
  lighting?: Lighting;
  animations?: Animation[];

  // Of an animated texture.
  size?: [number, number];
  emissionStrength?: number;
  frames?: number;
  sheet?: { columns: number; rows: number };
  fps?: number;
  looping?: boolean;
  clips?: Record<string, Clip>;
  play?: string;
}

export interface EmitterExtras {
  direction: Vector;
  spread: number;
  rate: number;
  color: string;
  color_ramp?: string[];
  lifetime: [number, number];
  radius: [number, number];
  speed: [number, number];
  spawn_area: Vector;
  flame_base: boolean;
}

export interface PartExtras {
  name: string;
  motion: "none" | "swing" | "slide";
  axis?: Vector;
  /** Degrees or metres. */
  travel?: number;
  seconds?: number;
  properties?: Properties;
}
