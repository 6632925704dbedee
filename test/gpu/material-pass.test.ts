import {
  createImage,
  Graph,
  material,
  materialPass,
  param,
  planeGeometry,
  port,
  subgraph,
  transform,
} from 'inkpass';
import { gbuffer, spriteLighting, toon } from 'inkpass/passes';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  cameraFor,
  expectPixel,
  floorScene,
  LINEAR_RAMP,
  solidFrame,
  solidImage,
  spriteScene,
} from '../support/gpu.ts';
import { grid, watchDevice } from '../support/runtime.ts';

const IMPORTS = 'import inkpass::hook::{Point, Vertex};\n';

const slide = materialPass({
  name: 'slide',
  params: { by: param.vec3([0, 0, 0]) },
  shader: `${IMPORTS} fn displace(vertex: Vertex) -> Vertex {
    var moved = vertex;
    moved.position += params.by + vertex.custom.xyz;
    return moved;
  }`,
});

const paint = materialPass({
  name: 'paint',
  params: { opacity: param.float(1), paper: param.texture(solidImage([1, 1], [1, 0, 0])) },
  shader: `${IMPORTS} fn surface(point: Point) -> Point {
    var painted = point;
    painted.color *= textureSample(paper, inkpass::samplers::linearSampler, point.uv).rgb;
    painted.opacity *= select(1.0, params.opacity, point.local.x > 0.0);
    return painted;
  }`,
});

const swap = materialPass({
  name: 'swap',
  shader: `${IMPORTS} fn shade(point: Point, lit: vec3f) -> vec3f {
    return vec3f(point.uv.x, dpdx(point.uv.x), lit.r);
  }`,
});

function hookedGraph(lighting, ...hooks) {
  const graph = new Graph();
  let { scene } = graph;
  for (const hook of hooks) scene = graph.add(hook.name, hook, { scene }).out.scene as any;
  const surface = graph.add('surface', gbuffer, { scene });
  graph.output(graph.add('lit', lighting, surface.out, { ramp: LINEAR_RAMP }).out.color as any);
  return graph;
}

/** Each is a white square of 8 pixels in the middle of 16, over blue, with one unit to 4 pixels. */
const SUBJECTS = {
  mesh(settings) {
    const scene = floorScene(4, { material: material({ color: [0, 0, 1] }) });
    scene.ambient = [1, 1, 1];
    const placed = transform({ position: [0, 1, 0] });
    const item = scene.meshes.add({
      geometry: planeGeometry([2, 2]),
      transform: placed,
      ...settings,
    });
    return { scene, item, lighting: toon };
  },
  sprite(settings) {
    const scene = spriteScene({ ambient: [1, 1, 1], texelsPerUnit: 4 });
    const centred = { pivot: [0.5, 0.5] };
    scene.sprites.add({ frame: solidFrame([16, 16], [0, 0, 1], centred), stance: 'ground' });
    const item = scene.sprites.add({ frame: solidFrame([8, 8]), position: [0, 0, 1], ...settings });
    return { scene, item, lighting: spriteLighting };
  },
};

const [WHITE, RED, BLUE] = [
  [1, 1, 1],
  [1, 0, 0],
  [0, 0, 1],
];

describe.each(Object.entries(SUBJECTS))('on a %s', (_, subject) => {
  test('hooks move, paint, fade and shade the materials that name them', async () => {
    const { scene, item, lighting } = subject({});
    const shoot = await cameraFor(hookedGraph(lighting, slide, paint, swap), [16, 16]);
    const wear = (...hooks: string[]) => item.set({ material: material({ hooks }) });
    shoot.graph.node('slide').set({ by: [0.25, 0, 0] });
    expectPixel(await shoot(scene), 4, 8, WHITE);

    wear('slide', 'paint');
    item.set({ custom: [0.25, 0, 0, 0] });
    const moved = await shoot(scene);
    for (const [x, color] of [
      [5, BLUE],
      [6, RED],
      [13, RED],
      [14, BLUE],
    ] as const) {
      expectPixel(moved, x, 8, color as number[]);
    }

    wear('paint');
    shoot.graph.node('paint').set({ opacity: 0.25 });
    const faded = await shoot(scene);
    expectPixel(faded, 7, 8, RED);
    expectPixel(faded, 8, 8, [0.25, 0, 0.75]);
    expectPixel(await shoot(scene, {}, 'surface.albedo' as any), 8, 8, BLUE);

    wear('swap');
    scene.ambient = [0.5, 0.5, 0.5];
    const shaded = await shoot(scene);
    expectPixel(shaded, 4, 8, [0.5 / 8, 1 / 8, 0.5]);
    expectPixel(shaded, 11, 8, [7.5 / 8, 1 / 8, 0.5]);
    expectPixel(shaded, 3, 8, [0, 0, 0.5]);

    shoot.graph.node('paint').set({ applyTo: 'all', opacity: 1 });
    expectPixel(await shoot(scene), 0, 0, [0, 0, 0, 1]);
  });
});

test.for(['mesh', 'sprite'])('hooks read the customTexture of a mesh: on a %s', async (kind) => {
  const stencil = materialPass({
    name: 'stencil',
    shader: `${IMPORTS}
    import inkpass::custom::customTexel;
    import inkpass::hook::Uvs;
    fn displace(vertex: Vertex) -> Vertex {
      var moved = vertex;
      moved.position.x += 1.0 - customTexel(Uvs(vertex.uv, vertex.uv, vertex.object)).g;
      return moved;
    }
    fn surface(point: Point) -> Point {
      var painted = point;
      painted.color = customTexel(Uvs(point.uv, point.uv, point.object)).rgb;
      return painted;
    }`,
  });
  const image = createImage([2, 1], (x) => [0.4 * x, 0, 0, 1]);
  const customTexture = { image, filter: 'nearest', uvTransform: { offset: [0.5, 0] } } as const;
  const look = material({ hooks: ['stencil'], customTexture });
  const { scene, lighting } = SUBJECTS[kind]({ material: look });
  const picture = await (await cameraFor(hookedGraph(lighting, stencil), [16, 16]))(scene);
  // The mesh moves right by four pixels, and its numbers are not decoded from sRGB.
  const expected = kind === 'mesh' ? [BLUE, [0.4, 0, 0], [0, 0, 0]] : [WHITE, WHITE, BLUE];
  expected.forEach((color, at) => expectPixel(picture, 6 + 4 * at, 8, color));
});

test('a misspelt name in hooks is reported once, and one of another graph is not', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { scene } = SUBJECTS.mesh({ material: material({ hooks: ['pain', 'elsewhere'] }) });
  const shoot = await cameraFor(hookedGraph(toon, paint), [4, 4]);
  await shoot(scene);
  await shoot(scene);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/"pain".*Did you mean "paint"/)]]);
});

test('a shadow moves and fades with its hooked mesh, and a steady frame creates nothing', async () => {
  const { scene } = SUBJECTS.mesh({ material: material({ hooks: ['slide', 'paint'] }) });
  scene.ambient = [0, 0, 0];
  // The square's shadow falls two units toward the bottom of the picture.
  const direction = [0, -1, 2] as const;
  scene.lights.add({ kind: 'directional', direction, intensity: Math.sqrt(5), shadows: true });
  const shoot = await cameraFor(hookedGraph(toon, slide, paint), [16, 16]);
  shoot.graph.node('slide').set({ by: [0.5, 0, 0] });
  shoot.graph.node('paint').set({ opacity: 0 });
  const picture = await shoot(scene);
  for (const [x, blue] of [
    [4, 1],
    [7, 0],
    [8, 0],
    [11, 1],
  ]) {
    expectPixel(picture, x, 14, [0, 0, blue], 0.01);
  }

  shoot.renderer.render({ scene });
  const { takeMade } = watchDevice();
  shoot.graph.node('slide').set({ by: [0.1, 0, 0] });
  shoot.renderer.render({ scene, time: 1 });
  await shoot.renderer.finish();
  expect(takeMade()).toEqual([]);
});

test('a hook reads its inputs, goes by the name of its subgraph, and can be bypassed', async () => {
  const project = materialPass({
    name: 'project',
    inputs: { picture: port.color() },
    keepsOpacity: true,
    shader: `${IMPORTS} fn surface(point: Point) -> Point {
      var painted = point;
      painted.color = pictureAt(point.pixel).rgb / 15.0;
      return painted;
    }`,
  });
  const projector = subgraph({
    name: 'projector',
    inputs: { scene: port.scene() },
    outputs: { scene: port.scene() },
    build({ graph, inputs }) {
      const picture = graph.add('grid', grid, {}).out.color;
      return graph.add('project', project, { ...inputs, picture }).out;
    },
  });
  const { scene } = SUBJECTS.mesh({ material: material({ hooks: ['projector'] }) });
  const shoot = await cameraFor(hookedGraph(toon, projector), [16, 16]);
  expectPixel(await shoot(scene), 6, 9, [6 / 15, 9 / 15, 0], 0.005);
  shoot.graph.node('projector').bypass = true;
  expectPixel(await shoot(scene), 6, 9, WHITE);
});

test("a fault in a hook is placed in the hook's own file", async () => {
  const hookOf = (code: string) =>
    materialPass({ name: 'bad', shader: { file: 'bad.wgsl', code } });
  const wrong = hookOf(`${IMPORTS}fn surface(point: Point) -> Point {\n  return 1.0;\n}`);
  await expect(cameraFor(hookedGraph(toon, wrong), [1, 1])).rejects.toThrow(/^bad\.wgsl:3:10: /);
  await expect(cameraFor(hookedGraph(toon, hookOf('fn f() {}')), [1, 1])).rejects.toThrow(
    /bad\.wgsl must define at least one of fn displace, fn bend, .*fn shade/,
  );
});
