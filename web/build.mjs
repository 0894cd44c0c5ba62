// Bundles each page with its libraries into a folder of its own. usage: node build.mjs FOLDER
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));

/** @param {string[]} inputs @returns {string} */
function noticesFor(inputs) {
  const packages = new Set(inputs.flatMap((input) => input.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...packages].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(here, folder, "package.json"), "utf8"));
    return `==== ${name} ${version} ====\n\n${readFileSync(join(here, folder, "LICENSE"), "utf8").trim()}\n`;
  });
  return ["page.js and jolt.wasm hold these libraries.\n", ...notices].join("\n");
}

for (const page of ["view", "site"]) {
  const folder = resolve(process.argv[2], page);
  const { metafile } = await build({
    absWorkingDir: here,
    entryPoints: [`src/${page}/main.ts`],
    outfile: join(folder, "page.js"),
    bundle: true,
    minify: true,
    metafile: true,
    // Unlike a module, a plain script also runs from a file:// address, where it can say why that won't do.
    format: "iife",
    target: "es2022",
    define: { "import.meta.url": "document.baseURI" },
    external: ["node:*", "module"],
    logLevel: "error",
  });
  copyFileSync(join(here, "src/index.html"), join(folder, "index.html"));
  copyFileSync(join(here, "node_modules/jolt-physics/dist/jolt-physics.wasm.wasm"), join(folder, "jolt.wasm"));
  writeFileSync(join(folder, "LICENSES.txt"), noticesFor(Object.keys(metafile.inputs)));
}
