// What the tests of motion and of taa share.

import { material, orthographicCamera, Scene } from 'inkpass';

export const SIZE = [32, 32];

/** Eight pixels to a unit, with the origin in the middle. */
export function flatScene() {
  return new Scene({
    camera: orthographicCamera({ position: [0, 0, 10], target: [0, 0, 0], height: 4, far: 100 }),
  });
}

export const glass = (alpha) => material({ color: [1, 1, 1, alpha], alpha: 'blend' });
