// Evaluated in Chromium: each case's markup after a parse, and whether parsing that gives the same tree.
(casesAsJson) => {
  /* eslint-disable no-restricted-properties -- the parser and the serialiser are under test */
  const NAMESPACES = { svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML" };
  const inert = new DOMParser().parseFromString("<!DOCTYPE html>", "text/html");

  function parse(markup, context, owner) {
    if (!context) return new DOMParser().parseFromString(markup, "text/html");
    const [first, second] = context.split(" ");
    const host = second ? owner.createElementNS(NAMESPACES[first], second) : owner.createElement(first);
    host.innerHTML = markup;
    return host;
  }

  /** A document has no `innerHTML`, and that of a void context is always empty. */
  function serialise(top, owner) {
    if (top.innerHTML) return top.innerHTML;
    const written = (node) => {
      if (node instanceof DocumentType) return `<!DOCTYPE ${node.name}>`;
      if (node instanceof Element) return node.outerHTML;
      const holder = owner.createElement("div");
      holder.append(node.cloneNode());
      return holder.innerHTML;
    };
    return [...top.childNodes].map(written).join("");
  }

  /** `isEqualNode` does not look into templates. */
  function isSame(one, other) {
    const templates = (top) =>
      [top, ...top.querySelectorAll("template")].filter((each) => each instanceof HTMLTemplateElement);
    if (!one.isEqualNode(other)) return false;
    const others = templates(other);
    return templates(one).every((template, index) => isSame(template.content, others[index].content));
  }

  const answers = JSON.parse(casesAsJson).map(([markup, context, scripting]) => {
    const owner = scripting ? document : inert;
    const first = parse(markup, context, owner);
    const saved = serialise(first, owner);
    return [isSame(first, parse(saved, context, owner)), saved];
  });
  return JSON.stringify(answers);
};
