/** `side` by `side` unit cells from the origin, in the plane y = 0 unless `height(x, z)` says otherwise. */
export function grid(side, height = () => 0) {
  const positions = new Float32Array(3 * (side + 1) ** 2);
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    const [x, z] = [vertex % (side + 1), Math.floor(vertex / (side + 1))];
    positions.set([x, height(x, z), z], 3 * vertex);
  }
  const steps = [0, side + 1, 1, 1, side + 1, side + 2];
  const indices = new Uint32Array(6 * side ** 2).map((_, i) => {
    const cell = Math.floor(i / 6);
    return cell + Math.floor(cell / side) + steps[i % 6];
  });
  return { kind: 'triangles', positions, indices };
}
