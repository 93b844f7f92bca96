// The edges of walls. From straight above a wall has no area, and would not show without them.

/** The z of a unit normal, of either sign: a wall is within about 17 degrees of upright. */
const MOST_WALL_NORMAL = 0.3;
/** The cosine of the angle below which two faces are one wall, with no edge between them. */
const SAME_WALL = 0.85;
const HIGHEST_STEP_METRES = 0.6;
const WALL_INK = { color: 0x2b3038, pixels: 1.3 };
const STEP_INK = { color: 0x6d7278, pixels: 0.8 };
const SAME_CORNER_METRES = 1e-3;
/** A mesh whose copies would pass these gets no outline. At that count it would be all ink. */
const MOST_OUTLINED_TRIANGLES = 2e6;
const MOST_OUTLINED_COPIES = 2000;
const MOST_WALL_TRIANGLES = 150e3;

/** @typedef {{ends: Vector[], normal: Vector, foot: number, top: number}} WallEdge */

/**
 * Calls `visit` with each triangle of each copy that is a wall.
 * @param {Batch} batch
 * @param {MeshMaker} maker
 * @param {(corners: Vector[], normal: Vector) => void} visit They are reused.
 */
function forEachWall(batch, maker, visit) {
  const vertices = maker.floats(batch.vertices);
  const indices = maker.indices(batch);
  const copies = maker.floats(batch.copies);
  const local = matrixOf(batch.local.flat(), 0);
  const triangle = new THREE.Triangle();
  const corners = [triangle.a, triangle.b, triangle.c];
  const normal = new THREE.Vector3();

  for (let copy = 0; copy < copies.length; copy += COPY_FLOATS) {
    const placing = matrixOf(copies, copy).multiply(local);
    for (let first = 0; first < indices.length; first += 3) {
      corners.forEach((corner, index) => {
        const byte = indices[first + index] * batch.stride + batch.offsets.position;
        corner.fromArray(vertices, byte / FLOAT_BYTES).applyMatrix4(placing);
      });
      triangle.getNormal(normal);
      if (Math.abs(normal.z) < MOST_WALL_NORMAL && normal.lengthSq() > 0) visit(corners, normal);
    }
  }
}

/**
 * @param {Map<string, WallEdge>} edges Those that no other face of the same wall has.
 * @param {Vector[]} corners
 * @param {Vector} normal
 */
function addWall(edges, corners, normal) {
  const heights = corners.map((corner) => corner.z);
  const wall = { normal: normal.clone(), foot: Math.min(...heights), top: Math.max(...heights) };
  const names = corners.map((corner) =>
    corner.clone().divideScalar(SAME_CORNER_METRES).round().toArray().join(),
  );

  for (const [from, to] of [
    [0, 1],
    [1, 2],
    [2, 0],
  ]) {
    const key = [names[from], names[to]].sort().join();
    const known = edges.get(key);
    // A level edge stays: where a cut falls between two rows of faces, it is all that shows.
    const isLevel = Math.abs(heights[from] - heights[to]) < SAME_CORNER_METRES;
    if (!known) edges.set(key, { ends: [corners[from].clone(), corners[to].clone()], ...wall });
    else if (!isLevel && known.normal.dot(normal) > SAME_WALL) edges.delete(key);
    else known.foot = Math.min(known.foot, wall.foot);
  }
}

/**
 * @param {Batch[]} batches
 * @param {MeshMaker} maker
 * @returns {Float32Array} As in `Plan.strokes`.
 */
function outlinesOf(batches, maker) {
  /** @type {Map<string, WallEdge>} */
  const edges = new Map();
  let trianglesLeft = MOST_OUTLINED_TRIANGLES;
  let wallsLeft = MOST_WALL_TRIANGLES;

  for (const batch of batches) {
    const copies = maker.floats(batch.copies).length / COPY_FLOATS;
    const triangles = (copies * maker.indices(batch).length) / 3;
    if (copies > MOST_OUTLINED_COPIES || triangles > trianglesLeft) continue;
    trianglesLeft -= triangles;
    forEachWall(batch, maker, (corners, normal) => {
      if (wallsLeft-- > 0) addWall(edges, corners, normal);
    });
    if (wallsLeft < 0) return new Float32Array(); // half of them would mislead
  }

  const noThing = -1;
  const rows = [...edges.values()].flatMap(({ ends: [from, to], foot, top }) => {
    const ink = top - foot > HIGHEST_STEP_METRES ? WALL_INK : STEP_INK;
    return [...from.toArray(), ...to.toArray(), noThing, foot, ink.color, ink.pixels];
  });
  return new Float32Array(rows);
}
