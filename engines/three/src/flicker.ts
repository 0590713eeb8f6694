/** From -1 to 1. Waves of different phases do not keep step. */
export function flickerAt(seconds: number, phase: number): number {
  const wave = (rate: number) => Math.sin((seconds + phase) * rate);
  return 0.5 * wave(7.1) + 0.3 * wave(13.7) + 0.2 * wave(23.3);
}
