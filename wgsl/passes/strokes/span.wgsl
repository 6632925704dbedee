// Where a segment lies in the world.

import inkpass::geometry::NO_EDGE;
import package::main::vertices;
import package::segment::{ACROSS, after, cornersOf, faces, facingOf};

/// A surface seen edge-on counts as receding by this many pixels' widths for each pixel.
const STEEPEST = 6.0;

struct Span {
  ends: mat2x3f,
  /// Each is a joined vertex, or the vertex count plus the first half of an edge.
  nodes: vec2u,
  /// As in a `Probe`.
  slack: vec2f,
  normal: vec3f,
  /// A point of the mesh at or beside its middle. A contour slides, but this stays on the surface.
  anchor: vec3f,
  /// Leads off its triangle.
  outward: vec3f,
}

fn spanOf(site: u32) -> Span {
  if (site % 4u == ACROSS) {
    return spanAcross(site / 4u);
  }
  return spanAlong(site / 4u, site % 4u);
}

/// Between the two sides on which n·v passes through 0.
fn spanAcross(triangle: u32) -> Span {
  let corners = cornersOf(triangle);
  let facing = facingOf(corners);
  var span: Span;
  var found = 0u;
  var longest = 0.0;
  for (var side = 0u; side < 3u; side++) {
    let start = corners.positions[side];
    let end = corners.positions[after(side)];
    longest = max(longest, distance(start, end));
    if ((facing[side] > 0.0) != (facing[after(side)] > 0.0)) {
      let share = facing[side] / (facing[side] - facing[after(side)]);
      span.ends[found] = mix(start, end, share);
      span.normal += mix(corners.normals[side], corners.normals[after(side)], share);
      span.nodes[found] = arrayLength(&vertices) + min(3u * triangle + side, faces[triangle].opposites[side]);
      found = 1u;
    }
  }
  // The smooth contour may lie just behind the facets that stand for its surface.
  span.slack = vec2f(3.0, 1.5 * longest);
  span.anchor = corners.positions * vec3f(1.0 / 3.0);
  span.normal /= max(length(span.normal), 1e-6);
  span.outward = span.normal;
  return span;
}

fn spanAlong(triangle: u32, side: u32) -> Span {
  let corners = cornersOf(triangle);
  let joined = faces[triangle].joined;
  let opposite = faces[triangle].opposites[side];
  var facing = abs(facingOf(corners)[side]);
  if (opposite != NO_EDGE) {
    facing = max(facing, abs(facingOf(cornersOf(opposite / 3u))[opposite % 3u]));
  }
  let slope = sqrt(saturate(1.0 - facing * facing)) / max(facing, 1.0 / STEEPEST);
  let middle = 0.5 * (corners.positions[side] + corners.positions[after(side)]);
  return Span(
    mat2x3f(corners.positions[side], corners.positions[after(side)]),
    vec2u(joined[side], joined[after(side)]),
    vec2f(1.0 + 1.5 * slope, 0.0),
    vec3f(0.0),
    middle,
    middle - corners.positions[after(after(side))],
  );
}
