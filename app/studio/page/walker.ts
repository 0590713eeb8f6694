// A person-sized box that walks through a level's collision mesh. It takes the steps that a game's agent would, and
// also climbs back up whatever it has dropped down, so that no pit is a trap.
import { Box3, Mesh, type Object3D, Triangle, Vector3 } from "three";

const RADIUS = 0.25;
const HEIGHT = 1.7;
const CLIMB = 0.41;
const BIN = 4;

/** Every triangle of a level lies in an axis-aligned rectangle, so its bounds are an exact obstacle. */
interface Face {
  bounds: Box3;
  isFloor: boolean;
}

function* binsOf({ min, max }: Box3): Generator<string> {
  for (let x = Math.floor(min.x / BIN); x * BIN <= max.x; ++x) {
    for (let z = Math.floor(min.z / BIN); z * BIN <= max.z; ++z) yield `${x} ${z}`;
  }
}

export class Walker {
  readonly feet = new Vector3();
  /** The height of the highest floor that it has dropped from and not yet regained. */
  ledge = -Infinity;
  private bins = new Map<string, Face[]>();
  private fall = 0;

  get hasRoom(): boolean {
    return Number.isFinite(this.ground(this.feet)) && !this.blocked(this.feet);
  }

  enter(collision: Object3D): void {
    this.bins = new Map();
    const triangle = new Triangle();
    const normal = new Vector3();
    collision.traverse((mesh) => {
      if (!(mesh instanceof Mesh)) return;
      const { index, attributes } = mesh.geometry;
      for (let i = 0; i < index.count; i += 3) {
        triangle.setFromAttributeAndIndices(attributes.position, index.getX(i), index.getX(i + 1), index.getX(i + 2));
        const bounds = new Box3().setFromPoints([triangle.a, triangle.b, triangle.c]);
        const face = { bounds, isFloor: triangle.getNormal(normal).y > 0.5 };
        for (const bin of binsOf(bounds)) this.bins.get(bin)?.push(face) ?? this.bins.set(bin, [face]);
      }
    });
  }

  /** Stands on the floor under `point`, or else on the lowest one there. */
  place(point: Vector3): void {
    const ground = this.ground(point);
    this.ledge = -Infinity;
    this.feet.copy(point).setY(Number.isFinite(ground) ? ground : Math.min(...this.floorsAt(point), 1000));
  }

  /** Moves in short steps, one axis at a time, so it slides along a wall and never passes through one. */
  walk(x: number, z: number, seconds: number): void {
    const steps = Math.ceil(Math.hypot(x, z) / 0.02);
    const stuck = this.blocked(this.feet);
    for (let i = 0; i < 2 * steps; ++i) {
      const next = this.feet.clone().add(i % 2 ? new Vector3(x / steps, 0, 0) : new Vector3(0, 0, z / steps));
      const ground = this.ground(next);
      if (Number.isFinite(ground) && (stuck || !this.blocked(next)))
        this.feet.copy(next).setY(Math.max(next.y, ground));
      else this.climbBack(next);
    }
    const ground = this.ground(this.feet);
    if (ground < this.feet.y - CLIMB) this.ledge = Math.max(this.ledge, this.feet.y);
    else if (ground >= this.ledge) this.ledge = -Infinity;
    this.fall = Number.isFinite(ground) && this.feet.y > ground ? this.fall + 9.8 * seconds : 0;
    this.feet.y = Math.max(this.feet.y - this.fall * seconds, ground);
  }

  /** Goes up on to what bars the way at `next`, if that is no higher than the ledge and nothing is overhead. */
  private climbBack(next: Vector3): void {
    const top = next.clone().setY(this.ground(next.clone().setY(this.ledge)));
    if (top.y > this.feet.y && !this.blocked(top) && !this.blocked(this.feet, top.y + HEIGHT)) this.feet.copy(top);
  }

  private facesAt({ x, z }: Vector3): Face[] {
    const column = new Box3(
      new Vector3(x - RADIUS, -Infinity, z - RADIUS),
      new Vector3(x + RADIUS, Infinity, z + RADIUS),
    );
    return [...binsOf(column)]
      .flatMap((bin) => this.bins.get(bin) ?? [])
      .filter(({ bounds }) => bounds.intersectsBox(column));
  }

  private floorsAt(point: Vector3): number[] {
    return this.facesAt(point).flatMap(({ bounds, isFloor }) => (isFloor ? [bounds.max.y] : []));
  }

  private ground(feet: Vector3): number {
    return Math.max(...this.floorsAt(feet).filter((y) => y <= feet.y + CLIMB));
  }

  private blocked(feet: Vector3, head = Math.max(feet.y, this.ground(feet)) + HEIGHT): boolean {
    return this.facesAt(feet).some(({ bounds }) => bounds.max.y > feet.y + CLIMB && bounds.min.y < head);
  }
}
