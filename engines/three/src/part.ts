import { MathUtils, type Object3D, Quaternion, Vector3 } from "three";
import type { PartExtras, Properties } from "./manifest.js";

/** A door, a gate, or anything else that the game must know of. */
export class Part {
  readonly name: string;
  readonly properties: Properties;
  /** It moves towards that state. */
  isOpen = false;
  /** From 0, shut, to 1. */
  progress = 0;

  private readonly extras: PartExtras;
  private readonly shut: { position: Vector3; rotation: Quaternion };

  constructor(readonly object: Object3D) {
    this.extras = object.userData as PartExtras;
    this.name = this.extras.name;
    this.properties = this.extras.properties ?? {};
    this.shut = { position: object.position.clone(), rotation: object.quaternion.clone() };
  }

  get isMoving(): boolean {
    return this.progress !== Number(this.isOpen);
  }

  update(elapsed: number): void {
    if (!this.isMoving) return;
    const { motion, axis = [0, 1, 0], travel = 0, seconds = 0 } = this.extras;
    const step = seconds > 0 ? elapsed / seconds : 1;
    this.progress = MathUtils.clamp(this.progress + (this.isOpen ? step : -step), 0, 1);
    const gone = travel * MathUtils.smoothstep(this.progress, 0, 1);
    if (motion === "slide") this.object.position.copy(this.shut.position).addScaledVector(new Vector3(...axis), gone);
    if (motion === "swing") {
      const swing = new Quaternion().setFromAxisAngle(new Vector3(...axis), MathUtils.degToRad(gone));
      this.object.quaternion.multiplyQuaternions(swing, this.shut.rotation);
    }
  }
}
