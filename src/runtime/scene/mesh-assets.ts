import { cached } from '../../base/cached.ts';
import { linearColor } from '../../base/color.ts';
import { imageChanges, type Image } from '../../base/image.ts';
import type { Bindings, GeometryBuffers } from '../../graph/context.ts';
import { mirroringJoints } from '../../scene/deform.ts';
import { defaultMaterial, texturesOf, type Material, type Texture } from '../../scene/material.ts';
import { geometryChanges, type Geometry, type Mesh } from '../../scene/mesh.ts';
import { ImageTexture } from '../resources/image-texture.ts';
import { viewOf } from '../resources/pool.ts';
import { samplerOf } from '../resources/samplers.ts';
import type { Transparency } from '../resources/transparent-mips.ts';
import { rewriteVertices, uploadGeometry, uploadIndices } from './geometry-buffers.ts';
import { isBlended } from './material-table.ts';

const WHITE: Texture = { image: { width: 1, height: 1, data: new Uint8Array(4).fill(255) } };

/** How an image is read, which decides its mips. `opaque` is colour whose alpha is unused. */
type TextureUse = 'data' | 'opaque' | Transparency;

/** How a material reads its `texture`. Materials that differ in this bind different mips. */
export function baseTextureUse(material: Material): TextureUse {
  if (!material.texture) return 'opaque';
  if (isBlended(material)) return 'blend';
  if (material.alpha !== 'cutout') return 'opaque';
  const cutoff = material.cutoff / linearColor(material.color)[3];
  return cutoff > 0 && cutoff <= 1 ? cutoff : 'opaque';
}

interface Uploaded {
  readonly buffers: GeometryBuffers;
  /** The same with some triangles turned round, for each set of joints that has mirrored it. */
  readonly rewound: Map<string, GeometryBuffers>;
  version: number;
}

/** The geometries and textures of meshes, each uploaded once and then only where it changes. */
export class MeshAssets {
  readonly #device: GPUDevice;
  readonly #geometries = new Map<Geometry, Uploaded>();
  readonly #textures = new Map<TextureUse, Map<Image, ImageTexture>>();
  #changesSeen = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  buffersOf(mesh: Mesh): GeometryBuffers {
    const { geometry } = mesh;
    const { buffers, rewound } = cached(this.#geometries, geometry, () => ({
      buffers: uploadGeometry(this.#device, geometry),
      rewound: new Map(),
      version: geometryChanges.versionOf(geometry),
    }));
    const joints = mirroringJoints(mesh);
    if (joints === '') return buffers;
    return cached(rewound, joints, () => ({
      ...buffers,
      indices: uploadIndices(this.#device, geometry, mesh.jointMatrices),
    }));
  }

  /** Uploads what was edited in place. Returns whether any geometry was. */
  update(): boolean {
    const changes = imageChanges.total + geometryChanges.total;
    if (changes === this.#changesSeen) return false;
    this.#changesSeen = changes;
    for (const textures of this.#textures.values()) {
      for (const texture of textures.values()) texture.update();
    }
    let reshaped = false;
    for (const [geometry, known] of this.#geometries) {
      const runs = geometryChanges.since(geometry, known.version) ?? [
        [0, geometry.positions.length / 3],
      ];
      if (runs.length === 0) continue;
      const span = runs.reduce((all, run) => [Math.min(all[0], run[0]), Math.max(all[1], run[1])]);
      rewriteVertices(this.#device, geometry, known.buffers, span);
      known.version = geometryChanges.versionOf(geometry);
      reshaped = true;
    }
    return reshaped;
  }

  /** For the texture variables in wgsl/lib/mesh.wgsl and custom.wgsl. */
  bindingsOf(material: Material = defaultMaterial): Bindings {
    const { texture = WHITE, normalTexture = WHITE, emissionTexture = WHITE } = material;
    const { customTexture = WHITE } = material;
    return {
      baseTexture: this.#viewOf(texture.image, baseTextureUse(material)),
      baseSampler: samplerOf(this.#device, texture),
      normalTexture: this.#viewOf(normalTexture.image, 'data'),
      normalSampler: samplerOf(this.#device, normalTexture),
      emissionTexture: this.#viewOf(emissionTexture.image, 'opaque'),
      emissionSampler: samplerOf(this.#device, emissionTexture),
      customImage: this.#viewOf(customTexture.image, 'data'),
      customImageSampler: samplerOf(this.#device, customTexture),
    };
  }

  /** Frees whatever none of `meshes` uses. */
  keepOnly(meshes: readonly Mesh[]): void {
    const used = new Set<unknown>([WHITE.image]);
    for (const { geometry, material } of meshes) {
      used.add(geometry);
      for (const texture of texturesOf(material)) used.add(texture?.image);
    }
    this.#free((asset) => !used.has(asset));
    const uses = new Set(meshes.map(({ material }) => baseTextureUse(material)));
    for (const [use, textures] of this.#textures) {
      if (typeof use !== 'number' || uses.has(use)) continue;
      for (const { texture } of textures.values()) texture.destroy();
      this.#textures.delete(use);
    }
  }

  dispose(): void {
    this.#free(() => true);
  }

  #free(unwanted: (asset: Geometry | Image) => boolean): void {
    for (const [geometry, { buffers, rewound }] of this.#geometries) {
      if (!unwanted(geometry)) continue;
      buffers.vertices.destroy();
      for (const { indices } of [buffers, ...rewound.values()]) indices.destroy();
      buffers.deformation?.destroy();
      this.#geometries.delete(geometry);
    }
    for (const textures of this.#textures.values()) {
      for (const [image, { texture }] of textures) {
        if (!unwanted(image)) continue;
        texture.destroy();
        textures.delete(image);
      }
    }
  }

  #viewOf(image: Image, use: TextureUse): GPUTextureView {
    const textures = cached(this.#textures, use, () => new Map());
    const content = use === 'data' ? 'data' : 'material';
    const transparency = use === 'data' || use === 'opaque' ? undefined : use;
    const texture = cached(
      textures,
      image,
      () => new ImageTexture(this.#device, image, content, true, transparency),
    );
    return viewOf(texture.texture);
  }
}
