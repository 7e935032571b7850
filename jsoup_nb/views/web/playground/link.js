/** The fragment of a link to one step: `v=1&step=70&context=tr&scripting=1&markup=…`, with the markup compressed. */

import { grouped } from "../kit/text.js";
import { unpacked } from "../kit/unpack.js";

/**
 * @typedef {object} Place
 * @property {string} source
 * @property {string} context
 * @property {boolean} scripting
 * @property {boolean} shadow_roots
 * @property {boolean} simple
 * @property {number} index -1 is the last step.
 */

const VERSION = "1";
const LONGEST = 100_000; // characters of a fragment
const SWITCHES = /** @type {const} */ (["scripting", "shadow_roots", "simple"]);
const BROKEN = "This link is broken: part of it is missing or was changed. Ask for it again, and copy all of it.";
const TOO_LARGE = "This link is too large to open. Ask for the markup as a file, and drop that here.";

export class LinkError extends Error {}

/** @param {Blob} blob */
export async function base64(blob) {
  return btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {Place} place */
export async function fragmentFor(place) {
  const fields = new URLSearchParams({ v: VERSION });
  if (place.index >= 0) fields.set("step", `${place.index}`);
  if (place.context) fields.set("context", place.context);
  for (const name of SWITCHES) if (place[name]) fields.set(name, "1");
  const packed = new Response(new Blob([place.source]).stream().pipeThrough(new CompressionStream("deflate")));
  const text = await base64(await packed.blob());
  // It comes last and has a checksum, so a link that was cut short anywhere is noticed.
  fields.set("markup", text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  const fragment = `${fields}`;
  if (fragment.length <= LONGEST) return fragment;
  const sizes = `it would take ${grouped(fragment.length)} characters, and a link may have ${grouped(LONGEST)}`;
  throw new LinkError(`This markup is too large for a link: ${sizes}. Cut it down, or share it as a file.`);
}

/** @param {string} fragment @param {number} mostCharacters Of markup. @returns {Promise<Place>} */
export async function placeIn(fragment, mostCharacters) {
  if (fragment.length > LONGEST) throw new LinkError(TOO_LARGE);
  const fields = new URLSearchParams(fragment);
  const [version, step, markup] = ["v", "step", "markup"].map((name) => fields.get(name));
  if (Number(version) > Number(VERSION)) {
    throw new LinkError("This link was made by a later version of the playground, and this one cannot read it.");
  }
  if (version !== VERSION || !markup || !/^\d+$/.test(step ?? "0")) throw new LinkError(BROKEN);
  const source = await markupIn(markup, mostCharacters).catch((error) => {
    throw error instanceof LinkError ? error : new LinkError(BROKEN);
  });
  const [scripting, shadow_roots, simple] = SWITCHES.map((name) => fields.get(name) === "1");
  const index = Math.min(Number(step ?? -1), Number.MAX_SAFE_INTEGER);
  return { source, context: fields.get("context") ?? "", scripting, shadow_roots, simple, index };
}

/** Read in pieces, since a short link can unpack to a hundred megabytes. @param {string} packed @param {number} most */
async function markupIn(packed, most) {
  const bytes = /** @type {ReadableStream} */ (unpacked(packed.replaceAll("-", "+").replaceAll("_", "/")).body);
  const reader = bytes.pipeThrough(new TextDecoderStream("utf-8", { fatal: true, ignoreBOM: true })).getReader();
  let source = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    source += piece.value;
    if (source.length > most) throw new LinkError(TOO_LARGE);
  }
  return source;
}
