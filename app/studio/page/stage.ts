// The lit 3D view.
import {
  ACESFilmicToneMapping,
  Box3,
  Color,
  DirectionalLight,
  HemisphereLight,
  PerspectiveCamera,
  PMREMGenerator,
  PointLight,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { FirstPerson } from "./first-person";
import { Flames } from "./flames";
import type { Model } from "./model";
import type { Shown } from "./protocol";
import { Torches } from "./torches";

export class Stage {
  readonly person: FirstPerson;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly outside = new PerspectiveCamera(28);
  private readonly inside = new PerspectiveCamera(68, 1, 0.05, 300);
  private readonly orbit: OrbitControls;
  private readonly sun = new DirectionalLight();
  private readonly sky = new HemisphereLight();
  private readonly lantern = new PointLight("#ffe8cc", 0, 9);
  private readonly torches = new Torches();
  private readonly flames = new Flames();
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
    this.scene.background = new Color("#101114");
    // Metal shows only what it reflects.
    this.scene.environment = new PMREMGenerator(this.renderer).fromScene(new RoomEnvironment(), 0, 0.1, 100, {
      size: 64,
    }).texture;
    this.scene.add(this.sun, this.sun.target, this.sky, this.lantern, this.torches, this.flames);
    this.sun.shadow.mapSize.set(2048, 2048);
    this.orbit = new OrbitControls(this.outside, canvas);
    this.orbit.addEventListener("change", moved);
    this.person = new FirstPerson(canvas);
  }

  /** Whether the picture changes with no edit. */
  get alive(): boolean {
    return this.person.enabled || this.torches.flickers || this.flames.visible;
  }

  /** The cameras stay put while it is the same asset. */
  show(model: Model, shown: Shown): void {
    const afresh = shown.alias !== this.shown?.alias || shown.kind !== this.shown.kind;
    if (this.model) this.retired.push(this.model);
    this.model?.root.removeFromParent();
    this.model = model;
    this.shown = shown;
    this.torches.adopt(model.root);
    this.flames.adopt(model.root);
    this.scene.add(model.root);

    const eye = new Vector3(...shown.view.eye);
    const target = new Vector3(...shown.view.target);
    const bounds = new Box3().setFromObject(model.root).getBoundingSphere(new Sphere());
    bounds.radius = Math.max(bounds.radius, 0.1);
    this.aimSun(new Vector3(...shown.view.sunDirection), bounds);
    if (model.collision) this.person.enter(model.collision, eye, target, afresh);
    this.outside.near = bounds.radius / 20;
    this.outside.far = bounds.radius * 60;
    if (!afresh) return;
    const back = model.collision ? new Vector3(0.1, 1.5, 1) : eye.sub(target);
    this.orbit.target.copy(bounds.center);
    this.outside.position.copy(bounds.center).add(back.setLength(bounds.radius * (model.collision ? 3.9 : 4.3)));
    this.orbit.update();
  }

  /** `now` drives the flames, and `played` the textures' animations. */
  draw(now: number, elapsed: number, played: number, sharp: boolean): void {
    const { clientWidth, clientHeight, width, height } = this.canvas;
    const [across, down] = [Math.floor(clientWidth * devicePixelRatio), Math.floor(clientHeight * devicePixelRatio)];
    if (!this.model || !this.shown || down === 0) return;
    if (width !== across || height !== down) this.renderer.setSize(across, down, false);
    const walking = this.person.enabled;
    const camera = walking ? this.inside : this.outside;
    this.orbit.enabled = !walking;
    if (walking) this.person.update(camera, elapsed);
    camera.aspect = across / down;
    camera.updateProjectionMatrix();
    this.light(this.shown, walking);
    this.torches.update(walking ? camera.position : this.orbit.target, now);
    this.flames.update(now, down);
    this.model.dress(played, sharp);
    this.renderer.render(this.scene, camera);
    for (const model of this.retired.splice(0)) model.dispose();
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
  private light({ view, collision }: Shown, walking: boolean): void {
    const dark = this.torches.children.length < 2;
    this.sun.castShadow = !collision;
    this.sun.color.setRGB(...view.sun);
    this.sun.intensity = !collision ? 0.8 : walking ? 0 : dark ? 0.5 : 0.16;
    this.sky.color.setRGB(...view.sky);
    this.sky.groundColor.setRGB(...view.sky).multiplyScalar(0.5);
    this.sky.intensity = !collision ? 1 : walking ? 1.4 : 2.5;
    this.scene.environmentIntensity = collision ? 0.015 : 0.22;
    this.lantern.intensity = !walking ? 0 : dark ? 2.5 : 0.6;
    this.lantern.position.copy(this.inside.position);
    this.renderer.toneMappingExposure = collision ? 2 : 1;
  }
}
