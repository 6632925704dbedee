import {
  boxGeometry,
  createImage,
  material,
  orthographicCamera,
  perspectiveCamera,
  pixelAt,
  planeGeometry,
  Scene,
  sphereGeometry,
  transform,
} from 'inkpass';
import { fog, strokePaths, strokes, toon } from 'inkpass/passes';
import { expect, test } from 'vitest';
import {
  cameraFor,
  chain,
  expectPixel,
  largestDifference,
  valuesOf,
  wall,
} from '../support/gpu.ts';

const PEN = {
  taper: 0,
  pressure: 0,
  wobble: 0,
  ink: [0, 0, 0],
  creases: 1,
  borders: 1,
  materials: 1,
};
const FRONT = orthographicCamera({ position: [0, 0, 5], target: [0, 0, 0], height: 4 });

function sceneOf(camera, ...meshes) {
  const scene = new Scene({ camera });
  for (const mesh of meshes) scene.meshes.add(mesh);
  return scene;
}

async function tracer(settings = {}, size = [128, 128]) {
  const shoot = await cameraFor(chain([strokes, { ...PEN, ...settings }]), size);
  const marks = (scene) => shoot(scene, {}, shoot.graph.node('strokes').out.marks as any);
  return { shoot, marks, paths: async (scene) => strokePaths(await marks(scene)) };
}

const lengthOf = (points) =>
  points
    .slice(1)
    .reduce((sum, [x, y], at) => sum + Math.hypot(x - points[at][0], y - points[at][1]), 0);

const lengthsByKind = (paths) =>
  paths.reduce(
    (sums, { kind, points }) => ({ ...sums, [kind]: (sums[kind] ?? 0) + lengthOf(points) }),
    {},
  );

test('n·v of 0.2 and -0.6 puts the contour a quarter of the way along an edge', async () => {
  const normal = (facing) => [Math.sqrt(1 - facing ** 2), 0, facing];
  const geometry = {
    positions: Float32Array.of(-1, 0, 0, 1, -1, 0, 1, 1, 0),
    normals: Float32Array.from([0.2, -0.6, -0.6].flatMap(normal)),
  };
  const paths = await (await tracer()).paths(sceneOf(FRONT, { geometry }));
  const { points } = paths.find(({ kind }) => kind === 'contours')!;
  expect(points.map(([x]) => x)).toEqual([expect.closeTo(48, 2), expect.closeTo(48, 2)]);
  expect(lengthOf(points)).toBeCloseTo(16, 2);
});

test('a unit sphere from 3 units gives one closed stroke, of radius 0.9428', async () => {
  const camera = perspectiveCamera({ position: [0, 1.8, 2.4], target: [0, 0, 0], fov: 50 });
  const paths = await (await tracer()).paths(sceneOf(camera, { geometry: sphereGeometry(1, 96) }));
  expect(paths.map(({ kind }) => kind)).toEqual(['contours']);
  const [{ points }] = paths;
  expect(largestDifference(points[0], points.at(-1)!)).toBeLessThan(1e-3);
  const unitsPerPixel = ((3 - 1 / 3) * Math.tan((25 * Math.PI) / 180)) / 64;
  for (const [x, y] of points)
    expect(Math.hypot(x - 64, y - 64) * unitsPerPixel).toBeCloseTo(0.9428, 2);
});

test('a cube from (4, 3, 2) has 9 visible edges and 3 hidden ones', async () => {
  const camera = perspectiveCamera({ position: [4, 3, 2], target: [0, 0, 0], fov: 45 });
  const scene = sceneOf(camera, { geometry: boxGeometry([2, 2, 2]) });
  const { marks, paths } = await tracer({ cornerAngle: 0 }, [256, 256]);
  const seen = (await paths(scene)).filter(({ points }) => lengthOf(points) > 6);
  expect(seen.map(({ kind }) => kind).sort()).toEqual([
    ...Array(6).fill('contours'),
    ...Array(3).fill('creases'),
  ]);
  const starts = (await marks(scene)).elements.filter(
    ({ flags, seen: bits }) => flags & 2 && bits === 0,
  );
  expect(starts).toHaveLength(3);
});

test('a sheet has borders, a change of material is one line, and a split is none', async () => {
  const half = (x) => ({
    positions: Float32Array.of(x, -1, 0, x + 1, -1, 0, x + 1, 1, 0, x, 1, 0),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  });
  const [left, right] = [half(-1), half(0)];
  const { paths } = await tracer();
  const lengths = async (settings) =>
    lengthsByKind(
      await paths(sceneOf(FRONT, { geometry: left }, { geometry: right, ...settings })),
    );
  expect(await lengths({})).toEqual({ borders: expect.closeTo(256) });
  const red = material({ color: '#ff0000' });
  expect(await lengths({ material: red })).toEqual({
    borders: expect.closeTo(256),
    materials: expect.closeTo(64),
  });
  const apart = transform({ position: [0.5, 0, 0] });
  expect(await lengths({ transform: apart })).toEqual({ borders: expect.closeTo(384) });
});

test('three fins on one edge, a face with no area and an empty scene are all drawn', async () => {
  const fins = [
    [-1, 0],
    [1, 0],
    [0.5, -1],
  ].flatMap(([x, z]) => [0, -1, 0, 0, 1, 0, x, 0, z]);
  const geometry = { positions: Float32Array.from([...fins, 1, 1, 0, 1, 1, 0, 0, 0, 0]) };
  const { paths } = await tracer();
  const { borders } = lengthsByKind(
    await paths(sceneOf(FRONT, { geometry, material: material({ doubleSided: true }) })),
  );
  expect(borders).toBeGreaterThanOrEqual(4 * 32 * Math.SQRT2 - 0.01);
  expect(borders).toBeLessThan(4 * 32 * Math.SQRT2 + 64 + 12);
  expect(await paths(sceneOf(FRONT))).toEqual([]);
});

test('lines follow morph targets', async () => {
  const box = boxGeometry([1, 1, 1]);
  const geometry = { ...box, morphs: [{ positions: box.positions }] };
  const paths = await (await tracer()).paths(sceneOf(FRONT, { geometry, morphWeights: [1] }));
  const xs = paths.flatMap(({ points }) => points.map(([x]) => x));
  expect([Math.min(...xs), Math.max(...xs)]).toEqual([expect.closeTo(32), expect.closeTo(96)]);
});

test('under a pan, dashes move with the object, and in a still view they rest', async () => {
  const { shoot } = await tracer({ dash: 10, width: 3 });
  const scene = sceneOf(FRONT, { geometry: sphereGeometry(0.6) }, wall([6, 1], [0, -1.3, 0]));
  const at = async (index, shift) => {
    const [x, z] = [shift / 32, 5];
    scene.camera = orthographicCamera({ position: [x, 0, z], target: [x, 0, 0], height: 4 });
    const picture = await shoot(scene, { index, time: index });
    return Array.from(
      { length: 128 * 80 },
      (_, place) => pixelAt(picture, 30 + (place % 80) - shift, Math.floor(place / 80))[0],
    );
  };
  const first = await at(0, 0);
  for (let index = 1; index < 20; index++)
    expect(largestDifference(await at(index, 0), first)).toBeLessThan(0.01);
  for (let step = 1; step <= 4; step++) {
    expect(largestDifference(await at(20 + step, 3 * step), first)).toBeLessThan(0.15);
  }
});

test('strokes that join each keep their dashes where they were', async () => {
  const { shoot } = await tracer({ dash: 10, width: 3 });
  const bar = wall([0.5, 4], [0, 0, 2], { material: material({ outline: false }) });
  const scene = sceneOf(FRONT, { geometry: sphereGeometry(1.5) }, bar);
  const besideBar = async (index) =>
    valuesOf(await shoot(scene, { index, time: index })).filter(
      (_, place) => Math.abs((place % 128) - 64) > 28,
    );
  const apart = await besideBar(0);
  scene.meshes.items[1].set({ transform: transform({ position: [9, 0, 0] }) });
  for (let index = 1; index < 10; index++)
    expect(largestDifference(await besideBar(index), apart)).toBeLessThan(0.05);
});

test('stripes along a brush that are finer than a pixel blend to an even tone', async () => {
  const brush = createImage([16, 64], (_, y) => [1, 1, 1, y % 2]);
  const { shoot } = await tracer({ brush, texture: 1, width: 8 });
  const picture = await shoot(sceneOf(FRONT, wall([6, 6], [0, -3, 0])));
  for (const y of [64, 65, 66]) expectPixel(picture, 40, y, [0.5], 0.02);
});

test('a line keeps its width at any pixel ratio, and is seen through a pane', async () => {
  const pane = wall([4, 1], [0, 0, 1], {
    material: material({ color: [1, 1, 1, 0.5], unlit: true }),
  });
  const scene = sceneOf(FRONT, wall([2, 3], [0, 0, 0]), pane);
  const shoot = await cameraFor(chain(toon, [strokes, { ...PEN, width: 4 }]), [64, 64], {
    pixelRatio: 2,
  });
  const picture = await shoot(scene);
  expect(
    valuesOf(picture, 3)
      .slice(128 * 30, 128 * 30 + 32)
      .filter((alpha) => alpha > 0.5),
  ).toHaveLength(4);
  expectPixel(picture, 32, 30, [0, 0, 0, 1]);
  expectPixel(picture, 32, 64, [0.5, 0.5, 0.5, 1], 0.01);
});

test('ink is fogged alike, whether the fog comes first or last', async () => {
  const camera = orthographicCamera({ position: [0, 10, 0], target: [0, 0, 0], height: 4 });
  const scene = sceneOf(
    camera,
    { geometry: planeGeometry([8, 8]) },
    { geometry: boxGeometry([2, 0.2, 2]) },
  );
  scene.ambient = [1, 1, 1];
  const [mist, pen] = [
    [fog, { noise: 0 }],
    [strokes, { ...PEN, width: 3 }],
  ];
  const first = pixelAt(await (await cameraFor(chain(toon, mist, pen), [64, 64]))(scene), 16, 32);
  expect(first[0]).toBeGreaterThan(0.1);
  expectPixel(
    await (
      await cameraFor(chain(toon, pen, mist), [64, 64])
    )(scene),
    16,
    32,
    first,
    0.02,
  );
});
