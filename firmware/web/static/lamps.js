// Lamps can change with every frame, so they are lit in place, without a redraw.

import { state, watch } from "./link.js";

function glow(seat) {
  const colour = state.lamps?.[seat] ?? [0, 0, 0];
  const level = Math.max(...colour);
  const hue = colour.map((value) => Math.round((value * 255) / (level || 1)));
  return { "--lamp": hue.join(" "), "--lit": (level / 255).toFixed(2) };
}

/** The properties that make an element a seat's lamp. */
export const lamp = (seat) => ({ "data-lamp": seat, ...glow(seat) });

watch("lamps", () => {
  for (const element of document.querySelectorAll("[data-lamp]")) {
    for (const [name, value] of Object.entries(glow(element.dataset.lamp))) {
      element.style.setProperty(name, value);
    }
  }
});
