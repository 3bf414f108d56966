// What the running stage was called for. The intrinsics read it, and the compiler saves what a nested trace would
// overwrite.
import super::hit::Hit;

struct Invocation {
  origin: vec3f,
  direction: vec3f,
  tMin: f32,
  flags: u32,
  hit: Hit,
  // Where its table record's data starts in the user's data.
  record: u32,
}

@per_invocation var<private> invocation: Invocation;

fn beginInvocation(query: ptr<function, RayQuery>, flags: u32, hit: Hit) {
  invocation.origin = query.ray.origin;
  invocation.direction = query.ray.direction;
  invocation.tMin = query.ray.tMin;
  invocation.flags = flags;
  invocation.hit = hit;
}

fn beginClosestHit(query: ptr<function, RayQuery>, flags: u32) {
  beginInvocation(query, flags, query.committed);
}

fn beginMiss(query: ptr<function, RayQuery>, flags: u32) {
  var nothing = Hit();
  nothing.t = query.ray.tMax;
  beginInvocation(query, flags, nothing);
}
