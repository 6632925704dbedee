import { InkpassError } from '../base/error.ts';
import type { LeafPass, MaterialPass } from '../graph/pass.ts';
import { shaderFileOf, type Edits, type ShaderFile } from '../graph/shader-file.ts';
import { withoutComments } from './comments.ts';
import type { LinkOptions } from './link.ts';
import type { Unit } from './modules.ts';
import { hookPreludeFor, uniformParams, type HookSignature } from './prelude.ts';

/** The functions that a material pass may define. See wgsl/lib/hook.wgsl. */
const STAGES = {
  displace: { takes: 'given: Vertex', gives: 'Vertex', start: 'given', step: 'value = $(value)' },
  bend: { takes: 'foot: Vertex', gives: 'vec3f', start: 'vec3f()', step: 'value += $(foot)' },
  warp: { takes: 'texel: Texel', gives: 'vec2i', start: 'vec2i()', step: 'value += $(texel)' },
  moveUvs: { takes: 'given: Uvs', gives: 'Uvs', start: 'given', step: 'value = $(value)' },
  recolor: {
    takes: 'given: Texel',
    gives: 'Texel',
    start: 'given',
    step: 'value.color = $(value)',
  },
  surface: { takes: 'given: Point', gives: 'Point', start: 'given', step: 'value = $(value)' },
  shade: {
    takes: 'point: Point, given: vec3f',
    gives: 'vec3f',
    start: 'given',
    step: 'value = $(point, value)',
  },
};

const PAST = /\binkpass::past\b/;

export type HookStage = keyof typeof STAGES;

/** Which of the hook functions a material pass defines. */
export function stagesOf({ name, shader }: MaterialPass, edits: Edits): HookStage[] {
  const { file, code } = edits.latest(shaderFileOf(shader, name));
  const names = Object.keys(STAGES) as HookStage[];
  const bare = withoutComments(code);
  const stages = names.filter((stage) => new RegExp(`\\bfn\\s+${stage}\\s*\\(`).test(bare));
  if (stages.length > 0) return stages;
  throw new InkpassError(`${file} must define at least one of fn ${names.join(', fn ')}.`);
}

/** Whether a material pass needs art to be read a texel at a time. */
export function readsTexels(pass: MaterialPass, edits: Edits): boolean {
  return stagesOf(pass, edits).some((stage) => ['bend', 'warp', 'recolor'].includes(stage));
}

/** Whether a pass's WGSL imports `inkpass::past`, for which the last frame's scene must be kept. */
export function readsPast(pass: LeafPass, edits: Edits): boolean {
  if (pass.kind === 'raw') return false;
  const source = shaderFileOf(pass.shader, pass.name);
  const files = new Set([source, ...Object.values(pass.modules ?? {})]);
  for (const file of files) {
    const { code, modules = file.modules } = edits.latest(file);
    if (PAST.test(code) && PAST.test(withoutComments(code))) return true;
    for (const imported of Object.values(modules ?? {})) files.add(imported);
  }
  return false;
}

/** What links the library's drawing code to these hooks. Each is a package of its own. */
export function hookLinkage(
  hooks: readonly HookSignature[],
  rewinds: boolean,
  edits: Edits,
): LinkOptions {
  const packages: Record<string, Unit> = { hooks: { source: dispatcher(hooks, edits) } };
  for (const hook of hooks) {
    const { name, shader, modules } = hook.pass;
    const source = shaderFileOf(shader, name);
    packages[`hook${hook.slot}`] = { source, modules, generated: hookPreludeFor(hook) };
  }
  const TEXEL_HOOKED = hooks.some(({ pass }) => readsTexels(pass, edits));
  return {
    packages,
    edits,
    conditions: { REWINDS: rewinds, HOOKED: hooks.length > 0, TEXEL_HOOKED },
  };
}

/** For each stage, the mask of the hooks that define it, and a function that calls those in a mask. */
function dispatcher(hooks: readonly HookSignature[], edits: Edits): ShaderFile {
  const functions = Object.entries(STAGES).flatMap(([stage, { takes, gives, start, step }]) => {
    const slots = hooks
      .filter(({ pass }) => stagesOf(pass, edits).includes(stage as HookStage))
      .map(({ slot }) => slot);
    const call = (slot: number): string => step.replace('$', `hook${slot}::main::${stage}`);
    return [
      `const ${stage.toUpperCase()}_HOOKS = ${slots.reduce((mask, slot) => mask + 2 ** slot, 0)}u;`,
      `fn ${stage}All(mask: u32, ${takes}) -> ${gives} {`,
      `  var value = ${start};`,
      ...slots.map((slot) => `  if ((mask & ${2 ** slot}u) != 0u) { ${call(slot)}; }`),
      '  return value;',
      '}',
    ];
  });
  const rewinds = hooks
    .filter(({ pass }) => uniformParams(pass.params).length > 0)
    .map(({ slot }) => `hook${slot}::main::rewindParams(isPast);`);
  const code = [
    'import inkpass::hook::{Point, Texel, Uvs, Vertex};',
    ...functions,
    `@if(REWINDS) fn rewindAll(isPast: bool) { ${rewinds.join(' ')} }`,
  ].join('\n');
  return { file: 'the call of a material hook', code, tested: true };
}
