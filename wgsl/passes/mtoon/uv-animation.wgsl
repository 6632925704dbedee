import inkpass::custom::{customTexel, materialCustom};
import inkpass::frame::{elapsed, phase};
import inkpass::hook::Uvs;
import inkpass::maths::directionOf;

/// Scrolling wraps after so many repeats, which keeps UVs precise. Under a soft mask, neighbouring
/// pixels wrap at different times, and a short span would draw a seam between them.
const SPAN = 64;

fn scrolled(speed: f32) -> f32 {
  let gone = elapsed(speed);
  return f32(gone.whole % SPAN) + gone.fraction;
}

/// Turns about the middle, then scrolls. `speeds` are those along u and v, and of the turn.
fn animated(uv: vec2f, speeds: vec3f) -> vec2f {
  let turn = directionOf(degrees(phase(speeds.z)));
  let turned = mat2x2f(turn.x, -turn.y, turn.y, turn.x) * (uv - 0.5);
  return turned + 0.5 + vec2f(scrolled(speeds.x), scrolled(speeds.y));
}

fn moveUvs(uvs: Uvs) -> Uvs {
  let speeds = materialCustom(uvs.object).xyz * customTexel(uvs).b;
  return Uvs(animated(uvs.uv, speeds), animated(uvs.uv2, speeds), uvs.object);
}
