// Runs a reader's code in Pyodide, away from the page, with the grader that the build uses.
const folder = new URL("python/", import.meta.url);
const download = self.fetch.bind(self);

async function start() {
  const sizes = await (await download(new URL("sizes.json", folder))).json();
  const names = Object.keys(sizes).filter((name) => !name.endsWith(".mjs"));
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let loaded = 0;
  async function fetchCounting(name) {
    const response = await download(new URL(name, folder));
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, controller) {
        postMessage({ progress: (loaded += chunk.length) / total });
        controller.enqueue(chunk);
      },
    });
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return [name, new Blob([await new Response(response.body.pipeThrough(counter)).blob()], { type })];
  }
  // Everything is fetched here, side by side, since Pyodide reports neither progress nor failure.
  const [{ loadPyodide }, ...entries] = await Promise.all([
    import(new URL("pyodide.mjs", folder)),
    ...names.map(fetchCounting),
  ]);
  const files = new Map(entries);
  self.fetch = async (url) => new Response(files.get(String(url).split("/").pop()));

  const python = await loadPyodide({ indexURL: folder.href });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of names.filter((each) => each.endsWith(".whl") || each === "library.zip")) {
    python.unpackArchive(await files.get(name).arrayBuffer(), "zip", { extractDir });
  }
  return python.runPython(`
import json, grading, jigen
lambda code, checks: json.dumps(grading.grade(code, json.loads(checks)))`);
}

let ready;
onmessage = async ({ data }) => {
  let grade;
  try {
    grade = await (ready ??= start());
  } catch {
    return postMessage({ failure: "load" });
  }
  postMessage({ running: true });
  try {
    postMessage({ verdict: JSON.parse(grade(data.code, data.checks)) });
  } catch {
    postMessage({ failure: "crash" });
  }
};
