import {
  boxGeometry,
  createImage,
  fullscreenPass,
  Graph,
  material,
  perspectiveCamera,
  pixelAt,
  port,
  sphereGeometry,
  spriteFrame,
  transform,
} from 'inkpass';
import { embers, gbuffer, motion, outline, rain, taa, unlit } from 'inkpass/passes';
import { describe, expect, test } from 'vitest';
import {
  cameraFor,
  chain,
  expectPixel,
  largest,
  largestDifference,
  sum,
  valuesOf,
  wall,
} from '../../support/gpu.ts';
import { flatScene, glass, SIZE } from '../../support/temporal.ts';

describe('taa', () => {
  const black = material({ color: [0, 0, 0] });

  async function supersampled(scene) {
    const fine = await (await cameraFor(chain(), [512, 512]))(scene);
    const pixels = Array.from({ length: 32 * 32 }, () => 0);
    for (let at = 0; at < 512 * 512; at++) {
      pixels[(at >> 13) * 32 + ((at % 512) >> 4)] += fine.data[at * fine.channels] / 256;
    }
    return pixels;
  }

  test('converges on a supersampled picture, wires thinner than a pixel included', async () => {
    const scene = flatScene();
    const bar = (size, y, roll) => {
      const turned = transform({ position: [0, y, 0], rotation: [0, 0, roll] });
      scene.meshes.add({
        ...wall(size, [0, 0, 0]),
        transform: transform({ rotation: [90, 0, 0] }, turned),
      });
    };
    bar([1.5, 1.5], 0.7, 25);
    bar([5, 0.05], -1, 3);
    bar([5, 0.05], -1.5, 0);
    const reference = await supersampled(scene);
    const shoot = await cameraFor(chain(motion, taa), SIZE);
    const errorAfter = async (frames) => {
      shoot.renderer.reset();
      for (let index = 0; index < frames - 1; index++) shoot.renderer.render({ scene, index });
      const values = valuesOf(await shoot(scene, { index: frames - 1 }));
      return Math.sqrt(
        sum(values.map((value, at) => (value - reference[at]) ** 2)) / values.length,
      );
    };
    // The standard error of as many samples at random places, which evenly spread ones must beat.
    const variance = sum(reference.map((share) => share * (1 - share))) / reference.length;
    for (const frames of [4, 16]) {
      expect(await errorAfter(frames)).toBeLessThan(Math.sqrt(variance / frames));
    }
    expect(await errorAfter(41)).toBeLessThan(Math.sqrt(variance / 16));

    shoot.graph.node('taa').set({ patience: 0 });
    expect(await errorAfter(16)).toBeGreaterThan(Math.sqrt(variance / 16));
  });

  test.for([0.6, 3])(
    'leaves no ghost behind a thing that moves %s pixels a frame',
    async (speed) => {
      const scene = flatScene();
      scene.meshes.add(wall([9, 9], [0, 0, -5], { material: black }));
      const mover = scene.meshes.add(wall([1, 1], [0, 0, 0]));
      const shoot = await cameraFor(chain(motion, taa), SIZE);
      let picture;
      for (let index = 0; index <= 12; index++) {
        mover.set({ transform: wall([1, 1], [1 - ((12 - index) * speed) / 8, 0, 0]).transform });
        picture = await shoot(scene, { index });
      }
      // It ends on columns 20 to 27.
      expect(largest(valuesOf(picture).filter((_, at) => at % 32 < 18))).toBe(0);
      expect(pixelAt(picture, 24, 16)[0]).toBeCloseTo(1, 3);
    },
  );

  test('jitters the camera only while it runs', async () => {
    const scene = flatScene();
    scene.meshes.add(wall([1.1, 1.1], [0, 0, 0]));
    const shoot = await cameraFor(chain(motion, taa), SIZE);
    const change = async () => {
      const albedoAt = async (index) =>
        (await shoot(scene, { index }, 'surface.albedo' as any)).data;
      return largestDifference(await albedoAt(1), await albedoAt(2));
    };
    expect(await change()).toBe(1);
    shoot.graph.node('taa').bypass = true;
    expect(await change()).toBe(0);
  });
});

describe('taa over a busy background', () => {
  const speckles = createImage([32, 32], (x, y) => {
    const grey = 0.9 * Math.abs(Math.sin(x * 12.9 + y * y * 7.3));
    return [grey, grey, grey, 1];
  });

  /** One texel to a pixel. */
  function busyScene() {
    const scene = flatScene();
    scene.ambient = [1, 1, 1];
    const backdrop = scene.meshes.add(
      wall([4, 4], [0, 0, -3], { material: material({ texture: { image: speckles } }) }),
    );
    return Object.assign(scene, { backdrop });
  }

  async function player(passes = {}) {
    const graph = new Graph();
    const surface = graph.add('surface', gbuffer, { scene: graph.scene });
    graph.append('unlit', unlit);
    for (const [name, [pass, params]] of Object.entries<any>(passes))
      graph.append(name, pass, params);
    graph.add('motion', motion, surface.out);
    graph.append('taa', taa);
    const shoot = await cameraFor(graph, SIZE);
    const frameOf = (index) => ({ index, time: 2 + index / 60 });
    /** The last of so many frames. */
    const play = (scene, frames, script: (index: number) => void = () => {}) => {
      shoot.renderer.reset();
      for (let index = 0; index < frames; index++) {
        script(index);
        shoot.renderer.render({ scene, ...frameOf(index) });
      }
      return shoot(scene, frameOf(frames - 1));
    };
    return Object.assign(play, { at: (scene, index, port?) => shoot(scene, frameOf(index), port) });
  }

  /** The mean by which a picture is brighter than another, in [left, top, width, height]. */
  function excess(picture, other, [left, top, width, height]) {
    const differences = Array.from({ length: width * height }, (_, at) => {
      const [x, y] = [left + (at % width), top + Math.floor(at / width)];
      return pixelAt(picture, x, y)[0] - pixelAt(other, x, y)[0];
    });
    return sum(differences) / differences.length;
  }

  const moveTo = (mesh, x, z = 0) => mesh.set({ transform: wall([1, 1], [x, 0, z]).transform });

  test('nothing trails a thing, however it moves and however near the background it is', async () => {
    const play = await player();
    const bare = await play(busyScene(), 12);
    // Each ends with its left edge on column 20.
    const cases = {
      slow: [(ago) => 0.5 * ago, 0],
      fast: [(ago) => 4 * ago, 0],
      flush: [(ago) => 2 * ago, -2.99],
      sudden: [(ago) => (ago > 0 ? 8 : 0), 0],
    } as const;
    for (const [name, [behind, z]] of Object.entries(cases)) {
      const scene = busyScene();
      const card = scene.meshes.add(wall([1, 3], [0, 0, 0]));
      const crossed = await play(scene, 12, (index) => moveTo(card, 1 - behind(11 - index) / 8, z));
      expectPixel(crossed, 24, 16, [1], 0.01);
      expect(Math.abs(excess(crossed, bare, [14, 6, 4, 20])), name).toBeLessThan(0.03);
    }
  });

  test('nothing trails a post that the camera passes', async () => {
    const play = await player();
    const passing = (hasPost) => {
      const scene = busyScene();
      if (hasPost) scene.meshes.add(wall([0.25, 9], [0.25, 0, 4]));
      return play(scene, 12, (index) => {
        const x = (11 - index) / 32;
        scene.camera = perspectiveCamera({ position: [x, 0, 5], target: [x, 0, 0], fov: 28 });
      });
    };
    const crossed = await passing(true);
    expectPixel(crossed, 28, 16, [1], 0.01);
    expect(Math.abs(excess(crossed, await passing(false), [14, 2, 8, 28]))).toBeLessThan(0.03);
  });

  test('a thing that is removed, hidden or given other art leaves nothing in the next frame', async () => {
    const play = await player();
    const patch = (right) =>
      spriteFrame({ color: createImage([48, 32], (x) => [1, 1, 1, Number(x >= 24 === right)]) });
    const cases = {
      removed(scene) {
        const card = scene.meshes.add(wall([1.5, 2], [-0.75, 0, 0]));
        // It takes the removed one's id.
        scene.meshes.add(wall([0.2, 0.2], [1.5, 1.5, 0]));
        return () => scene.meshes.remove(card);
      },
      hidden(scene) {
        const card = scene.meshes.add(wall([1.5, 2], [-0.75, 0, -2.99]));
        return () => card.set({ visible: false });
      },
      animated(scene) {
        const sprite = scene.sprites.add({ frame: patch(false), position: [0, -1, 0] });
        return () => sprite.set({ frame: patch(true) });
      },
    };
    for (const [name, add] of Object.entries(cases)) {
      const scene = busyScene();
      const change = add(scene);
      const after = await play(scene, 9, (index) => index === 8 && change());
      const sample = await play.at(scene, 8, 'unlit.color');
      expect(Math.abs(excess(after, sample, [4, 8, 10, 16])), name).toBeLessThan(0.005);
    }
  });

  test('a wire that is removed is gone at once, even if the last frame missed it', async () => {
    const play = await player();
    for (const frames of [5, 6, 7, 8, 40, 41]) {
      const scene = flatScene();
      const wire = scene.meshes.add(wall([9, 0.03], [0, 0.03, 0]));
      expect(largest(valuesOf(await play(scene, frames)))).toBeGreaterThan(0.1);
      scene.meshes.remove(wire);
      expect(largest(valuesOf(await play.at(scene, frames))), `${frames} frames`).toBeCloseTo(0, 6);
    }
  });

  test('once settled, it follows a sudden change of colour at once', async () => {
    const play = await player();
    const scene = busyScene();
    const dim = material({ color: [0.5, 0.5, 0.5], texture: { image: speckles } });
    const after = await play(
      scene,
      25,
      (index) => index === 24 && scene.backdrop.set({ material: dim }),
    );
    const sample = await play.at(scene, 24, 'unlit.color');
    expect(Math.abs(excess(after, sample, [0, 0, 32, 32]))).toBeLessThan(0.005);
  });

  test.for([0.2, 0.5, 0.8])('a moving pane of opacity %s smears nothing', async (alpha) => {
    const play = await player();
    const scene = busyScene();
    const pane = scene.meshes.add(wall([1.5, 3], [0, 0, 0], { material: glass(alpha) }));
    const crossed = await play(scene, 12, (index) => moveTo(pane, 0.75 - (11 - index) / 4));
    const sample = await play.at(scene, 11, 'unlit.color');
    // It ends on columns 16 to 27, and has just left the two before.
    for (const left of [14, 17, 26]) {
      expect(Math.abs(excess(crossed, sample, [left, 6, 1, 20]))).toBeLessThan(0.03);
    }
    for (let y = 6; y < 26; y++) expectPixel(crossed, 22, y, pixelAt(sample, 22, y), 0.03);
  });

  test.for([0.3, 0.6])('a passing shadow that leaves %s of the light has no trail', async (lit) => {
    const shadow = fullscreenPass({
      name: 'shadow',
      shader: `@fragment fn main(@builtin(position) at: vec4f) -> Outputs {
        let isUnder = abs(at.x + 18.0 - 2.0 * f32(inkpass::frame::frame.index)) < 6.0;
        return outputs(vec4f(colorAt(at.xy).rgb * select(1.0, ${lit}, isUnder), 1.0));
      }`,
      inputs: { color: port.color() },
      outputs: { color: port.color() },
    });
    const [bare, crossed] = [await player(), await player({ shadow: [shadow] })];
    // It ends on columns 20 to 31, and left columns 8 to 15 between 3 and 6 frames ago.
    const pictures = [await crossed(busyScene(), 23), await bare(busyScene(), 23)] as const;
    expect(excess(...pictures, [26, 2, 2, 28])).toBeLessThan(-0.1);
    expect(Math.abs(excess(...pictures, [8, 2, 8, 28]))).toBeLessThan(0.05);
  });

  test('rain and embers show at full strength, and leave the history clean', async () => {
    const play = await player({
      rain: [rain, { count: 40, extent: 4, ground: -2, height: 5, tint: '#ff0000' }],
      embers: [embers, { halo: 0, flakeTint: '#ff0000' }],
    });
    const scene = busyScene();
    scene.emitters.add({
      position: [0, -1.5, 0],
      count: 12,
      size: 0.6,
      color: '#ff0000',
      velocity: [0, 6, 0],
      lifetime: 0.6,
    });
    const [smooth, sample] = [await play(scene, 20), await play.at(scene, 19, 'embers.color')];
    const redness = (picture) => {
      const greens = valuesOf(picture, 1);
      return valuesOf(picture).map((red, at) => red - greens[at]);
    };
    expect(sum(redness(sample))).toBeGreaterThan(10);
    expect(largestDifference(redness(smooth), redness(sample))).toBeLessThan(0.03);
  });

  test('outlines settle, wherever sampling makes them come and go', async () => {
    const play = await player({ outline: [outline, { ink: '#000000', width: 2.5 }] });
    const scene = flatScene();
    scene.camera = perspectiveCamera({ position: [0, 0, 5] });
    scene.meshes.add(wall([20, 20], [0, 0, -3]));
    scene.meshes.add({
      geometry: boxGeometry([2, 2, 2]),
      transform: transform({ rotation: [20, 50, 5] }),
    });
    scene.meshes.add({ geometry: sphereGeometry(1.3) });
    await play(scene, 48);
    const frames: number[][] = [];
    for (let index = 48; index < 64; index++) frames.push(valuesOf(await play.at(scene, index)));
    expect(frames[0].filter((red) => red < 0.3).length).toBeGreaterThan(50);
    const swings = frames[0].map((_, at) => {
      const values = frames.map((frame) => frame[at]);
      return Math.max(...values) - Math.min(...values);
    });
    // The most that an average of weight 16 can swing: 8 frames of black, then 8 of white.
    expect(largest(swings)).toBeLessThan((1 - (15 / 16) ** 8) / (1 + (15 / 16) ** 8));
  });
});
