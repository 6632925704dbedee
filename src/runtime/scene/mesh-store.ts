import { imageChanges } from '../../base/image.ts';
import type { Vec3, Vec4 } from '../../base/vector.ts';
import type { Bindings, MeshBatch } from '../../graph/context.ts';
import { jointsOf, mirroringJoints, mirrors } from '../../scene/deform.ts';
import { texturesOf } from '../../scene/material.ts';
import type { Mesh } from '../../scene/mesh.ts';
import type { Scene } from '../../scene/scene.ts';
import { CulledOrder } from './culled-order.ts';
import { Follower } from './follower.ts';
import { isBlended, outlineIdOf, type MaterialTable } from './material-table.ts';
import { baseTextureUse, MeshAssets } from './mesh-assets.ts';
import { emptyBox, longestEdgeOf, writeBounds, type Box } from './mesh-bounds.ts';
import { MeshList, type MeshGroup } from './mesh-list.ts';
import { PoseTable } from './pose-table.ts';
import { newStamp } from './stamp.ts';
import { Table } from './table.ts';

const ORIGIN: Vec3 = [0, 0, 0];

/** Meshes on the GPU, in instanced batches. */
export class MeshStore {
  opaque = new MeshList([], []);
  occluders = new MeshList([], []);
  /** Around the meshes that the last update wrote. */
  moved: readonly Box[] | 'all' = 'all';
  readonly culledOrder: CulledOrder;
  /** The opaque ones, then the rest that are visible. */
  all: MeshBatch[] = [];
  /** Indices of the meshes that may have translucent texels. */
  blended: number[] = [];
  readonly #meshes: Scene['meshes'];
  readonly #materials: MaterialTable;
  readonly #follower: Follower<Mesh>;
  readonly #assets: MeshAssets;
  /** Stand-ins for the textures of a batch, for draws that share a shader with meshes. */
  readonly blanks: Bindings;
  readonly table: Table;
  readonly #order: Table;
  readonly poses: PoseTable;
  /** Indices of the meshes that have joint matrices or morph weights. */
  #posed: number[] = [];
  readonly #bounds: Box[] = [];
  /** Of the last change to each mesh. */
  readonly #stamps: number[] = [];

  constructor(device: GPUDevice, { meshes }: Scene, materials: MaterialTable) {
    this.#meshes = meshes;
    this.#materials = materials;
    this.#follower = new Follower<Mesh>(meshes, (mesh) => [
      mesh.geometry,
      mesh.material,
      mesh.visible,
      mesh.castsShadow,
      mirrors(mesh.transform),
      mirroringJoints(mesh),
      isPosed(mesh),
    ]);
    this.#assets = new MeshAssets(device);
    this.blanks = this.#assets.bindingsOf();
    this.table = new Table(device, 'meshes', "A mesh's");
    this.#order = new Table(device, 'drawOrder', 'The order');
    this.poses = new PoseTable(device);
    this.culledOrder = new CulledOrder(device);
  }

  /** Returns whether anything changed. */
  update(rewriteAll: boolean): boolean {
    const { items } = this.#meshes;
    const { indices, regrouped } = this.#follower.poll();
    if (regrouped) this.#posed = [...items.keys()].filter((index) => isPosed(items[index]));
    const reshaped = this.#assets.update();
    let reposed = regrouped;
    for (const index of rewriteAll || reshaped ? items.keys() : indices) {
      if (isPosed(items[index])) reposed = true;
      else this.#write(index);
    }
    if (reposed) {
      // Poses are packed afresh, since meshes may share them in any way.
      this.poses.clear();
      for (const index of this.#posed) this.#write(index);
    }
    if (regrouped) this.#regroup();
    else if (reshaped) this.all = [...this.all];
    const written = reposed ? [...indices, ...this.#posed] : indices;
    this.moved = regrouped || reshaped ? 'all' : written.map((index) => this.#bounds[index]);
    return regrouped || reshaped || indices.length > 0;
  }

  /** Whether all that shows of a mesh is in the G-buffer. */
  isSolid(index: number): boolean {
    const { material } = this.#meshes.items[index];
    return !isBlended(material) && !this.#materials.fades(material);
  }

  centerOf(index: number): Vec3 {
    const box = this.#bounds[index];
    return [(box[0] + box[3]) / 2, (box[1] + box[4]) / 2, (box[2] + box[5]) / 2];
  }

  /** Draws the meshes of `group`, which `drawOrder` lists from `firstInstance`, all like the first. */
  batch(group: readonly number[], drawOrder: GPUBuffer, firstInstance: number): MeshBatch {
    const [index] = group;
    const mesh = this.#meshes.items[index];
    const { material } = mesh;
    const geometry = this.#assets.buffersOf(mesh);
    const { deformation } = geometry;
    return {
      content: 'mesh',
      masked: material.alpha === 'cutout' || !this.isSolid(index),
      shadeHooked: this.#materials.isShadeHooked(material),
      ...this.#factsOf(group),
      textured: texturesOf(material).some(Boolean),
      hooked: this.#materials.isHooked(material),
      displaced: this.#materials.isDisplaced(material),
      geometry,
      count: geometry.indices.size / 4,
      firstInstance,
      cullMode: material.doubleSided ? 'none' : 'back',
      frontFace: mirrors(mesh.transform) ? 'cw' : 'ccw',
      bindings: {
        ...this.#assets.bindingsOf(material),
        drawOrder,
        vertexFloats: geometry.vertices,
        ...(deformation && { deformation }),
      },
    };
  }

  within(list: 'opaque' | 'occluders', planes: readonly Vec4[]): readonly MeshBatch[] {
    return this[list].within(planes, (batch, members) => {
      const { drawOrder, firstInstance } = this.culledOrder.add(members);
      const bindings = { ...batch.bindings, drawOrder };
      return { ...batch, ...this.#factsOf(members), firstInstance, bindings };
    });
  }

  /** Includes stand-ins for the per-draw variables, for draws that share a shader with meshes. */
  flush(): Bindings {
    return {
      meshes: this.table.flush(),
      poses: this.poses.flush(),
      deformation: this.#order.flush(),
      drawOrder: this.#order.flush(),
    };
  }

  dispose(): void {
    this.#assets.dispose();
    this.table.dispose();
    this.#order.dispose();
    this.poses.dispose();
    this.culledOrder.dispose();
  }

  #factsOf(
    group: readonly number[],
  ): Pick<MeshBatch, 'meshes' | 'instances' | 'bounds' | 'cacheKey'> {
    let boxes: Box[] | undefined;
    return {
      instances: group.length,
      meshes: group.map((member) => this.#meshes.items[member]),
      bounds: () => (boxes ??= group.map((member) => this.#bounds[member])),
      cacheKey: () => {
        // A mesh that joins has the latest stamp, and one that leaves lowers the count.
        const latest = group.reduce((most, member) => Math.max(most, this.#stamps[member]), 0);
        const { material } = this.#meshes.items[group[0]];
        const edits = texturesOf(material).some(Boolean) ? imageChanges.total : 0;
        return `${latest}:${group.length}:${edits}`;
      },
    };
  }

  #write(index: number): void {
    const mesh = this.#meshes.items[index];
    const box = (this.#bounds[index] ??= emptyBox());
    writeBounds(mesh, box);
    this.table.set(index, {
      transform: mesh.transform,
      custom: mesh.custom,
      serial: this.#meshes.serialAt(index),
      material: this.#materials.rowOf(mesh.material),
      outlineId: outlineIdOf(mesh),
      longestEdge: longestEdgeOf(mesh),
      low: Number.isFinite(box[0]) ? [box[0], box[1], box[2]] : ORIGIN,
      high: Number.isFinite(box[0]) ? [box[3], box[4], box[5]] : ORIGIN,
      joints: this.poses.placeOf(jointsOf(mesh)),
      morphWeights: this.poses.placeOf(mesh.morphWeights, mesh.geometry.morphs?.length),
    });
    this.#stamps[index] = newStamp();
    this.opaque.noteMove(index);
    this.occluders.noteMove(index);
  }

  #regroup(): void {
    const { items } = this.#meshes;
    const shown = [...items.keys()].filter(
      (index) => items[index].visible && items[index].geometry.positions.length > 0,
    );
    this.blended = shown.filter((index) => !this.isSolid(index));
    const maybeSolid = (index: number): boolean =>
      this.#materials.maybeSolid(items[index].material);
    const opaque = this.#group(shown.filter(maybeSolid));
    const clear = this.#group(this.blended.filter((index) => !maybeSolid(index)));
    const occluders = this.#group(shown.filter((index) => items[index].castsShadow));
    [...opaque, ...clear, ...occluders].flat().forEach((index, at) => this.#order.set(at, index));

    const drawOrder = this.#order.flush();
    let next = 0;
    const withBatch = (members: number[]): MeshGroup => {
      next += members.length;
      return { members, batch: this.batch(members, drawOrder, next - members.length) };
    };
    this.opaque = new MeshList(opaque.map(withBatch), this.#bounds);
    this.all = [...this.opaque.batches, ...clear.map((members) => withBatch(members).batch)];
    this.occluders = new MeshList(occluders.map(withBatch), this.#bounds);
    this.#assets.keepOnly(items);
  }

  /** Groups meshes that need the same buffers, textures and pipeline. */
  #group(indices: readonly number[]): number[][] {
    const ids = new Map<unknown, number>();
    const idOf = (value: unknown): number | undefined =>
      ids.get(value) ?? ids.set(value, ids.size).get(value);
    const groups = new Map<string, number[]>();
    for (const index of indices) {
      const mesh = this.#meshes.items[index];
      const { alpha, doubleSided } = mesh.material;
      const traits = [
        mesh.geometry,
        ...texturesOf(mesh.material),
        baseTextureUse(mesh.material),
        alpha,
        doubleSided,
        mesh.material.extensions,
        mirrors(mesh.transform),
        mirroringJoints(mesh),
        this.#materials.isDisplaced(mesh.material),
        this.#materials.isHooked(mesh.material),
      ];
      const key = [...traits, this.isSolid(index), this.#materials.isShadeHooked(mesh.material)]
        .map(idOf)
        .join();
      const group = groups.get(key) ?? [];
      group.push(index);
      groups.set(key, group);
    }
    return [...groups.values()];
  }
}

function isPosed({ jointMatrices, morphWeights }: Mesh): boolean {
  return jointMatrices !== undefined || morphWeights !== undefined;
}
