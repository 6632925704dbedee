// One MToon material, as src/passes/mtoon/bindings.ts gives it.

import inkpass::uv::UvMapping;

struct MToon {
  shade: vec3f,
  shift: f32,
  matcap: vec3f,
  toony: f32,
  rim: vec3f,
  rimPower: f32,
  outlineColor: vec3f,
  outlineLighting: f32,
  rimLift: f32,
  shiftScale: f32,
  rimLighting: f32,
  /// One of the two is 0.
  outlineInWorld: f32,
  outlineOnScreen: f32,
  shadeMapping: UvMapping,
  shiftMapping: UvMapping,
  rimMapping: UvMapping,
  outlineMapping: UvMapping,
}

@group(2) @binding(32) var<uniform> mtoon: MToon;
@group(2) @binding(33) var shadeTexture: texture_2d<f32>;
@group(2) @binding(34) var shadeSampler: sampler;
@group(2) @binding(35) var shiftTexture: texture_2d<f32>;
@group(2) @binding(36) var shiftSampler: sampler;
@group(2) @binding(37) var rimTexture: texture_2d<f32>;
@group(2) @binding(38) var rimSampler: sampler;
@group(2) @binding(39) var outlineTexture: texture_2d<f32>;
@group(2) @binding(40) var outlineSampler: sampler;
@group(2) @binding(41) var matcapTexture: texture_2d<f32>;
