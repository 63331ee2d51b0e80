// The table from above: the virtual table on this machine, and the shared screen of a TV.

import { portrait } from "./characters.js";
import { h, icon } from "./dom.js";
import { dragon } from "./dragon.js";
import { dragonView, lookButtons, rounds, workbench } from "./friezes.js";
import { lamp } from "./lamps.js";
import { act, state } from "./link.js";
import * as parts from "./panels.js";
import { LID, arcadeButton } from "./presses.js";
import { preview, previewSettings } from "./preview.js";
import { questionDialog } from "./question.js";
import { sand } from "./sand.js";
import { gameIcon, tableView } from "./views.js";
import { nameAt, t } from "./words.js";

const { HOST } = parts;

// Ten places around the table, clockwise, in hundredths of the stage.
const CHAIRS = [
  [21, 12],
  [40.3, 12],
  [59.7, 12],
  [79, 12],
  [92.5, 47],
  [79, 83],
  [59.7, 83],
  [40.3, 83],
  [21, 83],
  [7.5, 47],
];

export function tablePage(kind) {
  const playable = kind === "table" && state.virtual;
  const bench = workbench(parts.seatHands().map(([by]) => parts.offers(by)));
  const inLobby = state.table.screen === "lobby";
  const settings = h("a.button", { href: "/host" }, icon("settings"), t("host_page"));
  const { choices, main, minor, controls } = parts.offerRows(HOST, /^try\./);
  return h(
    "div.tabletop",
    { class: [bench && "with-bench", state.table.screen], "data-game": state.table.game },
    parts.masthead(state.you.host && [settings, parts.languageSwitch()]),
    h("main.room", stage(playable, bench)),
    bench && h("div.above-bench", lookButtons()),
    bench,
    h(
      "aside",
      parts.warnings(),
      inLobby && parts.invitation(),
      choices && parts.panel("host", t("own_table"), choices, minor),
      previewSettings(),
      !state.table.spotlight && sand(),
      !inLobby && !bench && players().map(hand),
      parts.story(),
      !inLobby && !(state.you.host || bench) && parts.invitation(),
      parts.told(),
      parts.race(),
      !inLobby && !bench && latecomers(),
    ),
    parts.dock(main, controls),
    h("footer", playable && lid(), parts.prompt(ownPrompt()), playable && h("p.keys", keys())),
    questionDialog(),
  );
}

/** The hands of those who play at this screen. */
const players = () => parts.seatHands().filter(([by]) => parts.placeOf(by)?.playing);

/** Whoever is at this screen is spoken to, unless they have different things to do. */
function ownPrompt() {
  if (state.table.screen !== "game" || state.table.ending) return null;
  if (parts.offerRows(HOST).main) return state.hands[HOST].prompt;
  const prompts = new Set(players().map(([, { prompt }]) => prompt));
  return prompts.size === 1 ? [...prompts][0] : null;
}

function stage(playable, bench) {
  const { places, screen } = state.table;
  const view = dragonView();
  const caller = parts.seatHands().find(([, { offers }]) => offers.some(parts.isCall))?.[0];
  const cardsOnBench = bench && view.phase === "ready";
  const spread = CHAIRS.length / places.length;
  return h(
    "div.stage",
    h("div.wood", h("div.cloth")),
    h(
      "div.centre",
      !bench && view && !view.outcome && rounds(view),
      parts.spotlight() ?? preview() ?? dragon,
      parts.ending(),
      tableView(),
      tries() || (!cardsOnBench && parts.cards(caller)),
    ),
    h(
      "ol.seats",
      { "aria-label": t("seats") },
      places.map((place, index) => seat(place, Math.floor(index * spread), playable)),
    ),
    screen === "paused" && h("p.ribbon", icon("pause"), t("paused")),
  );
}

function keys() {
  const mine = players().map(([, { seat }]) => seat);
  const alone = mine.length === 1 && state.table.screen !== "lobby";
  return alone ? h("b", t("you_are", { who: nameAt(mine[0]), key: mine[0] % 10 })) : t("keys");
}

function tries() {
  const offers = state.hands[HOST]?.offers.filter(({ action }) => action.startsWith("try.")) ?? [];
  const button = ({ action, label }) => {
    const game = action.split(".")[1];
    const props = { "data-action": action, onclick: () => act(HOST, action) };
    return h("button.try", props, gameIcon(game), label);
  };
  return offers.length > 0 && h("div.tries", offers.map(button));
}

function seat(place, chair, playable) {
  const [x, y] = CHAIRS[chair];
  const { seat, who, playing, role, score, away, bot, phone, says, fault } = place;
  const face = portrait(seat);
  return h(
    "li.seat",
    {
      key: seat,
      class: [
        playing && "playing",
        away && "away",
        y > 60 ? "near" : y < 30 ? "far" : x < 50 ? "left" : "right",
      ],
      "data-seat": seat,
      "--x": x,
      "--y": y,
      "--cell": chair < 5 ? `1 / ${chair + 1}` : `3 / ${10 - chair}`, // on a small table
    },
    h(
      "div.plate",
      lamp(seat),
      playable
        ? arcadeButton(seat, t("button_of", { who: who.label }), face)
        : h("div.arcade", face),
      playable && h("kbd", seat % 10),
      score !== null && h("b.score", { key: score, title: t("score") }, score),
    ),
    h(
      "p.tag",
      bot && icon("bot"),
      phone && icon("phone"),
      h("span", who.label),
    ),
    (fault || away || role) &&
      h("p.role", { class: fault && "fault" }, fault ?? (away ? t("away") : role)),
    h("div", { "aria-live": "polite" }, says && h("p.says", { key: says }, says)),
  );
}

function hand([by, held]) {
  // With several players, a panel each to leave by would bury the rest. The host's page has it.
  const buttons = parts.offers(by, players().length > 1 ? /^(call\.\d|step_out)/ : parts.CALL);
  if (!buttons.some(Boolean)) return null;
  return h("section.panel.hand", { key: by }, h("h2", nameAt(held.seat)), buttons);
}

/** The empty seats share one panel, where each would otherwise fill its own. */
function latecomers() {
  const empty = parts.seatHands().filter(([by]) => parts.offered(by, "join"));
  const button = ([by, { seat }]) => {
    const label = t("join_as", { who: nameAt(seat) });
    const props = { key: by, title: label, "aria-label": label, onclick: () => act(by, "join") };
    return h("button", props, portrait(seat));
  };
  const buttons = h("div", empty.map(button));
  return empty.length > 0 && parts.panel("latecomers", t("latecomers"), buttons);
}

const lid = () =>
  h("div.lid", arcadeButton(LID, t("lid"), h("span", t("lid_face")), h("kbd", t("space"))));
