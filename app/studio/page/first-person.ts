import { type Camera, MathUtils, type Object3D, Vector3 } from "three";
import { Walker } from "./walker";

const EYE = 1.6;
const SPEED = 2.6;

/** Where a walk has got to. */
export interface Pose {
  feet: Vector3;
  ledge: number;
  eye: number;
  yaw: number;
  pitch: number;
}

/** The keys and the mouse of a walk. Keys go by their place, so any layout works. */
export class FirstPerson {
  enabled = false;
  private readonly walker = new Walker();
  private readonly keys = new Set<string>();
  private yaw = 0;
  private pitch = 0;
  private eye = 0;
  private start = { eye: new Vector3(), target: new Vector3() };

  constructor(canvas: HTMLCanvasElement) {
    canvas.addEventListener("click", () => {
      // Where the pointer cannot be locked, dragging looks about.
      if (this.enabled) canvas.requestPointerLock()?.catch(() => {});
    });
    canvas.addEventListener("mousemove", ({ buttons, movementX, movementY }) => {
      if (!this.enabled || (document.pointerLockElement !== canvas && buttons === 0)) return;
      this.yaw -= movementX * 0.0025;
      this.pitch = MathUtils.clamp(this.pitch - movementY * 0.0025, -1.5, 1.5);
    });
    canvas.addEventListener("keydown", ({ code, ctrlKey, metaKey }) => {
      if (ctrlKey || metaKey) return;
      if (code === "KeyR" && this.enabled) this.restart();
      this.keys.add(code);
    });
    canvas.addEventListener("keyup", ({ code }) => this.keys.delete(code));
    canvas.addEventListener("blur", () => this.keys.clear());
  }

  get position(): Vector3 {
    return this.walker.feet;
  }

  get pose(): Pose {
    return { feet: this.position.clone(), ledge: this.walker.ledge, eye: this.eye, yaw: this.yaw, pitch: this.pitch };
  }

  /** Goes on from `pose`, unless there is none or an edit has walled it in. */
  enter(collision: Object3D, eye: Vector3, target: Vector3, pose?: Pose): void {
    this.start = { eye, target };
    this.walker.enter(collision);
    if (pose) {
      this.walker.feet.copy(pose.feet);
      this.walker.ledge = pose.ledge;
      [this.eye, this.yaw, this.pitch] = [pose.eye, pose.yaw, pose.pitch];
    }
    if (!pose || !this.walker.hasRoom) this.restart();
  }

  restart(): void {
    const { eye, target } = this.start;
    this.walker.place(eye.clone().setY(eye.y - EYE));
    this.yaw = Math.atan2(eye.x - target.x, eye.z - target.z);
    this.pitch = -0.06;
    this.eye = this.position.y + EYE;
  }

  update(camera: Camera, seconds: number): void {
    const held = (...codes: string[]) => Number(codes.some((code) => this.keys.has(code)));
    this.yaw += (held("ArrowLeft") - held("ArrowRight")) * 2 * seconds;
    const stride = new Vector3(held("KeyD") - held("KeyA"), 0, held("KeyS", "ArrowDown") - held("KeyW", "ArrowUp"))
      .setLength(SPEED * (1 + held("ShiftLeft", "ShiftRight")) * seconds)
      .applyAxisAngle(new Vector3(0, 1, 0), this.yaw);
    this.walker.walk(stride.x, stride.z, seconds);
    this.eye = MathUtils.damp(this.eye, this.position.y + EYE, 14, seconds);
    camera.position.copy(this.position).setY(this.eye);
    camera.rotation.set(this.pitch, this.yaw, 0, "YXZ");
  }
}
