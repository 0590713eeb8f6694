// Gives a level's meshes materials that show its lightmaps, and those that move materials that show its probes.
import {
  Box3,
  InstancedMesh,
  Matrix3,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  type Texture,
  Vector3,
  Vector4,
} from "three";
import { bakedCopyOf } from "./baked-material.js";
import { flickerAt } from "./flicker.js";
import { darkness, type Probes } from "./probes.js";

export interface Page {
  irradiance: Texture;
  direction: Texture;
  flicker: Texture;
}

export interface Bake {
  pages: Page[];
  probes: Probes;
  flickerAmounts: number[];
}

interface Mover {
  /** In its own coordinates. */
  middle: Vector3;
  /** Where it last read the probes. */
  last?: Vector3;
  cube: { value: Vector3[] };
  shares: { value: Vector4 };
}

function redress(object: Object3D, copyOf: (material: MeshStandardMaterial, mesh: Mesh) => MeshStandardMaterial): void {
  object.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    const swap = (material: unknown) => (material instanceof MeshStandardMaterial ? copyOf(material, mesh) : material);
    mesh.material = Array.isArray(mesh.material) ? mesh.material.map(swap) : swap(mesh.material);
  });
}

function middleOf(object: Object3D): Vector3 {
  object.updateWorldMatrix(true, true);
  const toOwn = object.matrixWorld.clone().invert();
  const box = new Box3();
  object.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    const own = new Box3().setFromBufferAttribute(mesh.geometry.attributes.position);
    box.union(own.applyMatrix4(new Matrix4().multiplyMatrices(toOwn, mesh.matrixWorld)));
  });
  return box.getCenter(new Vector3());
}

export class BakedLight {
  private readonly shared = { bakedWaves: { value: new Vector4(0, 0, 0, 0) }, bakedToWorld: { value: new Matrix3() } };
  private readonly copies = new Map<string, MeshStandardMaterial>();
  private readonly movers = new Map<Object3D, Mover>();

  constructor(
    private readonly level: Object3D,
    private readonly bake: Bake,
  ) {}

  get flickers(): boolean {
    return this.bake.flickerAmounts.some((amount) => amount > 0);
  }

  /** For a node that has `extras.lightmap`. */
  useLightmap(node: Object3D): void {
    const { lightmap, lightmap_rect: rect = [0, 0, 1, 1] } = node.userData;
    const page = this.bake.pages[lightmap];
    if (!page) throw new Error("the GLB and the manifest are not from one build");
    redress(node, (material, mesh) => {
      const source = mesh instanceof InstancedMesh ? "INSTANCES" : "LIGHTMAP";
      const key = [material.id, source, lightmap, rect].join();
      const copy =
        this.copies.get(key) ??
        bakedCopyOf(material, source, {
          ...this.shared,
          bakedIrradiance: { value: page.irradiance },
          bakedDirection: { value: page.direction },
          bakedFlicker: { value: page.flicker },
          bakedRect: { value: new Vector4().fromArray(rect) },
        });
      this.copies.set(key, copy);
      return copy;
    });
  }

  useProbes(object: Object3D): void {
    const { cube, flicker } = darkness();
    const mover: Mover = { middle: middleOf(object), cube: { value: cube }, shares: { value: flicker } };
    const uniforms = { ...this.shared, bakedCube: mover.cube, bakedShares: mover.shares };
    redress(object, (material) => bakedCopyOf(material, "PROBES", uniforms));
    this.movers.set(object, mover);
    this.readProbes(object, mover);
  }

  release(object: Object3D): void {
    this.movers.delete(object);
  }

  /** Without `seconds` the lights burn steadily. */
  update(seconds?: number): void {
    const wave = (amount: number, group: number) =>
      seconds === undefined ? 0 : Math.max(-1, amount * flickerAt(seconds, 17.3 * group));
    this.shared.bakedWaves.value.fromArray(this.bake.flickerAmounts.map(wave));
    this.level.updateWorldMatrix(true, false);
    this.shared.bakedToWorld.value.setFromMatrix4(new Matrix4().extractRotation(this.level.matrixWorld));
    for (const [object, mover] of this.movers) this.readProbes(object, mover);
  }

  dispose(): void {
    for (const page of this.bake.pages) for (const texture of Object.values(page)) texture.dispose();
  }

  /** Where no probe serves, as when a gate has slid into the rock, it keeps the light that it had. */
  private readProbes(object: Object3D, mover: Mover): void {
    const point = this.level.worldToLocal(object.localToWorld(mover.middle.clone()));
    if (mover.last?.equals(point)) return;
    mover.last = point;
    const reading = this.bake.probes.read(point);
    if (!reading) return;
    mover.cube.value = reading.cube;
    mover.shares.value = reading.flicker;
  }
}
