// Draws the back faces of each mesh, pushed out along its normals.

import inkpass::color::premultiply;
import inkpass::frame::{depthOf, frame, pixelSizeAt, toClip};
import inkpass::geometry::poseNormal;
import inkpass::ids::NO_OUTLINE;
import inkpass::mesh::{meshCutoff, meshFragment, MeshPoint, meshUvs, MeshVertex, placeMesh};
import inkpass::objects::meshOutlineId;
import inkpass::quad::NOWHERE;
import inkpass::raster::onSubpixel;
import inkpass::scene::Light;
import inkpass::surface::{Surface, surfaceOf};
import inkpass::uv::mappedUv;
import package::material::{mtoon, outlineSampler, outlineTexture};
import package::shade::shaded;

override IS_BLENDED = false;

fn shadowOf(light: Light, surface: Surface) -> f32 {
  return 1.0;
}

/// `width` is in world units, plus device pixels.
fn pushed(given: MeshPoint, outward: vec3f, width: vec2f) -> MeshPoint {
  var point = given;
  point.position += outward * (width.x + width.y * abs(pixelSizeAt(depthOf(point.position))));
  point.clip = select(onSubpixel(toClip(point.position), frame.size), NOWHERE, meshOutlineId(point.object) == NO_OUTLINE);
  return point;
}

fn isHidden(point: MeshPoint) -> bool {
  let depth = depthOf(point.position);
  return depth > depthAt(point.clip.xy) - 0.05 * abs(pixelSizeAt(depth));
}

@vertex fn plainHull(
  vertex: MeshVertex,
  attributes: Attributes,
  @builtin(instance_index) instance: u32,
) -> MeshPoint {
  let width = select(vec2f(0.0, frame.pixelRatio), vec2f(1.0, 0.0), params.units == UNITS_WORLD);
  let outward = poseNormal(vertex, instance, attributes.outward.xyz) * attributes.outward.w;
  return pushed(placeMesh(vertex, instance), outward, width * params.width * attributes.outlineWidth);
}

@fragment fn plainInk(point: MeshPoint) -> Outputs {
  let fragment = meshFragment(point, true);
  if (isHidden(point) || fragment.albedo.a < meshCutoff(point)) {
    discard;
  }
  return outputs(premultiply(params.ink), fragment.depth);
}

@vertex fn mtoonHull(vertex: MeshVertex, @builtin(instance_index) instance: u32) -> MeshPoint {
  let point = placeMesh(vertex, instance);
  let uv = mappedUv(mtoon.outlineMapping, meshUvs(point));
  let share = textureSampleLevel(outlineTexture, outlineSampler, uv, 0.0).g * params.mtoonScale;
  return pushed(point, normalize(point.normal), share * vec2f(mtoon.outlineInWorld, mtoon.outlineOnScreen * frame.size.y));
}

@fragment fn mtoonInk(point: MeshPoint) -> Outputs {
  let fragment = meshFragment(point, true);
  let lit = shaded(surfaceOf(fragment, point.clip.xy, false), meshUvs(point)) + fragment.emission;
  let opacity = select(f32(fragment.albedo.a >= meshCutoff(point)), fragment.albedo.a, IS_BLENDED);
  if (isHidden(point) || opacity <= 0.0) {
    discard;
  }
  let color = mtoon.outlineColor * mix(vec3f(1.0), lit, mtoon.outlineLighting);
  return outputs(vec4f(color, 1.0) * opacity, fragment.depth);
}

/// A blend that writes depth hides its own hull, though the G-buffer lacks it.
@vertex fn surface(vertex: MeshVertex, @builtin(instance_index) instance: u32) -> MeshPoint {
  return placeMesh(vertex, instance);
}
