// DXR's system values. `@stages` lists where each is valid.
import super::bindings::batch;
import super::hit::{
  directionToInstance, hitPrimitive, hitSurface, instanceToWorld, kindOfHit, pointToInstance, worldToInstance
};
import super::invocation::invocation;
import super::sample::{pixelPosition, sampleNumber};

// The pixel, from 0,0 at the top left. z is 0.
fn dispatchRaysIndex() -> vec3u { return vec3u(batch.corner + pixelPosition(), 0); }

// The picture's size. z is 1.
fn dispatchRaysDimensions() -> vec3u { return vec3u(batch.pictureSize, 1); }

// Which of the pixel's samples this is, from 0.
fn sampleIndex() -> u32 { return sampleNumber; }

// The seed of the whole render.
fn renderSeed() -> u32 { return batch.seed; }

@stages(intersection, any_hit, closest_hit, miss)
fn worldRayOrigin() -> vec3f { return invocation.origin; }

@stages(intersection, any_hit, closest_hit, miss)
fn worldRayDirection() -> vec3f { return invocation.direction; }

@stages(intersection, any_hit, closest_hit, miss)
fn rayTMin() -> f32 { return invocation.tMin; }

// The best t so far in an intersection stage, the candidate's in any-hit, the winner's in closest-hit, tMax in miss.
@stages(intersection, any_hit, closest_hit, miss)
fn rayTCurrent() -> f32 { return invocation.hit.t; }

@stages(intersection, any_hit, closest_hit, miss)
fn rayFlags() -> u32 { return invocation.flags; }

// The hit that this stage runs for, to hand to the library.
@stages(intersection, any_hit, closest_hit)
fn currentHit() -> Hit { return invocation.hit; }

// The instance's place in the scene's list.
@stages(intersection, any_hit, closest_hit)
fn instanceIndex() -> u32 { return hitSurface(invocation.hit).instance; }

// The number that the scene file gave the instance.
@stages(intersection, any_hit, closest_hit)
fn instanceId() -> u32 { return hitSurface(invocation.hit).instanceId; }

@stages(intersection, any_hit, closest_hit)
fn geometryIndex() -> u32 { return hitSurface(invocation.hit).geometry; }

@stages(intersection, any_hit, closest_hit)
fn primitiveIndex() -> u32 { return hitPrimitive(invocation.hit); }

@stages(intersection, any_hit, closest_hit)
fn objectRayOrigin() -> vec3f { return pointToInstance(instanceIndex(), invocation.origin); }

@stages(intersection, any_hit, closest_hit)
fn objectRayDirection() -> vec3f { return directionToInstance(instanceIndex()) * invocation.direction; }

// Multiply by vec4f(point, 1) or vec4f(direction, 0).
@stages(intersection, any_hit, closest_hit)
fn objectToWorld() -> mat4x3f { return instanceToWorld(instanceIndex()); }

@stages(intersection, any_hit, closest_hit)
fn worldToObject() -> mat4x3f { return worldToInstance(instanceIndex()); }

// A triangle's face, or the kind that reportHit was given.
@stages(any_hit, closest_hit)
fn hitKind() -> u32 { return kindOfHit(invocation.hit); }
