// What a screen reader calls a cell, and says of a move.

import { isOpen } from "../board/board.js";
import { percent, place, t } from "./words.js";

/** @type {Record<string, import("./words.js").Key>} */
const TILE_NAMES = {
  ".": "tile_closed",
  0: "tile_empty",
  F: "tile_flag",
  "*": "tile_mine",
  M: "tile_flagged_mine",
  X: "tile_exploded",
  W: "tile_wrong_flag",
};

/** @param {string} tile */
export const tileName = (tile) => (tile in TILE_NAMES ? t(TILE_NAMES[tile]) : tile);

/** @type {import("../board/board.js").Label} */
export function cellLabel(cell, tile, chance, mark) {
  let label = `${tileName(tile)}, ${place(cell)}`;
  if (chance !== undefined) label += `, ${t("chance", { p: percent(chance) })}`;
  if (mark) label += `, ${t(`mark_${mark.kind}`)} ${mark.tag ?? ""}`.trimEnd();
  return label;
}

/**
 * What came of a move.
 * @param {{value: string}[]} changes
 */
export function outcome(changes) {
  const opened = changes.filter(({ value }) => isOpen(value)).length;
  return opened > 1 ? t("opened", { n: opened }) : changes.map(({ value }) => tileName(value)).join(", ");
}
