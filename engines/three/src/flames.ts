// A sketch of a level's particle emitters. A particle is a function of time, so the graphics card does all the work.
import {
  AdditiveBlending,
  type BufferGeometry,
  Float32BufferAttribute,
  MathUtils,
  type Object3D,
  Points,
  ShaderMaterial,
  Vector3,
  Vector4,
} from "three";
import type { EmitterExtras } from "./manifest.js";

const MOST = 100_000;
const MOST_EACH = 32;

/** How many numbers each attribute has. `course` holds the life in seconds, the phase and the radius. */
const ATTRIBUTES = { position: 3, velocity: 3, course: 3, ramp0: 4, ramp1: 4, ramp2: 4, ramp3: 4 };
type Particle = Record<keyof typeof ATTRIBUTES, number[]>;

const rgba = (hex: string) => [1, 3, 5, 7].map((at) => Number.parseInt(`${hex}ff`.slice(at, at + 2), 16) / 255);

function rampOf({ color, color_ramp }: EmitterExtras): Pick<Particle, "ramp0" | "ramp1" | "ramp2" | "ramp3"> {
  const fading = (stop: number) => rgba(color).map((value, i) => (i === 3 ? value * (1 - stop / 3) : value));
  const at = (stop: number) => (color_ramp?.[stop] ? rgba(color_ramp[stop]) : fading(stop));
  return { ramp0: at(0), ramp1: at(1), ramp2: at(2), ramp3: at(3) };
}

function particlesOf(node: Object3D, most: number): Particle[] {
  const emitter = node.userData as EmitterExtras;
  const count = Math.min(most, Math.ceil((emitter.rate * (emitter.lifetime[0] + emitter.lifetime[1])) / 2));
  const anywhere = () => new Vector3().random().subScalar(0.5);
  return Array.from({ length: count }, (_, i) => ({
    position: anywhere()
      .multiply(new Vector3(...emitter.spawn_area))
      .add(node.position)
      .toArray(),
    velocity: anywhere()
      .multiplyScalar(2 * emitter.spread)
      .add(new Vector3(...emitter.direction))
      .setLength(MathUtils.randFloat(...emitter.speed))
      .toArray(),
    course: [
      Math.max(0.01, MathUtils.randFloat(...emitter.lifetime)),
      i / count,
      MathUtils.randFloat(...emitter.radius),
    ],
    ...rampOf(emitter),
  }));
}

/** A few slow, wide particles make the steady heart of a flame. */
function heartOf(node: Object3D): Particle[] {
  const emitter = node.userData as EmitterExtras;
  const radius = emitter.radius[1];
  const count = emitter.flame_base ? 6 : 0;
  return Array.from({ length: count }, (_, i) => ({
    position: node.position.toArray(),
    velocity: [0, 5 * radius, 0],
    course: [0.6, i / count, radius],
    ...rampOf(emitter),
  }));
}

const VERTEX = `
  attribute vec3 velocity, course;
  attribute vec4 ramp0, ramp1, ramp2, ramp3;
  uniform float seconds, rows;
  varying vec4 shade;
  void main() {
    float age = fract(seconds / course.x + course.y);
    vec3 stops = clamp(3.0 * age - vec3(0.0, 1.0, 2.0), 0.0, 1.0);
    shade = mix(mix(mix(ramp0, ramp1, stops.x), ramp2, stops.y), ramp3, stops.z);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position + velocity * (age * course.x), 1.0);
    gl_PointSize = rows * projectionMatrix[1][1] * course.z * (1.5 - age) / gl_Position.w;
  }`;
const FRAGMENT = `
  varying vec4 shade;
  void main() {
    gl_FragColor = vec4(shade.rgb, 0.6 * shade.a * (1.0 - smoothstep(0.0, 0.5, length(gl_PointCoord - 0.5))));
  }`;

export class Flames extends Points<BufferGeometry, ShaderMaterial> {
  private readonly uniforms = { seconds: { value: 0 }, rows: { value: 1 } };

  constructor(emitters: Object3D[]) {
    super();
    const each = MathUtils.clamp(Math.floor(MOST / emitters.length), 1, MOST_EACH);
    const particles = emitters.slice(0, MOST).flatMap((node) => [...particlesOf(node, each), ...heartOf(node)]);
    for (const [name, size] of Object.entries(ATTRIBUTES)) {
      const numbers = particles.flatMap((particle) => particle[name as keyof Particle]);
      this.geometry.setAttribute(name, new Float32BufferAttribute(numbers, size));
    }
    this.visible = particles.length > 0;
    this.frustumCulled = false;
    this.material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: this.uniforms,
      blending: AdditiveBlending,
      transparent: true,
      depthWrite: false,
    });
    this.raycast = () => {};
    this.onBeforeRender = (renderer) => {
      this.uniforms.rows.value = renderer.getCurrentViewport(new Vector4()).height;
    };
  }

  update(seconds: number): void {
    // A float cannot tell one frame from the next after some days.
    this.uniforms.seconds.value = seconds % 3600;
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
