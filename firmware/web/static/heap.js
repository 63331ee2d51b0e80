// The on-screen hoard. A tile is dragged to a card, or picked by tap or key and then put down.

import { h } from "./dom.js";
import { act, change, send, state } from "./link.js";
import { offered } from "./panels.js";
import { drawing, tileId, tileName } from "./tiles.js";
import { language, t } from "./words.js";

const DRAG_PIXELS = 6;
const SHARE_EVERY_MS = 70;
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

let picked = null;
let dragged = null;
let current = null; // the one tile that Tab stops at

export const pickedTile = () => picked;

export const searches = (by) => ["place", "grab", "coin"].some((action) => offered(by, action));

const isHeld = (tile) => ["torch", "monocle"].includes(tileId(tile));
const focus = (selector) => document.querySelector(selector)?.focus();
const focusHeap = () => focus(".heap [tabindex='0']");

function pick(tile) {
  picked = tile;
  change();
}

/** What a tile does on a player's row is for the rules to judge. This only names the move. */
function putDown(by, tile, { onto, position }) {
  if (isHeld(tile)) act(by, "grab", tile);
  else if (tileId(tile) === "coin") act(by, "coin", tile, Number(onto));
  else if (position) act(by, "place", tile, Number(onto), Number(position));
  pick(null);
}

/** The properties of somewhere to put a tile: a card, or with no position, a player. */
export function target(by, onto, position, lying = null) {
  const onclick = ({ currentTarget, detail }) => {
    if (picked !== null) {
      putDown(by, picked, currentTarget.dataset);
      if (!detail) focusHeap();
    } else if (lying !== null) act(by, "lift", onto, position);
  };
  const toHeap = () => act(by, "lift", onto, position);
  const onpointerdown = lying === null ? null : (event) => drag(event, by, lying, toHeap);
  return { "data-onto": onto, "data-position": position, onclick, onpointerdown };
}

function spotUnder({ clientX, clientY }) {
  const floor = document.querySelector(".heap .floor")?.getBoundingClientRect();
  const share = (part, whole) => Math.round(1000 * Math.min(1, Math.max(0, part / whole)));
  return (
    floor && {
      x: share(clientX - floor.left, floor.width),
      y: share(clientY - floor.top, floor.height),
    }
  );
}

function drag(start, by, tile, toHeap) {
  if (start.button || dragged) return;
  const listening = new AbortController();
  let sharedAt = 0;
  const on = (type, listener) =>
    addEventListener(type, (event) => event.pointerId === start.pointerId && listener(event), {
      signal: listening.signal,
    });
  const under = (event, selector) =>
    document.elementFromPoint(event.clientX, event.clientY)?.closest(selector);
  const share = (event) => {
    sharedAt = event.timeStamp;
    send("rummage", { tile, ...spotUnder(event) });
  };
  const stop = () => {
    listening.abort();
    if (!dragged) return;
    dragged = null;
    // The click that ends a drag is not a tap.
    const once = { capture: true, signal: AbortSignal.timeout(0) };
    addEventListener("click", (event) => event.stopPropagation(), once);
    change();
  };

  on("pointermove", (event) => {
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (!dragged && distance < DRAG_PIXELS) return;
    dragged = { tile, x: event.clientX, y: event.clientY };
    if (event.timeStamp - sharedAt > SHARE_EVERY_MS && under(event, ".heap")) share(event);
    pick(null);
  });
  on("pointerup", (event) => {
    const landing = dragged && under(event, "[data-onto], .heap");
    if (landing?.dataset.onto) putDown(by, tile, landing.dataset);
    else if (landing && toHeap) toHeap();
    else if (landing) share(event);
    stop();
  });
  on("pointercancel", stop);
}

/** Arrows go through the tiles in the order of their names, and a letter jumps ahead. */
function onkeydown(event) {
  const tiles = [...event.currentTarget.querySelectorAll(".tile")];
  const at = tiles.indexOf(event.target);
  const round = [...tiles.slice(at + 1), ...tiles.slice(0, at + 1)];
  const initial = (tile) => tile.getAttribute("aria-label")[0];
  const typed = (tile) =>
    !initial(tile).localeCompare(event.key, language(), { sensitivity: "base" });
  const step = STEPS[event.key];
  const next = step ? tiles.at((at + step) % tiles.length) : round.find(typed);
  if (!next || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  next.focus();
}

export function heap(by, note) {
  const canTouch = searches(by);
  const loose = state.heap.map(([tile, x, y, turn], depth) => ({ tile, x, y, turn, depth }));
  loose.sort((a, b) => tileName(a.tile).localeCompare(tileName(b.tile)) || a.tile - b.tile);
  const lies = (tile) => loose.some((each) => each.tile === tile);
  if (!lies(picked)) picked = null;
  if (!lies(current)) {
    current = loose[0]?.tile;
    // The keyboard must not be left stranded when its tile leaves the heap.
    if (document.activeElement?.dataset.tile) queueMicrotask(focusHeap);
  }

  const tileButton = ({ tile, x, y, turn, depth }) => {
    const onclick = ({ detail }) => {
      if (isHeld(tile)) return putDown(by, tile, {});
      pick(picked === tile ? null : tile);
      if (!detail && picked !== null) focus(".mine [data-onto]:not(.owner, .filled)");
    };
    const props = {
      key: tile,
      class: [tileId(tile) === "coin" && "coin", tile === dragged?.tile && "lifted"],
      "data-tile": tile,
      "aria-label": tileName(tile),
      "aria-pressed": tile === picked,
      tabindex: tile === current ? 0 : -1,
      "--x": x / 10,
      "--y": y / 10,
      "--turn": `${turn}deg`,
      "--depth": depth,
      onfocus() {
        current = tile;
        queueMicrotask(change);
      },
      ...(canTouch && { onclick, onpointerdown: (event) => drag(event, by, tile) }),
    };
    return h("button.tile", props, drawing(tile));
  };
  const usual = note ?? t(canTouch ? "heap_help" : "heap_hands_off");
  const help = picked === null ? usual : t("picked", { tile: tileName(picked) });
  return [
    h(
      "div.heap",
      { role: "toolbar", "aria-label": t("the_hoard"), class: canTouch && "touchable", onkeydown },
      h("div.floor", loose.map(tileButton)),
    ),
    h("p.help", { role: "status", class: note && "urgent" }, help),
  ];
}

/** The tile that is being dragged, under the finger. */
export const ghost = () =>
  dragged && h("div.tile.ghost", { "--x": dragged.x, "--y": dragged.y }, drawing(dragged.tile));

addEventListener("keydown", ({ key }) => key === "Escape" && picked !== null && pick(null));
