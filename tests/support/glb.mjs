import { readFileSync } from "node:fs";

const ARRAYS = { 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array };

function readGlb(path) {
  const file = readFileSync(path);
  const length = file.readUInt32LE(12);
  const gltf = JSON.parse(file.toString("utf8", 20, 20 + length));
  const read = (index, width) => {
    const accessor = gltf.accessors[index];
    const view = gltf.bufferViews[accessor.bufferView];
    const Type = ARRAYS[accessor.componentType];
    const start = file.byteOffset + 28 + length + (view.byteOffset ?? 0);
    const all = new Type(file.buffer.slice(start, start + view.byteLength));
    const stride = (view.byteStride ?? width * Type.BYTES_PER_ELEMENT) / Type.BYTES_PER_ELEMENT;
    const result = new Type(accessor.count * width);
    for (let i = 0; i < result.length; i++) result[i] = all[Math.floor(i / width) * stride + (i % width)];
    return result;
  };
  const primitivesOfMesh = (mesh) =>
    mesh.primitives.map((each) => ({ positions: read(each.attributes.POSITION, 3), indices: read(each.indices, 1) }));
  return { gltf, meshes: (gltf.meshes ?? []).map(primitivesOfMesh) };
}

/** The positions and indices of each primitive of a GLB that has no moved nodes. */
export const primitivesOf = (path) => readGlb(path).meshes.flat();

/** Each node that has a mesh, with the positions and indices of that mesh's first primitive. */
export function meshNodesOf(path) {
  const { gltf, meshes } = readGlb(path);
  return gltf.nodes.filter((node) => "mesh" in node).map((node) => ({ ...node, ...meshes[node.mesh][0] }));
}

/** Volume and area, and how many edges have no partner and how many triangles have no area. */
export function measure(primitives) {
  const numbers = new Map();
  const balance = new Map();
  const result = { volume: 0, area: 0, empty: 0, unpaired: 0 };
  const origin = primitives[0]?.positions;
  for (const { positions, indices } of primitives) {
    const point = (i) => [0, 1, 2].map((k) => positions[3 * indices[i] + k] - origin[k]);
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [point(i), point(i + 1), point(i + 2)];
      const [u, v] = [b.map((x, k) => x - a[k]), c.map((x, k) => x - a[k])];
      const cross = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
      result.volume += (a[0] * cross[0] + a[1] * cross[1] + a[2] * cross[2]) / 6;
      result.area += Math.hypot(...cross) / 2;
      if (Math.hypot(...cross) < 1e-13) result.empty++;
      const ids = [a, b, c].map((p) => {
        const key = p.join();
        if (!numbers.has(key)) numbers.set(key, numbers.size);
        return numbers.get(key);
      });
      for (let k = 0; k < 3; k++) {
        const [from, to] = [ids[k], ids[(k + 1) % 3]];
        const edge = Math.min(from, to) * 2 ** 26 + Math.max(from, to);
        balance.set(edge, (balance.get(edge) ?? 0) + (from < to ? 1 : -1));
      }
    }
  }
  for (const count of balance.values()) if (count !== 0) result.unpaired++;
  return result;
}
