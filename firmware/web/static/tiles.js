// A tile or an object card, by its number in the rules.

import { h } from "./dom.js";
import { t, welcome } from "./words.js";

export const tileId = (tile) => welcome.tiles[tile];

export const tileName = (tile) => t(`hoard.${tileId(tile)}`);

export const drawing = (tile) =>
  h("svg", { "aria-hidden": true }, h("use", { href: `/static/hoard.svg#${tileId(tile)}` }));
