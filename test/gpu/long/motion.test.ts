import {
  adjustPose,
  Figure,
  Graph,
  material,
  materialPass,
  param,
  perspectiveCamera,
  poseAt,
  restPose,
  Scene,
  topDownCamera,
  transform,
} from 'inkpass';
import { gbuffer, motion, taa, toon } from 'inkpass/passes';
import { describe, expect, test } from 'vitest';
import { arm } from '../../support/arm.ts';
import {
  cameraFor,
  chain,
  expectPixel,
  floorScene,
  largest,
  solidFrame,
  spriteScene,
  valuesOf,
  wall,
} from '../../support/gpu.ts';
import { flatScene, glass, SIZE } from '../../support/temporal.ts';

const drift = materialPass({
  name: 'drift',
  shader: `import inkpass::hook::Vertex;
    fn displace(vertex: Vertex) -> Vertex {
      var moved = vertex;
      moved.position.x += 0.25 * inkpass::frame::frame.time + vertex.custom.x;
      return moved;
    }`,
});

/** Leans a sprite by its `custom.x`, and shifts its art down by a parameter. */
const sway = materialPass({
  name: 'sway',
  shader: `import inkpass::hook::{Texel, Vertex};
    fn bend(foot: Vertex) -> vec3f { return vec3f(foot.custom.x, 0.0, 0.0); }
    fn warp(texel: Texel) -> vec2i { return vec2i(0, -params.drop); }
    fn displace(vertex: Vertex) -> Vertex {
      var moved = vertex;
      moved.position += params.shift;
      return moved;
    }`,
  params: { shift: param.vec3([0, 0, 0]), drop: param.int(0) },
});

describe('motion', () => {
  test("follows bend and warp hooks, and changes to a hook's parameters", async () => {
    const graph = new Graph();
    const hook = graph.add('sway', sway, { scene: graph.scene }, { applyTo: 'all' });
    const moving = graph.add('motion', motion, graph.add('surface', gbuffer, hook.out).out).out;
    graph.export(moving.motion);
    const camera = await cameraFor(graph, [64, 64]);
    const scene = spriteScene({ camera: topDownCamera({ zoom: 2 }) });
    const sprite = scene.sprites.add({ frame: solidFrame([24, 9]) });
    const shoot = (index) => camera(scene, { index }, moving.motion as any);
    await shoot(0);

    // The row k above the root slides by round(lean × k × (1 + k / 8) / 2) texels, of 2 pixels.
    sprite.set({ custom: [0.5, 0, 0, 0] });
    const bent = await shoot(1);
    for (const [row, slide] of [
      [0, 0],
      [3, 1],
      [8, 4],
    ])
      expectPixel(bent, 32, 31 - 2 * row, [2 * slide, 0]);

    sprite.set({ custom: [0, 0, 0, 0] });
    await shoot(2);
    hook.set({ drop: 2, shift: [0.25, 0, 0] });
    for (const moved of [await shoot(3), await shoot(3)]) expectPixel(moved, 32, 28, [8, 4]);
    expectPixel(await shoot(4), 32, 28, [0, 0]);
  });

  test('a translucent surface has the pixels that it gives most of, if it is the nearest', async () => {
    const shoot = await cameraFor(chain(motion, taa), SIZE);
    const scene = flatScene();
    scene.meshes.add(wall([9, 9], [0, 0, -5]));
    scene.meshes.add(wall([0.5, 9], [1.5, 0, 3]));
    const panes = [
      [0.9, 1.5, 1, 0.25],
      [0.9, 1.25, 0, -0.25],
      [0.3, 0, 0, 0.25],
    ].map(([alpha, y, z, speed]) => {
      const mesh = scene.meshes.add(wall([9, 1], [0, y, z], { material: glass(alpha) }));
      return () => mesh.set({ transform: wall([9, 1], [speed, y, z]).transform });
    });
    const soft = scene.sprites.add({
      frame: solidFrame([16, 12], [1, 1, 1, 0.7]),
      position: [0, -2, 0],
    });
    await shoot(scene, { index: 0 });
    for (const move of panes) move();
    soft.set({ position: [0.125, -2, 0] });

    const moved = await shoot(scene, { index: 1 }, 'motion.motion' as any);
    const reactive = await shoot(scene, { index: 1 }, 'motion.reactive' as any);
    for (const [x, y, speed, mix] of [
      [8, 4, 2, 0.5],
      [8, 9, -2, 0.5],
      [8, 16, 0, 1],
      [28, 4, 0, 0],
      [16, 29, 1, 1],
      [4, 29, 0, 0],
    ]) {
      expectPixel(moved, x, y, [speed, 0]);
      expectPixel(reactive, x, y, [mix], 0.01);
    }
  });

  /** Under `taa`, so that every value also shows that jitter is left out. */
  async function motionCamera() {
    const graph = new Graph();
    const { scene } = graph.add('drift', drift, { scene: graph.scene }).out;
    const surface = graph.add('surface', gbuffer, { scene }).out;
    const moving = graph.add('motion', motion, surface).out;
    graph.output(graph.add('taa', taa, { ...surface, ...moving, color: surface.albedo }).out.color);
    const shoot = await cameraFor(graph, SIZE);
    return (shown, index) => shoot(shown, { time: index, index }, moving.motion as any);
  }

  test('follows transforms, joints, morphs, hooks and sprites', async () => {
    const shoot = await motionCamera();
    const scene = flatScene();
    const removed = scene.meshes.add(wall([0.5, 0.5], [9, 9, 0]));
    const slid = scene.meshes.add(wall([1, 1], [-1.5, 1.25, 0]));
    const hooked = scene.meshes.add(
      wall([1, 1], [-1.75, 0, 0], { material: material({ hooks: ['drift'] }) }),
    );
    scene.meshes.add(wall([0.25, 0.25], [-1.125, 1.625, 1]));
    const rig = arm();
    const figure = new Figure(scene, rig, { transform: transform({ position: [0, -1, 0] }) });
    const sprite = scene.sprites.add({ frame: solidFrame([12, 12]), position: [-1.25, -2, 0] });
    expect(largest(valuesOf(await shoot(scene, 0)).map(Math.abs))).toBe(0);

    scene.meshes.remove(removed);
    scene.meshes.add(wall([0.5, 0.5], [1.5, 1.5, 0]));
    slid.set({ transform: wall([1, 1], [-1.25, 1.375, 0]).transform });
    hooked.set({ custom: [0.125, 0, 0, 0] });
    figure.set({ pose: adjustPose(restPose(rig), { morphs: { wide: 1 } }) });
    sprite.set({ position: [-1.375, -1.75, 0] });
    // Drawing a moment again gives the same motion.
    for (const moved of [await shoot(scene, 1), await shoot(scene, 1)]) {
      expectPixel(moved, 4, 6, [2, -1]);
      expectPixel(moved, 7, 3, [0, 0]);
      expectPixel(moved, 5, 16, [3, 0]);
      expectPixel(moved, 5, 27, [-1, -2]);
      expectPixel(moved, 28, 4, [0, 0]);
      expectPixel(moved, 30, 30, [0, 0]);
      // The strip doubles in width from its left side, at pixel 12. Frame 1 is jittered by −1/4.
      expectPixel(moved, 22, 20, [(22.5 + 0.25 - 12) / 2, 0], 0.05);
    }

    figure.set({ pose: poseAt(rig, 'bend', 0) });
    await shoot(scene, 2);
    figure.set({ pose: poseAt(rig, 'bend', 2 / 3) });
    // At 60° the forearm is half as tall, from the elbow at row 16. Frame 3 is jittered by −1/18.
    expectPixel(await shoot(scene, 3), 16, 13, [0, 16 - (13.5 + 1 / 18)], 0.07);
    expect(largest(valuesOf(await shoot(scene, 0), 1).map(Math.abs))).toBe(0);
  });

  test('follows the camera, with parallax and in whole pixels of pixel art', async () => {
    const shoot = await motionCamera();
    const cameraAt = (x) => perspectiveCamera({ position: [x, 0, 0], target: [x, 0, -1], fov: 90 });
    const scene = new Scene({ camera: cameraAt(0) });
    scene.meshes.add(wall([2, 1], [0, 1, -2]));
    scene.meshes.add(wall([8, 4], [0, -4, -8]));
    await shoot(scene, 0);
    scene.camera = cameraAt(0.5);
    const moved = await shoot(scene, 1);
    expectPixel(moved, 14, 8, [(-16 * 0.5) / 2, 0]);
    expectPixel(moved, 14, 24, [(-16 * 0.5) / 8, 0]);
    expectPixel(moved, 1, 16, [0, 0]);

    const art = spriteScene();
    const sprite = art.sprites.add({ frame: solidFrame([12, 12]) });
    await shoot(art, 2);
    sprite.set({ position: [2.3 / 16, 0, 0] });
    expectPixel(await shoot(art, 3), 17, 10, [2 * (art.camera as any).zoom, 0]);
  });
});

test('motion is the same whatever else was rendered or captured, though nothing needs it', async () => {
  const graph = chain(toon, motion);
  const shoot = await cameraFor(graph, [16, 16]);
  const scene = floorScene(16);
  const frameAt = (index) => {
    scene.meshes.items[0].set({ transform: transform({ position: [2 * index, 0, 0] }) });
    return { scene, index };
  };
  shoot.renderer.render(frameAt(0));
  await shoot.renderer.capture('surface.normal', frameAt(1));
  shoot.renderer.render(frameAt(1));
  expectPixel(await shoot.renderer.capture('motion.motion', frameAt(1)), 8, 8, [2, 0]);
});
