// Users' models and maps as a look finds them.

import { boxGeometry, createImage, Graph, material, port } from 'inkpass';
import { encodeGlb, encodePng, loadMap, loadModel } from 'inkpass/assets';
import { Look, namedLook, namedLooks } from 'inkpass/looks';
import { expect, test } from 'vitest';
import { mapDemo } from '../../src/site/map-demo.ts';
import { modelDemo } from '../../src/site/model-demo.ts';
import { load, near, triangle } from '../support/gltf.ts';
import { folder, tmx } from '../support/tiled-maps.ts';

const MOMENT = { time: 0, size: [160, 90] } as const;
const lookOf = async (demo) => new Look(await demo.setup({}), { name: demo.title });

/** A box of side `size` whose base is at y = `size`, with a sword to its right. */
async function knight(size: number, color = '#ffffff') {
  const part = (node, sides) => ({
    node,
    geometry: boxGeometry(sides),
    material: material({ color }),
  });
  const bytes = await encodeGlb({
    nodes: [
      { name: 'Body', position: [0, 1.5 * size, 0] },
      { name: 'Sword', position: [size, 1.5 * size, 0] },
    ],
    parts: [part(0, [size, size, size]), part(1, [size, size / 10, size / 10])],
  });
  return lookOf(modelDemo('knight', await loadModel('k.glb', { read: async () => bytes })));
}

/** A house of 4×3 tiles, of four kinds, on a lawn. Tiles are 8 pixels. */
async function town() {
  const layer = (name, gids) =>
    `<layer name="${name}" width="4" height="4"><data encoding="csv">${gids.join()}</data></layer>`;
  const tileset =
    '<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="s.png"/></tileset>';
  const house = [1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 0, 0, 0, 0];
  const files = {
    's.png': encodePng(createImage([40, 8], () => [1, 1, 1, 1])),
    'a.tmx': tmx(tileset + layer('Lawn', Array(16).fill(5)) + layer('Solid 1', house), {
      width: 4,
      height: 4,
    }),
  };
  return lookOf(mapDemo('town', await loadMap('a.tmx', folder(files))).demo);
}

function picture() {
  const graph = new Graph();
  graph.output(graph.import('image', port.color()));
  return new Look({ graph });
}

test.each([...namedLooks.keys()])('the look %s fits a model, a map and an image', async (name) => {
  for (const look of [await knight(1), await town(), picture()]) {
    expect(await look.apply(namedLook(name))).toEqual([]);
    const count = look.stage.graph.nodes.length;
    await look.apply(namedLook(name));
    expect(look.stage.graph.nodes).toHaveLength(count);
  }
});

test("a model's body is in the middle, and a dark model gets more light", async () => {
  const [white, dark] = [await knight(1), await knight(1, '#404040')];
  white.shoot({ camera: { azimuth: 0, elevation: 0 } });
  white.stage.update!(MOMENT);
  const { camera, lights } = white.stage.scene as any;
  expect([camera.position[0], camera.target[0]]).toEqual(near([0, 0]));
  expect(lights.items[0].intensity).toBe(1);
  expect(dark.stage.scene!.lights.items[0].intensity).toBeGreaterThan(1);
});

test("an added pass suits each model's size, which the preset leaves out", async () => {
  const [small, large] = [await knight(1), await knight(100)];
  const fog = await small.add('fog');
  await small.add('ground');
  await large.apply(small.save());
  const { graph } = large.stage;
  expect(graph.node('fog').params.top).toBeCloseTo(100 * Number(fog.params.top), 3);
  expect(graph.node('ground').params.height).toBeCloseTo(100, 3);
});

test("a model's camera is where its node puts it, looking down its -z", async () => {
  const quarterTurnAboutY = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  const model = await load(
    [triangle],
    {},
    {
      cameras: [
        { name: 'Lens', type: 'perspective', perspective: { yfov: Math.PI / 6, znear: 0.5 } },
      ],
      nodes: [
        { mesh: 0 },
        { name: 'Side', camera: 0, translation: [4, 1, 0], rotation: quarterTurnAboutY },
      ],
      scenes: [{ nodes: [0, 1] }],
    },
  );
  const look = await lookOf(modelDemo('m', model));
  expect(look.shoot({ camera: 'Front' })).toEqual([expect.stringContaining('Choices: Side, Lens')]);
  look.shoot({ camera: 'Side' });
  look.stage.update!(MOMENT);
  expect(look.stage.scene!.camera).toMatchObject({
    position: near([4, 1, 0]),
    target: near([0.5, 1, 0]),
    fov: expect.closeTo(30, 4),
    near: 0.5,
  });
});

test('at night a house stands, with a lamp before it, and by day it is as it was', async () => {
  const look = await town();
  const { sprites, lights } = look.stage.scene!;
  const state = () => ({
    upright: sprites.items.filter(
      ({ stance, frame }) => stance === 'upright' && frame.rect[2] === 8,
    ).length,
    lights: lights.items.map(({ kind, position, intensity }) => ({ kind, position, intensity })),
  });
  const day = state();
  await look.apply(namedLook('night'));
  expect(state()).toMatchObject({
    upright: 12,
    lights: [{ kind: 'point', position: [2, 1.75, 4] }, { kind: 'directional' }],
  });
  look.restore();
  expect(state()).toEqual(day);
});

test("a map takes properties by a tile's id, hides layers, and names what is wrong", async () => {
  const look = await town();
  const { sprites, lights } = look.stage.scene!;
  expect(look.shoot({ properties: { '0.light': '#ff0000' }, hide: ['Lawn'] })).toEqual([]);
  expect([sprites.items.length, lights.items.length]).toEqual([12, 3]);
  expect(() => look.shoot({ properties: { 'Lawn.shadow': 'maybe' } })).toThrow(
    'must be true, false',
  );
  expect(() => look.shoot({ properties: { 'Lawn.shadw': 'true' } })).toThrow(
    'Did you mean "shadow"',
  );
  expect(lights.items).toHaveLength(3);
  expect(look.shoot({ properties: { 'Lwn.shadow': 'true' } })[0]).toContain('Did you mean "Lawn"');
});

test('an unseen shape casts no shadow at night, unless its layer is named', async () => {
  const shapes =
    '<objectgroup name="Object Layer 1"><object id="1" width="8" height="8"/></objectgroup>';
  const map = await loadMap('a.tmx', folder({ 'a.tmx': tmx(shapes, { width: 4, height: 4 }) }));
  const look = await lookOf(mapDemo('trigger', map).demo);
  const casters = () => look.stage.scene!.sprites.items.filter(({ shadow }) => shadow).length;
  await look.apply(namedLook('night'));
  expect(casters()).toBe(0);
  look.shoot({ properties: { 'Object Layer 1.shadow': 'true' } });
  expect(casters()).toBe(4);
});
