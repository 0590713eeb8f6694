// Adds baked light to three.js's standard material, with the sums that `tilewright preview` does.
import type { IUniform, MeshStandardMaterial } from "three";

/** Where a material takes its light from. Instances each have their own rectangle of a lightmap. */
export type LightSource = "LIGHTMAP" | "INSTANCES" | "PROBES";

// `centroid` keeps a multisampled edge from reading beyond its chart.
const VERTEX_DECLARATIONS = `
#ifndef BAKED_PROBES
  #ifndef USE_UV1
    attribute vec2 uv1;
  #endif
  #ifdef BAKED_INSTANCES
    attribute vec4 _LIGHTMAP_RECT;
    #define bakedRect _LIGHTMAP_RECT
  #else
    uniform vec4 bakedRect;
  #endif
  centroid varying vec2 vBakedUv;
#endif`;

const VERTEX = `
#ifndef BAKED_PROBES
  vBakedUv = bakedRect.xy + uv1 * bakedRect.zw;
#endif`;

const FRAGMENT_DECLARATIONS = `
uniform vec4 bakedWaves;
uniform mat3 bakedToWorld;

// The direction is that of most of the light, and shorter the more the light is spread.
struct BakedIncident { vec3 irradiance; vec3 direction; vec4 shares; };

#ifdef BAKED_PROBES
  uniform vec3 bakedCube[6];
  uniform vec4 bakedShares;

  BakedIncident bakedIncident(vec3 n) {
    const vec3 weights = vec3(0.2126, 0.7152, 0.0722);
    mat3 along = mat3(bakedCube[0], bakedCube[2], bakedCube[4]);
    mat3 against = mat3(bakedCube[1], bakedCube[3], bakedCube[5]);
    vec3 irradiance = along * (n * max(n, 0.0)) + against * (n * min(n, 0.0));
    float total = dot(weights * (along + against), vec3(1.0)) + 1e-20;
    return BakedIncident(irradiance, weights * (along - against) / total, bakedShares);
  }
#else
  uniform sampler2D bakedIrradiance, bakedDirection, bakedFlicker;
  centroid varying vec2 vBakedUv;

  BakedIncident bakedIncident(vec3 n) {
    return BakedIncident(texture2D(bakedIrradiance, vBakedUv).rgb, texture2D(bakedDirection, vBakedUv).rgb * 2.0 - 1.0,
                         texture2D(bakedFlicker, vBakedUv));
  }
#endif

// As much of the light as has a direction is a beam, with a highlight, and the rest is ambient.
vec3 bakedRadiance(vec3 albedo, float rough, float metal, float occlusion, vec3 flatNormal, vec3 bumpNormal, vec3 toViewer) {
  mat3 toView = mat3(viewMatrix) * bakedToWorld;
  BakedIncident incident = bakedIncident(flatNormal * toView);
  vec3 irradiance = incident.irradiance * max(0.0, 1.0 + dot(incident.shares, bakedWaves));
  float size = max(length(incident.direction), 1e-4);
  float focused = min(size, 1.0);
  vec3 toLight = toView * incident.direction / size;
  float cosine = max(dot(flatNormal, toLight), 0.0);
  float strength = focused / max(cosine, 0.2);

  float light = cosine > 0.0 ? max(dot(bumpNormal, toLight), 0.0) : 0.0;
  float view = max(dot(bumpNormal, toViewer), 0.02);
  vec3 halfway = normalize(toViewer + toLight);
  float alpha = mix(1.0, max(rough * rough, 0.02), focused);
  float spread = pow2(dot(bumpNormal, halfway)) * (alpha * alpha - 1.0) + 1.0;
  float highlight = alpha * alpha / (PI * spread * spread) * 0.5 / mix(2.0 * light * view, light + view, alpha);
  float grazing = 1.0 - dot(halfway, toViewer);
  vec3 fresnel = mix(mix(vec3(0.04), albedo, metal), vec3(1.0), pow4(grazing) * grazing);
  float aperture = clamp(cosine + 2.0 * occlusion * occlusion - 1.0, 0.25, 1.0);
  vec3 beam = (albedo * ((1.0 - metal) / PI) + fresnel * highlight) * (light * aperture * strength);
  return irradiance * (beam + albedo * (occlusion * (1.0 - strength * cosine) / PI));
}`;

const FRAGMENT = `
#ifndef USE_AOMAP
  float ambientOcclusion = 1.0;
#endif
reflectedLight.directDiffuse += bakedRadiance(diffuseColor.rgb, roughnessFactor, metalnessFactor, ambientOcclusion,
                                              nonPerturbedNormal, normal, geometryViewDir);`;

function after(shader: string, chunk: string, addition: string): string {
  const line = `#include <${chunk}>`;
  if (!shader.includes(line)) throw new Error(`this version of three.js has no ${chunk} to add baked light to`);
  return shader.replace(line, `${line}${addition}`);
}

export function bakedCopyOf(
  material: MeshStandardMaterial,
  source: LightSource,
  uniforms: Record<string, IUniform>,
): MeshStandardMaterial {
  const copy = material.clone();
  copy.defines = { ...copy.defines, [`BAKED_${source}`]: "" };
  copy.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = after(after(shader.vertexShader, "common", VERTEX_DECLARATIONS), "uv_vertex", VERTEX);
    shader.fragmentShader = after(
      after(shader.fragmentShader, "common", FRAGMENT_DECLARATIONS),
      "aomap_fragment",
      FRAGMENT,
    );
  };
  return copy;
}
