// Walk the keep, find the key, and pass the gate.
import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { loadLevel, useToneMapping } from "tilewright-three";
import { Controls } from "./controls";
import { Physics } from "./physics";
import { Quest } from "./quest";

/** A longer pause between two frames counts as this many seconds. */
const LONGEST_FRAME = 0.25;

function say(id: string, text: string): void {
  const element = document.getElementById(id);
  if (element && element.textContent !== text) element.textContent = text;
}

async function play(canvas: HTMLCanvasElement): Promise<void> {
  const level = await loadLevel("keep.json");
  const start = level.markers.find((marker) => marker.class === "start")?.object;
  if (!start) throw new Error("the level has no start");
  const physics = await Physics.load(level.manifest?.files.collision ?? "", level.parts, start.position);
  const controls = new Controls(canvas, start);
  const quest = new Quest(level);

  const renderer = new WebGLRenderer({ canvas, antialias: true });
  useToneMapping(renderer, level.exposure);
  const scene = new Scene().add(level);
  const camera = new PerspectiveCamera(68, 1, 0.05, 200);
  const fit = () => {
    renderer.setDrawingBufferSize(innerWidth, innerHeight, devicePixelRatio);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  fit();
  addEventListener("resize", fit);

  let previous: number | undefined;
  renderer.setAnimationLoop((milliseconds) => {
    const now = milliseconds / 1000;
    const elapsed = Math.min(now - (previous ?? now), LONGEST_FRAME);
    previous = now;
    physics.walk(controls.velocity(elapsed), elapsed);
    controls.aim(camera, physics.feet, elapsed);
    quest.update(physics.feet, controls.takeUse(), now);
    level.update(now, camera);
    renderer.render(scene, camera);
    say("goal", quest.goal);
    say("prompt", quest.prompt);
    say("place", [...physics.feet].map((metres) => metres.toFixed(2)).join(", "));
  });
}

const canvas = document.querySelector("canvas");
if (canvas) play(canvas).catch((error: unknown) => say("goal", String(error)));
