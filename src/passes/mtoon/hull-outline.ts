import {
  drawPass,
  fullscreenPass,
  param,
  port,
  subgraph,
  vertexAttribute,
  type Draw,
} from 'inkpass';
import shader from '../../../wgsl/passes/mtoon/hull.wgsl';
import seamShader from '../../../wgsl/passes/mtoon/seam.wgsl';
import { antialias } from '../antialias.ts';
import { lightTiles } from '../light-tiles.ts';
import { overlay, overlayOutputs } from '../overlay.ts';
import { isMToon, mtoonBatches } from './bindings.ts';
import { mitresOf } from './mitres.ts';

const hulls = drawPass({
  name: 'hull-outline-draw',
  shader,
  inputs: { scene: port.scene(), depth: port.depth(), lightTiles: port.buffer('u32') },
  outputs: overlayOutputs,
  params: {
    width: param.float(2, { min: 0, max: 32, doc: 'For materials that are not MToon.' }),
    units: param.enum('pixels', {
      choices: ['pixels', 'world'],
      doc: 'Of `width`. Pixels are CSS pixels.',
    }),
    ink: param.color('#1c1626', { doc: 'For those materials: colour and opacity.' }),
    mtoonScale: param.float(1, { min: 0, max: 8, doc: "Multiplies MToon materials' own widths." }),
  },
  attributes: {
    outward: vertexAttribute('vec4f', mitresOf),
    outlineWidth: vertexAttribute('f32', 'outlineWidth', { default: 1 }),
  },
  draws({ scene, params }) {
    const plain = params.width > 0 ? scene.meshes.filter((batch) => !isMToon(batch)) : [];
    const outlined = mtoonBatches(scene.meshes).filter(({ mtoon }) => mtoon.outline !== 'none');
    return [
      ...plain.map((batch): Draw => ({
        ...batch,
        vertex: 'plainHull',
        fragment: 'plainInk',
        cullMode: 'front',
      })),
      ...outlined.flatMap(({ mtoon, isBlended, draw }): Draw[] => [
        ...(isBlended && mtoon.depthWrite ? [{ ...draw, vertex: 'surface' }] : []),
        { ...draw, vertex: 'mtoonHull', fragment: 'mtoonInk', cullMode: 'front' },
      ]),
    ];
  },
});

const seam = fullscreenPass({
  name: 'hull-outline-seam',
  shader: seamShader,
  inputs: {
    color: port.color(),
    depth: port.depth(),
    ink: port.color(),
    smoothInk: port.color(),
    inkDepth: port.depth(),
  },
  outputs: { color: port.color({ keepsColors: true }) },
});

/** MToon's outlines, and the same for any other mesh. */
export const hullOutline = subgraph({
  name: 'hull-outline',
  doc: "Outlines meshes with their own back faces, pushed out: by an MToon material's settings, or else its own.",
  inputs: { scene: port.scene(), color: port.color(), depth: port.depth() },
  outputs: { color: port.color() },
  params: hulls.params,
  build(context) {
    const { graph } = context;
    const { scene, color, depth } = context.inputs;
    const tiles = graph.add('lights', lightTiles, { scene, depth }).out;
    const { ink, inkDepth } = graph.add('main', hulls, { scene, depth, ...tiles }).out;
    const smoothInk = graph.add('smooth', antialias, { color: ink }).out.color;
    const closed = graph.add('seam', seam, { color, depth, ink, smoothInk, inkDepth }).out;
    return { color: overlay(context, { ...closed, depth, ink: smoothInk, inkDepth }) };
  },
});
