// A smoothed picture and a smoothed hull each cover only part of the pixels where they meet, so the
// background would show there as a halo. Those pixels take the surface's colour from further in.

/// Whether solid ink at `hull` runs behind a surface that starts one step `inward` of it.
fn runsBehind(hull: vec2f, inward: vec2f) -> bool {
  let edge = hull + inward;
  let inner = edge + inward;
  let isBare = inkAt(edge).a == 0.0 && smoothInkAt(inner).a == 0.0;
  return inkAt(hull).a == 1.0 && isBare && max(depthAt(edge), depthAt(inner)) < inkDepthAt(hull);
}

@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let drawn = inkAt(at.xy).a;
  if (smoothInkAt(at.xy).a == drawn) {
    return colorAt(at.xy);
  }
  let steps = array(vec2f(1, 0), vec2f(0, 1), vec2f(-1, 0), vec2f(0, -1));
  for (var side = 0; side < 4; side++) {
    let inward = steps[side];
    let hull = select(at.xy - inward, at.xy, drawn > 0.0);
    // On a line's outer side, the background does belong.
    if (inkAt(at.xy - inward).a > 0.0 && runsBehind(hull, inward)) {
      return colorAt(hull + 2.0 * inward);
    }
  }
  return colorAt(at.xy);
}
