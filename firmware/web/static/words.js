// The page's own phrases, from config/phrases/web.toml. The box's come ready written.

import { state } from "./link.js";

export const welcome = await (await fetch("/welcome")).json();

export const language = () => state.language ?? welcome.language;

export const knows = (key) => key in welcome.words[language()];

export function t(key, blanks = {}) {
  const forms = [welcome.words[language()][key]].flat();
  const singular = new Intl.PluralRules(language()).select(blanks.n) === "one";
  return forms.at(singular ? 0 : -1).replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

export const placeAt = (seat) => state.table.places.find((place) => place.seat === seat);

export const nameAt = (seat) => placeAt(seat)?.who.label ?? t("seat", { seat });

/** A margin in the unit that shows it best. */
export function margin(microseconds) {
  const [value, unit] =
    microseconds < 1e3
      ? [microseconds, "µs"]
      : microseconds < 1e6
        ? [microseconds / 1e3, "ms"]
        : [microseconds / 1e6, "s"];
  return `+${value.toLocaleString(language(), { maximumSignificantDigits: 3 })}\u00a0${unit}`;
}
