import type { Color } from '../base/color.ts';
import type { Gradient } from '../base/gradient.ts';
import type { Image } from '../base/image.ts';
import { withDefaults } from '../base/settings.ts';
import { radians, type Vec2, type Vec3, type Vec4 } from '../base/vector.ts';

/** What a texture shows outside 0 to 1. */
export type Wrap = 'repeat' | 'mirror-repeat' | 'clamp-to-edge';

/** Scales texture coordinates, then turns them about the image's top left, then moves them. */
export interface UvTransform {
  readonly scale?: Vec2;
  /** In degrees, counter-clockwise: the image then looks turned clockwise. */
  readonly rotation?: number;
  readonly offset?: Vec2;
}

/** An image on a mesh. By default it repeats and is filtered, with mips. */
export interface Texture {
  readonly image: Image;
  /** Where a texel is larger than a pixel. */
  readonly filter?: 'linear' | 'nearest';
  /** Where a texel is smaller than a pixel. */
  readonly minFilter?: 'linear' | 'nearest';
  /** Whether to blend two mips, take the nearer, or always read the image itself. */
  readonly mips?: 'linear' | 'nearest' | 'none';
  readonly wrap?: readonly [u: Wrap, v: Wrap];
  /** 0, the default, reads the geometry's `uvs`, and 1 its `uvs2`. */
  readonly uvSet?: 0 | 1;
  readonly uvTransform?: UvTransform;
}

/** How a mesh or a sprite takes light. A value: to change a look, assign a new material. */
export interface Material {
  /** What a model's file calls it. `encodeGlb` saves it, and drawing ignores it. */
  readonly name?: string;
  /** Multiplies the texture and the vertex colours, or a sprite's art. */
  readonly color: Color;
  /** In sRGB. Meshes only. */
  readonly texture: Texture | undefined;
  /** A normal map whose red points to the image's right, and green to its top. Meshes only. */
  readonly normalTexture: Texture | undefined;
  /** Multiplies the slopes of `normalTexture`. */
  readonly normalScale: number;
  /** `auto` blends a sprite's soft texels, and a mesh whose `color` is translucent. */
  readonly alpha: 'auto' | 'opaque' | 'cutout' | 'blend';
  /** A cut-out keeps the texels whose alpha is at least this. */
  readonly cutoff: number;
  readonly doubleSided: boolean;
  /** Replaces the lighting pass's ramp. */
  readonly ramp: Gradient | undefined;
  /** Colour of the hard-edged highlight. Black has none. */
  readonly highlight: Color;
  /** Angular radius of the highlight, in degrees. */
  readonly highlightSize: number;
  /** Colour of the band along the silhouette. Black has none. */
  readonly rim: Color;
  /** The rim covers the surface where n·v is below this. */
  readonly rimWidth: number;
  /** Light given off. Components above 1 are allowed. */
  readonly emission: Color;
  /** Multiplies `emission`. Meshes only. */
  readonly emissionTexture: Texture | undefined;
  /** Shows the colour as it is, whatever the lights. */
  readonly unlit: boolean;
  /** False opts out of the outline pass. */
  readonly outline: boolean;
  /** The material passes that apply to it, by node name. One that the graph lacks is ignored. */
  readonly hooks: readonly string[];
  /** Four numbers for any pass to read: see `inkpass::custom`. */
  readonly custom: Vec4;
  /** An image of plain numbers, for hooks and passes that draw the mesh: see `customTexel`. */
  readonly customTexture?: Texture;
  /** Settings for passes that shade it themselves, by name. The meshes of a batch share them. */
  readonly extensions?: Readonly<Record<string, unknown>>;
}

export const defaultMaterial: Material = {
  name: undefined,
  color: '#ffffff',
  texture: undefined,
  normalTexture: undefined,
  normalScale: 1,
  alpha: 'auto',
  cutoff: 0.5,
  doubleSided: false,
  ramp: undefined,
  highlight: '#000000',
  highlightSize: 12,
  rim: '#000000',
  rimWidth: 0.3,
  emission: '#000000',
  emissionTexture: undefined,
  unlit: false,
  outline: true,
  hooks: [],
  custom: [0, 0, 0, 0],
  customTexture: undefined,
  extensions: undefined,
};

/** A material, with defaults for whatever is left out. */
export function material(settings: Partial<Material> = {}): Material {
  return withDefaults('A material', defaultMaterial, settings);
}

/** In a fixed order, with undefined for those that it lacks. */
export function texturesOf(source: Material): (Texture | undefined)[] {
  return [source.texture, source.normalTexture, source.emissionTexture, source.customTexture];
}

/** The new u and v, each as its dot product with (u, v, 1). */
export function uvRowsOf(transform: UvTransform = {}): { u: Vec3; v: Vec3 } {
  const { scale = [1, 1], rotation = 0, offset = [0, 0] } = transform;
  const [cos, sin] = [Math.cos(radians(rotation)), Math.sin(radians(rotation))];
  // As v points down, the signs of the sines look reversed.
  return {
    u: [cos * scale[0], sin * scale[1], offset[0]],
    v: [-sin * scale[0], cos * scale[1], offset[1]],
  };
}
