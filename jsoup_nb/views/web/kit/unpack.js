/** Opens what Python compressed: bytes from a kernel, or base64 from a stored page. */

/** @param {DataView<ArrayBuffer> | string} packed */
export function unpacked(packed) {
  const text = typeof packed === "string" ? atob(packed) : "";
  const bytes =
    typeof packed === "string" ? new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)) : packed;
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}
