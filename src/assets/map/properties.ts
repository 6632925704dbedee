// Custom properties that are given from outside a map's file.

import { InkpassError, unknownName } from '../../base/error.ts';
import { describe, PROPERTY_NAMES, type Look } from './look.ts';
import type { TileMap } from './map.ts';
import { remembered } from './remembered.ts';
import type { MapLayer, MapTile } from './types.ts';

interface Given {
  readonly owner: string;
  readonly look: Look;
  isUsed: boolean;
}

/**
 * The map with more custom properties, by `owner.name`. The owner is `map`, a tile's id, or the name
 * of a layer, in which `*` stands for any text. `unmatched` has a sentence for each owner that is
 * none of those and has no `*`. A value that does not fit throws.
 */
export function withProperties(
  map: TileMap,
  properties: Readonly<Record<string, string>>,
): { map: TileMap; unmatched: string[] } {
  const given = Object.entries(properties).map(([address, value]) => givenOf(address, value));
  const lookOf = (own: Look, isOwner: (owner: string) => boolean): Look => {
    const fitting = given.filter(({ owner }) => isOwner(owner));
    for (const one of fitting) one.isUsed = true;
    return Object.assign({}, own, ...fitting.map(({ look }) => look)) as Look;
  };
  const tiles = new Map<MapTile, MapTile>();
  const tileOf = (tile: MapTile): MapTile =>
    remembered(tiles, tile, () => ({
      ...tile,
      look: lookOf(tile.look, (owner) => owner === String(tile.id)),
    }));
  const layers = map.layers.map((layer): MapLayer => {
    const isOwner = (owner: string): boolean => owner !== 'map' && matches(owner, layer.name);
    // A pattern only guesses at a layer, whose unseen shapes may be triggers or spawn areas.
    const { shadow = false } = lookOf(
      layer.look,
      (owner) => isOwner(owner) && !owner.includes('*'),
    );
    return {
      ...layer,
      look: lookOf(layer.look, isOwner),
      cells: layer.cells.map((cell) => ({ ...cell, tile: tileOf(cell.tile) })),
      objects: layer.objects.map((object) =>
        object.tile
          ? { ...object, tile: tileOf(object.tile) }
          : { ...object, look: { shadow, ...object.look } },
      ),
    };
  });
  const look = lookOf(map.look, (owner) => owner === 'map');
  const names = map.layers.map(({ name }) => name);
  const unmatched = given
    .filter(({ isUsed, owner }) => !isUsed && !owner.includes('*'))
    .map(({ owner }) => unknownName('The map', 'layer or tile', owner, names).message);
  return { map: { ...map, layers, look }, unmatched };
}

function givenOf(address: string, value: string): Given {
  const [, owner, name] = /^(.+)\.([^.]+)$/s.exec(address) ?? [];
  if (!owner) throw new InkpassError(`"${address}" names no property. Write it as layer.name.`);
  if (!PROPERTY_NAMES.some((known) => known.toLowerCase() === name.toLowerCase())) {
    throw unknownName('A map', 'property', name, PROPERTY_NAMES);
  }
  const { look } = describe({ [name]: value }, owner, (problem) => {
    throw new InkpassError(problem.replace(' is ignored: it', ''));
  });
  return { owner, look, isUsed: false };
}

function matches(pattern: string, name: string): boolean {
  const parts = pattern.split('*').map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 'is').test(name);
}
