// The sphere and the plane on which a material is judged.
import {
  Box3,
  DoubleSide,
  Group,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  Sphere,
  SphereGeometry,
  Vector3,
} from "three";
import type { Picture } from "./picture";

export const SWATCH_SHAPES = ["Sphere", "Plane"] as const;
export type SwatchShape = (typeof SWATCH_SHAPES)[number];

/** It takes the place of the picture's piece, so that the same camera and lights suit it. */
export function swatch(shape: SwatchShape, { model, shown, maps }: Picture): Object3D {
  const { center, radius } = new Box3().setFromObject(model.level.model).getBoundingSphere(new Sphere());
  const isSphere = shape === "Sphere";
  const geometry = isSphere ? new SphereGeometry(0.85 * radius, 96, 48) : new PlaneGeometry(1.4 * radius, 1.4 * radius);
  // Texels are square on the plane and at the equator, and v runs down, as in glTF.
  const aspect = maps ? maps.bake.width / maps.bake.height : 1;
  const across = Math.max(1, Math.round((isSphere ? 3 : 2) / aspect));
  const down = (across * aspect) / (isSphere ? 2 : 1);
  const uv = geometry.getAttribute("uv");
  for (let i = 0; i < uv.count; ++i) uv.setXY(i, uv.getX(i) * across, (1 - uv.getY(i)) * down);

  const material = new MeshStandardMaterial({ side: DoubleSide });
  material.normalScale.y = -1;
  const mesh = new Mesh(geometry, material);
  mesh.position.copy(center);
  const towardsEye = new Vector3(...(shown.view?.eye ?? [0, 0, 1])).sub(center).normalize();
  // The sphere's poles pinch the picture, so they start at its edge.
  if (isSphere) mesh.lookAt(towardsEye.add(center));
  else if (Math.abs(towardsEye.y) > 0.4) mesh.rotation.x = (-Math.sign(towardsEye.y) * Math.PI) / 2;
  return new Group().add(mesh);
}
