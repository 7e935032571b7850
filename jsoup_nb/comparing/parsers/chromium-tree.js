// Evaluated in Chromium by `compare`. DOMParser runs no script and fetches nothing.
// Markup and rows travel as JSON, which alone keeps lone surrogates whole.
(
  /** @type {string} */ markupAsJson,
  /** @type {(markup: string) => Node} */ parse = (markup) => new DOMParser().parseFromString(markup, "text/html"),
  /** @type {(host: Node) => ShadowRoot | undefined} */ shadowRootOf = () => undefined,
) => {
  /**
   * Through the prototype, since a control named "attributes" hides its form's own property.
   * @type {(type: {prototype: object}, key: string, node: Node) => any}
   */
  const read = (type, key, node) => Reflect.get(type.prototype, key, node);

  /** @param {Node} node */
  function describe(node) {
    if (node instanceof Text) return ["text", node.data];
    if (node instanceof Comment) return ["comment", node.data];
    if (node instanceof ProcessingInstruction) return ["instruction", node.target, node.data];
    if (node instanceof DocumentType) return ["doctype", node.name, node.publicId, node.systemId];
    if (node instanceof ShadowRoot) {
      return ["shadow-root", node.mode, node.delegatesFocus, node.clonable, node.serializable];
    }
    const attributes = [...read(Element, "attributes", node)].map(({ name, value }) => [name, value]);
    return ["element", read(Element, "localName", node), attributes, read(Element, "namespaceURI", node)];
  }

  const parsed = parse(JSON.parse(markupAsJson));
  const rows = [];
  /** @type {[Node | null, number][]} */
  const pending = [[read(Node, "firstChild", parsed), 0]];
  for (let entry; (entry = pending.pop()); ) {
    const [node, depth] = entry;
    if (!node) continue;
    rows.push([depth, ...describe(node)]);
    const holder = node instanceof HTMLTemplateElement ? node.content : node;
    pending.push([read(Node, "nextSibling", node), depth], [read(Node, "firstChild", holder), depth + 1]);
    pending.push([shadowRootOf(node) ?? null, depth + 1]);
  }
  return JSON.stringify(rows);
};
