// Draws each mark as a capsule. The target keeps the greatest cover, so that joins do not show.

import inkpass::frame::{clipDepthOf, frame};
import inkpass::quad::{NOWHERE, QUAD_VERTICES, quadCorner};
import inkpass::samplers::repeatSampler;
import package::mark::{FREE_END, FREE_START};
import package::memory::TURN;
import package::piece::{SAMPLES, unit};

/// The period of a hidden line's dashes, in CSS pixels.
const HIDDEN_DASH = 9.0;
/// The share of its width that a stroke keeps at a tapered end.
const TIP = 0.2;
/// An edge fades over this many pixels to each side. A sharper one crawls as it moves.
const SOFTNESS = 1.0;

struct Capsule {
  @builtin(position) at: vec4f,
  /// With wobble and overshoot, in device pixels.
  @location(0) @interpolate(flat) ends: vec4f,
  @location(1) @interpolate(flat) radii: vec2f,
  @location(2) @interpolate(flat) phases: vec2f,
  /// The shares of the mark at which its ends lie: outside 0 to 1 where it overshoots.
  @location(3) @interpolate(flat) shares: vec2f,
  @location(4) @interpolate(flat) seen: u32,
  @location(5) @interpolate(flat) nearness: f32,
}

/// Three smooth values from about -1 to 1, which repeat with the brush.
fn waver(phase: f32) -> vec3f {
  let angle = TURN * phase;
  let slow = sin(angle * vec3f(2.0, 1.0, 3.0) + vec3f(0.0, 1.0, 2.0));
  return 0.65 * slow + 0.35 * sin(angle * vec3f(5.0, 4.0, 7.0) + vec3f(4.0, 2.0, 5.0));
}

/// `toEnd` is the distance to the stroke's nearer end.
fn radiusAt(width: f32, phase: f32, toEnd: f32) -> f32 {
  let swell = saturate((toEnd + 1e-3) / max(params.taper * frame.pixelRatio, 1e-3));
  return 0.5 * width * mix(TIP, 1.0, swell * (2.0 - swell)) * (1.0 + params.pressure * waver(phase).z);
}

@vertex fn place(@builtin(vertex_index) vertex: u32) -> Capsule {
  let mark = marks[vertex / QUAD_VERTICES];
  let weights = vec4f(params.contours, params.creases, params.borders, params.materials);
  let width = params.width * weights[mark.kind] * frame.pixelRatio;
  let along = unit(mark.end - mark.start);
  let span = distance(mark.start, mark.end);
  let overshoot = min(params.overshoot * frame.pixelRatio, 0.3 * (mark.reach.x + mark.reach.y));
  let free = vec2f((vec2u(mark.flags) & vec2u(FREE_START, FREE_END)) != vec2u(0u));
  let offsets = vec2f(-overshoot, overshoot) * free + vec2f(0.0, span);
  let toEnds = min(mark.reach.x + offsets, mark.reach.y - offsets) + overshoot;

  var capsule: Capsule;
  capsule.phases = mark.phase + offsets / (params.period * frame.pixelRatio);
  let wobble = params.wobble * frame.pixelRatio;
  let start = mark.start + offsets.x * along + wobble * waver(capsule.phases.x).xy;
  let end = mark.start + offsets.y * along + wobble * waver(capsule.phases.y).xy;
  capsule.ends = vec4f(start, end);
  capsule.radii = vec2f(radiusAt(width, capsule.phases.x, toEnds.x), radiusAt(width, capsule.phases.y, toEnds.y));
  capsule.shares = offsets / max(span, 1e-6);
  capsule.seen = mark.seen;
  capsule.nearness = clipDepthOf(min(mark.depths.x, mark.depths.y));

  let corner = quadCorner(vertex) * 2.0 - 1.0;
  let heading = unit(end - start);
  let margin = max(max(capsule.radii.x, capsule.radii.y), 0.5) + SOFTNESS;
  let pixel = select(start, end, corner.x > 0.0) + margin * (corner.x * heading + corner.y * vec2f(-heading.y, heading.x));
  capsule.at = vec4f(pixel / frame.size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
  let isSpeck = mark.reach.x + mark.reach.y < params.shortest * frame.pixelRatio;
  if (width == 0.0 || isSpeck || (mark.seen == 0u && params.hidden == 0.0)) {
    capsule.at = NOWHERE;
  }
  return capsule;
}

/// 1 on a dash and 0 in a gap. The dashes are stretched to fit the brush's period.
fn dashed(phase: f32, length: f32) -> f32 {
  let count = max(round(params.period / length), 1.0);
  let pixels = params.period * frame.pixelRatio / count;
  return smoothstep(-SOFTNESS, SOFTNESS, (0.3 - abs(fract(phase * count) - 0.5)) * pixels);
}

/// `pixel` is the size of one in the brush's UVs. A line shrinks the brush most across its width, so
/// two reads share that.
fn brushAt(uv: vec2f, pixel: vec2f) -> f32 {
  let stride = 0.75 * SOFTNESS * pixel.y;
  let texels = vec2f(pixel.x, stride) * vec2f(textureDimensions(brush));
  let level = log2(max(texels.x, texels.y));
  let above = textureSampleLevel(brush, repeatSampler, uv - vec2f(0.0, 0.5 * stride), level);
  let below = textureSampleLevel(brush, repeatSampler, uv + vec2f(0.0, 0.5 * stride), level);
  return 0.5 * (above.a * above.r + below.a * below.r);
}

@fragment fn paint(capsule: Capsule) -> Outputs {
  let run = capsule.ends.zw - capsule.ends.xy;
  let offset = capsule.at.xy - capsule.ends.xy;
  let heading = unit(run);
  let share = saturate(dot(offset, heading) / max(length(run), 1e-6));
  let radius = mix(capsule.radii.x, capsule.radii.y, share);
  // A line thinner than a pixel is drawn paler.
  var cover = smoothstep(-SOFTNESS, SOFTNESS, max(radius, 0.5) - distance(offset, share * run)) * min(2.0 * radius, 1.0);

  let period = params.period * frame.pixelRatio;
  let past = dot(offset - share * run, heading);
  let phase = mix(capsule.phases.x, capsule.phases.y, share) + past / period;
  if (params.texture > 0.0) {
    let breadth = 2.0 * (radius + SOFTNESS);
    let across = 0.5 + dot(offset, vec2f(-heading.y, heading.x)) / breadth;
    let bare = 1.0 - brushAt(vec2f(phase, across), 1.0 / vec2f(period, breadth));
    // A wetter brush closes its small gaps first, and so stays dark.
    cover *= 1.0 - params.texture * pow(max(bare, 1e-6), 1.0 / params.texture);
  }

  let sample = u32(clamp(mix(capsule.shares.x, capsule.shares.y, share), 0.0, 0.999) * f32(SAMPLES));
  if (((capsule.seen >> sample) & 1u) == 0u) {
    cover *= params.hidden * dashed(phase, HIDDEN_DASH);
  } else if (params.dash > 0.0) {
    cover *= dashed(phase, params.dash);
  }
  return outputs(vec4f(cover, select(0.0, capsule.nearness, cover > 0.0), 0.0, 0.0));
}
