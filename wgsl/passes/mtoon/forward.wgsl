// Draws the MToon meshes on their own, in the specification's order and with a depth buffer of their own.

import inkpass::frame::pixelSizeAt;
import inkpass::hooked::applyShadeHooks;
import inkpass::lighting::visibilityOf;
import inkpass::mesh::{meshCutoff, meshFragment, meshHookPoint, MeshPoint, meshUvs, MeshVertex, placeMesh};
import inkpass::scene::Light;
import inkpass::surface::{Surface, surfaceOf};
import package::shade::shaded;

override IS_BLENDED = false;

fn shadowOf(light: Light, surface: Surface) -> f32 {
  return visibilityOf(light, surface);
}

@vertex fn place(vertex: MeshVertex, @builtin(instance_index) instance: u32) -> MeshPoint {
  return placeMesh(vertex, instance);
}

@fragment fn paint(point: MeshPoint, @builtin(front_facing) isFront: bool) -> Outputs {
  let pixel = point.clip.xy;
  let fragment = meshFragment(point, isFront);
  let lit = shaded(surfaceOf(fragment, pixel, false), meshUvs(point));
  let color = applyShadeHooks(fragment.material, meshHookPoint(point, fragment), lit) + fragment.emission;

  let isOwned = ownedAt(pixel) > 0.5;
  let isHidden = !isOwned && fragment.depth > depthAt(pixel) + 0.01 * abs(pixelSizeAt(fragment.depth));
  let opacity = select(f32(fragment.albedo.a >= meshCutoff(point)), fragment.albedo.a, IS_BLENDED);
  if (isHidden || opacity <= 0.0) {
    discard;
  }
  // Blends over an MToon surface count as a part of it.
  return outputs(vec4f(color, 1.0) * opacity, select(fragment.depth, depthAt(pixel), isOwned));
}
