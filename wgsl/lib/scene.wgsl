// The scene's tables. Their counts are in `frame`.

import package::uv::UvMapping;

struct Material {
  /// Straight alpha.
  color: vec4f,
  highlight: vec3f,
  highlightCosine: f32,
  rim: vec3f,
  rimWidth: f32,
  emission: vec3f,
  cutoff: f32,
  /// A row of `materialRamps`, or -1 for the lighting pass's own ramp.
  ramp: i32,
  unlit: u32,
  hasTexture: u32,
  hasEmissionTexture: u32,
  /// Along u and v, 0 repeats the texture, 1 mirrors it and 2 clamps it.
  textureWrap: vec2u,
  hasNearestTexture: u32,
  /// Whether a mesh that wears it keeps its alpha.
  blended: u32,
  /// One bit for each material pass that applies.
  hooks: u32,
  /// 0 without a normal texture.
  normalScale: f32,
  baseMapping: UvMapping,
  normalMapping: UvMapping,
  emissionMapping: UvMapping,
  customMapping: UvMapping,
  custom: vec4f,
}

struct Mesh {
  transform: mat4x4f,
  custom: vec4f,
  material: u32,
  /// 0 stands for the object's own id.
  outlineId: u32,
  /// Places in `poses`, or 0 for none.
  joints: u32,
  morphWeights: u32,
  serial: u32,
  /// In world units.
  longestEdge: f32,
  /// The corners of a box around it, as it is posed.
  low: vec3f,
  high: vec3f,
}

struct Sprite {
  foot: vec3f,
  /// One of the `STANCE_` constants of `inkpass::ids`.
  stance: u32,
  /// One texel along each of the art's axes, in world units in the sprite's plane.
  right: vec2f,
  up: vec2f,
  /// In texels from the top left of the art, as are the quad's corners.
  pivot: vec2f,
  quadMin: vec2f,
  quadMax: vec2f,
  emission: f32,
  /// Texels at least this opaque go into the G-buffer.
  cutoff: f32,
  /// The art's x, y, width and height in the atlas.
  art: vec4f,
  /// The x, y and page of the cell with its reduced copies, and how many there are.
  reductions: vec4f,
  /// The art's x and y in its untrimmed picture, and that picture's size.
  source: vec4f,
  tint: vec4f,
  custom: vec4f,
  page: u32,
  /// The altitude of a height map's top value.
  heightRange: f32,
  hasHeights: u32,
  hasNormals: u32,
  hasEmission: u32,
  hasData: u32,
  /// Whether its texels cover whole pixels at a whole zoom.
  aligned: u32,
  /// Whether it is also shown, stands, and has no hook that moves or cuts its texels.
  blittable: u32,
  material: u32,
  /// 0 stands for the object's own id.
  outlineId: u32,
  serial: u32,
  /// How far a billboard stands before its foot, to keep clear of a mesh beside it.
  clearance: f32,
}

/// The `kind` of a sun. @public
const DIRECTIONAL = 0u;
/// The `kind` of a lamp that shines all round. @public
const POINT = 1u;
/// The `kind` of a lamp with a cone. @public
const SPOT = 2u;

/// One of the scene's lights. @public
struct Light {
  /// A directional light is a very long way off.
  position: vec3f,
  range: f32,
  /// Times the intensity.
  color: vec3f,
  kind: u32,
  /// The way the light travels.
  direction: vec3f,
  /// Its place in `shadowLights`, or -1.
  shadowSlot: i32,
  /// One over the square of `range`, and 0 for a directional light.
  falloff: f32,

  // Internal from here on.
  outerCosine: f32,
  innerCosine: f32,
}

@group(1) @binding(5) var<storage, read> materials: array<Material>;
@group(1) @binding(6) var<storage, read> meshes: array<Mesh>;
@group(1) @binding(7) var<storage, read> sprites: array<Sprite>;
/// The scene's lights, of which there are `frame.lightCount`. @public
@group(1) @binding(9) var<storage, read> lights: array<Light>;
/// Indices of the lights that cast shadows. @public
@group(1) @binding(10) var<storage, read> shadowLights: array<u32>;
@group(1) @binding(12) var materialRamps: texture_2d<f32>;
/// The sprite atlas: premultiplied colour; normal, with height in alpha; emission.
@group(1) @binding(13) var spriteColors: texture_2d_array<f32>;
@group(1) @binding(14) var spriteNormals: texture_2d_array<f32>;
@group(1) @binding(15) var spriteEmissions: texture_2d_array<f32>;
/// The colours again, not decoded from sRGB, which is quicker where only alpha is wanted.
@group(1) @binding(16) var spriteCoverage: texture_2d_array<f32>;
/// Data maps, or pictures as stored. Filled only in a graph with a `warp` or `recolor` hook.
@group(1) @binding(24) var spriteData: texture_2d_array<u32>;

/// The meshes or sprites that a batch draws, by instance or by quad.
@group(2) @binding(0) var<storage, read> drawOrder: array<u32>;
