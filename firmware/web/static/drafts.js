// The decks that are open in the editor. Unsaved ones outlast a change of deck, of tab, and a reload.

import { cardsOf, setColumn } from "./deck-rows.js";
import { change, state, watch } from "./link.js";
import { t } from "./words.js";

/**
 * @typedef {import("./deck-rows.js").Card} Card
 * @typedef {object} Draft
 * @property {string} name
 * @property {Card[]} cards
 * @property {string | null} deck its key on the box, once it has been saved
 * @property {string} revision the save that it started from
 * @property {string} original its contents when there was nothing to lose
 * @property {import("./deck-rows.js").Upload} [upload] the file that it came from
 * @typedef {{text: string, field?: string, card?: Card}} Refusal
 * @typedef {Record<string, string>} Names by key
 */

const STORE = "dodobox.drafts.1";
const PATIENCE_MS = 10_000;
const REFUSED = 422;
const TYPING_PAUSE_MS = 300;

export const editor = {
  /** @type {{saved: Names, deleted: Names, sources: string[]} | undefined} */
  shelf: undefined,
  /** @type {Draft[]} the first is on screen */
  drafts: [],
  /** @type {Refusal | undefined} */
  refusal: undefined,
};

let started = false;
let saving = false;
let nextCheck = 0;

/** @param {Draft} draft */
export const keptCards = (draft) => draft.cards.filter((card) => !card.removed);

/** @param {Draft} draft */
const contents = (draft) =>
  JSON.stringify([draft.name, keptCards(draft)], ["colour", "trigger", "response"]);

/** @param {Draft} draft */
export const hasChanges = (draft) => contents(draft) !== draft.original;

export function deckInUse() {
  const knobs = /** @type {{key: string, value: string}[]} */ (state.knobs);
  return knobs.find(({ key }) => key === "dinner.deck")?.value ?? "";
}

export async function start() {
  if (started) return;
  started = true;
  editor.drafts = JSON.parse(sessionStorage.getItem(STORE) ?? "[]");
  await listDecks();
  await showAnyDeck();
}

/** @param {() => void} how */
export function edit(how) {
  how();
  editor.refusal = undefined;
  redraw();
  const [draft] = editor.drafts;
  clearTimeout(nextCheck);
  if (draft?.upload) nextCheck = setTimeout(() => check(draft), TYPING_PAUSE_MS);
}

/** @param {Draft} draft */
export function show(draft) {
  const others = editor.drafts.filter((other) => other !== draft && hasChanges(other));
  editor.drafts = [draft, ...others];
  redraw();
}

/** A saved deck opens as itself, and any other as a new one. @param {string} key */
export async function open(key) {
  const reply = await ask(`/decks/open?deck=${key}`);
  if (!reply) return;
  const draft = await reply.json();
  draft.name ||= freeName(t("deck_first_name"));
  show({ ...draft, original: contents(draft) });
}

/** @param {File} file */
export async function upload(file) {
  const reply = await ask("/decks/import", file);
  const name = freeName(file.name.replace(/\.\w+$/, ""));
  if (!reply) return;
  const upload = await reply.json();
  const draft = { name, cards: cardsOf(upload), deck: null, revision: "", original: "", upload };
  await removeCopies(draft);
  show(draft);
}

/**
 * @param {Draft} draft @param {import("./deck-rows.js").Table} table
 * @param {import("./deck-rows.js").Field} field @param {number | null} column
 */
export async function chooseColumn(draft, table, field, column) {
  if (draft.upload) setColumn(draft.upload, draft.cards, table, field, column);
  editor.refusal = undefined;
  await removeCopies(draft);
}

/** They stay on the page as removed cards, so the host sees what went. @param {Draft} draft */
async function removeCopies(draft) {
  for (const card of draft.cards) if (card.copy) card.removed = card.copy = false;
  await check(draft);
  const copies = keptCards(draft).filter((card) => card.fault?.copy);
  for (const card of copies) card.removed = card.copy = true;
  if (copies.length) await check(draft);
}

/** Has the box mark each card that is not sound. @param {Draft} draft */
async function check(draft) {
  const cards = keptCards(draft);
  const sent = contents(draft);
  const body = JSON.stringify(cards.map(bare));
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const reply = await fetch("/decks/check", { method: "POST", body, signal }).catch(() => {});
  const faults = reply?.ok ? await reply.json() : [];
  if (sent !== contents(draft)) return;
  for (const [index, card] of cards.entries()) card.fault = faults[index];
  redraw();
}

/** @param {Card} card */
const bare = ({ colour, trigger, response }) => ({ colour, trigger, response });

/** @param {Draft} draft */
export const cardsToRepair = (draft) => keptCards(draft).filter((card) => card.fault || card.doubt);

/** @param {Draft} draft */
export async function save(draft) {
  if (saving) return;
  saving = true;
  const sent = contents(draft);
  const reply = await post("/decks/save", draft);
  saving = false;
  if (reply) Object.assign(draft, await reply.json(), { original: sent });
  await listDecks();
  if (editor.refusal?.field === "revision") {
    Object.assign(draft, { deck: null, name: freeName(draft.name), original: "" });
  }
  redraw();
}

/** @param {Draft} draft */
export async function download(draft) {
  const reply = await post("/decks/export", draft);
  if (!reply) return;
  const href = URL.createObjectURL(await reply.blob());
  Object.assign(document.createElement("a"), { href, download: `${draft.name}.csv` }).click();
}

/** @param {Draft} draft */
export async function drop(draft) {
  editor.drafts = editor.drafts.filter((other) => other !== draft);
  if (draft.deck && editor.shelf?.saved[draft.deck]) await open(draft.deck);
  await showAnyDeck();
}

/** @param {Draft} draft */
export async function remove(draft) {
  if (!(await ask(`/decks/delete?deck=${draft.deck}`, ""))) return;
  await listDecks();
  await drop(draft);
}

/** @param {string} key */
export async function restore(key) {
  if (!(await ask(`/decks/restore?deck=${key}`, ""))) return;
  await listDecks();
  await open(key);
}

async function showAnyDeck() {
  if (editor.shelf && !editor.drafts.length) {
    const keys = [...Object.keys(editor.shelf.saved), ...editor.shelf.sources];
    await open(keys.includes(deckInUse()) ? deckInUse() : keys[0]);
  }
  redraw();
}

async function listDecks() {
  const reply = await fetch("/decks", { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {});
  if (reply?.ok) editor.shelf = await reply.json();
  else if (!editor.shelf) setTimeout(() => listDecks().then(showAnyDeck), 1000);
  change();
}

/** @param {string} wanted */
function freeName(wanted) {
  const unsaved = editor.drafts.filter(hasChanges).map((draft) => draft.name);
  const taken = [...Object.values(editor.shelf?.saved ?? {}), ...unsaved];
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
  return name;
}

/** @param {string} path @param {Draft} draft */
async function post(path, draft) {
  if (draft.upload) await check(draft);
  if (cardsToRepair(draft).length) {
    editor.refusal = { text: t("deck_repair_first") };
    return change();
  }
  const cards = keptCards(draft);
  const { name, deck, revision } = draft;
  return ask(path, JSON.stringify({ name, deck, revision, cards: cards.map(bare) }), cards);
}

/**
 * The box's reply, or nothing if there is a refusal to show instead.
 * @param {string} path @param {BodyInit} [body] @param {Card[]} cards those in the body
 */
async function ask(path, body, cards = []) {
  const method = body === undefined ? "GET" : "POST";
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const reply = await fetch(path, { method, body, signal }).catch(() => {});
  if (reply?.ok) editor.refusal = undefined;
  else if (reply?.status === REFUSED) {
    const { text, field, card } = await reply.json();
    editor.refusal = { text, field, card: cards[card] };
  } else {
    editor.refusal = { text: reply?.status === 400 ? await reply.text() : t("deck_no_answer") };
  }
  change();
  return reply?.ok ? reply : undefined;
}

function redraw() {
  change();
  sessionStorage.setItem(STORE, JSON.stringify(editor.drafts.filter(hasChanges)));
}

watch("knobs", () => started && listDecks());
addEventListener("beforeunload", (event) => {
  if (editor.drafts.some(hasChanges)) event.preventDefault();
});
