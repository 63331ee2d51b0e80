// The virtual table is the box's speaker when the machine that runs it has none.

import { state, watch } from "./link.js";

const buffers = new Map();
let context;
let output;
let loop = {};

async function play(name, looping) {
  if (!buffers.has(name)) {
    const bytes = fetch(`/sounds/${name}`).then((reply) => reply.arrayBuffer());
    buffers.set(
      name,
      bytes.then((data) => context.decodeAudioData(data)).catch(() => null),
    );
  }
  const source = new AudioBufferSourceNode(context, { buffer: await buffers.get(name) });
  source.loop = looping;
  source.connect(output);
  source.start();
  return source;
}

function follow() {
  if (!context) return;
  const { ambience = null, volume = 0 } = state.speaker ?? {};
  output.gain.value = volume;
  if (ambience === loop.name) return;
  loop.playing?.then((source) => source.stop());
  loop = { name: ambience, playing: ambience && play(ambience, true) };
}

// A browser keeps quiet until it has been touched.
function wake() {
  if (!context && state.speaker) {
    context = new AudioContext();
    output = new GainNode(context);
    output.connect(context.destination);
    follow();
  }
  context?.resume();
}

addEventListener("pointerdown", wake);
addEventListener("keydown", wake);
watch("speaker", follow);
watch("sounds", (names) => context && names.forEach((name) => play(name, false)));
