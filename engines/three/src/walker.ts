// `tilewright-three/walker`. It is apart from the rest, so that only a game that uses it needs Rapier.
import RAPIER from "@dimforge/rapier3d-compat";
import { Mesh, type Object3D, Vector3 } from "three";
import type { Part } from "./part.js";

const RADIUS = 0.2;
const HEIGHT = 1.75;
const CLIMB = 0.4;
const GRAVITY = 9.8;
const LONGEST_STEP = 1 / 60;

let started: Promise<void> | undefined;

/** A capsule in a level's collision mesh. It fits wherever the default navigation mesh goes. */
export class Walker {
  private readonly world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  private readonly controller = this.world.createCharacterController(0.02);
  private readonly body = this.world.createCollider(RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS));
  /** By the names of their Parts. */
  private readonly movers = new Map<string, RAPIER.Collider>();
  private readonly middle = new Vector3();
  private falling = 0;

  /** `collision` is the scene of the level's collision GLB. */
  static async create(collision: Object3D): Promise<Walker> {
    started ??= RAPIER.init();
    await started;
    return new Walker(collision);
  }

  private constructor(collision: Object3D) {
    for (const mesh of collision.children.filter((node) => node instanceof Mesh)) {
      const { attributes, index } = mesh.geometry;
      const shape = RAPIER.ColliderDesc.trimesh(attributes.position.array, Uint32Array.from(index.array));
      const collider = this.world.createCollider(shape);
      if (mesh.userData.part) this.movers.set(mesh.userData.part, collider);
    }
    this.controller.enableAutostep(CLIMB, 0.05, false);
    this.controller.enableSnapToGround(CLIMB);
    this.controller.setMaxSlopeClimbAngle(1.2);
  }

  get feet(): Vector3 {
    return this.middle.clone().setY(this.middle.y - HEIGHT / 2);
  }

  place(feet: Vector3): void {
    this.middle.copy(feet).setY(feet.y + HEIGHT / 2 + 0.03);
    this.falling = 0;
  }

  /** Each of the level's `parts` is in the way where it is drawn, unless it is not `visible`. */
  walk(velocity: Vector3, elapsed: number, parts: Part[]): void {
    for (const { name, object, isMoving } of parts) {
      const collider = this.movers.get(name);
      collider?.setTranslation(object.position);
      collider?.setRotation(object.quaternion);
      // A door does not push the player, so it must not trap them either.
      collider?.setEnabled(object.visible && !(isMoving && object.userData.motion === "swing"));
    }
    this.world.step();
    const steps = Math.ceil(elapsed / LONGEST_STEP);
    for (let i = 0; i < steps; i++) this.step(velocity, elapsed / steps);
  }

  dispose(): void {
    this.world.free();
  }

  private step(velocity: Vector3, seconds: number): void {
    this.falling += GRAVITY * seconds;
    this.body.setTranslation(this.middle);
    this.controller.computeColliderMovement(this.body, velocity.clone().setY(-this.falling).multiplyScalar(seconds));
    this.middle.add(this.controller.computedMovement());
    if (this.controller.computedGrounded()) this.falling = 0;
  }
}
