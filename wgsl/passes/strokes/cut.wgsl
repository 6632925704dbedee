// One thread for each segment puts it on the screen, and cuts it into pieces.

import inkpass::frame::{clipToPixel, depthOf, frame, toClip};
import inkpass::past::{pastFrame, toPresent};
import package::memory::{cellCenter, cellOf, cellSide, cellWord, headingIn, phaseIn, siteWord};
import package::piece::{CLIPPED, FIRST_NODE, INNER, lengthOf, NO_ANCHOR, Piece, PIECE_COUNT, SAMPLES, unit};
import package::segment::{BORDER, CONTOUR, faces, FIRST_SEGMENT, objectOf, SEGMENT_COUNT, toEye};
import package::span::spanOf;
import package::visibility::{isSeen, Probe};

/// The shares of the way from `start` to `end` between which a line is in view.
fn inView(start: vec4f, end: vec4f) -> vec2f {
  var range = vec2f(0.0, 1.0);
  for (var plane = 0u; plane < 6u; plane++) {
    var inward = vec4f(0.0, 0.0, 0.0, f32(plane != 5u));
    inward[plane / 2u] = select(-1.0, 1.0, plane % 2u == 1u);
    let room = vec2f(dot(inward, start), dot(inward, end));
    let crossing = room.x / select(room.x - room.y, 1e-30, room.x == room.y);
    range.x = select(range.x, max(range.x, select(crossing, 2.0, room.y < 0.0)), room.x < 0.0);
    range.y = select(range.y, min(range.y, crossing), room.y < 0.0 && room.x >= 0.0);
  }
  return range;
}

/// Where a point of a triangle was on the screen in the last frame.
fn pastPixelOf(position: vec3f, triangle: u32) -> vec2f {
  let vertex = faces[triangle].corners.x;
  let moved = vertices[vertex].position - pastVertices[vertex].position;
  return clipToPixel(pastFrame.camera.worldToClip * vec4f(position - moved, 1.0));
}

/// The piece's `pastPhase` and `pastSense`. `anchor` is as in a piece, but given for any.
fn recall(piece: Piece, anchor: f32, pastMiddle: vec2f) -> vec2f {
  let period = params.period * frame.pixelRatio;
  let along = unit(piece.ends[1] - piece.ends[0]);
  let own = pastMemory[siteWord(piece.site)];
  if (own != 0u && anchor != NO_ANCHOR) {
    let sense = select(-1.0, 1.0, dot(headingIn(own), along) > 0.0);
    return vec2f(phaseIn(own) - sense * anchor / period, sense);
  }
  for (var turn = 0; turn < 3; turn++) {
    let aside = f32((turn + 1) % 3 - 1) * cellSide() * vec2f(-along.y, along.x);
    let cell = cellOf(pastMiddle + aside);
    let word = pastMemory[cellWord(cell)];
    let agreement = dot(headingIn(word), along);
    if (word != 0u && abs(agreement) > 0.8) {
      let ahead = dot(pastMiddle - cellCenter(cell), headingIn(word)) - 0.5 * sign(agreement) * lengthOf(piece);
      return vec2f(phaseIn(word) + ahead / period, sign(agreement));
    }
  }
  return vec2f(0.0);
}

fn seenAlong(piece: Piece, probe: Probe) -> u32 {
  var seen = 0u;
  for (var sample = 0u; sample < SAMPLES; sample++) {
    let share = (f32(sample) + 0.5) / f32(SAMPLES);
    let pixel = mix(piece.ends[0], piece.ends[1], share);
    seen |= u32(isSeen(probe, pixel, mix(piece.depths.x, piece.depths.y, share))) << sample;
  }
  return seen;
}

/// Adds an end to those that meet at a node, and gives the one before it.
fn meet(node: u32, end: u32) -> u32 {
  if (node >= CLIPPED) {
    return 0u;
  }
  return atomicExchange(&nodesOut[FIRST_NODE + node], end + 1u);
}

@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  toPresent();
  if (id.x >= segments[SEGMENT_COUNT]) {
    return;
  }
  let listed = segments[FIRST_SEGMENT + id.x];
  let site = listed >> 3u;
  let span = spanOf(site);
  let range = inView(toClip(span.ends[0]), toClip(span.ends[1]));
  if (range.x >= range.y) {
    return;
  }
  let ends = mat2x3f(mix(span.ends[0], span.ends[1], range.x), mix(span.ends[0], span.ends[1], range.y));
  let clips = mat2x4f(toClip(ends[0]), toClip(ends[1]));
  let start = clipToPixel(clips[0]);
  let run = clipToPixel(clips[1]) - start;
  let count = max(u32(ceil(length(run) / f32(SAMPLES))), 1u);
  let first = atomicAdd(&nodesOut[PIECE_COUNT], count);
  if (first + count > arrayLength(&piecesOut)) {
    return;
  }
  atomicMax(&nodesOut[0], (first + count + 63u) / 64u);
  atomicStore(&nodesOut[1], 1u);
  atomicStore(&nodesOut[2], 1u);

  let probe = Probe(unit(vec2f(-run.y, run.x)), span.slack, span.normal, objectOf(site / 4u), listed % 2u == 1u);
  let outer = select(span.nodes, vec2u(CLIPPED), vec2(range.x > 0.0, range.y < 1.0));
  let kind = (listed >> 1u) & 3u;
  let side = sign(dot(cross(span.outward, ends[1] - ends[0]), toEye(ends[0])));
  let anchorClip = toClip(span.anchor);
  let anchor = dot(clipToPixel(anchorClip) - start, unit(run));
  let isAnchored = range.x < 0.5 && range.y > 0.5 && anchorClip.w > 0.0;
  let anchoredPiece = min(u32(max(anchor / max(length(run), 1e-6), 0.0) * f32(count)), count - 1u);
  for (var index = 0u; index < count; index++) {
    let shares = vec2f(f32(index), f32(index + 1u)) / f32(count);
    // Equal steps on the screen are unequal in the world.
    let inWorld = shares * clips[0].w / mix(vec2f(clips[1].w), vec2f(clips[0].w), shares);
    var piece: Piece;
    piece.ends = mat2x2f(start + shares.x * run, start + shares.y * run);
    piece.depths = mix(vec2f(depthOf(ends[0])), vec2f(depthOf(ends[1])), inWorld);
    piece.site = site;
    piece.kind = kind;
    piece.side = select(0.0, side, kind == CONTOUR || kind == BORDER);
    let toAnchor = select(NO_ANCHOR, anchor - shares.x * length(run), isAnchored);
    piece.anchor = select(NO_ANCHOR, toAnchor, index == anchoredPiece);
    piece.nodes = select(vec2u(INNER), outer, vec2(index == 0u, index == count - 1u));
    piece.earlier = vec2u(meet(piece.nodes.x, 2u * (first + index)), meet(piece.nodes.y, 2u * (first + index) + 1u));
    piece.seen = seenAlong(piece, probe);
    if (params.carryPhase != 0u && frame.continued != 0u) {
      let middle = mix(ends[0], ends[1], 0.5 * (inWorld.x + inWorld.y));
      let recalled = recall(piece, toAnchor, pastPixelOf(middle, site / 4u));
      piece.pastPhase = recalled.x;
      piece.pastSense = recalled.y;
    }
    piecesOut[first + index] = piece;
  }
}
