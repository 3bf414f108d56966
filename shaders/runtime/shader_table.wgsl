// Finds the records of the shader table. A record holds stage ids, 0 for none, and the address of its data.
import super::bindings::{scene, tables};
import super::hit::{Hit, hitSurface, isTriangle};
import super::invocation::invocation;
import super::sample::{FAULT_CALLABLE_INDEX, FAULT_HIT_GROUP, FAULT_HIT_INDEX, FAULT_MISS_INDEX, fail};

struct TableRecord {
  // The closest-hit, miss or callable stage.
  main: u32,
  anyHit: u32,
  intersection: u32,
}

// `place` is NO_PLACE where the compiler has proved the index good.
const NO_PLACE = 0xffffffffu;

fn selectRecord(place: u32, fault: u32, firstRow: u32, endRow: u32, index: u32) -> TableRecord {
  var row = vec4u();
  if place == NO_PLACE || index < endRow - firstRow {
    row = tables[firstRow + index];
  } else {
    fail(place, fault, index);
  }
  invocation.record = row.w;
  return TableRecord(row.x, row.y, row.z);
}

fn hitRecordIndex(hit: Hit, offset: u32, stride: u32) -> u32 {
  let surface = hitSurface(hit);
  return (offset & 15) + (stride & 15) * surface.geometry + surface.tableOffset;
}

fn selectHitRecord(place: u32, offset: u32, stride: u32) -> TableRecord {
  let index = hitRecordIndex(invocation.hit, offset, stride);
  let record = selectRecord(place, FAULT_HIT_INDEX, scene.hitRow, scene.missRow, index);
  let isNull = (record.main | record.anyHit | record.intersection) == 0;
  if place != NO_PLACE && !isNull && isTriangle(invocation.hit) != (record.intersection == 0) {
    fail(place, FAULT_HIT_GROUP, index);
  }
  return record;
}

fn selectMissRecord(place: u32, index: u32) -> TableRecord {
  return selectRecord(place, FAULT_MISS_INDEX, scene.missRow, scene.callableRow, index & 0xffff);
}

fn selectCallableRecord(place: u32, index: u32) -> TableRecord {
  return selectRecord(place, FAULT_CALLABLE_INDEX, scene.callableRow, scene.endRow, index);
}
