// Runs a Python script in Pyodide, with a folder of this computer as /work.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, folder] = process.argv.slice(2);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/work", folder);
await python.runPythonAsync(readFileSync(script, "utf-8")).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
