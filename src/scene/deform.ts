// Morph targets and skinning on the CPU. wgsl/lib/deform.wgsl does the same on the GPU.

import { mat3, mat4, vec3 } from 'wgpu-matrix';
import { InkpassError } from '../base/error.ts';
import { clamp } from '../base/vector.ts';
import {
  ATTRIBUTES,
  inOrder,
  isMorphed,
  MORPH_WIDTHS,
  VERTEX_WIDTHS,
  type Attribute,
  type Geometry,
  type MeshSettings,
} from './mesh.ts';

/** What a geometry's skin is like, once checked. */
export interface SkinFacts {
  /** Joints for each vertex. 0 without a skin. */
  readonly influences: number;
  /** One more than the highest joint that has any weight. */
  readonly jointCount: number;
}

/** The attributes that joints move. */
const SKINNED: readonly Attribute[] = ['positions', 'normals', 'tangents'];

const knownFacts = new WeakMap<Geometry, SkinFacts>();

/** It throws if the skin or the morph targets do not suit the vertices. */
export function skinFactsOf(geometry: Geometry): SkinFacts {
  const known = knownFacts.get(geometry);
  if (known) return known;
  const { positions, joints = [], weights = [], morphs = [] } = geometry;
  const count = positions.length / 3;
  const influences = weights.length / (count || 1);
  if (!Number.isInteger(influences) || joints.length !== weights.length) {
    throw new InkpassError(
      `A geometry needs equally many joints and weights for each of its ${count} vertices, ` +
        `but has ${joints.length} and ${weights.length} in all.`,
    );
  }
  morphs.forEach((target, index) => {
    for (const name of ATTRIBUTES) {
      const needed = count * MORPH_WIDTHS[name];
      const length = target[name]?.length ?? needed;
      if (length === needed) continue;
      throw new InkpassError(
        `Morph target ${index} needs ${needed} numbers in ${name}, but has ${length}.`,
      );
    }
  });
  let jointCount = 0;
  for (let at = 0; at < weights.length; at++) {
    if (!(weights[at] >= 0 && weights[at] < Infinity)) {
      throw new InkpassError(`A geometry's weights must be 0 or more, but one is ${weights[at]}.`);
    }
    if (weights[at] === 0) continue;
    jointCount = Math.max(jointCount, joints[at] + 1);
  }
  const facts = { influences, jointCount };
  knownFacts.set(geometry, facts);
  return facts;
}

/** The mesh's joint matrices, checked, if its geometry follows any. */
export function jointsOf({ geometry, jointMatrices }: MeshSettings): Float32Array | undefined {
  if (!jointMatrices) return undefined;
  const { jointCount } = skinFactsOf(geometry);
  if (jointMatrices.length >= jointCount * 16) return jointCount > 0 ? jointMatrices : undefined;
  throw new InkpassError(`A vertex follows joint ${jointCount - 1}, which its skin lacks.`);
}

function determinantOf(cells: Float32Array, at = 0): number {
  const crossX = cells[at + 5] * cells[at + 10] - cells[at + 6] * cells[at + 9];
  const crossY = cells[at + 6] * cells[at + 8] - cells[at + 4] * cells[at + 10];
  const crossZ = cells[at + 4] * cells[at + 9] - cells[at + 5] * cells[at + 8];
  return cells[at] * crossX + cells[at + 1] * crossY + cells[at + 2] * crossZ;
}

/** Whether the matrix at `at` has a negative determinant. */
export function mirrors(cells: Float32Array, at = 0): boolean {
  return determinantOf(cells, at) < 0;
}

/** Names the joints that mirror a mesh's vertices, as a key. It is empty if none does. */
export function mirroringJoints(mesh: MeshSettings): string {
  const matrices = jointsOf(mesh);
  if (!matrices) return '';
  const { jointCount } = skinFactsOf(mesh.geometry);
  let key = '';
  for (let joint = 0; joint < jointCount; joint++) {
    if (mirrors(matrices, joint * 16)) key += `${joint} `;
  }
  return key;
}

/** For each vertex, 1 if `matrices` mirror it. */
export function mirroredVertices(geometry: Geometry, matrices: Float32Array): Uint8Array {
  const matrix = mat4.create();
  return new Uint8Array(geometry.positions.length / 3).map((_, vertex) => {
    blendJoints(geometry, vertex, matrices, matrix);
    return Number(mirrors(matrix));
  });
}

/**
 * A mesh's geometry as its morph weights and joints bend it, before its `transform`. Vertices keep
 * their order. If nothing bends it, it is the mesh's own.
 */
export function posedGeometry(mesh: MeshSettings): Geometry {
  const { geometry, morphWeights } = mesh;
  const { joints: _joints, weights: _weights, morphs = [], ...rigid } = geometry;
  const matrices = jointsOf(mesh);
  const weights = morphs.map((_, index) => morphWeights?.[index] ?? 0);
  if (!matrices && weights.every((weight) => weight === 0)) return geometry;

  skinFactsOf(geometry);
  const posed = { ...rigid };
  for (const name of ATTRIBUTES) {
    const changes = isMorphed(geometry, name) || SKINNED.includes(name);
    const values = changes ? geometry[name] : undefined;
    if (values) posed[name] = applyMorphs(geometry, name, weights, values.slice());
  }
  if (isMorphed(geometry, 'colors')) posed.colors = posed.colors?.map((part) => clamp(part, 0, 1));
  const mirrored = matrices && applySkin(geometry, matrices, posed);
  if (posed.normals) normalizeAll(posed.normals, VERTEX_WIDTHS.normals);
  if (posed.tangents) normalizeAll(posed.tangents, VERTEX_WIDTHS.tangents);
  return mirrored?.includes(1) ? { ...posed, indices: rewind(posed.indices, mirrored) } : posed;
}

/** Adds the morph targets' weighted offsets to `values`, a copy of one attribute. */
function applyMorphs(
  { morphs = [] }: Geometry,
  name: Attribute,
  weights: readonly number[],
  values: Float32Array,
): Float32Array {
  const [stride, width] = [VERTEX_WIDTHS[name], MORPH_WIDTHS[name]];
  morphs.forEach(({ [name]: offsets }, index) => {
    if (!offsets || weights[index] === 0) return;
    for (let from = 0, to = 0; from < offsets.length; from += width, to += stride) {
      for (let part = 0; part < width; part++) {
        values[to + part] += weights[index] * offsets[from + part];
      }
    }
  });
  return values;
}

/** A geometry's vertices moved by `matrix`, with no skin or morph targets. */
export function transformedGeometry(geometry: Geometry, matrix: Float32Array): Geometry {
  const count = geometry.positions.length / 3;
  const skin = { joints: new Uint16Array(count), weights: new Float32Array(count).fill(1) };
  return posedGeometry({ geometry: { ...geometry, ...skin }, jointMatrices: matrix });
}

/** Moves `posed` in place, and tells which vertices were mirrored. */
function applySkin(geometry: Geometry, matrices: Float32Array, posed: Geometry): Uint8Array {
  const mirrored = new Uint8Array(geometry.positions.length / 3);
  const matrix = mat4.create();
  const normalMatrix = mat3.create();
  for (let vertex = 0; vertex < mirrored.length; vertex++) {
    blendJoints(geometry, vertex, matrices, matrix);
    const position = posed.positions.subarray(vertex * 3, vertex * 3 + 3);
    vec3.transformMat4(position, matrix, position);

    const determinant = determinantOf(matrix);
    mirrored[vertex] = determinant < 0 ? 1 : 0;
    if (determinant === 0) continue;
    if (posed.tangents) {
      const tangent = posed.tangents.subarray(vertex * 4, vertex * 4 + 4);
      vec3.transformMat4Upper3x3(tangent, matrix, tangent);
      tangent[3] *= Math.sign(determinant);
    }
    if (!posed.normals) continue;
    mat3.fromMat4(matrix, normalMatrix);
    mat3.transpose(mat3.inverse(normalMatrix, normalMatrix), normalMatrix);
    const normal = posed.normals.subarray(vertex * 3, vertex * 3 + 3);
    vec3.transformMat3(normal, normalMatrix, normal);
  }
  return mirrored;
}

/** Writes the weighted mean of a vertex's joint matrices to `out`. */
export function blendJoints(
  geometry: Geometry,
  vertex: number,
  matrices: Float32Array,
  out: Float32Array,
): void {
  const { joints = [], weights = [] } = geometry;
  const { influences } = skinFactsOf(geometry);
  out.fill(0);
  let total = 0;
  for (let at = vertex * influences; at < (vertex + 1) * influences; at++) {
    const weight = weights[at];
    if (weight === 0) continue;
    for (let cell = 0; cell < 16; cell++) out[cell] += weight * matrices[joints[at] * 16 + cell];
    total += weight;
  }
  if (total === 0) mat4.identity(out);
  else for (let cell = 0; cell < 16; cell++) out[cell] /= total;
}

/** Turns the triangles that a mirroring joint left clockwise back to counter-clockwise. */
export function rewind(indices: Uint32Array | undefined, mirrored: Uint8Array): Uint32Array {
  const rewound = indices?.slice() ?? inOrder(mirrored.length);
  for (let at = 0; at < rewound.length; at += 3) {
    if (mirrored[rewound[at]]) rewound.subarray(at + 1, at + 3).reverse();
  }
  return rewound;
}

function normalizeAll(vectors: Float32Array, stride: number): void {
  for (let at = 0; at < vectors.length; at += stride) {
    const length = Math.hypot(vectors[at], vectors[at + 1], vectors[at + 2]) || 1;
    for (let axis = 0; axis < 3; axis++) vectors[at + axis] /= length;
  }
}
