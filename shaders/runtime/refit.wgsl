// Gives deforming instances their pose: first the vertices, then the leaves, then the nodes from the bottom up.
// `engine/tracer/refit-plan.ts` lays out the rig, and `engine/accel/node-format.ts` the leaves and nodes.

struct Step {
  address: u32,
  jobs: u32,
  count: u32,
  poses: u32,
}

@group(0) @binding(0) var<storage, read_write> nodes: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> triangles: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> vertexData: array<u32>;
@group(0) @binding(3) var<storage, read> rig: array<u32>;
@group(0) @binding(4) var<uniform> step: Step;

const ABSENT = 0xffffffffu;
const FIRST_LEAF_LINK = 0x10000000u;
const LEAF_ROW = 0x0ffffffcu;
const BOX_PADDING = 0x1p-21f;
const VERTEX_JOB_WORDS = 14u;
const LEAF_JOB_WORDS = 3u;

// The address of the job that an item belongs to. A job's first word is its first item.
fn findJob(item: u32, words: u32) -> u32 {
  var low = 0u;
  var high = step.jobs;
  while high - low > 1 {
    let middle = (low + high) / 2;
    if rig[step.address + middle * words] <= item { low = middle; } else { high = middle; }
  }
  return step.address + low * words;
}

fn rigWords(at: u32) -> vec3u {
  return vec3u(rig[at], rig[at + 1], rig[at + 2]);
}

fn rigVec4(at: u32) -> vec4f {
  return bitcast<vec4f>(vec4u(rigWords(at), rig[at + 3]));
}

fn load(at: u32) -> vec3f {
  return bitcast<vec3f>(vec3u(vertexData[at], vertexData[at + 1], vertexData[at + 2]));
}

fn store(at: u32, value: vec3f) {
  for (var i = 0u; i < 3; i++) { vertexData[at + i] = bitcast<u32>(value[i]); }
}

// Shading copes with a zero normal, which files do hold.
fn unitOrZero(v: vec3f) -> vec3f {
  return v * inverseSqrt(max(dot(v, v), 1e-36));
}

fn deformVertex(job: u32, vertex: u32) {
  // The addresses of the positions, normals and tangents.
  let rest = rigWords(job + 1);
  let posed = rigWords(job + 4);
  // How many morph targets there are, and the addresses of their list and their weights.
  let morph = rigWords(job + 7);
  // How many joints move a vertex, and the addresses of their indices and their weights.
  let skin = rigWords(job + 10);
  let matrices = step.poses + rig[job + 13];

  var position = load(rest.x + 3 * vertex);
  var normal = vec3f();
  if rest.y != ABSENT { normal = load(rest.y + 3 * vertex); }
  for (var i = 0u; i < morph.x; i++) {
    let weight = bitcast<f32>(rig[step.poses + morph.z + i]);
    if weight == 0 { continue; }
    let offsets = vec2u(rig[morph.y + 2 * i], rig[morph.y + 2 * i + 1]);
    if offsets.x != ABSENT { position += weight * bitcast<vec3f>(rigWords(offsets.x + 3 * vertex)); }
    if offsets.y != ABSENT { normal += weight * bitcast<vec3f>(rigWords(offsets.y + 3 * vertex)); }
  }

  var rows = mat3x4f(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0) * f32(skin.x == 0);
  for (var i = skin.x * vertex; i < skin.x * (vertex + 1); i++) {
    let weight = bitcast<f32>(rig[skin.z + i]);
    let at = matrices + 12 * rig[skin.y + i];
    if weight != 0 { rows += weight * mat3x4f(rigVec4(at), rigVec4(at + 4), rigVec4(at + 8)); }
  }
  store(posed.x + 3 * vertex, vec4f(position, 1) * rows);

  // The inverse transpose, but for its scale.
  let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
  let handedness = select(1.0, -1.0, dot(rows[0].xyz, cofactors[0]) < 0);
  if rest.y != ABSENT { store(posed.y + 3 * vertex, handedness * unitOrZero(normal * cofactors)); }
  if rest.z != ABSENT {
    store(posed.z + 4 * vertex, unitOrZero(vec4f(load(rest.z + 4 * vertex), 0) * rows));
    vertexData[posed.z + 4 * vertex + 3] = bitcast<u32>(handedness * bitcast<f32>(vertexData[rest.z + 4 * vertex + 3]));
  }
}

@compute @workgroup_size(64)
fn deformVertices(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var item = id.x; item < step.count; item += 64 * groups.x) {
    let job = findJob(item, VERTEX_JOB_WORDS);
    deformVertex(job, item - rig[job]);
  }
}

// `part` holds the addresses of a geometry's indices and posed positions.
fn corner(part: vec2u, triangle: u32, which: u32) -> vec3f {
  return load(part.y + 3 * vertexData[part.x + 3 * triangle + which % 3]);
}

@compute @workgroup_size(64)
fn refitLeaves(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var item = id.x; item < step.count; item += 64 * groups.x) {
    // The first item, the first leaf, and the address of the parts.
    let job = rigWords(findJob(item, LEAF_JOB_WORDS));
    let row = 4 * (job.y + item - job.x);
    let ids = triangles[row + 3];
    let part = vec2u(rig[job.z + 2 * ids.x], rig[job.z + 2 * ids.x + 1]);
    if part.x == ABSENT { continue; }
    let a = ids.w & 3;
    let byAxis = transpose(
      mat4x3f(corner(part, ids.y, a), corner(part, ids.y, a + 1), corner(part, ids.y, a + 2), corner(part, ids.z, ids.w >> 2)));
    for (var axis = 0u; axis < 3; axis++) { triangles[row + axis] = bitcast<vec4u>(byAxis[axis]); }
  }
}

// The minimum and maximum of what a link leads to.
fn boundsOf(link: u32) -> mat2x3f {
  if link >= FIRST_LEAF_LINK {
    let row = link & LEAF_ROW;
    let p = transpose(
      mat3x4f(bitcast<vec4f>(triangles[row]), bitcast<vec4f>(triangles[row + 1]), bitcast<vec4f>(triangles[row + 2])));
    return mat2x3f(min(min(p[0], p[1]), min(p[2], p[3])), max(max(p[0], p[1]), max(p[2], p[3])));
  }
  let left = bitcast<vec3f>(nodes[link].xyz);
  let right = bitcast<vec3f>(nodes[link + 1].xyz);
  let sizes = nodes[link + 2].xyz;
  let leftHalf = bitcast<vec3f>(sizes);
  let rightHalf = bitcast<vec3f>(sizes << vec3u(16));
  return mat2x3f(min(left - leftHalf, right - rightHalf), max(left + leftHalf, right + rightHalf));
}

// Moves the centre in one of a node's rows to its child's, and returns the bits of the half size.
fn fitChild(row: u32) -> vec3u {
  let link = nodes[row].w;
  let box = boundsOf(link);
  let centre = (box[0] + box[1]) / 2;
  nodes[row] = vec4u(bitcast<vec3u>(centre), link);
  return bitcast<vec3u>(max(box[1] - centre, centre - box[0]) + BOX_PADDING * max(box[1], -box[0]));
}

@compute @workgroup_size(64)
fn refitNodes(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var item = id.x; item < step.count; item += 64 * groups.x) {
    let row = rig[step.address + item];
    let left = fitChild(row);
    let right = (fitChild(row + 1) + 0xffff) >> vec3u(16);
    nodes[row + 2] = vec4u(((left + 0xffff - right) & vec3u(0xffff0000)) | right, 0);
  }
}
