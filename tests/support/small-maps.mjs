// The texts of small Maps, and of Tiles for them.

export const symbol = (keys, ...lines) =>
  `  Symbol\n    keys = "${keys}"\n${lines.map((line) => `    ${line}\n`).join("")}`;

export const grid = (rows, name = "") => `  Grid${name}\n${rows.map((row) => `    |${row}\n`).join("")}`;

/** All of it wears `wall.recipe`. */
export const map = (blocks, ...rows) => `Map\n  wall = wall\n  floor = wall\n  ceiling = wall\n${blocks}${grid(rows)}`;

export const lamp = (position, ...fields) =>
  `Tile\n  placement = Fixture\n  Attachment A\n    position = ${position}\n  Light L\n    attach = A\n${fields.map((field) => `    ${field}\n`).join("")}`;

/** A leaf across its cell, which swings open. */
export const DOOR = `Tile
  placement = Fixture
  host = Floor
  Geometry
    Part Leaf
      position = F3(0, 0, 0.5)
      motion = Swing
      axis = Y
      travel = 90
      seconds = 0.2
      nav = Gate
      Box Boards
        surface = wall
        size = F3(Host.width, 2.2, 0.06)
`;

/** It climbs along +Z, in a well of its own. */
export const STAIR = `Tile
  placement = Fixture
  host = Floor
  Parameter Rise
    default = 3
  Geometry
    Box Well
      operation = Subtract
      surface = wall
      size = F3(Host.width, Rise + 2.5, Host.depth)
    Stairs Steps
      surface = wall
      size = F3(Host.width, Rise, Host.depth)
      steps = 20
`;
