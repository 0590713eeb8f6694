// A piece or a level as three.js objects, wearing the textures that the server baked.
import { type Group, type Material, Mesh, type MeshStandardMaterial } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { cut, type Shown, type Slice } from "./protocol";
import type { TextureSet } from "./textures";

export class Model {
  private constructor(
    readonly root: Group,
    readonly collision: Group | undefined,
    private readonly worn: Map<MeshStandardMaterial, TextureSet>,
  ) {}

  static async load(shown: Shown, bytes: Uint8Array<ArrayBuffer>, sets: Map<string, TextureSet>): Promise<Model> {
    const parse = (slice: Slice) => new GLTFLoader().parseAsync(cut(bytes, slice).slice().buffer, "");
    const { scene, parser } = await parse(shown.mesh);
    const worn = new Map<MeshStandardMaterial, TextureSet>();
    scene.traverse((mesh) => {
      if (!(mesh instanceof Mesh)) return;
      mesh.castShadow = mesh.receiveShadow = true;
      const set = sets.get(shown.worn[parser.associations.get(mesh.material)?.materials ?? -1] ?? "");
      if (set) worn.set(mesh.material, set);
    });
    for (const [material, { bake }] of worn) {
      material.transparent = bake.alpha === "blend";
      material.alphaTest = bake.alpha === "cutout" ? 0.5 : 0;
      if (bake.maps.orm) material.metalness = 1;
      if (bake.maps.emissive) material.emissive.set("white");
    }
    return new Model(scene, shown.collision && (await parse(shown.collision)).scene, worn);
  }

  /** The one of its texture sets with the most frames. */
  get longest(): TextureSet | undefined {
    return [...this.worn.values()].sort((a, b) => b.bake.frames - a.bake.frames)[0];
  }

  dress(seconds: number, sharp: boolean): void {
    for (const [material, set] of this.worn) {
      const frame = set.frameAt(seconds);
      material.map = set.texture("baseColor", frame, sharp);
      material.normalMap = set.texture("normal", frame, sharp);
      material.emissiveMap = set.texture("emissive", frame, sharp);
      material.aoMap = material.roughnessMap = material.metalnessMap = set.texture("orm", frame, sharp);
    }
  }

  dispose(): void {
    this.root.traverse((mesh) => {
      if (!(mesh instanceof Mesh)) return;
      mesh.geometry.dispose();
      (mesh.material as Material).dispose();
    });
  }
}
