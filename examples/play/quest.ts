// The rules of the game. All that they know of the level comes from its markers and the properties of its Parts.
import { BoxGeometry, Group, Mesh, MeshStandardMaterial, type Object3D, TorusGeometry, type Vector3 } from "three";
import type { Level, Marker, Part } from "tilewright-three";

const ARMS_LENGTH = 2;

function makeKey(): Object3D {
  const gold = new MeshStandardMaterial({ color: "#ffd060", metalness: 1, roughness: 0.35, emissive: "#302000" });
  const bow = new Mesh(new TorusGeometry(0.07, 0.018).translate(0, 0.19, 0), gold);
  const shank = new Mesh(new BoxGeometry(0.03, 0.3, 0.03).translate(0, -0.02, 0), gold);
  const bit = new Mesh(new BoxGeometry(0.08, 0.07, 0.02).translate(0.05, -0.13, 0), gold);
  return new Group().add(bow, shank, bit);
}

export class Quest {
  prompt = "";
  private readonly lying = new Map<Marker, Object3D>();
  private readonly keys = new Set<unknown>(["none", undefined]);
  private hasWon = false;

  constructor(private readonly level: Level) {
    for (const marker of level.markers.filter((each) => each.class === "key")) {
      const key = makeKey();
      key.position.copy(marker.object.position).y += 1;
      level.add(key);
      level.light(key);
      this.lying.set(marker, key);
    }
  }

  get goal(): string {
    if (this.hasWon) return "You stand in the round room. The keep is yours.";
    return this.lying.size > 0 ? "Find the key in the undercroft." : "You have the key. Open the gate in the hall.";
  }

  update(feet: Vector3, uses: boolean, seconds: number): void {
    const distanceTo = ({ object }: Marker | Part) => object.position.distanceTo(feet);
    for (const [marker, key] of this.lying) {
      key.rotation.y = 1.5 * seconds;
      if (distanceTo(marker) > 1) continue;
      this.keys.add(marker.properties.opens);
      this.level.unlight(key);
      this.level.remove(key);
      this.lying.delete(marker);
    }
    const door = this.level.parts.find((part) => !part.isOpen && distanceTo(part) < ARMS_LENGTH);
    const canOpen = this.keys.has(door?.properties.key);
    this.prompt = !door ? "" : canOpen ? "E to open" : `It needs the ${door.properties.key} key.`;
    if (door && canOpen && uses) door.isOpen = true;
    this.hasWon ||= this.level.markers.some((marker) => marker.class === "lich" && distanceTo(marker) < 2);
  }
}
