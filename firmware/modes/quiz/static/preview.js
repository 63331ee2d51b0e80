// What the box read in a file, which the host checks, and may correct, before it is kept.

import { h } from "/static/dom.js";
import { t } from "/static/words.js";

/**
 * @typedef {{question: string, answer: string, wrong: string[]}} Question
 *
 * @typedef {object} Table
 * @property {string} sheet
 * @property {string[]} headings
 * @property {string[]} cells
 * @property {string[]} columns
 * @property {string | null} doubt
 * @property {{columns: string[], questions: Question[]}[]} offers
 *
 * @typedef {object} Preview As upload_preview.py gives it.
 * @property {Table[]} tables
 * @property {Question[]} first
 * @property {number} questions
 * @property {number} repeated
 * @property {number} skipped
 * @property {string[]} reasons
 *
 * @typedef {object} Draft
 * @property {File} file
 * @property {string} name
 * @property {string[][]} chosen The host's roles for each table, or none.
 * @property {boolean} [picking] Whether the columns were needed, and so stay open.
 * @property {Preview} read
 *
 * @typedef {object} Actions
 * @property {(table: number, columns: string[]) => void} choose
 * @property {() => void} keep
 * @property {() => void} cancel
 * @property {boolean} [busy]
 */

const ROLES = "skip question answer place index choice choices wrong wrongs language".split(" ");

/** @param {Draft} draft @param {Actions} actions */
export function preview({ name, read, chosen, picking }, actions) {
  const inDoubt = read.tables.some((table) => table.doubt);
  const disabled = actions.busy || inDoubt || !read.questions;
  return h(
    "div.as-read",
    h("h3", h("bdi", name)),
    !inDoubt && h("p.total", { role: "status" }, t("bank_questions", { n: read.questions })),
    !inDoubt && read.first.map(question),
    read.repeated > 0 && h("p.quiet", t("bank_repeated", { n: read.repeated })),
    skips(read),
    read.tables.map((table, index) => tableView(table, index, chosen[index], picking, actions)),
    h(
      "div.offers",
      h("button.cancel", { onclick: actions.cancel }, t("bank_cancel")),
      h("button.keep", { disabled, onclick: actions.keep }, t("bank_keep")),
    ),
  );
}

/** @param {{skipped: number, reasons: string[]}} bank */
export function skips({ skipped, reasons }) {
  const untold = skipped - reasons.length;
  return (
    skipped > 0 &&
    h(
      "details.skips",
      h("summary", t("bank_skipped", { n: skipped })),
      reasons.map((reason) => h("p.quiet", reason)),
      untold > 0 && h("p.quiet", t("bank_more_skipped", { n: untold })),
    )
  );
}

/** @param {Question} read */
function question({ question, answer, wrong }) {
  return h(
    "div.read",
    h("p", h("bdi", question)),
    h("p", h("b", "✓ ", h("bdi", answer))),
    wrong.length > 0 && h("p.quiet", "✗ ", h("bdi", wrong.join(" · "))),
  );
}

/**
 * @param {Table} table @param {number} index @param {string[]} chosen
 * @param {boolean | undefined} open @param {Actions} actions
 */
function tableView(table, index, chosen, open, { choose }) {
  const columns = chosen?.length ? chosen : table.columns;
  const offers = table.offers.map((offer) =>
    h(
      "div.candidate",
      offer.questions.map(question),
      h(
        "div.offers",
        h("button", { onclick: () => choose(index, offer.columns) }, t("bank_this_reading")),
      ),
    ),
  );
  const pickers = columns.map((role, at) => {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
      choose(
        index,
        columns.map((each, other) => (other === at ? target.value : each)),
      );
    return h(
      "label",
      h("bdi", table.headings[at] || t("bank_column", { number: at + 1 })),
      h("bdi.quiet", table.cells[at]),
      h(
        "select",
        { onchange, value: role },
        ROLES.map((value) => h("option", { value }, t(`bank_role_${value}`))),
      ),
    );
  });
  return h(
    "div.table",
    table.sheet && h("h4", h("bdi", table.sheet)),
    table.doubt && h("p.warning", { role: "alert" }, table.doubt),
    offers,
    h("details.columns", { open }, h("summary", t("bank_columns")), pickers),
  );
}
