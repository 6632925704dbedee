// What a material pass works on. Its shader defines any of these, for meshes and sprites alike:
//
//   fn displace(vertex: Vertex) -> Vertex        moves geometry, in shadow maps too
//   fn recolor(texel: Texel) -> vec3f            replaces each texel's colour, before filtering
//   fn surface(point: Point) -> Point            sets colour, opacity, emission and normal
//   fn shade(point: Point, lit: vec3f) -> vec3f  replaces what the lighting pass made of a point
//
// One slides a mesh's textures, by as much as it likes at each pixel, with their holes and shadows:
//
//   fn moveUvs(uvs: Uvs) -> Uvs  where they are read, before each one's own `uvTransform`
//
// Two more move a sprite's art by whole texels, with its normals, heights and shadow:
//
//   fn bend(foot: Vertex) -> vec3f  how far its top leans, per unit of height; once per vertex
//   fn warp(texel: Texel) -> vec2i  how far right and down lies the texel to show in this one's place

/// A vertex of a mesh, or a corner of a sprite. `position`, and a mesh's `normal` and `uv`, may be changed.
/// @public
struct Vertex {
  position: vec3f,
  normal: vec3f,
  /// Before the mesh's pose and transform; on a sprite, from its foot. Hooks never move it.
  local: vec3f,
  /// On a sprite, 0 to 1 across its untrimmed picture.
  uv: vec2f,
  /// Where the mesh's own origin is, or the sprite's foot.
  origin: vec3f,
  /// The mesh's or the sprite's `custom`.
  custom: vec4f,
  /// As in the G-buffer's `object` port.
  object: u32,
}

/// A mesh's texture coordinates at one pixel. `uv` and `uv2` may be changed. @public
struct Uvs {
  uv: vec2f,
  uv2: vec2f,
  /// As in `Vertex`.
  object: u32,
}

/// One pixel of a surface. `color`, `opacity`, `emission` and `normal` may be changed. @public
struct Point {
  color: vec3f,
  /// Whatever is below 1 is blended.
  opacity: f32,
  emission: vec3f,
  normal: vec3f,
  position: vec3f,
  pixel: vec2f,
  /// How many meshes, or sprites, the scene was given before this one. It never changes, so it
  /// can seed what should differ between copies.
  serial: u32,
  /// The rest are as in `Vertex`.
  local: vec3f,
  uv: vec2f,
  origin: vec3f,
  custom: vec4f,
  object: u32,
}

/// One texel of a sprite's art or a mesh's texture, unfiltered and untinted. @public
struct Texel {
  color: vec3f,
  alpha: f32,
  /// The bytes of the sheet's `data` map, or else of the picture itself. Exact at any alpha.
  data: vec4u,
  hasDataMap: bool,
  /// From the top left of the untrimmed picture.
  at: vec2i,
  /// The rest are as in `Vertex`.
  origin: vec3f,
  custom: vec4f,
  object: u32,
}
