/** What a browser shows of the tree so far. It is built node by node, as markup might parse to another tree. */

import { make } from "../kit/dom.js";
import { grouped } from "../kit/text.js";
import { refusal } from "./tabs.js";

const MOST_NODES = 20_000;
const DEEPEST = 512; // where Chromium's own parser stops nesting
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'";
// The policy does not stop all that these do, such as opening a connection or giving a link an address.
const LEFT_OUT = /^(script|link|meta|base|set|animate|noembed|noframes)$/;
const ADDRESS = /^(src|srcset|srcdoc|data|poster|background|action|formaction|ping|attributionsrc|(xlink:)?href)$/;
const ADDRESS_IN_CSS = /url\((?![\s"']*(?:data:|#))[^()]*\)|(?<=@)import/gi;
/** @type {Record<string, string>} */
const NAMESPACES = { svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML" };

/** @param {Player} player @param {Links} links */
export function pageOfParse(player, links) {
  const { log, replay } = player;
  if (log.nodes.length > MOST_NODES) {
    return refusal(
      `This parse makes ${grouped(log.nodes.length)} nodes, and up to ${grouped(MOST_NODES)} are shown.`,
    );
  }
  const frame = make("iframe", "rendered", { title: "The page so far", tabIndex: -1 });
  frame.sandbox.add("allow-same-origin");
  let isQuirky = false;
  log.forEachChange(
    0,
    log.length,
    (kind, a) => (isQuirky ||= kind === "set-quirks-mode" && log.header.texts[a] === "quirks"),
  );
  if (!isQuirky) frame.srcdoc = "<!doctype html>"; // a blank frame is in quirks mode, and this never is
  /** @type {Map<number, {node: Node, content: string | number}>} `content` is its text, or its count of attributes. */
  let made = new Map();
  /** @type {(Window & typeof globalThis) | undefined} */
  let view;
  /** @type {Document} */
  let maker;

  // It also loads again whenever the notebook takes the cell off the page and puts it back.
  frame.addEventListener("load", () => {
    view = /** @type {Window & typeof globalThis} */ (frame.contentWindow);
    const page = view.document;
    maker = page.implementation.createHTMLDocument(); // named elements shadow the methods of a page, and this has none
    page.head.append(make("meta", "", { httpEquiv: "Content-Security-Policy", content: POLICY }));
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync("::highlight(changed) { background: #ffc40066 }");
    page.adoptedStyleSheets = [sheet];
    made = new Map([[0, { node: log.header.context ? around(page.body) : page, content: "" }]]);
    view.addEventListener("mousedown", (event) => {
      event.preventDefault(); // the keys stay with the widget
      /** @type {HTMLElement} */ (frame.closest(".jnb-widget")).focus({ preventScroll: true });
    });
    view.addEventListener("auxclick", (event) => event.preventDefault());
    view.addEventListener("click", (event) => {
      event.preventDefault();
      const [number] = [...made].find(([, { node }]) => node === event.composedPath()[0]) ?? [];
      if (number) links.choose(links.ofNode(number));
    });
    update();
  });

  /** A fragment is shown in its context. @param {HTMLElement} body */
  function around(body) {
    const [name, namespace = ""] = log.header.context.split(" ").reverse();
    const isSeen = !/^(html|head|body|template|title|style|noscript)$/.test(name) && !LEFT_OUT.test(name);
    return isSeen ? body.appendChild(newElement(name, namespace)) : body;
  }

  /** @param {string} name @param {string} namespace */
  function newElement(name, namespace) {
    // With a prefix, a name such as "x:link" would be taken for the element after it.
    const plain = /^[a-z][\w.-]*$/i.test(name) ? name : "jnb-unknown";
    return maker.createElementNS(NAMESPACES[namespace] ?? "http://www.w3.org/1999/xhtml", plain);
  }

  /** @param {Element} element @param {import("./log.js").Attribute[]} attributes */
  function dress(element, attributes) {
    const isLink = /^(a|area)$/.test(element.localName);
    const isPicture = /^(img|image|use)$/.test(element.localName);
    for (const [name, value] of attributes) {
      if (!/^(?!on|target$|download$)[a-z_][\w.:-]*$/i.test(name)) continue;
      let kept = name === "style" ? value.replace(ADDRESS_IN_CSS, "none") : value;
      if (isLink && name.endsWith("href")) kept = "about:blank";
      else if (ADDRESS.test(name) && !(isPicture && name !== "srcset" && /^(data:|#)/.test(value))) continue;
      element.setAttribute(name.replace("xlink:", ""), kept);
    }
    return element;
  }

  /** @param {number} number */
  function nodeFor(number) {
    const { kind, text, namespace, attributes, parent } = replay.nodes[number];
    const content = kind === "element" ? attributes.length : text;
    if (made.get(number)?.content !== content) {
      const shown = replay.nodes[parent].text === "style" ? text.replace(ADDRESS_IN_CSS, "none") : text;
      const node =
        kind === "element" ? dress(newElement(text, namespace), attributes) : maker.createTextNode(shown);
      made.set(number, { node, content });
    }
    return /** @type {Node} */ (made.get(number)?.node);
  }

  /** @param {number} number */
  function isShown(number) {
    const { kind, text } = replay.nodes[number];
    if (kind !== "element") return kind === "text" || kind === "data";
    return !LEFT_OUT.test(text) && !(text === "noscript" && log.header.scripting);
  }

  /** A form's controls shadow its members, so they are taken from the prototypes. @param {number} number @param {Node} node @param {number} depth */
  function build(number, node, depth) {
    const { children } = replay.nodes[number];
    const shown = depth < DEEPEST ? children.filter(isShown) : [];
    const [wanted, present] = [shown.map(nodeFor), [...Reflect.get(Node.prototype, "childNodes", node)]];
    const same = wanted.findIndex((child, at) => child !== present[at]);
    for (const child of present.slice(same < 0 ? wanted.length : same))
      Node.prototype.removeChild.call(node, child);
    for (const child of same < 0 ? [] : wanted.slice(same)) Node.prototype.appendChild.call(node, child);
    shown.forEach((child, at) => replay.nodes[child].kind === "element" && build(child, wanted[at], depth + 1));
    const { shadowRoot } = /** @type {Element} */ (node);
    if (replay.nodes[children[0]]?.kind === "shadow-root" && number) {
      build(children[0], shadowRoot ?? /** @type {Element} */ (node).attachShadow({ mode: "open" }), depth + 1);
    } else if (shadowRoot?.host === node) shadowRoot.replaceChildren(newElement("slot", "")); // it cannot be taken off
  }

  function update() {
    const top = made.get(0)?.node;
    if (!view || !top || !frame.isConnected) return;
    build(0, top, 0);
    const ranges = player.changed.flatMap((number) => {
      const [node, range] = [made.get(number)?.node, new Range()];
      if (!node?.isConnected) return [];
      range.selectNodeContents(node);
      return [range];
    });
    view.CSS.highlights?.set("changed", new view.Highlight(...ranges));
    const box = ranges.at(-1)?.getBoundingClientRect();
    if (box?.height && (box.bottom < 8 || box.top > frame.clientHeight - 16)) {
      view.scrollBy({ top: box.top - frame.clientHeight / 3, behavior: "instant" });
    }
  }
  return { element: frame, update };
}
