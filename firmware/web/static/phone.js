// A guest's phone: pick a seat, then hold that seat's hand.

import { portrait } from "./characters.js";
import { h, icon } from "./dom.js";
import { dragon } from "./dragon.js";
import { dragonView, workbench } from "./friezes.js";
import { lamp } from "./lamps.js";
import { send, state } from "./link.js";
import * as parts from "./panels.js";
import { arcadeButton } from "./presses.js";
import { preview } from "./preview.js";
import { ask, questionDialog } from "./question.js";
import { sand } from "./sand.js";
import { handView } from "./views.js";
import { t } from "./words.js";

const MAX_NAME = 20;

export function phonePage() {
  const by = state.you.seat;
  const playing = state.table.screen !== "lobby";
  const hostLink = h("a.button", { href: "/host", "aria-label": t("host_page") }, icon("settings"));
  return h(
    "div.column.phone",
    { class: state.hands[by] && playing && "in-game" },
    parts.masthead(hostLink),
    state.hands[by] ? seated(by, state.hands[by]) : seatPicker(),
    questionDialog(),
  );
}

function seatPicker() {
  const underWay = state.table.screen !== "lobby";
  const choice = ({ seat, guest, who, bot, phone, taken }) => {
    const onclick = (tap) => {
      const name = tap.currentTarget.form.elements.name.value;
      const sit = () => parts.sendName("sit", { seat: guest, name, as_them: taken });
      const applies = () => parts.placeOf(guest)?.who.label === who.label;
      if (taken) ask(tap, { text: t("is_that_you", { who: who.label }), onYes: sit, applies });
      else sit();
    };
    const props = {
      key: guest,
      type: "button",
      class: taken && "taken",
      disabled: bot || phone,
      value: guest,
      "aria-label": who.label,
      onclick,
    };
    return h("button.chair", props, portrait(seat), h("span", who.label));
  };
  const onsubmit = (event) => event.preventDefault();
  // Enter ends the name. Left to the browser, it would also take the first seat.
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.target.form.querySelector(".chair:enabled")?.focus();
  };
  const [claimed] = Object.values(state.hands);
  parts.startAtTop(claimed ? "claimed" : "choosing");
  return h(
    "main.choosing",
    dragon,
    h("div", { role: "status" }, claimed && h("p.panel.claimed", claimed.prompt)),
    h(
      "form.panel",
      { onsubmit },
      h("label", { for: "name" }, t("your_name")),
      h("input", { id: "name", maxlength: MAX_NAME, autocomplete: "given-name", onkeydown }),
      h("fieldset", h("legend", t("pick_a_seat")), h("div.chairs", state.table.places.map(choice))),
      underWay && h("p.quiet", t(state.vacancies.length ? "join_late" : "under_way")),
      state.table.places.some(({ phone }) => phone) && h("p.quiet", t("changed_phone")),
    ),
  );
}

function seated(by, hand) {
  const place = parts.placeOf(by);
  const inLobby = state.table.screen === "lobby";
  const rummaging = Boolean(state.heap);
  const { main, minor } = parts.offerRows(by, parts.CALL);
  const bench = workbench(main);
  const calling = hand.offers.some(parts.isCall);
  parts.startAtTop(`${state.table.screen} ${dragonView()?.phase}`);
  return [
    h(
      "main",
      { class: rummaging && "rummaging" },
      !bench && badge(place, hand),
      !state.table.spotlight && sand(),
      parts.ending(),
      parts.prompt(hand.prompt ?? t(calling ? "call_help" : "follow")),
      parts.spotlight(),
      handView(by),
      bench,
      bench && badge(place, hand),
      (!bench || rummaging) && parts.cards(by),
      !bench && parts.note(hand),
      bench && minor,
      preview(),
      inLobby && ownSeat(place),
      !rummaging && !state.table.spotlight && (bench || !state.table.cards.length) && dragon,
      parts.told(),
      parts.story(),
      parts.scores(),
      parts.race(),
      !inLobby && !rummaging && ownSeat(place),
    ),
    !bench && parts.dock(main, minor),
  ];
}

function ownSeat({ guest, who }) {
  const onsubmit = (event) => {
    event.preventDefault();
    parts.sendName("rename", { seat: guest, name: event.target.elements.name.value });
  };
  const onclick = (tap) =>
    ask(tap, { text: t("give_up_sure"), onYes: () => send("free", { seat: guest }) });
  return h(
    "form.panel.own-seat",
    { onsubmit },
    h("label", { for: "new-name" }, t("your_name")),
    h("input", { id: "new-name", name: "name", maxlength: MAX_NAME, value: who.name }),
    h(
      "div.offers",
      h("button", t("rename")),
      state.table.screen === "lobby" && h("button", { type: "button", onclick }, t("give_up_seat")),
    ),
  );
}

function badge({ seat, who, role, score, away }, hand) {
  const face = portrait(seat);
  const standing = hand.sitting_out ? t("sitting_out") : away ? t("away") : role;
  return h(
    "section.badge",
    h(
      "div.plate",
      lamp(seat),
      state.virtual ? arcadeButton(seat, t("your_button"), face) : h("div.arcade", face),
    ),
    h("div", h("h2", who.label), h("p.quiet", standing)),
    score !== null && h("b.score", { title: t("score") }, score),
  );
}
