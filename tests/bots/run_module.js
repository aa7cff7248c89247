// Runs WebAssembly modules for node_host.py, through the page's own loader. A request or an answer is a line of JSON.
const { readFileSync, writeFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { instantiate } = require(process.argv[2]);

const rules = {};
createInterface(process.stdin).on("line", (line) => {
  const { module, values } = JSON.parse(line);
  rules[module] ??= instantiate(new WebAssembly.Module(readFileSync(module)));
  const passed = values.map(({ file, number }) => (file ? readFileSync(file) : BigInt(number)));
  const result = rules[module](...passed);
  for (const [place, { file }] of values.entries()) if (file) writeFileSync(file, passed[place]);
  console.log(String(result));
});
