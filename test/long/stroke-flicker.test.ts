import path from 'node:path';
import { measureFlicker } from 'inkpass/testing';
import { afterAll, expect, test } from 'vitest';
import { corpus } from '../support/corpus.ts';
import { sharedBrowser } from '../support/shared-browser.ts';

const browser = await sharedBrowser();
afterAll(() => browser.disconnect());

function turntableOfSpot(carryPhase: boolean) {
  return measureFlicker(path.join(corpus!, 'obj/spot/spot_quadrangulated.obj'), {
    browser,
    size: [240, 180],
    frames: 240,
    turntable: true,
    preset: {
      version: 2,
      nodes: {
        outline: { pass: 'outline', bypass: true },
        strokes: { add: 'strokes', params: { width: 5, texture: 1, carryPhase } },
      },
    },
  });
}

test.skipIf(!corpus)('a carried brush flickers half as much as a restarted one', async () => {
  const carried = await turntableOfSpot(true);
  const restarted = await turntableOfSpot(false);
  expect(carried.flicker / restarted.flicker).toBeLessThanOrEqual(0.5);
  expect(carried.sharpness / restarted.sharpness).toBeGreaterThan(0.95);
});
