// Makes cards from the rows of an uploaded file, by the columns that are chosen.

/**
 * @typedef {"colour" | "trigger" | "response"} Field
 * @typedef {{text: string, colour?: string, fault?: string}} Cell
 * @typedef {{place: string, cells: Record<number, Cell>, doubt: string}} Row
 * @typedef {object} Table
 * @property {string} sheet
 * @property {Record<number, string>} headings
 * @property {Record<Field, number | null>} columns
 * @property {boolean} guessed
 * @property {Row[]} rows
 * @typedef {{tables: Table[], skipped: string[]}} Upload
 * @typedef {object} Card
 * @property {string} colour empty until the host picks one
 * @property {string} trigger
 * @property {string} response
 * @property {boolean} [removed]
 * @property {boolean} [copy] removed because an earlier card is the same
 * @property {{table: number, row: number}} [source]
 * @property {string} [doubt] about how its row was read, until the host says that it is right
 * @property {{text: string, field: Field | null, copy: boolean} | null} [fault]
 */

/** @type {Field[]} */
export const FIELDS = ["colour", "trigger", "response"];

/** @param {Table} table @param {Row} row @param {Field} field @returns {Cell | undefined} */
export const cellFor = (table, row, field) => row.cells[table.columns[field] ?? -1];

/** @param {Table} table @param {Row} row @param {Field} field */
function read(table, row, field) {
  const cell = cellFor(table, row, field);
  return (field === "colour" ? cell?.colour : cell?.text) ?? "";
}

/** @param {Upload} upload @returns {Card[]} */
export function cardsOf(upload) {
  return upload.tables.flatMap((table, tableIndex) =>
    table.rows.map((row, rowIndex) => ({
      colour: read(table, row, "colour"),
      trigger: read(table, row, "trigger"),
      response: read(table, row, "response"),
      doubt: row.doubt,
      source: { table: tableIndex, row: rowIndex },
    })),
  );
}

/**
 * A field that had the column takes the other's in exchange. What the host has typed stays.
 * @param {Upload} upload @param {Card[]} cards @param {Table} table
 * @param {Field} field @param {number | null} column
 */
export function setColumn(upload, cards, table, field, column) {
  const before = { ...table, columns: { ...table.columns } };
  const holder = FIELDS.find((each) => column !== null && table.columns[each] === column);
  if (holder) table.columns[holder] = table.columns[field];
  table.columns[field] = column;
  for (const card of cards) {
    if (!card.source || upload.tables[card.source.table] !== table) continue;
    const row = table.rows[card.source.row];
    for (const each of FIELDS) {
      if (card[each] === read(before, row, each)) card[each] = read(table, row, each);
    }
  }
}
