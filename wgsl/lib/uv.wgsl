// Where one of a mesh's textures is read.

import package::hook::Uvs;

/// A texture's `uvSet`, and its `uvTransform` as the rows that `uvRowsOf` gives. @public
struct UvMapping {
  u: vec3f,
  uvSet: f32,
  v: vec3f,
}

/// The coordinates at which to sample that texture. @public
fn mappedUv(mapping: UvMapping, uvs: Uvs) -> vec2f {
  let chosen = vec3f(select(uvs.uv, uvs.uv2, mapping.uvSet != 0.0), 1.0);
  return vec2f(dot(mapping.u, chosen), dot(mapping.v, chosen));
}
