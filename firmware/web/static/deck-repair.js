// What the deck editor adds for an uploaded file: its columns, and a mark on each bad card.

import { cellFor, FIELDS } from "./deck-rows.js";
import { h } from "./dom.js";
import { cardsToRepair, chooseColumn, edit } from "./drafts.js";
import { t } from "./words.js";

/**
 * @typedef {import("./drafts.js").Draft} Draft
 * @typedef {import("./deck-rows.js").Card} Card
 * @typedef {import("./deck-rows.js").Table} Table
 */

/** @param {Draft} draft */
export function reading(draft) {
  if (!draft.upload) return null;
  const { tables, skipped } = draft.upload;
  const rows = tables.flatMap((table) => table.rows).length;
  const copies = draft.cards.filter((card) => card.copy && card.removed).length;
  return h(
    "section.panel.reading",
    h("h2", t("deck_read")),
    h("p", t("deck_rows", { n: rows }), copies > 0 && ` ${t("deck_copies", { n: copies })}`),
    skipped.map((text) => h("p.quiet", text)),
    tables.map((table, index) => [
      tables.length > 1 && h("h3", table.rows[0].place),
      table.guessed && h("p.guessed", t("deck_guessed")),
      FIELDS.map((field) => columnChooser(draft, table, field, `column_${field}_${index}`)),
    ]),
  );
}

/**
 * @param {Draft} draft @param {Table} table
 * @param {import("./deck-rows.js").Field} field @param {string} id
 */
function columnChooser(draft, table, field, id) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) =>
    chooseColumn(draft, table, field, target.value ? Number(target.value) : null);
  const options = Object.entries(table.headings).map(([value, text]) =>
    h("option", { value }, t("deck_column", { n: Number(value) + 1, text })),
  );
  return h(
    "div.knob",
    { key: id },
    h("label", { for: id }, t(field === "colour" ? "deck_column_colour" : `deck_${field}`)),
    h(
      "select",
      { id, onchange, value: String(table.columns[field] ?? "") },
      h("option", { value: "" }, t("deck_no_column")),
      options,
    ),
  );
}

/** Why a card cannot be played yet, and its row as it was typed. @param {Draft} draft @param {Card} card */
export function mark(draft, card) {
  if (card.removed) return card.copy && h("div.mark", t("deck_copy"));
  if (!card.fault && !card.doubt) return null;
  const table = card.source && draft.upload?.tables[card.source.table];
  const row = card.source && table?.rows[card.source.row];
  const field = card.fault?.field;
  const unread = table && row && field && !card[field] && cellFor(table, row, field)?.fault;
  const cells = Object.values(row?.cells ?? {}).map((cell) => cell.text);
  const accept = () => edit(() => Object.assign(card, { doubt: "" }));
  return h(
    "div.mark",
    card.doubt && h("b", card.doubt),
    card.fault && h("b", unread || (field === "colour" ? t("deck_pick_colour") : card.fault.text)),
    row && h("span", t("deck_typed", { place: row.place, cells: cells.join(" | ") })),
    card.doubt && h("button", { onclick: accept }, t("deck_is_right")),
  );
}

/** @param {Draft} draft */
export function repairs(draft) {
  const n = cardsToRepair(draft).length;
  const onclick = () =>
    document.querySelector(".draft:not(.removed):has(.mark)")?.scrollIntoView({ block: "center" });
  return n > 0 && h("button.repairs", { onclick }, t("deck_repairs", { n }));
}
