// Evaluated in Chromium by `compare`, again and again until it gives rows.
// Only a document with a window is parsed with scripting on, so the markup is written into a frame.
// The frame's policy lets no script run and nothing load, and leaves the parser's scripting flag alone.
(/** @type {[string, string]} */ [markupAsJson, treeScript]) => {
  const state = /** @type {{rowsIfParsed?: () => string | false}} */ (globalThis);
  if (!state.rowsIfParsed) {
    const frame = document.body.appendChild(document.createElement("iframe"));
    const inner = /** @type {typeof globalThis} */ (/** @type {unknown} */ (frame.contentWindow));
    const page = inner.document;
    const rowsOf = inner.eval(treeScript); // there, for its `instanceof` to know the frame's nodes
    const policy = { httpEquiv: "Content-Security-Policy", content: "default-src 'none'" };
    page.head.append(Object.assign(page.createElement("meta"), policy));
    // Through the prototype, since an <img name="close"> hides the document's own property.
    const { prototype } = inner.Document;
    page.open();
    page.write(JSON.parse(markupAsJson));
    prototype.close.call(page);
    state.rowsIfParsed = () => Reflect.get(prototype, "readyState", page) !== "loading" && rowsOf('""', () => page);
  }
  return state.rowsIfParsed();
};
