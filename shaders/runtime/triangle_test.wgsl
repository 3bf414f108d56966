// The watertight test of Woop, Benthin and Wald (2013), on two triangles that share an edge. Corners are sheared so
// that the ray becomes the z axis, which leaves a 2D test against the origin.

// Which sides of the edge from p to q the origin is on: left, right, or both if it is on the edge. The products are
// compared and never subtracted: a compiler may fuse a subtraction, and then two neighbours can both reject a ray.
fn edgeSides(p: vec2f, q: vec2f) -> vec2<bool> {
  let a = p.x * q.y;
  let b = p.y * q.x;
  return vec2(a >= b, a <= b);
}

// Twice the area between the origin and an edge. Kahan's correction keeps the distance to a sliver accurate.
fn edgeWeight(p: vec2f, q: vec2f) -> f32 {
  let product = p.y * q.x;
  return abs(fma(p.x, q.y, -product) + fma(-p.y, q.x, product));
}

// Rounding can put the origin "on" every edge of a triangle seen edge-on, although it lies beside it.
fn straddlesOrigin(a: vec2f, b: vec2f, c: vec2f) -> bool {
  let low = min(min(a, b), c);
  let high = max(max(a, b), c);
  return (max(low.x, low.y) <= 0) & (min(high.x, high.y) >= 0);
}

// A ray exactly on an edge belongs to one of the two triangles there, by the top-left rule of rasterisers.
fn ownsEdge(p: vec2f, q: vec2f, counterclockwise: bool) -> bool {
  let rises = select(q.y > p.y, q.x > p.x, q.y == p.y);
  return !all(edgeSides(p, q)) | (rises == counterclockwise);
}

fn ownsEdges(a: vec2f, b: vec2f, c: vec2f, counterclockwise: bool) -> bool {
  return ownsEdge(a, b, counterclockwise) & ownsEdge(b, c, counterclockwise) & ownsEdge(c, a, counterclockwise);
}
