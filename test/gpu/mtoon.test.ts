import {
  boxGeometry,
  createImage,
  material,
  mtoonMaterial,
  orthographicCamera,
  pixelAt,
  Scene,
  sphereGeometry,
  transform,
} from 'inkpass';
import { antialias, hullOutline, mtoonGraph, toonGraph } from 'inkpass/passes';
import { expect, test } from 'vitest';
import { pixelsOf } from '../support/filter.ts';
import { cameraFor, chain, expectPixel, largestDifference, wall } from '../support/gpu.ts';

function sceneOf(...meshes) {
  const camera = orthographicCamera({ position: [0, 0, 5], target: [0, 0, 0], height: 4 });
  const scene = new Scene({ camera, ambient: [0, 0, 0] });
  for (const mesh of meshes) scene.meshes.add(mesh);
  return scene;
}

/** A sun at this n·l to a wall. */
const sunAt = (facing) => ({
  kind: 'directional' as const,
  direction: [-Math.sqrt(1 - facing ** 2), 0, -facing] as const,
});
const sheet = (settings, mtoon, z = 0) =>
  wall([4, 4], [0, 0, z], { material: mtoonMaterial(settings, mtoon) });
const camera = (side = 16) => cameraFor(mtoonGraph(), [side, side]);

test('n·l = 0.05 is 0.75 lit, and the rest is shade; ambient light falls on the lit colour', async () => {
  const shoot = await camera();
  const scene = sceneOf(sheet({}, {}));
  scene.lights.add(sunAt(0.05));
  expectPixel(await shoot(scene), 8, 8, [0.75, 0.75, 0.75, 1]);
  const settings = { color: [1, 0, 0], emission: [0, 0.125, 0] } as const;
  scene.meshes.items[0].set({
    material: mtoonMaterial(settings, { shade: [0, 0, 1], shift: -0.1 }),
  });
  scene.ambient = [0.5, 0.5, 0.5];
  expectPixel(await shoot(scene), 8, 8, [0.75, 0.125, 0.75, 1]);
});

test('n·v = 0.5 has a rim of 0.03125, and a power of 0 gives no NaN', async () => {
  const shoot = await camera();
  const rim = { rim: [1, 1, 1], rimLighting: 0 };
  const turned = { transform: transform({ rotation: [30, 0, 0] }) };
  expectPixel(await shoot(sceneOf({ ...sheet({}, rim), ...turned })), 8, 8, [0.03125], 3e-4);
  expectPixel(
    await shoot(sceneOf({ ...sheet({}, { ...rim, rimPower: 0 }), ...turned })),
    8,
    8,
    [1],
  );
  expect(
    (await shoot(sceneOf(sheet({}, { ...rim, rimPower: 0 })))).data.every(Number.isFinite),
  ).toBe(true);
});

test("the top of a ball shows the top of its matcap, and its right the matcap's right", async () => {
  const image = createImage([2, 2], (x, y) => [x, 1 - y, 0, 1]);
  const look = mtoonMaterial({}, { matcapTexture: { image }, rimLighting: 0 });
  const picture = await (
    await camera(32)
  )(sceneOf({ geometry: sphereGeometry(2), material: look }));
  expectPixel(picture, 26, 6, [1, 1, 0], 0.01);
  expectPixel(picture, 6, 26, [0, 0, 0], 0.01);
});

test('UVs scroll and turn as specified, in the G-buffer too, and as far as their mask', async () => {
  const shoot = await camera();
  const texture = { image: createImage([2, 2], (x, y) => [x, y, 0, 1]), filter: 'nearest' };
  const corner = async (mtoon, time, port?) =>
    pixelAt(
      await shoot(
        sceneOf(sheet({ texture, emissionTexture: texture, emission: '#ffffff' }, mtoon)),
        { time },
        port,
      ),
      4,
      4,
    ).slice(0, 2);
  expect(await corner({ scroll: [0.5, 0] }, 0)).toEqual([0, 0]);
  expect(await corner({ scroll: [0.5, 0] }, 30 * 86_400 + 1)).toEqual([1, 0]);
  expect(await corner({ scroll: [0, 0.5] }, 1, 'surface.albedo')).toEqual([0, 1]);
  // (-0.25, -0.25) from the middle turns to (-0.25, 0.25).
  expect(await corner({ spin: Math.PI / 2 }, 1)).toEqual([0, 1]);
  const mask = (blue) => ({ image: createImage([1, 1], () => [0, 0, blue, 1]) });
  expect(await corner({ scroll: [0.5, 0], motionTexture: mask(0) }, 1)).toEqual([0, 0]);
  expect(await corner({ scroll: [0.5, 0], motionTexture: mask(1) }, 1)).toEqual([1, 0]);
});

test.for([0, 1])(
  "a masked scroll of UV set %i moves a cut-out's holes and its shadow, only where the mask lets it",
  async (uvSet) => {
    const shoot = await camera(32);
    // The left half is a hole, and only the top half moves.
    const texture = { image: createImage([2, 1], (x) => [1, 1, 1, x]), filter: 'nearest', uvSet };
    const mask = createImage([1, 2], (_, y) => [0, 0, 1 - y, 1]);
    const motion = { scroll: [0.5, 0], motionTexture: { image: mask, filter: 'nearest' } };
    const look = mtoonMaterial(
      { texture, alpha: 'cutout', color: [1, 0, 0] } as any,
      motion as any,
    );
    const lace = wall([2, 4], [-1, 0, 2], { material: look });
    const scene = sceneOf(
      { ...lace, geometry: { ...lace.geometry, uvs2: lace.geometry.uvs } },
      wall([4, 4], [0, 0, 0], { material: mtoonMaterial() }),
    );
    // The lace's shadow falls on the right half of the wall.
    scene.lights.add({ kind: 'directional', direction: [1, 0, -1], shadows: true });
    const [white, red, black] = [
      [1, 1, 1],
      [1, 0, 0],
      [0, 0, 0],
    ];
    const atRest = [white, red, white, black];
    const expectRow = (picture, y, colors) =>
      colors.forEach((color, at) => expectPixel(picture, 4 + 8 * at, y, color));

    const before = await shoot(scene, { time: 0 });
    expectRow(before, 8, atRest);
    expectRow(before, 24, atRest);
    const after = await shoot(scene, { time: 1 });
    expectRow(after, 8, [red, white, black, white]);
    expectRow(after, 24, atRest);
    expectRow(await shoot(scene, { time: 1 }, 'surface.albedo'), 8, [red, white]);
  },
);

test("MToon's own textures read the set of UVs that they name, which moves as the first does", async () => {
  const shoot = await camera();
  const image = createImage([2, 2], (x, y) => [x, y, 0, 1]);
  const shadeAt = async (uvSet, time) => {
    const shadeTexture = { image, filter: 'nearest', uvSet };
    const mesh = sheet({}, { shade: '#ffffff', shadeTexture, scroll: [0.5, 0] });
    const uvs2 = mesh.geometry.uvs!.map((part) => 1 - part);
    const scene = sceneOf({ ...mesh, geometry: { ...mesh.geometry, uvs2 } });
    scene.lights.add(sunAt(-0.5));
    return pixelAt(await shoot(scene, { time }), 4, 4).slice(0, 2);
  };
  expect([await shadeAt(0, 0), await shadeAt(0, 1)]).toEqual([
    [0, 0],
    [1, 0],
  ]);
  expect([await shadeAt(1, 0), await shadeAt(1, 1)]).toEqual([
    [1, 1],
    [0, 1],
  ]);
});

test('blends go by their queue whatever their depth, and one that writes depth hides later ones', async () => {
  const shoot = await camera();
  const pane = (emission, mtoon, z) => sheet({ color: [0, 0, 0, 0.5], emission }, mtoon, z);
  const [red, green] = [
    [1, 0, 0],
    [0, 1, 0],
  ];
  const seen = (near, far) => shoot(sceneOf(pane(red, near, 1), pane(green, far, 0)));
  expectPixel(await seen({ queue: 0 }, { queue: -1 }), 8, 8, [0.5, 0.25, 0, 0.75]);
  expectPixel(await seen({ queue: -1 }, { queue: 0 }), 8, 8, [0.25, 0.5, 0, 0.75]);
  expectPixel(await seen({ depthWrite: true }, {}), 8, 8, [0.5, 0, 0, 0.5]);
});

test('MToon takes shadows, hides behind other things, and leaves their pixels as toon has them', async () => {
  const scene = sceneOf(
    sheet({}, { shade: [0, 0, 0.5] }),
    wall([1, 4], [0.5, 0, 1], { material: material({ color: '#c08040' }) }),
  );
  scene.lights.add({ ...sunAt(Math.SQRT1_2), shadows: true });
  const picture = await (await camera(32))(scene);
  expectPixel(picture, 12, 16, [0, 0, 0.5]);
  expectPixel(picture, 3, 16, [1, 1, 1]);
  const ramped = await (await cameraFor(toonGraph(), [32, 32]))(scene);
  expect(largestDifference(pixelAt(picture, 20, 16), pixelAt(ramped, 20, 16))).toBeLessThan(1e-3);
  const { passes } = await (await camera()).renderer.explain({ scene });
  expect(
    passes.filter(({ nodes }) => nodes.some((node) => node.includes('forward.shadows'))),
  ).toEqual([]);
});

test.each([
  ['MToon, in the world', { outline: 'world', outlineWidth: 0.1 }, {}],
  ['MToon, on the screen', { outline: 'screen', outlineWidth: 0.025 }, {}],
  ['any mesh, in the world', undefined, { width: 0.1, units: 'world' }],
  ['any mesh, in pixels', undefined, { width: 4 }],
])('a unit sphere has a ring from 1 to 1.1: %s', async (_, mtoon: any, settings) => {
  const look = mtoon ? mtoonMaterial({}, mtoon) : material();
  const shoot = await cameraFor(chain([hullOutline, { ink: '#000000', ...settings }]), [160, 160]);
  const picture = await shoot(sceneOf({ geometry: sphereGeometry(1, 96), material: look }));
  for (const [x, y] of pixelsOf([160, 160])) {
    const radius = Math.hypot(x - 79.5, y - 79.5) / 40;
    if (Math.abs(radius - 1) < 0.03 || Math.abs(radius - 1.1) < 0.03) continue;
    expectPixel(picture, x, y, [...Array(3).fill(Number(radius < 1)), Number(radius < 1.1)], 0.02);
  }
});

test('no background shows between a smoothed surface and its hull', async () => {
  const shoot = await cameraFor(chain(antialias, [hullOutline, { width: 4 }]), [80, 80]);
  const picture = await shoot(sceneOf({ geometry: sphereGeometry(1.5, 96) }));
  const within = pixelsOf([80, 80]).filter(([x, y]) => Math.hypot(x - 39.5, y - 39.5) < 32);
  expect(Math.min(...within.map(([x, y]) => pixelAt(picture, x, y)[3]))).toBeGreaterThan(0.99);
});

test("a cube's hull has no gap at its corners, and a width texture's green thins it", async () => {
  const shoot = await cameraFor(
    chain([hullOutline, { ink: '#000000', width: 0.25, units: 'world' }]),
    [64, 64],
  );
  const picture = await shoot(sceneOf({ geometry: boxGeometry([2, 2, 2]) }));
  for (const [x, y] of [
    [13, 13],
    [50, 13],
    [13, 50],
    [50, 50],
    [32, 13],
  ])
    expectPixel(picture, x, y, [0, 0, 0, 1], 0.02);
  expectPixel(picture, 10, 32, [0, 0, 0, 0]);

  const outlineTexture = { image: createImage([1, 1], () => [1, 0.5, 1, 1]) };
  const look = mtoonMaterial({}, { outline: 'world', outlineWidth: 1, outlineTexture });
  const thinned = await shoot(sceneOf({ geometry: sphereGeometry(1), material: look }));
  expect([pixelAt(thinned, 10, 32)[3], pixelAt(thinned, 5, 32)[3]]).toEqual([1, 0]);
});
