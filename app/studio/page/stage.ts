// The lit 3D view.
import {
  ACESFilmicToneMapping,
  Box3,
  CanvasTexture,
  Color,
  DirectionalLight,
  HemisphereLight,
  NearestFilter,
  PerspectiveCamera,
  PMREMGenerator,
  PointLight,
  RepeatWrapping,
  Scene,
  Sphere,
  SRGBColorSpace,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { checkerboard, SQUARE } from "./checkerboard";
import { illuminanceAt } from "./falloff";
import { FirstPerson, type Pose } from "./first-person";
import type { Model } from "./model";
import type { Glow, Shown } from "./protocol";
import type { TextureSet } from "./textures";

/** Where both cameras are. */
export interface Viewpoint {
  eye: Vector3;
  target: Vector3;
  walk: Pose;
}

const BACKGROUND = new Color("#101114");
/** The illuminance at the walker's eye past which the exposure comes down, as an eye adapts. */
const BRIGHT = 0.8;

/** What a level is seen by, besides its own lights. */
const MOON = { direction: new Vector3(0.35, -0.85, -0.4), color: new Color().setRGB(1.5, 1.7, 2.1) };
const NIGHT = new Color().setRGB(0.075, 0.095, 0.14);

const colorOf = (glow?: Glow) => new Color(glow?.color.slice(0, 7) ?? "black").multiplyScalar(glow?.intensity ?? 0);

function checkeredBackground(): CanvasTexture {
  const texture = new CanvasTexture(checkerboard(1));
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = NearestFilter;
  return texture;
}

export class Stage {
  readonly person: FirstPerson;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly outside = new PerspectiveCamera(28);
  private readonly inside = new PerspectiveCamera(68, 1, 0.05, 300);
  private readonly orbit: OrbitControls;
  private readonly sun = new DirectionalLight();
  private readonly sky = new HemisphereLight();
  /** It fades only towards the end of its range, so a wall at arm's length is no brighter than one a few steps off. */
  private readonly lantern = new PointLight("#ffe8cc", 0, 9, 0);
  private readonly checkered = checkeredBackground();
  private model?: Model;
  private shown?: Shown;
  /** Disposed of after the next picture, so that their shaders pass to the new model and are not compiled again. */
  private retired: Model[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    moved: () => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.toneMapping = ACESFilmicToneMapping;
    this.renderer.shadowMap.enabled = true;
    // Metal shows only what it reflects.
    this.scene.environment = new PMREMGenerator(this.renderer).fromScene(new RoomEnvironment(), 0, 0.1, 100, {
      size: 64,
    }).texture;
    this.scene.add(this.sun, this.sun.target, this.sky, this.lantern);
    this.sun.shadow.mapSize.set(2048, 2048);
    this.orbit = new OrbitControls(this.outside, canvas);
    this.orbit.addEventListener("change", moved);
    this.person = new FirstPerson(canvas);
  }

  /** Whether the picture changes with no edit. */
  get alive(): boolean {
    return this.person.enabled || this.model?.level.isAlive === true;
  }

  get viewpoint(): Viewpoint {
    return { eye: this.outside.position.clone(), target: this.orbit.target.clone(), walk: this.person.pose };
  }

  /** With no viewpoint, the cameras go to where the server suggests. */
  show(model: Model, shown: Shown, viewpoint?: Viewpoint): void {
    if (this.model) this.retired.push(this.model);
    this.model?.level.removeFromParent();
    this.model = model;
    this.shown = shown;
    this.scene.add(model.level);
    const isTransparent = !model.collision && model.sets.some(({ bake }) => bake.alpha !== "opaque");
    this.scene.background = isTransparent ? this.checkered : BACKGROUND;

    const eye = new Vector3(...shown.view.eye);
    const target = new Vector3(...shown.view.target);
    const bounds = new Box3().setFromObject(model.level.model).getBoundingSphere(new Sphere());
    bounds.radius = Math.max(bounds.radius, 0.1);
    const sunlight = !model.collision && shown.view.sun ? new Vector3(...shown.view.sun.direction) : MOON.direction;
    this.aimSun(sunlight.clone().negate(), bounds);
    if (model.collision) this.person.enter(model.collision, eye, target, viewpoint?.walk);
    this.outside.near = bounds.radius / 20;
    this.outside.far = bounds.radius * 60;
    const back = model.collision ? new Vector3(0.1, 1.5, 1) : eye.clone().sub(target);
    back.setLength(bounds.radius * (model.collision ? 3.9 : 4.3));
    this.orbit.target.copy(viewpoint?.target ?? bounds.center);
    this.outside.position.copy(viewpoint?.eye ?? back.add(bounds.center));
    this.orbit.update();
  }

  /** `now` drives the flames. */
  draw(now: number, elapsed: number, frameOf: (set: TextureSet) => number, sharp: boolean): void {
    const { clientWidth, clientHeight, width, height } = this.canvas;
    const [across, down] = [Math.floor(clientWidth * devicePixelRatio), Math.floor(clientHeight * devicePixelRatio)];
    if (!this.model || !this.shown || down === 0) return;
    if (width !== across || height !== down) this.renderer.setSize(across, down, false);
    const walking = this.person.enabled;
    const camera = walking ? this.inside : this.outside;
    this.orbit.enabled = !walking;
    if (walking) this.person.update(camera, elapsed);
    camera.aspect = across / down;
    // The field of view is the vertical one, so a narrow picture would lose the model's sides.
    this.outside.zoom = Math.min(1, across / down);
    camera.updateProjectionMatrix();
    this.checkered.repeat.set(clientWidth, clientHeight).divideScalar(2 * SQUARE);
    this.model.level.update(now, walking ? camera.position : this.orbit.target);
    this.light(this.model, this.shown, walking);
    this.model.dress(frameOf, sharp);
    this.renderer.render(this.scene, camera);
    for (const model of this.retired.splice(0)) model.level.dispose();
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

  /** A piece has the lights of `tilewright preview`. A level has its own, and moonlight or a lantern to see by. */
  private light({ level }: Model, { view, collision }: Shown, walking: boolean): void {
    const dark = level.torches.count < 2;
    this.sun.castShadow = !collision;
    this.sun.color.copy(collision ? MOON.color : colorOf(view.sun));
    this.sun.intensity = !collision ? 0.8 : walking ? 0 : dark ? 0.5 : 0.16;
    this.sky.color.copy(collision ? NIGHT : colorOf(view.sky));
    this.sky.groundColor.copy(this.sky.color).multiplyScalar(0.5);
    this.sky.intensity = !collision ? 1 : walking ? 1.4 : 2.5;
    this.scene.environmentIntensity = collision ? 0.015 : 0.22;
    this.lantern.intensity = !walking ? 0 : dark ? 1 : 0.35;
    this.lantern.position.copy(this.inside.position);
    const glare = walking ? illuminanceAt(level, this.inside.position) / BRIGHT : 0;
    this.renderer.toneMappingExposure = (collision ? 2 : 1) / Math.max(1, glare);
  }
}
