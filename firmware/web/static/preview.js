// In the lobby: what the chosen game will be like, and for the host, the settings that change it.

import { h, icon } from "./dom.js";
import { act, state } from "./link.js";
import { settingField } from "./settings.js";

const HOST = 0;
const FROM_THE_TOP = "from_the_top";

export function preview() {
  const { preview } = state.table;
  if (!preview) return null;
  const offer = state.hands[HOST]?.offers.find(({ action }) => action === FROM_THE_TOP);
  const button = { "data-action": FROM_THE_TOP, onclick: () => act(HOST, FROM_THE_TOP) };
  const lines = preview.lines.map((text) => h("li", text));
  return h(
    "section.panel.preview",
    h("ul", lines),
    preview.caution && h("p.caution", icon("warning"), preview.caution),
    preview.settings.map(settingField),
    offer && h("div.offers", h("button", button, icon("undo"), offer.label)),
  );
}
