// How a level plays: what collides, where one can stand, and its markers.
import { Box3, type Object3D, Raycaster, Triangle, Vector3 } from "three";
import { parseGlb } from "./model";
import { copyOf, type Marker, REACHES, type Surveyed } from "./protocol";

interface Foothold {
  triangle: Triangle;
  storey: number;
  island: number;
  reach: (typeof REACHES)[number];
}

const UP = new Vector3(0, 1, 0);

export class Survey {
  private constructor(
    readonly collision: Object3D,
    private readonly navigation: Float32Array,
    readonly markers: Marker[],
    readonly leftOut: string[],
  ) {}

  static async load(surveyed: Surveyed, bytes: Uint8Array<ArrayBuffer>): Promise<Survey> {
    const { scene } = await parseGlb(bytes, surveyed.collision);
    scene.updateMatrixWorld();
    return new Survey(scene, new Float32Array(copyOf(bytes, surveyed.navigation)), surveyed.markers, surveyed.leftOut);
  }

  /** The triangles of the navigation mesh. Each is overwritten by the next. */
  *footholds(): Generator<Foothold> {
    const numbers = this.navigation;
    const triangle = new Triangle();
    for (let at = 0; at < numbers.length; at += 12) {
      triangle.a.fromArray(numbers, at);
      triangle.b.fromArray(numbers, at + 3);
      triangle.c.fromArray(numbers, at + 6);
      const [storey = 0, island = 0, reach = 0] = numbers.subarray(at + 9, at + 12);
      yield { triangle, storey, island, reach: REACHES[reach] ?? "ledge" };
    }
  }

  /** The nearest place to stand, on `storey` if one is given. */
  nearest(wanted: Vector3, storey?: number): Vector3 | undefined {
    let best: { point: Vector3; distance: number } | undefined;
    for (const foothold of this.footholds()) {
      if (storey !== undefined && foothold.storey !== storey) continue;
      const from = storey === undefined ? wanted : wanted.clone().setY(foothold.triangle.a.y);
      const point = foothold.triangle.closestPointToPoint(from, new Vector3());
      const distance = point.distanceTo(from) + (foothold.reach === "ledge" ? 0.5 : 0);
      if (!best || distance < best.distance) best = { point, distance };
    }
    return best?.point;
  }

  /** `wanted` if there is room there, or else the middle of a cell nearby. The navigation mesh may not know of `props`. */
  roomNear(wanted: Vector3, props: Object3D[]): Vector3 {
    const boxes = props.map((prop) => new Box3().setFromObject(prop));
    const middles = Array.from(
      { length: 25 },
      (_, i) =>
        new Vector3(Math.floor(wanted.x) + (i % 5) - 1.5, wanted.y, Math.floor(wanted.z) + Math.floor(i / 5) - 1.5),
    ).sort((a, b) => a.distanceTo(wanted) - b.distanceTo(wanted));
    for (const place of [wanted, ...middles]) {
      const feet = this.nearest(place);
      if (!feet || Math.hypot(feet.x - place.x, feet.z - place.z) > 0.01 || Math.abs(feet.y - place.y) > 1) continue;
      const body = new Box3(new Vector3(-0.2, 0.4, -0.2), new Vector3(0.2, 1.7, 0.2)).translate(feet);
      if (!boxes.some((box) => box.intersectsBox(body))) return feet;
    }
    return this.nearest(wanted) ?? wanted;
  }

  /** The camera's yaw, of four, that looks farthest from a point. */
  longestView(eye: Vector3): number {
    const reach = (yaw: number) =>
      new Raycaster(eye, new Vector3(0, 0, -1).applyAxisAngle(UP, yaw)).intersectObject(this.collision)[0]?.distance ??
      0;
    const views = [0, 1, 2, 3].map((quarters) => (-quarters * Math.PI) / 2).map((yaw) => ({ yaw, reach: reach(yaw) }));
    return views.reduce((best, view) => (view.reach > best.reach ? view : best)).yaw;
  }
}
