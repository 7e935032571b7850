/** Runs in a stored output. While no live widget hides that output, it starts a copy that needs no kernel. */

import { unpacked } from "./unpack.js";

const PAUSE_FOR_LIVE_WIDGET = 600; // milliseconds

const holder = /** @type {HTMLElement} */ (document.currentScript?.parentElement);
const sight = new IntersectionObserver(() => setTimeout(start, PAUSE_FOR_LIVE_WIDGET));
sight.observe(holder);

async function start() {
  const { packed } = holder.dataset;
  if (!packed || !holder.offsetWidth) return;
  delete holder.dataset.packed;
  const { script, styles, traits } = await unpacked(packed).json();
  const module = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  const { element } = module.default.withoutKernel(traits);
  const [still, sheet] = [holder.querySelector(".jnb-still"), document.createElement("style")];
  sheet.textContent = styles;
  holder.append(sheet);
  // A live widget that was only slow to start takes over.
  new ResizeObserver(() =>
    holder.offsetWidth ? element.isConnected || holder.append(element) : element.remove(),
  ).observe(holder);
  still?.replaceWith(element);
}
