import { drawPass, materialPass, port, subgraph } from 'inkpass';
import forwardShader from '../../../wgsl/passes/mtoon/forward.wgsl';
import ownedShader from '../../../wgsl/passes/mtoon/owned.wgsl';
import uvShader from '../../../wgsl/passes/mtoon/uv-animation.wgsl';
import { forwardPass, lightingPass } from '../lighting.ts';
import { overlay, overlayOutputs } from '../overlay.ts';
import { toonModel } from '../toon.ts';
import { isMToon, mtoonBatches } from './bindings.ts';

const ramps = lightingPass({ ...toonModel, name: 'mtoon-ramps', skips: isMToon });

const owned = drawPass({
  name: 'mtoon-owned',
  shader: ownedShader,
  inputs: { scene: port.scene(), object: port.id() },
  outputs: { owned: port.data({ format: 'r8unorm', scratch: true }) },
  draws: ({ scene }) =>
    scene.inView.opaque
      .filter(isMToon)
      .map((batch) => ({ ...batch, vertex: 'place', fragment: 'mark' })),
});

const forward = forwardPass({
  name: 'mtoon-forward',
  shader: forwardShader,
  inputs: { owned: port.data() },
  outputs: overlayOutputs,
  draws: ({ scene }) =>
    mtoonBatches(scene.meshes).map(({ draw }) => ({ ...draw, vertex: 'place', fragment: 'paint' })),
});

/** Takes the place of `toon`, in a scene that has MToon materials. */
export const mtoon = subgraph({
  name: 'mtoon',
  doc: "Lights MToon materials by VRM's specification, and all others as toon does.",
  inputs: ramps.inputs,
  outputs: { color: port.color() },
  params: ramps.params,
  build(context) {
    const { graph, inputs } = context;
    const { scene, depth, normal, object, shadowMask, shadowTiles } = inputs;
    const { color } = graph.add('ramps', ramps, inputs).out;
    const mask = graph.add('owned', owned, { scene, object }).out;
    const lit = { scene, depth, normal, shadowMask, shadowTiles, ...mask };
    const { ink, inkDepth } = graph.add('forward', forward, lit).out;
    return { color: overlay(context, { color, depth, ink, inkDepth }) };
  },
});

/** `mtoonMaterial` names it among its hooks, as `uv-animation`. */
export const uvAnimation = materialPass({
  name: 'uv-animation',
  doc: "Scrolls and turns a mesh's UVs, at the speeds in its material's `custom`: along u, along v, and in radians. The blue of its `customTexture` multiplies them.",
  shader: uvShader,
});
