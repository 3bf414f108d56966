// The fused schedule. Each thread alternates between its stages' steps and a stretch of traversal, so that one whose
// ray has ended shades, or starts a new sample, without waiting for the slowest ray of its group.
import constants::VISITS_PER_PAUSE;
import super::frames::threadIndex;
import super::sample::leavePixel;
import super::trace_call::{
  STEP_BEGIN_TRACE, STEP_NEXT_SAMPLE, beginTrace, foldedFlags, nextStep, runCandidateStages, runSteps
};
import super::traversal::{advanceQuery, endQuery, hasEnded};

// The compiler replaces the call to this.
fn forgetDeadValues() {}

@compute @workgroup_size(64)
fn render(@builtin(global_invocation_id) id: vec3u) {
  var query: RayQuery;
  threadIndex = id.x;
  nextStep = STEP_NEXT_SAMPLE;
  leavePixel();
  endQuery(&query);
  loop {
    if hasEnded(&query) {
      // Steps are in the order they usually run, so one round is usually enough.
      loop {
        runSteps();
        if nextStep == STEP_BEGIN_TRACE { break; }
      }
      beginTrace(&query);
    }
    forgetDeadValues();
    for (var visit = 0u; visit < VISITS_PER_PAUSE; visit++) {
      if hasEnded(&query) { break; }
      if advanceQuery(&query, foldedFlags(&query)) { runCandidateStages(); }
    }
  }
}
