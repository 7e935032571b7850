/** The playground: the stepper, with its editor kept open, the fixed source, and an address that follows both. */

import { fill, make } from "../kit/dom.js";
import { Kernel } from "../kit/kernel.js";
import { afterPause } from "../kit/pause.js";
import { Setup } from "../stepper/setup.js";
import { StepperView } from "../stepper/view.js";
import { listenForMarkup } from "./arrivals.js";
import { copyButton } from "../kit/copying.js";
import { FixedPane } from "./fixed-pane.js";
import { base64, fragmentFor, LinkError, placeIn } from "./link.js";
import { WorkerModel } from "./model.js";
import { keepThroughReload } from "./reloading.js";

const PAUSE = 200; // milliseconds, before the address or the fixed source follows a change
const LARGEST_FILE = 10_000_000; // bytes
const STATUSES = {
  loading: "Python is loading. Meanwhile, this is a stored example.",
  ready: "Python is running in your browser. Nothing is uploaded.",
  busy: "Python is working…",
  failed: "Python could not start, so your markup is not parsed.",
};

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const { traits, fix, mostCharacters } = JSON.parse(find("main").dataset.example ?? "");
const model = new WorkerModel(traits);
const kernel = new Kernel(model);
const setup = new Setup(model, kernel);
const stepper = new StepperView(model, kernel, setup);
const editor = setup.keepEditorOpen();
const fixed = new FixedPane((source) => setup.open({ source }));
const notice = make("div", "notice", { role: "alert" });
/** @type {import("../stepper/setup.js").Request} The last that came from outside, until Python has parsed it. */
let awaited = {};
let isEdited = false;

/** @param {string} text */
function say(text, isProblem = true) {
  notice.textContent = text;
  notice.classList.toggle("jnb-is-problem", isProblem);
}

function isParsed() {
  return editor.holds(model.get("settings").source);
}

/** @param {import("../stepper/setup.js").Request} request */
function edited(request) {
  [awaited, isEdited] = [request, true];
  say("");
  fixed.expire();
  showAddressSoon();
}

/** What is in the editor, even if Python has not seen that yet. */
function currentPlace() {
  const index = isParsed() ? model.get("index") : -1;
  return { ...model.get("settings"), index, ...awaited, source: editor.text, simple: model.get("simple") };
}

async function address() {
  return new URL(`#${await fragmentFor(currentPlace())}`, location.href).href;
}

const showAddressSoon = afterPause(PAUSE, async () => {
  // With no link to this markup, the address must not go on pointing at the one before.
  history.replaceState(null, "", await address().catch(() => location.pathname + location.search));
});

const showFixSoon = afterPause(PAUSE, async () => {
  const settings = model.get("settings");
  const reply = await kernel.ask({ ask: "fix" });
  if (settings === model.get("settings") && isParsed()) fixed.show(reply);
});

/** @param {unknown} error */
function explain(error) {
  if (!(error instanceof LinkError)) throw error;
  say(error.message);
  return undefined;
}

async function followLink() {
  const place = location.hash ? await placeIn(location.hash.slice(1), mostCharacters).catch(explain) : undefined;
  if (place) goTo(place);
}

/** @param {import("../stepper/setup.js").Request & {simple: boolean}} place */
function goTo({ simple, ...request }) {
  model.set("simple", simple);
  setup.open(request);
}

/** @param {File} file */
async function openFile(file) {
  if (file.size > LARGEST_FILE) return say(`${file.name} is too large for the playground.`);
  say(`Reading ${file.name}…`, false);
  const content = await base64(file).catch(() => null);
  if (content === null) return say(`${file.name} cannot be read. If it is a folder, choose one file from it.`);
  const { source, encoding, problem } = await kernel.ask({ ask: "decode", name: file.name, content });
  if (problem) return say(problem);
  setup.open({ source, context: "" });
  say(`${file.name} was read${encoding ? ` as ${encoding}` : ""}.`, false);
}

function showStatus() {
  const status = find(".jnb-status");
  const isAwaited = model.status === "loading" && editor.text && !isParsed();
  status.textContent = isAwaited ? "Python is loading. Then it will parse your markup." : STATUSES[model.status];
  document.body.dataset.python = model.status;
}

const openButton = listenForMarkup(openFile, (source) => setup.open({ source }));
const linkButton = copyButton("Copy link", "Copy a link to this step", () => address().catch(explain));
linkButton.classList.add("jnb-primary");
setup.editor.ariaLabel = "Your markup";
fill(/** @type {Element} */ (setup.editor.firstElementChild), "Your markup", setup.actions);
setup.actions.append(openButton);
fixed.show(fix);
find("main").replaceChildren(notice, stepper.element);
delete find("main").dataset.example;
const heading = make(
  "div",
  "bar steps-heading",
  make("h2", "", "Watch the parser build the tree"),
  find(".jnb-path"),
  find(".jnb-tools"),
);
find(".jnb-setup").append(linkButton);
// In the order of reading, for the Tab key. Remarks come and go, so above the editor they would move it.
find(".jnb-setup").after(make("div", "board", setup.editor, setup.remarks, fixed.element, heading));

setup.changed = edited;
setup.takeUndoKeys(document.body);
model.on("change:settings", () => {
  awaited = {};
  fixed.expire();
  showFixSoon();
});
for (const trait of ["settings", "index", "simple"]) model.on(`change:${trait}`, showAddressSoon);
model.on("status", showStatus);
addEventListener("hashchange", followLink);
model.start();
showStatus();
const reloaded = keepThroughReload(() => (isEdited ? currentPlace() : null));
if (reloaded) goTo(reloaded);
else followLink();
