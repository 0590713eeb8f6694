// A piece or a level as three.js objects, wearing the textures that the server baked.
import { type Group, Mesh, type MeshStandardMaterial } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Level } from "tilewright-three";
import { cut, type Shown, type Slice } from "./protocol";
import type { TextureSet } from "./textures";

export class Model {
  private constructor(
    readonly level: Level,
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
      if (bake.maps.emissive) material.emissive.setScalar(bake.emissionStrength);
    }
    return new Model(new Level(scene), shown.collision && (await parse(shown.collision)).scene, worn);
  }

  get sets(): TextureSet[] {
    return [...new Set(this.worn.values())];
  }

  dress(frameOf: (set: TextureSet) => number, sharp: boolean): void {
    for (const [material, set] of this.worn) {
      const frame = frameOf(set);
      material.map = set.texture("baseColor", frame, sharp);
      material.normalMap = set.texture("normal", frame, sharp);
      material.emissiveMap = set.texture("emissive", frame, sharp);
      material.aoMap = material.roughnessMap = material.metalnessMap = set.texture("orm", frame, sharp);
    }
  }
}
