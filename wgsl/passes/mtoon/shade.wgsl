// The lighting of VRMC_materials_mtoon 1.0. The pass defines `shadowOf(light, surface)`.

import inkpass::frame::frame;
import inkpass::hook::Uvs;
import inkpass::light::{arrivalOf, lightAt};
import inkpass::light_tiles::{lightsAt, nextLight};
import inkpass::samplers::linearSampler;
import inkpass::surface::Surface;
import inkpass::uv::mappedUv;
import package::main::shadowOf;
import package::material::{
  matcapTexture, mtoon, rimSampler, rimTexture, shadeSampler, shadeTexture, shiftSampler, shiftTexture
};

/// The share of the lit colour.
fn litShare(shading: f32) -> f32 {
  return saturate(0.5 + shading / max(2.0 - 2.0 * mtoon.toony, 1e-5));
}

fn matcapOf(surface: Surface) -> vec3f {
  let right = normalize(vec3f(surface.toEye.z, 0.0, -surface.toEye.x) + vec3f(1e-6, 0.0, 0.0));
  let up = cross(surface.toEye, right);
  // The specification's v runs up the image.
  let uv = 0.5 + 0.495 * vec2f(dot(right, surface.normal), -dot(up, surface.normal));
  return mtoon.matcap * textureSample(matcapTexture, linearSampler, uv).rgb;
}

/// Without emission. It takes derivatives, so call it outside any branch.
fn shaded(surface: Surface, uvs: Uvs) -> vec3f {
  let shade = mtoon.shade * textureSample(shadeTexture, shadeSampler, mappedUv(mtoon.shadeMapping, uvs)).rgb;
  let shift = mtoon.shift + mtoon.shiftScale * textureSample(shiftTexture, shiftSampler, mappedUv(mtoon.shiftMapping, uvs)).r;
  let edge = saturate(1.0 - dot(surface.normal, surface.toEye) + mtoon.rimLift);
  let fresnel = select(pow(max(edge, 1e-20), max(mtoon.rimPower, 1e-5)), 0.0, edge == 0.0);
  let mask = textureSample(rimTexture, rimSampler, mappedUv(mtoon.rimMapping, uvs)).rgb;
  let rim = (matcapOf(surface) + fresnel * mtoon.rim) * mask;

  var color = frame.ambient * surface.albedo;
  var lighting = frame.ambient;
  var cursor = lightsAt(surface.pixel);
  while (nextLight(&cursor)) {
    let light = lightAt(cursor.index);
    let arrival = arrivalOf(light, surface.position);
    var share = litShare(dot(surface.normal, arrival.toLight) + shift);
    if (share * arrival.attenuation > 0.0) {
      share *= shadowOf(light, surface);
    }
    color += light.color * arrival.attenuation * mix(shade, surface.albedo, share);
    lighting += light.color * arrival.attenuation;
  }
  return color + rim * mix(vec3f(1.0), lighting, mtoon.rimLighting);
}
