// A sketch of a model's particle emitters. A particle is a function of time, so there is no state to keep.
import {
  AdditiveBlending,
  BufferAttribute,
  BufferGeometry,
  MathUtils,
  type Object3D,
  Points,
  ShaderMaterial,
  Vector3,
  Vector4,
} from "three";
import type { Vector } from "./protocol";

/** The `extras` of an emitter's node. */
interface Emitter {
  direction: Vector;
  spread: number;
  rate: number;
  color: string;
  color_ramp?: string[];
  lifetime: [number, number];
  radius: [number, number];
  speed: [number, number];
  spawn_area: Vector;
}

interface Particle {
  start: Vector3;
  velocity: Vector3;
  life: number;
  phase: number;
  radius: number;
  ramp: Vector4[];
}

const MOST_EMITTERS = 200;
const MOST_EACH = 32;

const rgba = (hex: string) =>
  new Vector4().fromArray([1, 3, 5, 7].map((at) => Number.parseInt(`${hex}ff`.slice(at, at + 2), 16) / 255));

function particlesOf(node: Object3D): Particle[] {
  const emitter = node.userData as Emitter;
  const ramp = emitter.color_ramp?.map(rgba) ?? [rgba(emitter.color), rgba(emitter.color).setW(0)];
  const count = Math.min(MOST_EACH, Math.ceil((emitter.rate * (emitter.lifetime[0] + emitter.lifetime[1])) / 2));
  const anywhere = () => new Vector3().random().subScalar(0.5);
  return Array.from({ length: count }, (_, i) => ({
    start: anywhere()
      .multiply(new Vector3(...emitter.spawn_area))
      .add(node.position),
    velocity: anywhere()
      .multiplyScalar(2 * emitter.spread)
      .add(new Vector3(...emitter.direction))
      .setLength(MathUtils.randFloat(...emitter.speed)),
    life: Math.max(0.01, MathUtils.randFloat(...emitter.lifetime)),
    phase: i / count,
    radius: MathUtils.randFloat(...emitter.radius),
    ramp,
  }));
}

const VERTEX = `
  attribute float radius; attribute vec4 tint; uniform float rows; varying vec4 shade;
  void main() {
    shade = tint;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    gl_PointSize = rows * projectionMatrix[1][1] * radius / gl_Position.w;
  }`;
const FRAGMENT = `
  varying vec4 shade;
  void main() { gl_FragColor = vec4(shade.rgb, 0.7 * shade.a * smoothstep(0.5, 0.0, length(gl_PointCoord - 0.5))); }`;

export class Flames extends Points<BufferGeometry, ShaderMaterial> {
  private particles: Particle[] = [];
  private readonly rows = { value: 1 };

  constructor() {
    super();
    this.frustumCulled = false;
    this.material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: { rows: this.rows },
      blending: AdditiveBlending,
      transparent: true,
      depthWrite: false,
    });
  }

  adopt(model: Object3D): void {
    const emitters = model.children.filter(({ userData }) => userData.tilewright === "particles");
    this.particles = emitters.slice(0, MOST_EMITTERS).flatMap(particlesOf);
    this.visible = this.particles.length > 0;
    this.geometry.dispose();
    this.geometry = new BufferGeometry();
    for (const [name, size] of Object.entries({ position: 3, radius: 1, tint: 4 }))
      this.geometry.setAttribute(name, new BufferAttribute(new Float32Array(this.particles.length * size), size));
  }

  /** `rows` is the picture's height in pixels. */
  update(seconds: number, rows: number): void {
    const { position, radius, tint } = this.geometry.attributes;
    if (!position || !radius || !tint) return;
    this.rows.value = rows;
    const point = new Vector3();
    const colour = new Vector4();
    this.particles.forEach(({ start, velocity, life, phase, ramp, ...particle }, i) => {
      const age = (seconds / life + phase) % 1;
      const stop = age * (ramp.length - 1);
      point.copy(start).addScaledVector(velocity, age * life);
      colour.lerpVectors(ramp[Math.floor(stop)] ?? colour, ramp[Math.ceil(stop)] ?? colour, stop % 1);
      position.setXYZ(i, point.x, point.y, point.z);
      radius.setX(i, particle.radius * (1.5 - age));
      tint.setXYZW(i, colour.x, colour.y, colour.z, colour.w);
    });
    position.needsUpdate = radius.needsUpdate = tint.needsUpdate = true;
  }
}
