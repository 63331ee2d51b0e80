// The question as everyone sees it, with its choices, the last answer, the teams and a sudden death.

import { portrait } from "/static/characters.js";
import { h, icon } from "/static/dom.js";
import { state } from "/static/link.js";
import { nameAt, t } from "/static/words.js";

/**
 * @typedef {object} View As view.py has it.
 * @property {number} number
 * @property {string | null} question
 * @property {string[]} choices
 * @property {boolean} hosted
 * @property {number | null} right
 * @property {{number: number, question: string, answer: string} | null} revealed
 * @property {number[][]} teams
 * @property {number[]} finalists
 */

const SMALLEST_FIT = 0.2;

/** @param {View} view */
export function draw(view) {
  const { number, question, revealed, teams, finalists } = view;
  if (!(question || revealed || teams.length || finalists.length)) return null;
  requestAnimationFrame(fit);
  return h(
    "div.quiz-board",
    question &&
      h(
        "div.asked",
        { key: number },
        h("p.number", t("quiz_number", { number })),
        h("p.text", { dir: "auto" }, question),
        choices(view),
      ),
    revealed &&
      (view.hosted || !view.choices.length) &&
      h("p.revealed", t("quiz_was", revealed), " ", h("bdi", revealed.answer)),
    h(
      "div.standing",
      finalists.length > 0 && suddenDeath(finalists),
      teams.length > 0 && h("ul.teams", { "aria-label": t("quiz_teams") }, teams.map(team)),
    ),
  );
}

/** @param {View} view */
function choices({ choices, right, hosted }) {
  const beingRead = right === null && !hosted ? choices.length - 1 : null;
  const mark = h("span", { role: "img", "aria-label": t("quiz_right_choice") }, icon("right"));
  const items = choices.map((text, index) =>
    h(
      "li",
      { key: index, class: [index === right && "right", index === beingRead && "being-read"] },
      index === right && mark,
      h("bdi", text),
    ),
  );
  return items.length > 0 && h("ol.options", items);
}

/** @param {number[]} finalists */
function suddenDeath(finalists) {
  return h("p.sudden-death", h("b", t("quiz_sudden_death")), faces(finalists));
}

/** @param {number[]} seats */
function team(seats) {
  const score = state.table.places.find(({ seat }) => seat === seats[0])?.score;
  return h("li", { key: seats[0] }, faces(seats), h("b", score));
}

/** @param {number[]} seats */
function faces(seats) {
  const label = seats.map(nameAt).join(", ");
  return h("span.faces", { role: "img", "aria-label": label }, seats.map(portrait));
}

/** Nobody scrolls a TV, so the text there is as large as still fits. */
function fit() {
  const asked = document.querySelector(".centre .asked");
  if (!(asked instanceof HTMLElement)) return;
  for (let scale = 1; scale > SMALLEST_FIT; scale *= 0.93) {
    asked.style.setProperty("--fit", String(scale));
    if (asked.scrollHeight <= asked.clientHeight) return;
  }
  asked.querySelector(".being-read, .right")?.scrollIntoView({ block: "nearest" });
}

addEventListener("resize", fit);
