// Walk the keep, find the key, and pass the gate.
import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { loadLevel, useToneMapping } from "tilewright-three";
import { Walker } from "tilewright-three/walker";
import { Controls } from "./controls";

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
  const collision = await new GLTFLoader().loadAsync(level.manifest?.files.collision ?? "");
  const walker = await Walker.create(collision.scene);
  walker.place(start.position);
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
    walker.walk(controls.velocity(elapsed), elapsed, level.parts);
    controls.aim(camera, walker.feet, elapsed);
    quest.update(walker.feet, controls.takeUse(), now);
    level.update(now, camera);
    renderer.render(scene, camera);
    say("goal", quest.goal);
    say("prompt", quest.prompt);
    say("place", [...walker.feet].map((metres) => metres.toFixed(2)).join(", "));
  });
}

const canvas = document.querySelector("canvas");
if (canvas) play(canvas).catch((error: unknown) => say("goal", String(error)));
