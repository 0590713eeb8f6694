// A piece or a level as three.js objects, wearing the textures that the server baked.
import { Mesh, type MeshStandardMaterial, type Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { type Companions, Level } from "tilewright-three";
import { copyOf, type Dressed, type Slice } from "./protocol";
import type { TextureSet } from "./textures";

export const parseGlb = (bytes: Uint8Array<ArrayBuffer>, slice: Slice) =>
  new GLTFLoader().parseAsync(copyOf(bytes, slice), "");

/** Each material has the key of its texture in `userData.texture`. */
export async function parseDressed({ mesh, worn }: Dressed, bytes: Uint8Array<ArrayBuffer>): Promise<Object3D> {
  const { scene, parser } = await parseGlb(bytes, mesh);
  scene.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    node.castShadow = node.receiveShadow = true;
    node.material.userData.texture = worn[parser.associations.get(node.material)?.materials ?? -1];
  });
  // The GLB gives a scale to props alone.
  for (const node of scene.children)
    node.userData.isProp = parser.json.nodes[parser.associations.get(node)?.nodes ?? -1]?.scale !== undefined;
  return scene;
}

export const propsOf = ({ model }: Level): Object3D[] => model.children.filter(({ userData }) => userData.isProp);

export class Model {
  readonly level: Level;
  private readonly worn = new Map<MeshStandardMaterial, TextureSet>();

  /** `setOf` gives the texture for a key. A baked level has an `exposure`. */
  constructor(
    scene: Object3D,
    setOf: (key: string) => TextureSet | undefined,
    companions?: Companions,
    readonly exposure?: number,
  ) {
    this.level = new Level(scene, companions);
    scene.traverse((mesh) => {
      const set = mesh instanceof Mesh && setOf(mesh.material.userData.texture ?? "");
      if (set) this.worn.set(mesh.material, set);
    });
    for (const [material, { bake }] of this.worn) {
      material.transparent = bake.alpha === "blend";
      material.alphaTest = bake.alpha === "cutout" ? 0.5 : 0;
      if (bake.maps.orm) material.metalness = 1;
      if (bake.maps.emissive) material.emissive.setScalar(bake.emissionStrength);
    }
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

  /** Frees what the graphics card holds of it, but for the chunks that `heir` has taken over. */
  dispose(heir: Model): void {
    const { model } = this.level;
    const taken = new Set(heir.level.model.children.map(({ userData }) => userData.chunk));
    const all = model.children;
    model.children = all.filter(({ userData }) => !userData.chunk || !taken.has(userData.chunk));
    this.level.dispose();
    model.children = all;
  }
}
