import { defineDemo, Graph, perspectiveCamera, Scene, steerCamera } from 'inkpass';
import { antialias, gbuffer, gradientMap, strokes, toon } from 'inkpass/passes';
import { bands } from './art/dioramas/common/bands.ts';
import { addStillLife } from './art/dioramas/still-life/index.ts';

function sketchGraph(): Graph {
  const graph = new Graph();
  graph.add('surface', gbuffer, { scene: graph.scene });
  graph.append('toon', toon, { ramp: bands('#9890a0', [0.2, '#ffffff']) });
  graph.append('tint', gradientMap, {
    ramp: [
      [0.2, '#8c7c74'],
      [0.6, '#dcc8ac'],
      [0.85, '#faf2e0'],
    ],
    strength: 0.8,
  });
  graph.append('antialias', antialias);
  graph.append('strokes', strokes, {
    width: 3.6,
    taper: 22,
    pressure: 0.45,
    texture: 0.45,
    overshoot: 7,
    shortest: 6,
    ink: '#281c20',
  });
  return graph;
}

export default defineDemo({
  title: 'Strokes',
  about:
    'These lines are found on the meshes, not in the picture: contours, creases and borders, tested against depth and chained into strokes. ' +
    'So a brush can swell, run dry, taper and overshoot along each one, and its marks stay on the pots as you orbit. ' +
    'Raise hidden to see the far sides too.',
  controls: 'Drag or use the arrow keys to orbit. Scroll, pinch, or press + and − to zoom.',
  order: 27,
  goldens: { strokes: { size: [640, 360] } },
  setup() {
    const camera = perspectiveCamera({ position: [-3, 5.2, 12.5], target: [0, 1.6, 0], fov: 26 });
    const scene = new Scene({ camera, ambient: '#000000' });
    addStillLife(scene);
    scene.lights.add({ kind: 'directional', direction: [0.8, -0.75, -0.55], shadows: true });
    return {
      graph: sketchGraph(),
      scene,
      control(input) {
        scene.camera = steerCamera(scene, input, { pitch: [0, 60], zoom: [6, 18] });
      },
    };
  },
});
