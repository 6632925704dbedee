// The corpus's VRM files, beside three-vrm's pictures of them. docs/techniques/mtoon.md explains the settings.

import { VRMLoaderPlugin, VRMUtils } from '@pixiv/three-vrm';
import { boundsOf, encodeSrgb, express, Figure, orthographicCamera, pixelAt, Scene } from 'inkpass';
import { loadModel } from 'inkpass/assets';
import { mtoonGraph } from 'inkpass/passes';
import * as three from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { commands } from 'vitest/browser';
import { pixelsOf } from '../../support/filter.ts';
import { cameraFor } from '../../support/gpu.ts';

const SIDE = 192;
const TO_SUN = [-0.5, 0.4, 0.77] as const;
const [SUN, SKY] = [0.7, 0.2];

async function theirPicture(bytes, { position, target, height }, { time, weights }) {
  const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
  const { vrm } = (await loader.parseAsync(bytes.buffer, '')).userData;
  VRMUtils.rotateVRM0(vrm);
  for (const [name, weight] of Object.entries(weights))
    vrm.expressionManager.setValue(name, weight);
  vrm.update(time);
  vrm.scene.traverse((mesh) => {
    // Inkpass has no metals, and lights what is not MToon by its colour alone.
    const { isMeshStandardMaterial, map, color, side, emissive, emissiveMap } = mesh.material ?? {};
    if (isMeshStandardMaterial)
      mesh.material = new three.MeshLambertMaterial({ map, color, side, emissive, emissiveMap });
  });
  // three-vrm decodes the emission of 0.x, which is linear already.
  for (const { emissive } of vrm.meta.metaVersion === '0' ? vrm.materials : []) {
    emissive.fromArray(emissive.toArray().map((part) => part ** (1 / 2.2)));
  }
  // three.js divides diffuse light by π.
  const sun = new three.DirectionalLight(0xffffff, SUN * Math.PI);
  sun.position.set(...TO_SUN);
  const scene = new three.Scene().add(
    vrm.scene,
    sun,
    new three.AmbientLight(0xffffff, SKY * Math.PI),
  );
  const camera = new three.OrthographicCamera(
    -height / 2,
    height / 2,
    height / 2,
    -height / 2,
    0.1,
    100,
  );
  camera.position.fromArray(position);
  camera.lookAt(new three.Vector3().fromArray(target));
  const renderer = new three.WebGLRenderer({ canvas: new OffscreenCanvas(SIDE, SIDE) });
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  const data = new Uint8Array(4 * SIDE * SIDE);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, data);
  renderer.dispose();
  return (x, y) => [...data.subarray(4 * ((SIDE - 1 - y) * SIDE + x)).subarray(0, 3)];
}

/** Undefined without the corpus. `edit` may change the file's text, but not its length. */
async function corpusFile(name, edit = (text) => text) {
  const base64 = await (commands as any).readCorpus(`vrm/${name}.vrm`);
  if (base64 === null) return undefined;
  return Uint8Array.from<string>(edit(atob(base64)), (letter) => letter.charCodeAt(0));
}

/** For each pixel that either draws, the sRGB bytes of both. */
async function sideBySide(bytes, { time = 0, weights = {} }) {
  const model = await loadModel('a.vrm', { read: async () => bytes });
  const { min, max } = boundsOf(model.meshes);
  const [x, y, z] = min.map((low, axis) => (low + max[axis]) / 2);
  const height = 1.1 * Math.max(max[0] - min[0], max[1] - min[1]);
  const camera = orthographicCamera({
    position: [x + 2, y + 1, z + 10],
    target: [x, y, z],
    height,
    far: 100,
  });
  const scene = new Scene({ camera, ambient: [SKY, SKY, SKY] });
  scene.lights.add({
    kind: 'directional',
    direction: TO_SUN.map((part) => -part) as any,
    intensity: SUN,
  });
  express(new Figure(scene, model), weights);
  const graph = mtoonGraph();
  graph.node('antialias').bypass = true;
  graph.node('toon').set({
    ramp: [
      [0, '#000000'],
      [1, '#ffffff'],
    ],
  });

  const ours = await (await cameraFor(graph, [SIDE, SIDE]))(scene, { time });
  const theirs = await theirPicture(bytes, camera, { time, weights });
  const drawn = pixelsOf([SIDE, SIDE]).filter(
    ([column, row]) => pixelAt(ours, column, row)[3] > 0 || theirs(column, row).some(Boolean),
  );
  return drawn.map(([column, row]) => ({
    own: pixelAt(ours, column, row).map((value) => 255 * encodeSrgb(Math.min(value, 1))),
    other: theirs(column, row),
  }));
}

test.for([
  { file: 'cool_loops', weights: {} },
  { file: 'cool_loops', weights: { blink: 1 } },
  { file: 'VRMC_materials_mtoon_UV_Animation_Test', time: 0.3, weights: {} },
  { file: 'VRMC_vrm_expressions_isBinary_Overrides', weights: { happy: 0.4, blink: 0.6 } },
  { file: 'VRMC_vrm_expressions_isBinary_Overrides', weights: { happy: 0.6, blink: 0.6 } },
  { file: 'mtoon1_2_20_61_vrm0', weights: {} },
])('$file with $weights', async (moment, { skip }) => {
  const pixels = await sideBySide((await corpusFile(moment.file)) ?? skip(), moment);
  const errors = pixels.map(({ own, other }) =>
    Math.max(...other.map((value, channel) => Math.abs(value - own[channel]))),
  );
  errors.sort((first, second) => first - second);
  expect(errors.length).toBeGreaterThan(1000);
  expect(errors[Math.floor(0.9 * errors.length)]).toBeLessThan(2);
});

test('an outline in the world covers the same pixels', async ({ skip }) => {
  const outlined = (text) =>
    text
      .replace('"_OutlineWidthMode":0', '"_OutlineWidthMode":1')
      .replace('"_OutlineWidth":0.5', '"_OutlineWidth":4.0')
      .replace('"_OutlineColor":[0.0,0.0', '"_OutlineColor":[0.0,1.0');
  const pixels = await sideBySide((await corpusFile('cool_loops', outlined)) ?? skip(), {});
  const isInk = ([red, green, blue]: number[]) => green > 188 && red + blue < 0.5 * green;
  const inked = pixels.filter(({ own, other }) => isInk(own) || isInk(other));
  const shared = inked.filter(({ own, other }) => isInk(own) && isInk(other));
  expect(shared.length).toBeGreaterThan(1000);
  expect(shared.length / inked.length).toBeGreaterThan(0.99);
});
