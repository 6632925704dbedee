// Draws the scene's mesh batches.

import hooks::main::{displaceAll, moveUvsAll, RECOLOR_HOOKS};
import package::deform::{
  deform, isMorphed, morphOffset, MORPHS_COLORS, MORPHS_TANGENTS, MORPHS_UVS, MORPHS_UVS2, Oriented, transformOriented
};
import package::frame::{depthOf, frame, linearDepth, toClip};
import package::hook::{Point, Uvs, Vertex};
import package::hooked::{hookedFragment, hooksOf, OPAQUE, pointOf};
import package::ids::{materialId, meshObject, STANCE_MESH};
import package::mesh_maps::{lookupOf, mappedNormal, readMap, uvTangent};
import package::mesh_texels::{recoloredPaint, recoloredTexture};
import package::raster::onSubpixel;
import package::rows::meshAt;
import package::scene::{drawOrder, materials, Mesh, meshes};
import package::surface::Fragment;
import package::traits::{HAS_EMISSION, HAS_NORMAL_TEXTURES, HAS_TEXTURES, PERSPECTIVE};

/// The runtime sets it for geometry that has tangents. The rest pays nothing.
override MESH_HAS_TANGENTS = false;

@group(2) @binding(1) var baseTexture: texture_2d<f32>;
@group(2) @binding(2) var baseSampler: sampler;
@group(2) @binding(3) var emissionTexture: texture_2d<f32>;
@group(2) @binding(4) var emissionSampler: sampler;
@group(2) @binding(6) var normalTexture: texture_2d<f32>;
@group(2) @binding(7) var normalSampler: sampler;

/// What the vertex stage of a mesh batch takes. @public
struct MeshVertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) color: vec4f,
  @location(4) uv2: vec2f,
  @builtin(vertex_index) index: u32,

  // Internal from here on.
  /// The longest edge that meets here, as a share of the mesh's longest.
  @location(5) edgeReach: f32,
  @location(6) tangent: vec4f,
}

/// What it hands to the fragment stage, in world space. @public
struct MeshPoint {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(7) uv2: vec2f,
  @location(3) color: vec4f,
  /// As in the G-buffer's `object` port.
  @location(5) @interpolate(flat) object: u32,
  /// Where it was in the last frame, if `trackMesh` placed it.
  @if(REWINDS) @location(10) pastClip: vec4f,

  // Internal from here on.
  @location(4) @interpolate(flat) material: u32,
  @location(6) @interpolate(flat) outlineId: u32,
  @if(HOOKED) @location(8) local: vec3f,
  @location(9) tangent: vec4f,
}

/// A vertex with the morph targets of its tangent, colour and UVs applied.
fn morphAttributes(stored: MeshVertex, mesh: Mesh) -> MeshVertex {
  var vertex = stored;
  if (!isMorphed(MORPHS_TANGENTS | MORPHS_COLORS | MORPHS_UVS | MORPHS_UVS2)) {
    return vertex;
  }
  if (isMorphed(MORPHS_TANGENTS)) {
    vertex.tangent += morphOffset(mesh, vertex.index, MORPHS_TANGENTS);
  }
  if (isMorphed(MORPHS_COLORS)) {
    vertex.color = saturate(vertex.color + morphOffset(mesh, vertex.index, MORPHS_COLORS));
  }
  if (isMorphed(MORPHS_UVS)) {
    vertex.uv += morphOffset(mesh, vertex.index, MORPHS_UVS).xy;
  }
  if (isMorphed(MORPHS_UVS2)) {
    vertex.uv2 += morphOffset(mesh, vertex.index, MORPHS_UVS2).xy;
  }
  return vertex;
}

/// A vertex in the world: posed, then transformed.
fn poseVertex(vertex: MeshVertex, mesh: Mesh) -> Oriented {
  let posed = deform(mesh, vertex.index, Oriented(vertex.position, vertex.normal, vertex.tangent));
  return transformOriented(mesh.transform, posed);
}

fn displaceVertex(vertex: MeshVertex, posed: Oriented, mesh: Mesh, object: u32) -> Vertex {
  let normal = normalize(posed.normal);
  let origin = mesh.transform[3].xyz;
  let resting = Vertex(posed.position, normal, vertex.position, vertex.uv, origin, mesh.custom, object);
  return displaceAll(hooksOf(mesh.material), resting);
}

/// Whether the whole of a mesh lies before a perspective camera.
fn isAllAhead(index: u32) -> bool {
  let forward = transpose(frame.camera.worldToClip)[3];
  let nearest = select(meshes[index].low, meshes[index].high, forward.xyz < vec3f(0.0));
  return dot(forward, vec4f(nearest, 1.0)) > 0.0;
}

/// Poses, places and projects a vertex. `instance` is the built-in `instance_index`. @public
fn placeMesh(vertex: MeshVertex, instance: u32) -> MeshPoint {
  let index = drawOrder[instance];
  let mesh = meshAt(index);
  let object = meshObject(index);
  let morphed = morphAttributes(vertex, mesh);
  let posed = poseVertex(morphed, mesh);
  let moved = displaceVertex(morphed, posed, mesh, object);

  var point: MeshPoint;
  point.clip = toClip(moved.position);
  // Rounding a far corner of a triangle that runs behind the camera would tilt it by many pixels.
  if (!PERSPECTIVE || point.clip.w > vertex.edgeReach * mesh.longestEdge || isAllAhead(index)) {
    point.clip = onSubpixel(point.clip, frame.size);
  }
  point.position = moved.position;
  point.normal = moved.normal;
  if (MESH_HAS_TANGENTS) {
    let tangentLength = max(length(posed.tangent.xyz), 1e-30);
    point.tangent = vec4f(posed.tangent.xyz / tangentLength, posed.tangent.w);
  }
  point.uv = moved.uv;
  point.uv2 = morphed.uv2;
  point.color = morphed.color * materials[mesh.material].color;
  point.material = mesh.material;
  point.object = object;
  point.outlineId = select(mesh.outlineId, object, mesh.outlineId == 0u);
  @if(HOOKED) point.local = vertex.position;
  return point;
}

/// A fragment at least this opaque is solid. Any other is translucent, or else cut out. @public
fn meshCutoff(point: MeshPoint) -> f32 {
  let canFade = materials[point.material].blended != 0u || hooksOf(point.material) != 0u;
  return select(materials[point.material].cutoff, OPAQUE, canFade);
}

/// A fragment at least this opaque casts a shadow. @public
fn meshShadowCutoff(point: MeshPoint) -> f32 {
  return select(materials[point.material].cutoff, 0.5, hooksOf(point.material) != 0u);
}

/// The length in the world of the mesh's longest edge. @public
fn meshLongestEdge(point: MeshPoint) -> f32 {
  return meshes[point.object / 2u].longestEdge;
}

/// What hooks are told of a fragment. @public
fn meshHookPoint(point: MeshPoint, fragment: Fragment) -> Point {
  var told = pointOf(fragment);
  @if(HOOKED) {
    told.position = point.position;
    told.pixel = point.clip.xy;
    told.local = point.local;
    told.uv = point.uv;
    told.origin = meshes[point.object / 2u].transform[3].xyz;
    told.custom = meshes[point.object / 2u].custom;
    told.serial = meshes[point.object / 2u].serial;
  }
  return told;
}

/// Where its textures are read, after `moveUvs` hooks. @public
fn meshUvs(point: MeshPoint) -> Uvs {
  return moveUvsAll(hooksOf(point.material), Uvs(point.uv, point.uv2, point.object));
}

/// Straight alpha. It takes derivatives, so call it outside any branch.
fn meshAlbedo(point: MeshPoint, uvs: Uvs) -> vec4f {
  let lookup = lookupOf(materials[point.material].baseMapping, uvs);
  @if(TEXEL_HOOKED) let isRecolored = (hooksOf(point.material) & RECOLOR_HOOKS) != 0u;
  if (!HAS_TEXTURES || materials[point.material].hasTexture == 0u) {
    @if(TEXEL_HOOKED) if (isRecolored) {
      return vec4f(recoloredPaint(point.object, point.color), point.color.a);
    }
    return point.color;
  }
  var sampled = readMap(baseTexture, baseSampler, lookup);
  @if(TEXEL_HOOKED) if (isRecolored) {
    let recolored = recoloredTexture(point.object, baseTexture, lookup.uv, lookup.across, lookup.down);
    sampled = vec4f(recolored, sampled.a);
  }
  return point.color * sampled;
}

/// The front face's. It takes derivatives, so call it outside any branch.
fn meshNormal(point: MeshPoint, uvs: Uvs) -> vec3f {
  let normal = normalize(point.normal);
  if (!HAS_NORMAL_TEXTURES) {
    return normal;
  }
  let lookup = lookupOf(materials[point.material].normalMapping, uvs);
  let across = dpdx(point.position);
  let down = dpdy(point.position);
  let scale = materials[point.material].normalScale;
  if (scale == 0.0) {
    return normal;
  }
  let stored = readMap(normalTexture, normalSampler, lookup).xyz * 2.0 - 1.0;
  var tangent = point.tangent;
  if (!MESH_HAS_TANGENTS) {
    tangent = uvTangent(normal, lookup, across, down);
  }
  return mappedNormal(normal, tangent, stored * vec3f(scale, scale, 1.0));
}

/// A mesh's surface at one pixel. It takes derivatives, so call it outside any branch. @public
fn meshFragment(point: MeshPoint, isFront: bool) -> Fragment {
  let uvs = meshUvs(point);
  let albedo = meshAlbedo(point, uvs);
  let normal = meshNormal(point, uvs);
  let lookup = lookupOf(materials[point.material].emissionMapping, uvs);
  var emission = vec3f(0.0);
  if (HAS_EMISSION) {
    emission = materials[point.material].emission;
  }
  if (HAS_EMISSION && HAS_TEXTURES && materials[point.material].hasEmissionTexture != 0u) {
    emission *= readMap(emissionTexture, emissionSampler, lookup).rgb;
  }
  var fragment = Fragment(
    albedo,
    select(-normal, normal, isFront),
    depthOf(point.position),
    point.position.y,
    emission,
    point.outlineId,
    point.object,
    materialId(point.material, STANCE_MESH),
  );
  @if(HOOKED) {
    let told = meshHookPoint(point, fragment);
    let isSoft = materials[point.material].blended != 0u;
    fragment = hookedFragment(fragment, told, isSoft, materials[point.material].cutoff);
  }
  return fragment;
}

/// All that a batch needs between the stages if it is not `textured`, `hooked` or `masked`. @public
struct PlainMeshPoint {
  @builtin(position) clip: vec4f,

  // Internal from here on.
  /// With the altitude.
  @location(0) normal: vec4f,
  @location(1) color: vec3f,
  /// Material row, object and outline id.
  @location(2) @interpolate(flat) labels: vec3u,
}

/// `placeMesh` for such a batch. @public
fn placePlainMesh(vertex: MeshVertex, instance: u32) -> PlainMeshPoint {
  let point = placeMesh(vertex, instance);
  let labels = vec3u(point.material, point.object, point.outlineId);
  return PlainMeshPoint(point.clip, vec4f(point.normal, point.position.y), point.color.rgb, labels);
}

/// `meshFragment` for such a batch. @public
fn plainMeshFragment(point: PlainMeshPoint, isFront: bool) -> Fragment {
  var emission = vec3f(0.0);
  if (HAS_EMISSION) {
    emission = materials[point.labels.x].emission;
  }
  let scale = inverseSqrt(dot(point.normal.xyz, point.normal.xyz));
  return Fragment(
    vec4f(point.color, 1.0),
    point.normal.xyz * select(-scale, scale, isFront),
    linearDepth(point.clip.z),
    point.normal.w,
    emission,
    point.labels.z,
    point.labels.y,
    materialId(point.labels.x, STANCE_MESH),
  );
}
