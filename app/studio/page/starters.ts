// The texts that new files start with.

export const TILE_STARTER = "Tile\n  size = I2(256, 256)\n  blocking = true\n\n  Pattern Wall\n    Bricks\n";

/** A file of the library, without which the Map has errors. */
export const MAP_NEEDS = "crypt/wall.recipe";

export const MAP_STARTER = `Map
  wall = crypt/wall
  floor = crypt/floor
  ceiling = crypt/wall
  Lighting
    exposure = 4
  Symbol
    keys = "@"
    Marker Start
      class = "start"
  Symbol
    keys = "!"
    tile = crypt/torch
  Grid
    |###!###
    |#.....#
    |#..@..#
    |#.....#
    |#######
`;
