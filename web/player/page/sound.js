// Plays the samples that the game has mixed.

/** @type {AudioContext | undefined} A browser allows one only after a key or a click. */
let context;
/** @type {AudioBufferSourceNode | undefined} */
let playing;

/** @param {Float32Array} samples @param {number} rate */
export function play(samples, rate) {
  if (samples.length === 0) return;
  context ??= new AudioContext();
  void context.resume();
  const buffer = context.createBuffer(1, samples.length, rate);
  buffer.getChannelData(0).set(samples);
  playing?.stop();
  playing = new AudioBufferSourceNode(context, { buffer });
  playing.connect(context.destination);
  playing.start();
}
