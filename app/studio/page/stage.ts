// The lit 3D view.
import {
  ACESFilmicToneMapping,
  Box3,
  CanvasTexture,
  Color,
  DirectionalLight,
  HemisphereLight,
  InstancedMesh,
  Matrix4,
  Mesh,
  NearestFilter,
  PerspectiveCamera,
  Plane,
  PMREMGenerator,
  PointLight,
  Raycaster,
  RepeatWrapping,
  Scene,
  Sphere,
  SRGBColorSpace,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { useToneMapping } from "tilewright-three";
import { checkerboard, SQUARE } from "./checkerboard";
import { illuminanceAt } from "./falloff";
import { FirstPerson } from "./first-person";
import { type Model, propsOf } from "./model";
import type { Outline } from "./outline";
import { colorOf } from "./picture";
import type { Hit, Shown } from "./protocol";
import type { Survey } from "./survey";
import type { TextureSet } from "./textures";

/** Where the orbit's camera is. */
export interface Viewpoint {
  eye: Vector3;
  target: Vector3;
}

const BACKGROUND = new Color("#101114");
/** The illuminance at the walker's eye past which the exposure comes down, as an eye adapts. */
const BRIGHT = 0.8;

/** What a level is seen by, besides its own lights. */
const MOON = { direction: new Vector3(0.35, -0.85, -0.4), color: new Color().setRGB(1.5, 1.7, 2.1) };
const NIGHT = new Color().setRGB(0.075, 0.095, 0.14);

function checkeredBackground(): CanvasTexture {
  const texture = new CanvasTexture(checkerboard(1));
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = NearestFilter;
  return texture;
}

export class Stage {
  readonly person: FirstPerson;
  survey?: Survey;
  /** The height above which the orbit shows nothing. */
  cut?: number;
  /** It is always there, since another number of planes needs other shaders. */
  private readonly lid = new Plane(new Vector3(0, -1, 0));
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly outside = new PerspectiveCamera(28);
  private readonly inside = new PerspectiveCamera(68, 1, 0.05, 300);
  private readonly orbit: OrbitControls;
  private readonly framing = new Vector3();
  private readonly sun = new DirectionalLight();
  private readonly sky = new HemisphereLight();
  /** It fades only towards the end of its range, so a wall at arm's length is no brighter than one a few steps off. */
  private readonly lantern = new PointLight("#ffe8cc", 0, 9, 0);
  private readonly checkered = checkeredBackground();
  private model?: Model;
  private shown?: Shown;
  private outline?: Outline;
  /** Whether the user has moved the orbit's camera from where it frames the model. */
  private isAimed = false;
  /** Disposed of after the next picture, so that their shaders pass to the new model and are not compiled again. */
  private retired: Model[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    moved: () => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });

    this.renderer.shadowMap.enabled = true;
    // Metal shows only what it reflects.
    this.scene.environment = new PMREMGenerator(this.renderer).fromScene(new RoomEnvironment(), 0, 0.1, 100, {
      size: 64,
    }).texture;
    this.renderer.clippingPlanes = [this.lid];
    this.scene.add(this.sun, this.sun.target, this.sky, this.lantern);
    this.sun.shadow.mapSize.set(2048, 2048);
    this.orbit = new OrbitControls(this.outside, canvas);
    this.orbit.addEventListener("change", moved);
    this.orbit.addEventListener("end", () => {
      this.isAimed ||= !this.outside.position.equals(this.framing);
    });
    this.person = new FirstPerson(canvas);
  }

  /** Whether the picture changes with no edit. */
  get alive(): boolean {
    return this.person.enabled || this.model?.level.isAlive === true;
  }

  /** Undefined for a level that the user has not moved round, so that it stays in view as it grows. */
  get viewpoint(): Viewpoint | undefined {
    if (this.shown?.level && !this.isAimed) return undefined;
    return { eye: this.outside.position.clone(), target: this.orbit.target.clone() };
  }

  /** With no viewpoint, the camera frames the model. */
  show(model: Model, shown: Shown, viewpoint?: Viewpoint): void {
    if (this.model) this.retired.push(this.model);
    this.model?.level.removeFromParent();
    this.model = model;
    this.shown = shown;
    this.scene.add(model.level);
    const isTransparent = !shown.level && model.sets.some(({ bake }) => bake.alpha !== "opaque");
    this.scene.background = isTransparent ? this.checkered : BACKGROUND;

    const { view } = shown;
    const bounds = new Box3().setFromObject(model.level.model).getBoundingSphere(new Sphere());
    bounds.radius = Math.max(bounds.radius, 0.1);
    this.aimSun((view?.sun ? new Vector3(...view.sun.direction) : MOON.direction.clone()).negate(), bounds);
    this.outside.near = bounds.radius / 20;
    this.outside.far = bounds.radius * 60;
    const back = view ? new Vector3(...view.eye).sub(new Vector3(...view.target)) : new Vector3(0.1, 1.5, 1);
    back.setLength(bounds.radius * (view ? 4.3 : 3.7));
    this.orbit.target.copy(viewpoint?.target ?? bounds.center);
    this.outside.position.copy(viewpoint?.eye ?? back.add(bounds.center));
    this.orbit.update();
    this.framing.copy(this.outside.position);
    this.isAimed = viewpoint !== undefined;
  }

  showOutline(outline?: Outline): void {
    this.outline?.dispose();
    this.outline = outline;
    if (outline) this.scene.add(outline);
  }

  /** The face under the pointer; in a walk, the one straight ahead. */
  hitAt(event?: MouseEvent): Hit | undefined {
    if (!this.model) return undefined;
    const { clientWidth, clientHeight } = this.canvas;
    const at = event && new Vector2((2 * event.offsetX) / clientWidth - 1, 1 - (2 * event.offsetY) / clientHeight);
    const ray = new Raycaster();
    ray.setFromCamera(at ?? new Vector2(), this.person.enabled ? this.inside : this.outside);
    const found = ray
      .intersectObject(this.model.level.model)
      .find(({ object, point }) => object instanceof Mesh && point.y <= this.lid.constant);
    if (!found?.face) return undefined;
    const { object, point, face, instanceId } = found;
    const placing = new Matrix4();
    if (object instanceof InstancedMesh) object.getMatrixAt(instanceId ?? 0, placing);
    const normal = face.normal.clone().transformDirection(placing.premultiply(object.matrixWorld));
    const prop = propsOf(this.model.level).find((node) => node === object || node === object.parent);
    return { point: point.toArray(), normal: normal.toArray(), prop: prop?.position.toArray() };
  }

  /** `now` drives the flames. */
  draw(now: number, elapsed: number, frameOf: (set: TextureSet) => number, sharp: boolean): void {
    const { clientWidth, clientHeight, width, height } = this.canvas;
    const [across, down] = [Math.floor(clientWidth * devicePixelRatio), Math.floor(clientHeight * devicePixelRatio)];
    if (!this.model || !this.shown || down === 0) return;
    if (width !== across || height !== down) this.renderer.setSize(across, down, false);
    const { model, survey } = this;
    const walking = this.person.enabled && survey !== undefined;
    const camera = walking ? this.inside : this.outside;
    this.orbit.enabled = !this.person.enabled;
    this.lid.constant = (walking ? undefined : this.cut) ?? 1e6;
    this.person.showDoors(model.level);
    if (walking) this.person.update(camera, elapsed, model.level, survey);
    camera.aspect = across / down;
    // The field of view is the vertical one, so a narrow picture would lose the model's sides.
    this.outside.zoom = Math.min(1, across / down);
    camera.updateProjectionMatrix();
    this.checkered.repeat.set(clientWidth, clientHeight).divideScalar(2 * SQUARE);
    model.level.update(now, walking ? camera.position : this.orbit.target);
    this.light(model, this.shown, walking);
    model.dress(frameOf, sharp);
    this.renderer.render(this.scene, camera);
    for (const old of this.retired.splice(0)) if (old !== model) old.dispose(model);
  }

  private aimSun(direction: Vector3, { center, radius }: Sphere): void {
    const { camera } = this.sun.shadow;
    this.sun.target.position.copy(center);
    this.sun.position.copy(center).add(direction.setLength(2 * radius));
    Object.assign(camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: radius,
      far: 3 * radius,
    });
    camera.updateProjectionMatrix();
    this.sun.shadow.normalBias = radius / 250;
  }

  /**
   * A piece has the lights of `tilewright preview`, and a baked level only its bake. Any other has its own lights, and
   * moonlight or a lantern to see by.
   */
  private light({ level, exposure }: Model, { view }: Shown, walking: boolean): void {
    for (const light of [this.sun, this.sky, this.lantern]) light.visible = exposure === undefined;
    if (exposure !== undefined) {
      const sky = level.getObjectByName("Sky");
      if (sky) sky.visible = walking;
      this.scene.environmentIntensity = 0;
      useToneMapping(this.renderer, exposure);
      return;
    }
    const dark = level.torches.count < 2;
    this.sun.castShadow = view !== undefined;
    this.sun.color.copy(view ? colorOf(view.sun) : MOON.color);
    this.sun.intensity = view ? 0.8 : walking ? 0 : dark ? 0.5 : 0.16;
    this.sky.color.copy(view ? colorOf(view.sky) : NIGHT);
    this.sky.groundColor.copy(this.sky.color).multiplyScalar(0.5);
    this.sky.intensity = view ? 1 : walking ? 1.4 : 2.5;
    this.scene.environmentIntensity = view ? 0.22 : 0.015;
    this.lantern.intensity = !walking ? 0 : dark ? 1 : 0.35;
    this.lantern.position.copy(this.inside.position);
    const glare = walking ? illuminanceAt(level, this.inside.position) / BRIGHT : 0;
    this.renderer.toneMapping = ACESFilmicToneMapping;
    this.renderer.toneMappingExposure = (view ? 1 : 2) / Math.max(1, glare);
  }
}
