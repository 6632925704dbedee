// Where a mesh's textures are read, and how a normal map bends its normal.

import package::hook::Uvs;
import package::traits::HAS_UV_MAPPINGS;
import package::uv::{mappedUv, UvMapping};

/// Texture coordinates, and how they change from one pixel to the next.
struct Lookup {
  uv: vec2f,
  across: vec2f,
  down: vec2f,
}

/// It takes derivatives, so call it outside any branch.
fn lookupOf(mapping: UvMapping, uvs: Uvs) -> Lookup {
  var uv = uvs.uv;
  if (HAS_UV_MAPPINGS) {
    uv = mappedUv(mapping, uvs);
  }
  return Lookup(uv, dpdx(uv), dpdy(uv));
}

fn readMap(image: texture_2d<f32>, filtering: sampler, lookup: Lookup) -> vec4f {
  return textureSampleGrad(image, filtering, lookup.uv, lookup.across, lookup.down);
}

/// The tangent and handedness that the UVs imply. `across` and `down` are the position's derivatives.
fn uvTangent(normal: vec3f, lookup: Lookup, across: vec3f, down: vec3f) -> vec4f {
  let winding = sign(lookup.across.x * lookup.down.y - lookup.across.y * lookup.down.x);
  let alongU = (across * lookup.down.y - down * lookup.across.y) * winding;
  let alongV = (down * lookup.across.x - across * lookup.down.x) * winding;
  // The bitangent points to the image's top, and v grows downward.
  return vec4f(alongU, select(1.0, -1.0, dot(cross(normal, alongU), alongV) > 0.0));
}

/// Takes `mapped`, a normal map's value, from tangent space to the world.
fn mappedNormal(normal: vec3f, tangent: vec4f, mapped: vec3f) -> vec3f {
  let inSurface = tangent.xyz - normal * dot(normal, tangent.xyz);
  // Where the UVs cover no area, the image has no directions.
  if (dot(inSurface, inSurface) < 1e-36) {
    return normal;
  }
  let right = normalize(inSurface);
  let top = cross(normal, right) * select(1.0, -1.0, tangent.w < 0.0);
  return normalize(mat3x3f(right, top, normal) * mapped);
}
