// Keeps the brush where it was in the last frame. Phases are in periods, and rise along a walk.

import inkpass::frame::frame;
import package::piece::{lengthOf, NONE};
import package::walk::{nextAfter, senseOf};
import package::main::{params, pieces};

/// A phase is rounded to this many steps, so that a still picture does not creep.
const STEPS = 4096.0;
/// The brush may stretch or shrink by this share, to stay where it was.
const MOST_STRETCH = 0.2;
/// In CSS pixels: phases further apart than `BREAK` are not stretched to meet. The brush starts
/// anew there, if that keeps it in place for `SHORTEST_RUN`.
const BREAK = 2.0;
const SHORTEST_RUN = 12.0;

/// The rise in phase for each pixel along.
fn phaseRate() -> f32 {
  return 1.0 / (params.period * frame.pixelRatio);
}

fn rounded(phase: f32) -> f32 {
  return round(phase * STEPS) / STEPS;
}

/// Whether the brush entered a piece by this end in the last frame too.
fn isRecalled(end: u32) -> bool {
  return pieces[end / 2u].pastSense * senseOf(end) > 0.0;
}

/// The shortest step from `phase` to the one that this end had.
fn gapAt(end: u32, phase: f32) -> f32 {
  let piece = pieces[end / 2u];
  let apart = piece.pastPhase - f32(end % 2u) * lengthOf(piece) * phaseRate() - phase;
  return apart - round(apart);
}

fn isBreak(gap: f32) -> bool {
  return abs(gap) * params.period > BREAK;
}

/// Whether the next pieces agree with this one. A lone one has mistaken another line for its own.
fn startsRun(first: u32) -> bool {
  let phase = gapAt(first, 0.0);
  var along = lengthOf(pieces[first / 2u]);
  var end = nextAfter(first);
  while (end != NONE && end != first && along < SHORTEST_RUN * frame.pixelRatio) {
    if (isRecalled(end) && isBreak(gapAt(end, phase + along * phaseRate()))) {
      return false;
    }
    along += lengthOf(pieces[end / 2u]);
    end = nextAfter(end);
  }
  return true;
}

/// The phase at the start of a stroke of `count` pieces, or `fresh` if all of it is new.
fn startPhaseOf(first: u32, count: u32, fresh: f32) -> f32 {
  var along = 0.0;
  var end = first;
  for (var index = 0u; index < count; index++) {
    if (isRecalled(end) && startsRun(end)) {
      return rounded(gapAt(end, along * phaseRate()));
    }
    along += lengthOf(pieces[end / 2u]);
    end = nextAfter(end);
  }
  return rounded(fract(fresh));
}

/// The step in phase on entering a piece, from where the one before left off.
fn slipAt(end: u32, phase: f32) -> f32 {
  let gap = select(0.0, gapAt(end, phase), isRecalled(end));
  if (isBreak(gap)) {
    return select(0.0, rounded(gap), startsRun(end));
  }
  let most = MOST_STRETCH * lengthOf(pieces[end / 2u]) * phaseRate();
  return rounded(clamp(gap, -most, most));
}
