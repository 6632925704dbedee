// The `custom` data of meshes, sprites and materials. `object` is as in the G-buffer's port of that
// name, and as in `MeshPoint`, `Fragment` and what hooks are given. 0 gives zeros.

import package::hook::Uvs;
import package::ids::isMesh;
import package::scene::{materials, meshes, sprites};
import package::uv::mappedUv;

@group(2) @binding(8) var customImage: texture_2d<f32>;
@group(2) @binding(9) var customImageSampler: sampler;

/// The `custom` of a mesh or a sprite. @public
fn objectCustom(object: u32) -> vec4f {
  if (object == 0u) {
    return vec4f(0.0);
  }
  if (isMesh(object)) {
    return meshes[object / 2u].custom;
  }
  return sprites[object / 2u - 1u].custom;
}

/// The `custom` of its material. @public
fn materialCustom(object: u32) -> vec4f {
  if (object == 0u) {
    return vec4f(0.0);
  }
  if (isMesh(object)) {
    return materials[meshes[object / 2u].material].custom;
  }
  return materials[sprites[object / 2u - 1u].material].custom;
}

/// The `customTexture` of the mesh being drawn, without mips. It is white where there is none, and
/// on a sprite. @public
fn customTexel(uvs: Uvs) -> vec4f {
  if (!isMesh(uvs.object)) {
    return vec4f(1.0);
  }
  let mapping = materials[meshes[uvs.object / 2u].material].customMapping;
  return textureSampleLevel(customImage, customImageSampler, mappedUv(mapping, uvs), 0.0);
}
