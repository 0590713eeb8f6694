import { type Camera, MathUtils, type Object3D, Vector3 } from "three";

const EYE = 1.6;
const SPEED = 2.8;
const RADIANS_A_PIXEL = 0.0025;

/** The keys and the mouse. Keys go by their place, so any layout works. */
export class Controls {
  private readonly held = new Set<string>();
  private uses = false;
  private yaw: number;
  private pitch = 0;
  private eye: number;

  constructor(canvas: HTMLCanvasElement, start: Object3D) {
    const ahead = start.getWorldDirection(new Vector3());
    this.yaw = Math.atan2(-ahead.x, -ahead.z);
    this.eye = start.position.y + EYE;
    // Where the pointer cannot be locked, dragging looks round.
    canvas.addEventListener("click", () => canvas.requestPointerLock()?.catch(() => {}));
    addEventListener("mousemove", ({ buttons, movementX, movementY }) => {
      if (document.pointerLockElement !== canvas && buttons === 0) return;
      this.yaw -= movementX * RADIANS_A_PIXEL;
      this.pitch = MathUtils.clamp(this.pitch - movementY * RADIANS_A_PIXEL, -1.5, 1.5);
    });
    addEventListener("keydown", ({ code, repeat }) => {
      this.held.add(code);
      this.uses ||= code === "KeyE" && !repeat;
    });
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    addEventListener("blur", () => this.held.clear());
  }

  /** Whether E has been pressed since the last call. */
  takeUse(): boolean {
    const { uses } = this;
    this.uses = false;
    return uses;
  }

  /** In metres a second. The arrow keys turn meanwhile. */
  velocity(elapsed: number): Vector3 {
    const held = (...codes: string[]) => Number(codes.some((code) => this.held.has(code)));
    this.yaw += (held("ArrowLeft") - held("ArrowRight")) * 2 * elapsed;
    return new Vector3(held("KeyD") - held("KeyA"), 0, held("KeyS", "ArrowDown") - held("KeyW", "ArrowUp"))
      .setLength(SPEED * (1 + held("ShiftLeft", "ShiftRight")))
      .applyAxisAngle(new Vector3(0, 1, 0), this.yaw);
  }

  /** The eye follows the feet smoothly up and down steps. */
  aim(camera: Camera, feet: Vector3, elapsed: number): void {
    this.eye = MathUtils.damp(this.eye, feet.y + EYE, 14, elapsed);
    camera.position.copy(feet).setY(this.eye);
    camera.rotation.set(this.pitch, this.yaw, 0, "YXZ");
  }
}
