import { CustomToneMapping, ShaderChunk, type WebGLRenderer } from "three";

const PLACEHOLDER = "vec3 CustomToneMapping( vec3 color ) { return color; }";

// It leaves shadows and mid-tones alone, where three.js's own curves darken them, and rolls highlights off to white.
const CURVE = `
vec3 CustomToneMapping( vec3 color ) {
  const float knee = 0.55;
  color *= toneMappingExposure;
  float peak = max(color.r, max(color.g, color.b));
  if (peak <= knee) return color;
  float mapped = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
  return mix(color * (mapped / peak), vec3(mapped), 1.0 - 1.0 / (0.14 * (peak - mapped) + 1.0));
}`;

/** Maps tones as `tilewright preview` does. It takes the place of three.js's `CustomToneMapping`. */
export function useToneMapping(renderer: WebGLRenderer, exposure: number): void {
  ShaderChunk.tonemapping_pars_fragment = ShaderChunk.tonemapping_pars_fragment.replace(PLACEHOLDER, CURVE);
  renderer.toneMapping = CustomToneMapping;
  renderer.toneMappingExposure = exposure;
}
