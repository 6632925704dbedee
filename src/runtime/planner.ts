import type { Size } from '../base/vector.ts';
import { compile, expand, type Demand } from '../graph/compile.ts';
import { NO_TRAITS, type SceneTraits } from '../graph/context.ts';
import type { Expansion } from '../graph/expansion.ts';
import type { ColorStorage } from '../graph/formats.ts';
import { fuse, type Budget, type Fusibility } from '../graph/fuse.ts';
import type { Graph } from '../graph/graph.ts';
import { checkHandle } from '../graph/node.ts';
import { PRESENT } from '../graph/own-steps.ts';
import { tagOf, type Hook, type Plan, type Step } from '../graph/plan.ts';
import type { Edits } from '../graph/shader-file.ts';
import { readsPast, readsTexels, stagesOf } from '../shader/hooks.ts';
import type { Faults } from './device/faults.ts';
import type { RunnerCache } from './nodes/runner-cache.ts';
import type { HookUse } from './scene/material-table.ts';

/** The size of a frame. */
export interface View {
  /** In device pixels. */
  readonly size: Size;
  readonly pixelRatio: number;
}

/** What the scene's tables and the frame's uniform need to know of a graph. */
export interface SceneUse {
  /** By slot. */
  readonly hooks: readonly HookUse[];
  /** Whether any node reads the last frame's scene, needed or not. */
  readonly keepsPast: boolean;
}

/** What is asked of a frame, and how to compile it. */
export interface Request extends Demand {
  /** Whether the target's size differs from the frame's. */
  readonly isScaled?: boolean;
  /** What one shader may use. Without it, nothing is fused. */
  readonly budget?: Budget;
}

interface Compiled extends SceneUse {
  readonly expansion: Expansion;
  /** By their demand. */
  readonly plans: Map<string, Plan>;
  readonly wiring: number;
  readonly version: number;
}

/** Plans for other demands are compiled again once there are more than this. */
const MOST_PLANS = 16;

/** Compiles a graph when it, the view or the scene's traits have changed, and keeps the plans. */
export class Planner {
  readonly #graph: Graph;
  readonly #color: ColorStorage;
  readonly #runners: RunnerCache;
  readonly #faults: Faults;
  #conditions: View & { readonly traits: SceneTraits };
  #compiled: Compiled | undefined;
  /** Of the graph, when faults were last cleared. */
  #checkedVersion: number | undefined;

  constructor(graph: Graph, view: View, color: ColorStorage, runners: RunnerCache, faults: Faults) {
    this.#graph = graph;
    this.#conditions = { ...view, traits: NO_TRAITS };
    this.#color = color;
    this.#runners = runners;
    this.#faults = faults;
  }

  get conditions(): View & { readonly traits: SceneTraits } {
    return this.#conditions;
  }

  get sceneUse(): SceneUse {
    return this.#current();
  }

  setView({ size, pixelRatio }: View): void {
    const old = this.#conditions;
    if (size.join() === old.size.join() && pixelRatio === old.pixelRatio) return;
    this.#conditions = { ...old, size, pixelRatio };
    this.#compiled = undefined;
    this.#checkedVersion = undefined;
  }

  setTraits(traits: SceneTraits): void {
    const old = this.#conditions.traits;
    const names = Object.keys(traits) as (keyof SceneTraits)[];
    if (names.every((name) => traits[name] === old[name])) return;
    this.#conditions = { ...this.#conditions, traits };
    this.#compiled = undefined;
  }

  /** Its runners are ready. It throws any fault that earlier frames of this graph have met. */
  plan(request: Request): Plan {
    const { expansion, plans } = this.#current();
    const { wanted = [], target, isScaled = false, budget } = request;
    const addresses = wanted.map((port) => {
      if (typeof port === 'string') return port;
      checkHandle('A capture', port, this.#graph);
      return port.address;
    });
    const key = `${target} ${isScaled} ${!budget} ${addresses.join()}`;
    let plan = plans.get(key);
    if (!plan) {
      const fusibilityOf = (step: Step): Fusibility | undefined =>
        isScaled && step.name === PRESENT ? undefined : this.#runners.fusibleOf(step);
      plan = compile(expansion, request);
      if (budget) plan = fuse(plan, fusibilityOf, budget);
      this.#runners.prepare(plan);
      if (plans.size === MOST_PLANS) plans.clear();
      plans.set(key, plan);
    }
    this.#faults.check();
    return plan;
  }

  #current(): Compiled {
    const graph = this.#graph;
    if (this.#compiled?.version === graph.version) return this.#compiled;
    if (this.#checkedVersion !== graph.version) this.#faults.clear();

    const last = this.#compiled;
    this.#compiled = undefined;
    if (last?.wiring === graph.wiringVersion && last.expansion.followParams()) {
      this.#runners.watchAgain();
      this.#compiled = { ...last, version: graph.version };
    } else {
      graph.followEdits();
      this.#compiled = this.#expand();
    }
    this.#checkedVersion = graph.version;
    return this.#compiled;
  }

  #expand(): Compiled {
    const graph = this.#graph;
    const expansion = expand(graph, this.#conditions, this.#color);
    const plan = compile(expansion);
    this.#runners.keepOnly([...plan.steps.map(({ name }) => name), PRESENT]);
    return {
      expansion,
      plans: new Map(),
      hooks: expansion.hooks.map((hook) => useOf(hook, graph.edits)),
      keepsPast: expansion.steps.some(({ pass }) => readsPast(pass, graph.edits)),
      wiring: graph.wiringVersion,
      version: graph.version,
    };
  }
}

function useOf(hook: Hook, edits: Edits): HookUse {
  const { pass } = hook;
  const stages = stagesOf(pass, edits);
  return {
    tag: tagOf(hook),
    fades: stages.includes('surface') && !pass.keepsOpacity,
    displaces: stages.includes('displace'),
    onlyColors: stages.every((stage) => ['shade', 'recolor', 'moveUvs'].includes(stage)),
    shades: stages.includes('shade'),
    readsTexels: readsTexels(pass, edits),
  };
}
