// A map or a field, seen straight on.
import { checkerboard } from "./checkerboard";
import { make } from "./dom";
import type { MapName } from "./protocol";
import type { TextureSet } from "./textures";

export interface Channel {
  map: MapName;
  only?: number;
  /** Copies on a side. */
  copies?: number;
}

export const CHANNELS: Record<string, Channel> = {
  "3 × 3": { map: "baseColor", copies: 3 },
  Colour: { map: "baseColor" },
  Normal: { map: "normal" },
  Height: { map: "height" },
  Occlusion: { map: "orm", only: 0 },
  Roughness: { map: "orm", only: 1 },
  Metal: { map: "orm", only: 2 },
  Emission: { map: "emissive" },
  Mask: { map: "mask" },
};

export function drawFlat(
  canvas: HTMLCanvasElement,
  set: TextureSet,
  channel: Channel,
  frame: number,
  sharp: boolean,
): void {
  const { width, height } = set.bake;
  const { wrap } = set.bake;
  const pixels = set.pixels(channel.map, frame, channel.only);
  const image = make("canvas", { width, height });
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = canvas.getContext("2d");
  if (!pixels || !context) return;
  image.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);

  const copies = channel.copies ?? 1;
  const scale = (0.96 * Math.min(canvas.width / width, canvas.height / height)) / copies;
  // Copies lie on whole pixels, so that the page adds no seam of its own.
  const across = Math.max(1, Math.floor(width * scale));
  const down = Math.max(1, Math.floor(height * scale));
  const left = (canvas.width - across * copies) >> 1;
  const top = (canvas.height - down * copies) >> 1;
  context.fillStyle = context.createPattern(checkerboard(devicePixelRatio), "repeat") ?? "gray";
  context.fillRect(left, top, across * copies, down * copies);
  context.imageSmoothingEnabled = scale < 1 || (!sharp && scale < 2);
  context.imageSmoothingQuality = "high";
  for (let row = 0; row < copies; ++row) {
    for (let column = 0; column < copies; ++column) {
      const flipX = wrap[0] === "mirror" && copies > 1 && column !== 1 ? 1 : 0;
      const flipY = wrap[1] === "mirror" && copies > 1 && row !== 1 ? 1 : 0;
      context.setTransform(
        1 - 2 * flipX,
        0,
        0,
        1 - 2 * flipY,
        left + (column + flipX) * across,
        top + (row + flipY) * down,
      );
      context.drawImage(image, 0, 0, across, down);
    }
  }
}
