import RAPIER from "@dimforge/rapier3d-compat";
import { Mesh, type Object3D, type Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Part } from "tilewright-three";

const RADIUS = 0.2;
const HEIGHT = 1.75;
const CLIMB = 0.4;
const GRAVITY = 9.8;
const LONGEST_STEP = 1 / 60;

/** A capsule in the level's collision mesh. */
export class Physics {
  private readonly world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  private readonly controller = this.world.createCharacterController(0.02);
  private readonly body = this.world.createCollider(RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS));
  private readonly movers = new Map<Part, RAPIER.Collider>();
  private readonly middle: Vector3;
  private falling = 0;

  static async load(file: string, parts: Part[], start: Vector3): Promise<Physics> {
    const [{ scene }] = await Promise.all([new GLTFLoader().loadAsync(file), RAPIER.init()]);
    return new Physics(scene, parts, start);
  }

  private constructor(collision: Object3D, parts: Part[], start: Vector3) {
    for (const mesh of collision.children.filter((node) => node instanceof Mesh)) {
      const { attributes, index } = mesh.geometry;
      const shape = RAPIER.ColliderDesc.trimesh(attributes.position.array, Uint32Array.from(index.array));
      const collider = this.world.createCollider(shape);
      const part = parts.find(({ name }) => name === mesh.userData.part);
      if (part) this.movers.set(part, collider);
    }
    this.controller.enableAutostep(CLIMB, 0.05, false);
    this.controller.enableSnapToGround(CLIMB);
    this.controller.setMaxSlopeClimbAngle(1.2);
    this.middle = start.clone().setY(start.y + HEIGHT / 2 + 0.03);
  }

  get feet(): Vector3 {
    return this.middle.clone().setY(this.middle.y - HEIGHT / 2);
  }

  walk(velocity: Vector3, elapsed: number): void {
    for (const [{ object, isMoving }, collider] of this.movers) {
      collider.setTranslation(object.position);
      collider.setRotation(object.quaternion);
      // A door does not push the player, so it must not trap them either.
      collider.setEnabled(!isMoving || object.userData.motion !== "swing");
    }
    this.world.step();
    const steps = Math.ceil(elapsed / LONGEST_STEP);
    for (let i = 0; i < steps; i++) this.step(velocity, elapsed / steps);
  }

  private step(velocity: Vector3, seconds: number): void {
    this.falling += GRAVITY * seconds;
    this.body.setTranslation(this.middle);
    this.controller.computeColliderMovement(this.body, velocity.clone().setY(-this.falling).multiplyScalar(seconds));
    this.middle.add(this.controller.computedMovement());
    if (this.controller.computedGrounded()) this.falling = 0;
  }
}
