/** The traversal stepper: a playback of the visits, with its picture and its log. */

import { button, icon, make } from "../kit/dom.js";
import { listenToKeys, PLAYBACK_KEYS } from "../kit/keys.js";
import { IndexSync, Playback } from "../kit/playback.js";
import { Transport } from "../kit/transport.js";
import { widget, widgetRoot } from "../kit/widget.js";
import { traversalLog } from "./log.js";
import { traversalPicture, visitAt } from "./picture.js";

const OVER = "M1 9a7 7 0 0 1 11.6-4.2L14.5 3v6h-6l2.7-2.8A5 5 0 0 0 3 9zM8 10.5a2 2 0 1 0 .01 0z";

class TraversalView {
  /** @param {Model} model */
  constructor(model) {
    const scene = model.get("_scene");
    const playback = new Playback(scene.visits.length);
    const goTo = (/** @type {number} */ index) => playback.goTo(index);
    const stepOver = () => goTo(visitOver(scene, playback.index));
    const [picture, log] = [traversalPicture(scene, goTo), traversalLog(scene, goTo)];
    const transport = new Transport(playback, "visit");
    transport.buttons.lastElementChild?.before(button(icon(OVER), "Step over", stepOver));
    this.element = widgetRoot(
      "traversal",
      "Traversal stepper",
      make("div", "bar", transport.buttons, transport.speed, transport.slider, transport.counter),
      log.status,
      make("div", "panes", picture.element, log.element),
    );
    listenToKeys(this.element, [...PLAYBACK_KEYS, [["Shift →"], "Step over", stepOver]], () => playback);
    playback.listeners.push(() => {
      log.status.ariaLive = playback.playing ? "off" : "polite"; // a screen reader could not keep up
      transport.update();
      for (const part of [picture, log]) part.show(playback.index);
    });
    new IndexSync(model).attach(playback);
    // Nothing can be scrolled into view until the widget has a size.
    new ResizeObserver(() => playback.tell("size")).observe(this.element);
    this.stop = () => playback.pause();
  }
}

/** The next visit that is neither below this node nor in the same fold. @param {Scene} scene @param {number} index */
function visitOver(scene, index) {
  const { event, depth, box, isFolded } = visitAt(scene, index);
  while (++index < scene.visits.length - 1) {
    const visit = visitAt(scene, index);
    if (isFolded ? visit.box !== box && visit.box >= 0 : event === "tail" || visit.depth <= depth) break;
  }
  return index;
}

export default widget(TraversalView, ["index"]);
