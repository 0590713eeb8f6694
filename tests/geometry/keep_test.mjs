// The library's keep as a game would use it: another's pathfinder, Rapier's character controller, and three.js.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import RAPIER from "@dimforge/rapier3d-compat";
import { BufferAttribute, BufferGeometry, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { Pathfinding } from "three-pathfinding";
import { launchBrowser } from "../support/browser.mjs";
import { meshNodesOf } from "../support/glb.mjs";
import { program, project } from "../support/project.mjs";

const RADIUS = 0.2;
const HEIGHT = 1.75;

function buildKeep(t, ...options) {
  const folder = project(t, {});
  const source = new URL("../../recipes/keep.recipe", import.meta.url).pathname;
  execFileSync(program, ["build", source, "-o", folder.path(), "--scale", "0.125", "--light", "off", ...options], {
    stdio: "pipe",
  });
  return { folder, manifest: JSON.parse(folder.read("keep.json")) };
}

function pathfinder(nodes) {
  const geometries = nodes.map(({ positions, indices }) =>
    new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3)).setIndex([...indices]),
  );
  const finder = new Pathfinding();
  finder.setZoneData("keep", Pathfinding.createZone(mergeGeometries(geometries)));
  return (from, to) => finder.findPath(from, to, "keep", finder.getGroup("keep", from, true));
}

/** A capsule in the level, with the colliders of the Parts that `isShut` accepts. */
class Walker {
  constructor(nodes, isShut) {
    this.world = new RAPIER.World({ x: 0, y: 0, z: 0 });
    for (const node of nodes.filter(({ extras }) => !extras || isShut(extras.part))) {
      const [x, y, z, w] = node.rotation ?? [0, 0, 0, 1];
      const shape = RAPIER.ColliderDesc.trimesh(node.positions, Uint32Array.from(node.indices));
      this.world.createCollider(shape.setTranslation(...(node.translation ?? [0, 0, 0])).setRotation({ x, y, z, w }));
    }
    this.body = this.world.createCollider(RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS));
    this.controller = this.world.createCharacterController(0.02);
    this.controller.enableAutostep(0.4, 0.05, false);
    this.controller.enableSnapToGround(0.4);
    this.controller.setMaxSlopeClimbAngle(1.2);
    this.world.step();
  }

  /** Where its feet are when it has followed the path, or is stuck. */
  walk(from, path) {
    const at = from.clone().setY(from.y + HEIGHT / 2 + 0.03);
    for (const goal of path) {
      const left = () => new Vector3(goal.x - at.x, 0, goal.z - at.z);
      for (let steps = 200 + left().length() * 100; steps > 0 && left().length() > 0.03; steps--) {
        this.body.setTranslation(at);
        this.controller.computeColliderMovement(this.body, left().clampLength(0, 0.05).setY(-0.02));
        at.add(this.controller.computedMovement());
      }
      if (left().length() > 0.2) break;
    }
    return at.setY(at.y - HEIGHT / 2);
  }
}

test("a character walks from the start to every marker and back, and the shut gate stops it", async (t) => {
  await RAPIER.init();
  const { folder, manifest } = buildKeep(t);
  const navigation = meshNodesOf(folder.path("keep_nav.glb"));
  const collision = meshNodesOf(folder.path("keep_collision.glb"));
  const findPath = pathfinder(navigation);
  const place = (kind) => new Vector3(...manifest.markers.find((marker) => marker.class === kind).position);
  const start = place("start");

  const free = new Walker(collision, () => false);
  const assertWalks = (from, to, name) => {
    const end = free.walk(from, findPath(from, to));
    assert.ok(end.distanceTo(to) < 0.15, `the way to ${name} ended at ${end.toArray()}`);
  };
  for (const { name, position } of manifest.markers.slice(1)) {
    assertWalks(start, new Vector3(...position), name);
    assertWalks(new Vector3(...position), start, `the start from ${name}`);
  }
  // The shortest ways take the spiral stair, so the straight one is walked apart.
  const [top, foot] = [new Vector3(5, 0, 19), new Vector3(5, -4, 7.5)];
  assert.ok(findPath(top, foot).length < 4);
  assertWalks(top, foot, "the foot of the flight");
  assertWalks(foot, top, "the top of the flight");

  const gate = manifest.parts.find(({ properties }) => properties.key === "gold");
  const stopped = new Walker(collision, (part) => part === gate.name).walk(start, findPath(start, place("lich")));
  assert.ok(stopped.z > gate.position[2] && stopped.z < gate.position[2] + 0.4, `it stopped at ${stopped.toArray()}`);
  const findPathWhileLocked = pathfinder(navigation.filter(({ extras }) => extras?.part !== gate.name));
  assert.equal(findPathWhileLocked(start, place("lich")), null);
  assert.ok(findPathWhileLocked(start, place("key")));

  const triangles = collision.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  t.diagnostic(`${triangles} collision triangles`);
  assert.ok(triangles <= 10_000);
});

test("three.js draws it in at most 100 calls from any marker", async (t) => {
  const { folder, manifest } = buildKeep(t, "--target", "three");
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  // Every request is answered from disk, so no server is needed.
  await page.route("http://keep.test/**", (route) => {
    const { pathname } = new URL(route.request().url());
    const imports = '<script type="importmap">{"imports": {"three": "/three/build/three.module.js"}}</script>';
    if (pathname === "/") return route.fulfill({ contentType: "text/html", body: imports });
    if (pathname === "/keep.glb") return route.fulfill({ body: readFileSync(folder.path("keep.glb")) });
    return route.fulfill({ path: new URL(`../node_modules${pathname}`, import.meta.url).pathname });
  });
  await page.goto("http://keep.test/");
  const calls = await page.evaluate(async (markers) => {
    const THREE = await import("three");
    const { GLTFLoader } = await import("/three/examples/jsm/loaders/GLTFLoader.js");
    const { scene } = await new GLTFLoader().loadAsync("/keep.glb");
    // Lights add no calls, and are slow to draw in software.
    scene.traverse((node) => {
      node.visible = !node.isLight;
    });
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(16, 9);
    const camera = new THREE.PerspectiveCamera(75, 16 / 9, 0.1, 500);
    return markers.flatMap(({ position: [x, y, z] }) =>
      [0, 1, 2, 3, 4, 5].map((turn) => {
        camera.position.set(x, y + 1.6, z);
        camera.rotation.y = (turn * Math.PI) / 3;
        renderer.render(scene, camera);
        return renderer.info.render.calls;
      }),
    );
  }, manifest.markers);
  t.diagnostic(`${Math.min(...calls)} to ${Math.max(...calls)} draw calls`);
  assert.ok(Math.min(...calls) > 0 && Math.max(...calls) <= 100, String(calls));
});
