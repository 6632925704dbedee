import { linearColor, linearRgb, type Color } from '../../base/color.ts';
import { InkpassError, nearestName } from '../../base/error.ts';
import { isGradient, type Gradient } from '../../base/gradient.ts';
import { checkCount } from '../../base/limits.ts';
import { log } from '../../base/log.ts';
import { radians } from '../../base/vector.ts';
import type { Bindings } from '../../graph/context.ts';
import { uvRowsOf, type Material, type Texture } from '../../scene/material.ts';
import { viewOf } from '../resources/pool.ts';
import { createRamps, writeRamp } from '../resources/upload.ts';
import { Table } from './table.ts';
import type { Traits } from './traits.ts';

/** What a material pass asks of the scene. */
export interface HookUse {
  /** What materials call it. Undefined if it applies to all. */
  readonly tag: string | undefined;
  /** Whether it may lower opacity. */
  readonly fades: boolean;
  readonly shades: boolean;
  readonly displaces: boolean;
  /** Whether it changes nothing of a sprite but the colours of its texels. */
  readonly onlyColors: boolean;
  /** Whether it needs the sprite atlas's data plane. */
  readonly readsTexels: boolean;
}

/** A bit for each material pass: those that apply to a material, and those of them that do either. */
export interface HookMasks {
  readonly hooks: number;
  readonly fadeHooks: number;
  readonly shadeHooks: number;
}

/** In the order of `Material.textureWrap` in wgsl/lib/scene.wgsl. */
const WRAPS = ['repeat', 'mirror-repeat', 'clamp-to-edge'];

const UNHOOKED: HookMasks = { hooks: 0, fadeHooks: 0, shadeHooks: 0 };

/** `OPAQUE` in wgsl/lib/hooked.wgsl: texels at least this opaque are solid. */
export const OPAQUE = 0.998;

/** Whether a mesh's alpha is kept, and not cut or ignored. */
export function isBlended({ alpha, color }: Material): boolean {
  return alpha === 'blend' || (alpha === 'auto' && linearColor(color)[3] < 1);
}

/** Every material seen so far, and its ramp. */
export class MaterialTable {
  readonly #device: GPUDevice;
  readonly #table: Table;
  readonly #rows = new Map<Material, number>();
  readonly #checkedNames = new Set<string>();
  readonly #rampRows = new Map<Gradient, number>();
  readonly #hooks: readonly HookUse[];
  readonly #traits: Traits;
  #ramps: GPUTexture;

  constructor(device: GPUDevice, hooks: readonly HookUse[], traits: Traits) {
    this.#traits = traits;
    this.#hooks = hooks;
    this.#device = device;
    this.#table = new Table(device, 'materials', "A material's");
    this.#ramps = createRamps(device, 8);
  }

  get size(): number {
    return this.#rows.size;
  }

  get hasHooks(): boolean {
    return this.#hooks.length > 0;
  }

  get readsTexels(): boolean {
    return this.#hooks.some((hook) => hook.readsTexels);
  }

  masksOf({ hooks }: Material): HookMasks {
    if (this.#hooks.length === 0) return UNHOOKED;
    const masks = { ...UNHOOKED };
    this.#hooks.forEach(({ tag, fades, shades }, slot) => {
      if (tag !== undefined && !hooks.includes(tag)) return;
      masks.hooks |= 1 << slot;
      masks.fadeHooks |= Number(fades) << slot;
      masks.shadeHooks |= Number(shades) << slot;
    });
    return masks;
  }

  /** Whether a material pass may change its opacity. */
  fades(material: Material): boolean {
    return this.masksOf(material).fadeHooks !== 0;
  }

  isHooked(material: Material): boolean {
    return this.masksOf(material).hooks !== 0;
  }

  isShadeHooked(material: Material): boolean {
    return this.masksOf(material).shadeHooks !== 0;
  }

  /** Whether any texel of a mesh may be opaque, and so go into the G-buffer. */
  maybeSolid(material: Material): boolean {
    return !isBlended(material) || linearColor(material.color)[3] >= OPAQUE || this.fades(material);
  }

  isDisplaced(material: Material): boolean {
    return this.#hooksOf(material).some(({ displaces }) => displaces);
  }

  /** Whether material passes leave each of its texels where it is, and as solid. */
  keepsShape(material: Material): boolean {
    return !this.hasHooks || this.#hooksOf(material).every(({ onlyColors }) => onlyColors);
  }

  rowOf(material: Material): number {
    const known = this.#rows.get(material);
    if (known !== undefined) return known;
    this.#checkHookNames(material);
    const row = this.#rows.size;
    this.#table.set(row, {
      ...material,
      ...this.masksOf(material),
      color: linearColor(material.color),
      blended: isBlended(material),
      cutoff: material.alpha === 'cutout' || isBlended(material) ? material.cutoff : 0,
      highlight: linearRgb(material.highlight),
      highlightCosine: Math.cos(radians(material.highlightSize)),
      rim: linearRgb(material.rim),
      emission: linearRgb(material.emission),
      hasTexture: material.texture !== undefined,
      textureWrap: material.texture?.wrap?.map((wrap) => WRAPS.indexOf(wrap)) ?? [0, 0],
      hasNearestTexture: material.texture?.filter === 'nearest',
      hasEmissionTexture: material.emissionTexture !== undefined,
      normalScale: material.normalTexture ? material.normalScale : 0,
      baseMapping: mappingOf(material.texture),
      normalMapping: mappingOf(material.normalTexture),
      emissionMapping: mappingOf(material.emissionTexture),
      customMapping: mappingOf(material.customTexture),
      ramp: material.ramp ? this.#rampRowOf(material.ramp) : -1,
    });
    this.#rows.set(material, row);
    this.#noteTraits(material);
    return row;
  }

  /** Forgets every row. All records that hold one must then be written again. */
  clear(): void {
    this.#rows.clear();
    this.#rampRows.clear();
  }

  flush(): Bindings {
    return { materials: this.#table.flush(), materialRamps: viewOf(this.#ramps) };
  }

  #hooksOf({ hooks }: Material): HookUse[] {
    return this.#hooks.filter(({ tag }) => tag === undefined || hooks.includes(tag));
  }

  dispose(): void {
    this.#table.dispose();
    this.#ramps.destroy();
  }

  /** A scene may also be drawn by a graph that lacks a node, so only a likely slip is a warning. */
  #checkHookNames({ hooks: names }: Material): void {
    for (const name of names) {
      if (this.#checkedNames.has(name)) continue;
      this.#checkedNames.add(name);
      const tags = this.#hooks.flatMap(({ tag }) => tag ?? []);
      const nearest = tags.includes(name) ? undefined : nearestName(name, tags);
      if (nearest === undefined) continue;
      const warning = `A material's hooks name "${name}", which is no material pass of the graph. Did you mean "${nearest}"?`;
      log('warn', 'hooks', warning);
      console.warn(warning);
    }
  }

  #noteTraits(material: Material): void {
    const { texture, normalTexture, emissionTexture } = material;
    const { emission, highlight, rim, unlit, ramp } = material;
    const shows = (color: Color): boolean => linearRgb(color).some((part) => part !== 0);
    this.#traits.note('HAS_TEXTURES', (texture ?? emissionTexture) !== undefined);
    this.#traits.note('HAS_NORMAL_TEXTURES', normalTexture !== undefined);
    this.#traits.note('HAS_UV_MAPPINGS', [texture, normalTexture, emissionTexture].some(isMapped));
    this.#traits.note('HAS_EMISSION', shows(emission));
    this.#traits.note('HAS_HIGHLIGHTS', shows(highlight));
    this.#traits.note('HAS_RIMS', shows(rim));
    this.#traits.note('HAS_UNLIT', unlit);
    this.#traits.note('HAS_MATERIAL_RAMPS', ramp !== undefined);
  }

  #rampRowOf(ramp: Gradient): number {
    const known = this.#rampRows.get(ramp);
    if (known !== undefined) return known;
    if (!isGradient(ramp)) {
      throw new InkpassError(
        "A material's ramp must be an image, or stops [[place, colour], …] with places rising from 0 to 1.",
      );
    }
    const row = this.#rampRows.size;
    checkCount(row + 1, this.#device.limits.maxTextureDimension2D, 'The scene has', 'ramps');
    if (row === this.#ramps.height) {
      this.#ramps.destroy();
      this.#ramps = createRamps(this.#device, row * 2);
      for (const [other, at] of this.#rampRows) writeRamp(this.#device, this.#ramps, at, other);
    }
    writeRamp(this.#device, this.#ramps, row, ramp);
    this.#rampRows.set(ramp, row);
    return row;
  }
}

function isMapped(texture: Texture | undefined): boolean {
  return texture?.uvSet === 1 || texture?.uvTransform !== undefined;
}

/** A `UvMapping` of wgsl/lib/scene.wgsl. */
function mappingOf(texture: Texture | undefined): object {
  return { ...uvRowsOf(texture?.uvTransform), uvSet: texture?.uvSet ?? 0 };
}

/** `NO_OUTLINE` in wgsl/lib/ids.wgsl. */
const NO_OUTLINE = 0xffffffff;

/** Above every object's own id. */
const FIRST_GROUP = 0x40000000;

/** The outline id of an object, or 0 if it is the object's own id. */
export function outlineIdOf(object: {
  material: Material;
  outlineGroup: number | undefined;
}): number {
  if (!object.material.outline) return NO_OUTLINE;
  return object.outlineGroup === undefined ? 0 : FIRST_GROUP + object.outlineGroup;
}
