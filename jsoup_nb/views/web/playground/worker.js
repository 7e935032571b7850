/** Runs `views/playground.py` under Pyodide. The first message is the markup on show; the rest are questions. */

const PYODIDE = new URL("../pyodide/", import.meta.url);
// `loadPackage` would bring these too. Only a notebook needs them, but for Graphviz, which waits until it is asked for.
const UNUSED = ["anywidget", "ipywidgets", "ipython", "traitlets", "viz-js"];

/** @typedef {{handle_message(question: string): string}} Playground */

/** @type {() => Promise<unknown>} */
let loadGraphviz;
/** @type {Promise<unknown> | undefined} */
let graphviz;

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, PYODIDE));
  if (!response.ok) throw new Error(`${response.url} answered with ${response.status}`);
  return response;
}

/** @param {string} source @returns {Promise<Playground>} */
async function start(source) {
  const { loadPyodide } = await import(new URL("pyodide.mjs", PYODIDE).href);
  const { packages } = await (await download("pyodide-lock.json")).json();
  const needed = new Set(["jsoup-nb"]);
  for (const name of needed)
    for (const other of packages[name].depends) if (!UNUSED.includes(other)) needed.add(other);
  const wheels = [...needed].map(async (name) => (await download(packages[name].file_name)).arrayBuffer());
  const [pyodide, ...archives] = await Promise.all([loadPyodide(), ...wheels]);
  for (const archive of archives) pyodide.unpackArchive(archive, "wheel");
  loadGraphviz = async () => {
    pyodide.unpackArchive(await (await download(packages["viz-js"].file_name)).arrayBuffer(), "wheel");
    return pyodide.runPythonAsync("from jsoup_nb import in_browser; _ = await in_browser.graphviz_loading()");
  };
  return pyodide.pyimport("jsoup_nb.views.playground").Playground(source);
}

/** @param {Playground} playground @param {{id: string}} question */
function answer(playground, question) {
  try {
    postMessage({ ...JSON.parse(playground.handle_message(JSON.stringify(question))), id: question.id });
  } catch (error) {
    console.error(error);
    postMessage({ problem: "That failed in Python; the browser's console says why.", id: question.id });
  }
}

onmessage = ({ data: source }) => {
  const started = start(source);
  started.then(
    () => postMessage({}),
    (error) => (console.error(error), postMessage({ hasFailed: true })),
  );
  // If Python does not start, the page answers the open questions itself.
  const running = started.catch(() => null);
  onmessage = async ({ data: question }) => {
    const playground = await running;
    if (playground && question.ask === "states") await (graphviz ??= loadGraphviz().catch(console.error));
    if (playground) answer(playground, question);
  };
};
