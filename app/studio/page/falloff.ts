// Softens the lights of a level that is not baked, for the whole page.
import { ShaderChunk, type Vector3 } from "three";
import type { Level } from "tilewright-three";

/**
 * In square metres. Light falls off as 1 / (d² + SOFTNESS), as from a lamp with a size. By three.js's own 1 / d², a lamp
 * is a hundred times as bright on the wall that it hangs on as a metre away, which no exposure can show.
 */
const SOFTNESS = 0.5;

const INVERSE_SQUARE = "max( pow( lightDistance, decayExponent ), 0.01 )";
if (!ShaderChunk.lights_pars_begin.includes(INVERSE_SQUARE)) throw new Error("three.js has changed its falloff");
ShaderChunk.lights_pars_begin = ShaderChunk.lights_pars_begin.replace(
  INVERSE_SQUARE,
  `( pow( lightDistance, decayExponent ) + ${SOFTNESS.toFixed(3)} )`,
);

/** What the lights that shine give a point, flicker aside. */
export function illuminanceAt(level: Level, point: Vector3): number {
  let sum = 0;
  for (const { light, intensity } of level.torches.shining) {
    const distance = light.position.distanceTo(point);
    const fade = light.distance > 0 ? Math.max(0, 1 - (distance / light.distance) ** 4) ** 2 : 1;
    const { r, g, b } = light.color;
    sum += (intensity * Math.max(r, g, b) * fade) / (distance ** 2 + SOFTNESS);
  }
  return sum;
}
