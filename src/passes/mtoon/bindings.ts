// What the draws of an MToon material bind, as wgsl/passes/mtoon/material.wgsl declares it.

import {
  createImage,
  linearColor,
  mtoonOf,
  uvRowsOf,
  type Batch,
  type Color,
  type Draw,
  type Material,
  type MeshBatch,
  type MToon,
  type Texture,
} from 'inkpass';

type Bindings = NonNullable<Draw['bindings']>;

const WHITE: Texture = { image: createImage([1, 1], () => [1, 1, 1, 1]) };
const BLACK: Texture = { image: createImage([1, 1], () => [0, 0, 0, 1]) };

/** Brings the mappings to a multiple of 16 bytes. */
const PADDING = [0, 0, 0];

const known = new WeakMap<MToon, Bindings>();

/** The meshes of a batch share their `extensions`, so the first speaks for all. */
export function materialOf(batch: Batch): Material | undefined {
  return batch.content === 'mesh' ? (batch as MeshBatch).meshes[0].material : undefined;
}

export function isMToon(batch: Batch): boolean {
  const material = materialOf(batch);
  return material !== undefined && mtoonOf(material) !== undefined;
}

/** One batch of MToon meshes. `draw` lacks only its entry points. */
export interface MToonBatch {
  readonly mtoon: MToon;
  readonly isBlended: boolean;
  readonly draw: Omit<Draw, 'vertex'>;
}

/** In the specification's order: solid, then blends that write depth, then other blends, each by queue. */
export function mtoonBatches(batches: readonly MeshBatch[]): MToonBatch[] {
  const found = batches.flatMap((batch): MToonBatch[] => {
    const { material } = batch.meshes[0];
    const mtoon = mtoonOf(material);
    if (!mtoon) return [];
    const { alpha, color } = material;
    const isBlended = alpha === 'blend' || (alpha === 'auto' && linearColor(color)[3] < 1);
    const own = known.get(mtoon) ?? bindingsOf(mtoon);
    known.set(mtoon, own);
    const draw: MToonBatch['draw'] = {
      ...batch,
      bindings: { ...batch.bindings, ...own },
      constants: { IS_BLENDED: Number(isBlended) },
      blend: 'over',
      depthWrite: !isBlended || mtoon.depthWrite,
    };
    return [{ mtoon, isBlended, draw }];
  });
  const stageOf = ({ isBlended, mtoon }: MToonBatch): number =>
    isBlended ? 2 - Number(mtoon.depthWrite) : 0;
  return found.sort(
    (one, other) => stageOf(one) - stageOf(other) || one.mtoon.queue - other.mtoon.queue,
  );
}

function bindingsOf(mtoon: MToon): Bindings {
  const { shadeTexture = WHITE, shiftTexture = BLACK, rimTexture = WHITE } = mtoon;
  const { outlineTexture = WHITE, matcapTexture = BLACK } = mtoon;
  const { outline, outlineWidth } = mtoon;
  const rgb = (color: Color): number[] => linearColor(color).slice(0, 3);
  const mappings = [shadeTexture, shiftTexture, rimTexture, outlineTexture].map(
    ({ uvTransform, uvSet = 0 }) => ({ ...uvRowsOf(uvTransform), uvSet }),
  );
  const rows = [
    [...rgb(mtoon.shade), mtoon.shift],
    [...rgb(mtoon.matcap), mtoon.toony],
    [...rgb(mtoon.rim), mtoon.rimPower],
    [...rgb(mtoon.outlineColor), mtoon.outlineLighting],
    [mtoon.rimLift, mtoon.shiftScale, mtoon.rimLighting],
    [outline === 'world' ? outlineWidth : 0, outline === 'screen' ? outlineWidth : 0],
    PADDING,
    ...mappings.map(({ u, v, uvSet }) => [...u, uvSet, ...v, 0]),
  ];
  return {
    mtoon: Float32Array.from(rows.flat()),
    shadeTexture: { image: shadeTexture.image, content: 'material' },
    shadeSampler: { sampling: shadeTexture },
    shiftTexture: { image: shiftTexture.image, content: 'data' },
    shiftSampler: { sampling: shiftTexture },
    rimTexture: { image: rimTexture.image, content: 'material' },
    rimSampler: { sampling: rimTexture },
    outlineTexture: { image: outlineTexture.image, content: 'data' },
    outlineSampler: { sampling: outlineTexture },
    matcapTexture: { image: matcapTexture.image, content: 'material' },
  };
}
