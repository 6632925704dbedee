// VRM's toon material, as plain data. The passes `mtoon` and `hull-outline` draw it.

import type { Color } from '../base/color.ts';
import { withDefaults } from '../base/settings.ts';
import type { Vec2 } from '../base/vector.ts';
import { material, type Material, type Texture } from './material.ts';

/** What VRMC_materials_mtoon 1.0 adds to a material. */
export interface MToon {
  /** The colour where the light does not reach. */
  readonly shade: Color;
  readonly shadeTexture: Texture | undefined;
  /** Added to n·l, as is the red of `shiftTexture` times `shiftScale`. */
  readonly shift: number;
  readonly shiftTexture: Texture | undefined;
  readonly shiftScale: number;
  /** From a soft edge between light and shade at 0, to a hard one at 1. */
  readonly toony: number;
  readonly matcap: Color;
  readonly matcapTexture: Texture | undefined;
  readonly rim: Color;
  readonly rimPower: number;
  readonly rimLift: number;
  /** Multiplies the rim and the matcap. */
  readonly rimTexture: Texture | undefined;
  /** How much the light multiplies them. */
  readonly rimLighting: number;
  /** The unit of `outlineWidth`: the world's, or the picture's height. */
  readonly outline: 'none' | 'world' | 'screen';
  readonly outlineWidth: number;
  /** Its green multiplies the width. */
  readonly outlineTexture: Texture | undefined;
  readonly outlineColor: Color;
  /** How much the surface's own colour multiplies the outline's. */
  readonly outlineLighting: number;
  /** UVs a second, and radians a second about the middle. */
  readonly scroll: Vec2;
  readonly spin: number;
  /** Its blue multiplies both. */
  readonly motionTexture: Texture | undefined;
  /** For a blended material: whether it hides what is drawn later, and its turn, from -9 to 9. */
  readonly depthWrite: boolean;
  readonly queue: number;
}

const defaults: MToon = {
  shade: '#000000',
  shadeTexture: undefined,
  shift: 0,
  shiftTexture: undefined,
  shiftScale: 1,
  toony: 0.9,
  matcap: '#ffffff',
  matcapTexture: undefined,
  rim: '#000000',
  rimPower: 5,
  rimLift: 0,
  rimTexture: undefined,
  rimLighting: 1,
  outline: 'none',
  outlineWidth: 0,
  outlineTexture: undefined,
  outlineColor: '#000000',
  outlineLighting: 1,
  scroll: [0, 0],
  spin: 0,
  motionTexture: undefined,
  depthWrite: false,
  queue: 0,
};

/** A material with MToon's settings, and the specification's defaults for those left out. */
export function mtoonMaterial(
  settings: Partial<Material> = {},
  given: Partial<MToon> = {},
): Material {
  const mtoon = withDefaults('An MToon material', defaults, given);
  const { scroll, spin, motionTexture } = mtoon;
  const slides = [...scroll, spin].some((speed) => speed !== 0);
  return material({
    ...settings,
    ...(slides && {
      hooks: [...(settings.hooks ?? []), 'uv-animation'],
      custom: [...scroll, spin, 0],
      customTexture: motionTexture,
    }),
    extensions: { ...settings.extensions, mtoon },
  });
}

/** Undefined for any other material. */
export function mtoonOf({ extensions }: Material): MToon | undefined {
  return extensions?.mtoon as MToon | undefined;
}
