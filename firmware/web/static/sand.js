// The time left. The box sends it once, to whoever may know, and it runs by itself.

import { h, icon } from "./dom.js";
import { change, state, watch } from "./link.js";
import { t } from "./words.js";

const glass = Object.assign(document.createElement("div"), { className: "glass" });
let pouring;

export const sand = () =>
  state.sand && h("div.sand", { role: "timer", "aria-label": t("sand") }, icon("sand"), glass);

watch("sand", (timer) => {
  clearInterval(pouring);
  change();
  if (!timer) return;
  const end = performance.now() + timer.left_ms;
  const pour = () => {
    const left = Math.max(0, end - performance.now());
    glass.style.setProperty("--share", left / timer.length_ms);
    glass.textContent = t("seconds_left", { n: Math.ceil(left / 1000) });
  };
  pouring = setInterval(pour, 250);
  pour();
});
