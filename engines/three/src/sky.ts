import { BackSide, BoxGeometry, type Color, Mesh, MeshBasicMaterial } from "three";

/** A box that stays round the camera, behind all else. A scene's `background` colour would not be tone-mapped. */
export function skyOf(color: Color): Mesh {
  const material = new MeshBasicMaterial({ color, side: BackSide, depthTest: false, depthWrite: false, fog: false });
  const sky = new Mesh(new BoxGeometry(8, 8, 8), material);
  sky.name = "Sky";
  sky.renderOrder = -1;
  sky.frustumCulled = false;
  sky.raycast = () => {};
  sky.onBeforeRender = (_renderer, _scene, camera) => sky.matrixWorld.copyPosition(camera.matrixWorld);
  return sky;
}
