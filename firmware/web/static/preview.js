// In the lobby: what the chosen game will be like, and for the host, the settings that change it.

import { h, icon } from "./dom.js";
import { act, state } from "./link.js";
import { settingField } from "./settings.js";

const HOST = 0;
const FROM_THE_TOP = "from_the_top";

/** What anyone may read. */
export function preview() {
  const { preview } = state.table;
  if (!preview) return null;
  const lines = preview.lines.map((text) => h("li", text));
  return h(
    "section.panel.preview",
    h("ul", lines),
    preview.caution && h("p.caution", icon("warning"), preview.caution),
  );
}

/** What the host may change of it. */
export function previewSettings() {
  const { preview } = state.table;
  const hand = state.hands[HOST];
  if (!(preview && hand)) return null;
  const offer = hand.offers.find(({ action }) => action === FROM_THE_TOP);
  const button = { "data-action": FROM_THE_TOP, onclick: () => act(HOST, FROM_THE_TOP) };
  return h(
    "section.panel.preview-settings",
    preview.settings.map(settingField),
    offer && h("div.offers", h("button", button, icon("undo"), offer.label)),
  );
}
