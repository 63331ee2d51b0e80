// The deck editor. The box checks the cards, so the page and a file get the same answers.

import { h, icon } from "./dom.js";
import { change } from "./link.js";
import { panel } from "./panels.js";
import { t } from "./words.js";

const MAX_TEXT = 140;

let cards;
let unsaved = false;
let outcome = {};
let serial = 0;

async function ask(path, options) {
  const reply = await fetch(path, options).catch(() => null);
  outcome = reply?.ok ? {} : { refusal: (await reply?.text()) ?? t("lost") };
  return reply?.ok ? reply : null;
}

async function load(path, options) {
  const reply = await ask(path, options);
  if (reply) {
    cards = (await reply.json()).map((card) => ({ ...card, key: ++serial }));
    unsaved = Boolean(options);
  }
  change();
}

const plain = () => JSON.stringify(cards, ["colour", "trigger", "response"]);

async function save() {
  if (await ask("/deck", { method: "PUT", body: plain() })) {
    unsaved = false;
    outcome = { done: t("deck_saved") };
  }
  change();
}

async function download() {
  const reply = await ask("/deck/export", { method: "POST", body: plain() });
  if (reply) {
    const href = URL.createObjectURL(await reply.blob());
    Object.assign(document.createElement("a"), { href, download: "deck.csv" }).click();
  }
  change();
}

const mayDiscard = () => !unsaved || confirm(t("deck_discard"));

async function upload({ target }) {
  const [file] = target.files;
  if (file && mayDiscard()) {
    await load(`/deck/import?name=${encodeURIComponent(file.name)}`, {
      method: "POST",
      body: file,
    });
  }
  target.value = "";
}

function edit(how) {
  how();
  unsaved = true;
  outcome = {};
  change();
}

function add(colour) {
  edit(() => cards.push({ colour, trigger: "", response: "", key: ++serial }));
  document.querySelector(".draft:last-child input").focus();
}

function draft(card, index) {
  const n = index + 1;
  const field = (name) =>
    h("input", {
      class: name,
      value: card[name],
      maxlength: MAX_TEXT,
      placeholder: t(`deck_${name}`),
      "aria-label": `${t(`deck_${name}`)} ${n}`,
      oninput: ({ target }) => edit(() => (card[name] = target.value)),
    });
  const flip = () => edit(() => (card.colour = card.colour === "blue" ? "red" : "blue"));
  const remove = () => edit(() => cards.splice(index, 1));
  const colour = `${t("deck_colour", { n })} ${t(`card_${card.colour}`)}`;
  return h(
    "li.draft",
    { key: card.key, class: card.colour },
    h("button.colour", { onclick: flip, "aria-label": colour }, icon(card.colour), n),
    field("trigger"),
    field("response"),
    h("button.remove", { onclick: remove, "aria-label": t("deck_remove", { n }) }, icon("wrong")),
  );
}

export function deckEditor() {
  if (!cards) {
    cards = [];
    load("/deck");
  }
  const count = (colour) => cards.filter((card) => card.colour === colour).length;
  const startFrom = (name) =>
    h(
      "button",
      { onclick: () => mayDiscard() && load(`/deck?from=${name}`) },
      t(`dinner_deck_${name}`),
    );
  const adder = (colour) =>
    h("button", { onclick: () => add(colour) }, icon("plus"), t(`deck_add_${colour}`));
  const picker = h("input.unseen", { type: "file", accept: ".csv,.tsv,.txt", onchange: upload });
  return [
    panel(
      "sources",
      t("deck_start_from"),
      h(
        "div.offers",
        ["classic", "young"].map(startFrom),
        h("label.button", picker, t("deck_import")),
      ),
      h("p.quiet", t("deck_help")),
    ),
    h("ol.drafts", cards.map(draft)),
    h("div.offers", ["blue", "red"].map(adder)),
    h(
      "div.panel.saving",
      h("p.refusal", { role: "alert" }, outcome.refusal),
      h(
        "p",
        { role: "status" },
        outcome.done ?? t("deck_count", { blue: count("blue"), red: count("red") }),
      ),
      h(
        "div.offers",
        h("button.primary", { onclick: save }, t("deck_save")),
        h("button", { onclick: download }, t("deck_export")),
      ),
    ),
  ];
}

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
