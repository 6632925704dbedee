// The thread of each stroke's first piece walks along it: to measure it, and then to write it out in
// the order in which the brush runs.

import inkpass::frame::frame;
import inkpass::quad::QUAD_VERTICES;
import package::mark::{DRAWN, FIRST, FREE_END, FREE_START, Mark};
import package::memory::{cellCenter, cellOf, cellSide, cellWord, remembered, siteWord};
import package::phase::{phaseRate, slipAt, startPhaseOf};
import package::piece::{CLIPPED, lengthOf, NO_ANCHOR, NONE, Piece, PIECE_COUNT, SAMPLES, unit};
import package::walk::{nextAfter, senseOf};

/// Added to the reach of an end that lies outside the picture.
const FAR = 4096.0;

/// An order of ends that does not depend on the run: up the picture, then by site.
fn isBefore(first: u32, second: u32) -> bool {
  let slant = vec2f(0.3, -1.0);
  let heights = vec2f(dot(slant, pieces[first / 2u].ends[first % 2u]), dot(slant, pieces[second / 2u].ends[second % 2u]));
  let sites = vec2u(pieces[first / 2u].site, pieces[second / 2u].site);
  return select(heights.x < heights.y, select(sites.x < sites.y, first < second, sites.x == sites.y), heights.x == heights.y);
}

/// Whether a piece that is joined at both ends comes first in a loop. Most are soon outdone.
fn leadsLoop(piece: u32) -> bool {
  var ahead = nextAfter(2u * piece);
  var behind = nextAfter(2u * piece + 1u);
  while (ahead != NONE && behind != NONE && ahead / 2u != piece) {
    if (isBefore(ahead & ~1u, 2u * piece) || isBefore(behind & ~1u, 2u * piece)) {
      return false;
    }
    ahead = nextAfter(ahead);
    behind = nextAfter(behind);
  }
  return ahead / 2u == piece;
}

struct Survey {
  count: u32,
  length: f32,
  /// The end by which the walk left.
  last: u32,
  /// Above 0 if the brush should run the walk's way.
  sense: f32,
  moment: vec2f,
}

fn survey(first: u32) -> Survey {
  var sum: Survey;
  for (var end = first; end != NONE && (end != first || sum.count == 0u); end = nextAfter(end)) {
    let piece = pieces[end / 2u];
    // With the surface always on one side, strokes that join already run the same way.
    sum.sense += (piece.side + 0.5 * piece.pastSense) * senseOf(end) * lengthOf(piece);
    sum.moment += lengthOf(piece) * 0.5 * (piece.ends[0] + piece.ends[1]);
    sum.length += lengthOf(piece);
    sum.count++;
    sum.last = end ^ 1u;
  }
  return sum;
}

/// A new stroke starts from its place, so that neighbours differ.
fn freshPhaseOf(sum: Survey) -> f32 {
  let center = sum.moment / max(sum.length, 1e-6);
  return f32(params.carryPhase) * (dot(center, vec2f(2.3, 1.7)) - 0.5 * sum.length) * phaseRate();
}

fn remember(piece: Piece, mark: Mark, isReversed: bool) {
  let rate = phaseRate();
  let along = unit(mark.end - mark.start);
  if (piece.anchor != NO_ANCHOR) {
    let anchor = select(piece.anchor, lengthOf(piece) - piece.anchor, isReversed);
    atomicStore(&memoryOut[siteWord(piece.site)], remembered(mark.phase + rate * anchor, along));
  }
  for (var away = 0.0; away <= lengthOf(piece) && piece.seen != 0u; away += 0.75 * cellSide()) {
    let cell = cellOf(mark.start + away * along);
    let phase = mark.phase + rate * dot(cellCenter(cell) - mark.start, along);
    atomicMax(&memoryOut[cellWord(cell)], remembered(phase, along));
  }
}

/// Whether an unjoined end is a corner or a tip of the mesh, and is seen.
fn isFree(end: u32) -> bool {
  let piece = &pieces[end / 2u];
  let isSeen = (((*piece).seen >> (end % 2u * (SAMPLES - 1u))) & 1u) == 1u;
  return isSeen && (*piece).nodes[end % 2u] < CLIPPED && (*piece).site % 4u != 3u;
}

/// How far past an unjoined end its stroke tapers out: below 0 where its last samples are hidden.
fn beyondEnd(end: u32) -> f32 {
  let piece = pieces[end / 2u];
  let hidden = select(countTrailingZeros(piece.seen), countLeadingZeros(piece.seen << (32u - SAMPLES)), end % 2u == 1u);
  if (hidden > 0u && piece.seen != 0u) {
    return -lengthOf(piece) * f32(hidden) / f32(SAMPLES);
  }
  return select(0.0, FAR, piece.nodes[end % 2u] == CLIPPED);
}

fn write(first: u32, sum: Survey) {
  let outer = select(vec2u(first, sum.last), vec2u(sum.last, first), sum.sense < 0.0);
  let beyond = vec2f(beyondEnd(outer.x), beyondEnd(outer.y));
  let startPhase = startPhaseOf(outer.x, sum.count, freshPhaseOf(sum));
  // One instance of many quads draws far faster than many instances of one.
  let place = atomicAdd(&countsOut[0], QUAD_VERTICES * sum.count) / QUAD_VERTICES;
  atomicStore(&countsOut[1], 1u);

  var end = outer.x;
  var along = 0.0;
  var slipped = 0.0;
  for (var index = 0u; index < sum.count; index++) {
    let piece = pieces[end / 2u];
    let isReversed = end % 2u == 1u;
    var mark: Mark;
    mark.start = select(piece.ends[0], piece.ends[1], isReversed);
    mark.end = select(piece.ends[1], piece.ends[0], isReversed);
    mark.depths = select(piece.depths, piece.depths.yx, isReversed);
    mark.reach = vec2f(along, sum.length - along) + beyond;
    slipped += slipAt(end, startPhase + slipped + phaseRate() * along);
    mark.phase = fract(startPhase + slipped + phaseRate() * along);
    mark.seen = select(piece.seen, reverseBits(piece.seen) >> (32u - SAMPLES), isReversed);
    mark.kind = piece.kind;
    mark.flags = DRAWN | select(0u, FIRST | (FREE_START * u32(isFree(outer.x))), index == 0u);
    mark.flags |= FREE_END * u32(index == sum.count - 1u && isFree(outer.y));
    marksOut[place + index] = mark;
    remember(piece, mark, isReversed);
    along += lengthOf(piece);
    end = nextAfter(end);
  }
}

@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= min(nodes[PIECE_COUNT], arrayLength(&pieces))) {
    return;
  }
  let isOpen = links[id.x] == vec2u(NONE);
  if (!any(isOpen) && !leadsLoop(id.x)) {
    return;
  }
  var first = 2u * id.x + u32(isOpen.y && !isOpen.x);
  first += u32(all(isOpen) && isBefore(first + 1u, first));
  let sum = survey(first);
  if (!any(isOpen) || isBefore(first, sum.last)) {
    write(first, sum);
  }
}
