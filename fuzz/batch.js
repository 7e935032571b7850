// Evaluated in Chromium: the rows of each case's tree. `rowsOf` is comparing/parsers/chromium-tree.js.
(rowsOf, casesAsJson) => {
  const NAMESPACES = { svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML" };
  const inert = new DOMParser().parseFromString("<!DOCTYPE html>", "text/html");

  // The page's own document has scripting on, though `innerHTML` runs no script.
  const parserIn = (context, owner) => (markup) => {
    const [first, second] = context.split(" ");
    const host = second ? owner.createElementNS(NAMESPACES[first], second) : owner.createElement(first);
    host.innerHTML = markup; // eslint-disable-line no-restricted-properties -- this is the parser under test
    return host instanceof HTMLTemplateElement ? host.content : host;
  };

  const trees = JSON.parse(casesAsJson).map(([markup, context, scripting]) =>
    rowsOf(JSON.stringify(markup), context ? parserIn(context, scripting ? document : inert) : undefined),
  );
  return `[${trees.join()}]`;
};
