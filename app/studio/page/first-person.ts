import { Box3, type Camera, MathUtils, Vector3 } from "three";
import type { Level, Part } from "tilewright-three";
import { Walker } from "tilewright-three/walker";
import { propsOf } from "./model";
import { complain } from "./notices";
import type { Survey } from "./survey";

const EYE = 1.6;
const SPEED = 2.6;
/** From the eye to a door that can be opened, in metres. */
const ARM = 2;

/** A marker, by its place among the level's, or a point. One from the plan has a storey in place of a height. */
export type Start = number | { point: Vector3; storey?: number };

/** Where a walk has got to. It lasts through edits. */
export class Walk {
  start: Start = 0;
  /** Undefined until it has started. */
  feet?: Vector3;
  eye = 0;
  yaw = 0;
  pitch = 0;
  /** The names of the Parts that are open. */
  readonly opened = new Set<string>();

  restart(start = this.start): void {
    this.start = start;
    this.feet = undefined;
    this.opened.clear();
  }
}

const opens = ({ object }: Part) => object.userData.motion !== "none" || object.userData.nav === "gate";

/** The keys and the mouse of a walk. Keys go by their place, so any layout works. */
export class FirstPerson {
  enabled = false;
  walk = new Walk();
  /** What E would open or shut. */
  door?: Part;
  private readonly keys = new Set<string>();
  /** The walker is made when it is first needed, and is undefined until it is ready. */
  private world?: { survey: Survey; walker?: Walker; placed?: Walk };
  private level?: Level;

  constructor(canvas: HTMLCanvasElement) {
    canvas.addEventListener("click", () => {
      // Where the pointer cannot be locked, dragging looks about.
      if (this.enabled) canvas.requestPointerLock()?.catch(() => {});
    });
    canvas.addEventListener("mousemove", ({ buttons, movementX, movementY }) => {
      if (!this.enabled || (document.pointerLockElement !== canvas && buttons === 0)) return;
      this.walk.yaw -= movementX * 0.0025;
      this.walk.pitch = MathUtils.clamp(this.walk.pitch - movementY * 0.0025, -1.5, 1.5);
    });
    canvas.addEventListener("keydown", ({ code, ctrlKey, metaKey, repeat }) => {
      if (ctrlKey || metaKey || !this.enabled) return;
      if (code === "KeyR") this.walk.restart();
      if (code === "KeyE" && !repeat && this.door && !this.walk.opened.delete(this.door.name))
        this.walk.opened.add(this.door.name);
      this.keys.add(code);
    });
    canvas.addEventListener("keyup", ({ code }) => this.keys.delete(code));
    canvas.addEventListener("blur", () => this.keys.clear());
  }

  /** Doors are open only during a walk. In a level that has just replaced another, they are so at once. */
  showDoors(level: Level): void {
    for (const part of level.parts.filter(opens)) {
      part.isOpen = this.enabled && this.walk.opened.has(part.name);
      if (part.object.userData.motion === "none") part.object.visible = !part.isOpen;
      if (level !== this.level || !this.enabled) part.update(Number.POSITIVE_INFINITY);
    }
    this.level = level;
  }

  update(camera: Camera, seconds: number, level: Level, survey: Survey): void {
    const { walk } = this;
    const walker = this.walkerIn(survey, level);
    const held = (...codes: string[]) => Number(codes.some((code) => this.keys.has(code)));
    walk.yaw += (held("ArrowLeft") - held("ArrowRight")) * 2 * seconds;
    const velocity = new Vector3(held("KeyD") - held("KeyA"), 0, held("KeyS", "ArrowDown") - held("KeyW", "ArrowUp"))
      .setLength(SPEED * (1 + held("ShiftLeft", "ShiftRight")))
      .applyAxisAngle(new Vector3(0, 1, 0), walk.yaw);
    walker?.walk(velocity, seconds, level.parts);
    walk.feet = walker?.feet ?? walk.feet ?? new Vector3();
    walk.eye = MathUtils.damp(walk.eye, walk.feet.y + EYE, 14, seconds);
    camera.position.copy(walk.feet).setY(walk.eye);
    camera.rotation.set(walk.pitch, walk.yaw, 0, "YXZ");
    this.door = this.nearestDoor(level, camera.position);
  }

  private walkerIn(survey: Survey, level: Level): Walker | undefined {
    const { walk } = this;
    if (this.world?.survey !== survey) {
      this.world?.walker?.dispose();
      const world: typeof this.world = { survey };
      this.world = world;
      Walker.create(survey.collision).then((walker) => {
        if (this.world === world) world.walker = walker;
        else walker.dispose();
      }, complain);
      // An edit may have walled the walker in.
      const room = walk.feet && survey.nearest(walk.feet);
      if (room && walk.feet && room.distanceTo(walk.feet) > 0.2) walk.feet = room;
    }
    const { walker, placed } = this.world;
    const isNew = walk.feet === undefined;
    walk.feet ??= this.begin(survey, level);
    if (isNew || placed !== walk) walker?.place(walk.feet);
    this.world.placed = walker && walk;
    return walker;
  }

  /** Turns the walk to its first view, and returns where it stands. */
  private begin(survey: Survey, level: Level): Vector3 {
    const { walk } = this;
    const { start } = walk;
    const marker = typeof start === "number" ? (survey.markers[start] ?? survey.markers[0]) : undefined;
    const corner = survey.nearest(new Vector3()) ?? new Vector3();
    const wanted =
      typeof start !== "number"
        ? (survey.nearest(start.point, start.storey) ?? start.point)
        : new Vector3(...(marker?.position ?? [Math.floor(corner.x) + 0.5, corner.y, Math.floor(corner.z) + 0.5]));
    const feet = survey.roomNear(wanted, propsOf(level));
    walk.eye = feet.y + EYE;
    const facing = marker?.facing ?? undefined;
    walk.yaw =
      facing === undefined ? survey.longestView(feet.clone().setY(walk.eye)) : MathUtils.degToRad(facing + 180);
    walk.pitch = -0.06;
    return feet;
  }

  private nearestDoor(level: Level, eye: Vector3): Part | undefined {
    const doors = level.parts
      .filter((part) => opens(part) && part.object.position.distanceTo(eye) < 20)
      .map((part) => ({ part, distance: new Box3().setFromObject(part.object).distanceToPoint(eye) }));
    return doors.filter(({ distance }) => distance < ARM).sort((a, b) => a.distance - b.distance)[0]?.part;
  }
}
