import {
  clamp,
  createImage,
  drawPass,
  fullscreenPass,
  param,
  port,
  subgraph,
  valueNoise,
} from 'inkpass';
import brushShader from '../../../wgsl/passes/strokes/brush.wgsl';
import inkShader from '../../../wgsl/passes/strokes/ink.wgsl';
import { overlay } from '../overlay.ts';
import { posedVertices } from '../posed-vertices.ts';
import { chain, cut, find, link, MARK, phaseParams } from './lines.ts';

/** A dry brush on rough paper, whose tooth breaks the stroke at its sides and where its load is low. */
const DRY_BRUSH = createImage([1024, 32], (x, y) => {
  const [along, across] = [x / 1024, (y + 0.5) / 32];
  const noise = (columns: number, rows: number, seed: number): number =>
    valueNoise(along * columns, across * rows, seed, columns) - 0.5;
  const [load, streak, tooth] = [noise(6, 0, 1), noise(20, 13, 2), noise(64, 4, 3)];
  const contact = 0.5 - 1.2 * Math.abs(across - 0.5) + 0.8 * load + 0.4 * streak + 2 * tooth;
  return [1, 1, 1, clamp(0.5 + 4 * contact, 0, 1)];
});

const weightOf = (lines: string, value: number): ReturnType<typeof param.float> =>
  param.float(value, {
    min: 0,
    max: 4,
    doc: `Multiplies the width of ${lines}. 0 leaves them out.`,
  });

const brush = drawPass({
  name: 'strokes-brush',
  shader: brushShader,
  inputs: { marks: port.buffer(MARK), counts: port.buffer('u32') },
  outputs: { coverage: port.data({ format: 'rg16float', scratch: true }) },
  params: {
    width: param.float(2.5, { min: 0, max: 32, doc: 'In CSS pixels, as are the other lengths.' }),
    contours: weightOf('contours', 1),
    creases: weightOf('creases', 0.6),
    borders: weightOf('borders', 0.8),
    materials: weightOf('the lines between materials', 0.5),
    taper: param.float(14, { min: 0, max: 200, doc: 'The length over which an end thins.' }),
    pressure: param.float(0.25, { min: 0, max: 1, doc: 'How much the width swells and shrinks.' }),
    wobble: param.float(0.6, { min: 0, max: 8, doc: 'How far the hand strays.' }),
    overshoot: param.float(0, { min: 0, max: 40, doc: 'How far a stroke runs past a corner.' }),
    brush: param.texture(DRY_BRUSH, {
      content: 'data',
      doc: 'One period of a stroke, from left to right. Red times alpha is its cover.',
    }),
    texture: param.float(0, { min: 0, max: 1, doc: 'How much `brush` shows.' }),
    dash: param.float(0, { min: 0, max: 200, doc: 'From one dash to the next. 0 has none.' }),
    hidden: param.float(0, {
      min: 0,
      max: 1,
      doc: 'The opacity of hidden lines, which are dashed.',
    }),
    shortest: param.float(3, { min: 0, max: 100, doc: 'Shorter strokes are left out.' }),
    period: phaseParams.period,
  },
  draws: () => [
    { vertex: 'place', fragment: 'paint', indirect: { input: 'counts' }, blend: 'max' },
  ],
});

const ink = fullscreenPass({
  name: 'strokes-ink',
  shader: inkShader,
  inputs: { coverage: port.data(), depth: port.depth() },
  outputs: { ink: port.color(), inkDepth: port.depth({ format: 'r32float', scratch: true }) },
  params: { ink: param.color('#1c1626', { doc: 'Colour and opacity.' }) },
});

/**
 * After Bénard and Hertzmann, "Line Drawings from 3D Models: A Tutorial" (2019), and Kalnins and
 * others, "Coherent Stylized Silhouettes" (2003).
 */
export const strokes = subgraph({
  name: 'strokes',
  doc: "Finds the meshes' contours, creases and borders, chains them, and draws them with a brush.",
  inputs: {
    scene: port.scene(),
    color: port.color(),
    depth: port.depth(),
    normal: port.normal(),
    object: port.id(),
  },
  outputs: { color: port.color(), marks: chain.outputs.marks },
  params: { ...ink.params, ...brush.params, ...find.params, ...link.params, ...phaseParams },
  build(context) {
    const { graph } = context;
    const { scene, color, depth, normal, object } = context.inputs;
    const pastVertices = graph.history('pastVertices', 'buffer');
    const pastMemory = graph.history('pastMemory', 'buffer');
    const past = { pastVertices: pastVertices.previous, pastMemory: pastMemory.previous };

    const { vertices } = graph.add('posed', posedVertices, { scene }).out;
    const { segments } = graph.add('find', find, { vertices }).out;
    const pieces = graph.add('cut', cut, {
      vertices,
      segments,
      depth,
      normal,
      object,
      ...past,
    }).out;
    const { links } = graph.add('link', link, pieces).out;
    const { marks, counts, memory } = graph.add('chain', chain, { ...pieces, links }).out;
    pastVertices.feed(vertices);
    pastMemory.feed(memory);

    const { coverage } = graph.add('brush', brush, { marks, counts }).out;
    const drawing = graph.add('ink', ink, { coverage, depth }).out;
    return { color: overlay(context, { color, depth, ...drawing }), marks };
  },
});
