// The solids at the cursor, drawn through all else.
import { EdgesGeometry, Group, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial } from "three";
import { parseGlb } from "./model";
import type { SceneHead } from "./protocol";

const THROUGH = { depthTest: false, depthWrite: false, toneMapped: false, transparent: true };
const look = (color: string) => ({
  faces: new MeshBasicMaterial({ ...THROUGH, color, opacity: 0.16 }),
  edges: new LineBasicMaterial({ ...THROUGH, color }),
});
const LOOKS = { adds: look("#ffa020"), cuts: look("#20d0ff") };

export class Outline extends Group {
  static async load(glbs: NonNullable<SceneHead["outline"]>, bytes: Uint8Array<ArrayBuffer>): Promise<Outline> {
    const outline = new Outline();
    for (const kind of ["adds", "cuts"] as const) {
      const { scene } = await parseGlb(bytes, glbs[kind]);
      for (const mesh of scene.getObjectsByProperty("isMesh", true) as Mesh[]) {
        mesh.material = LOOKS[kind].faces;
        mesh.add(new LineSegments(new EdgesGeometry(mesh.geometry, 12), LOOKS[kind].edges));
      }
      outline.add(scene);
    }
    return outline;
  }

  dispose(): void {
    this.removeFromParent();
    this.traverse((node) => (node instanceof Mesh || node instanceof LineSegments) && node.geometry.dispose());
  }
}
