// Runs the Khronos validator on every GLB under a folder. Exits 1 on any error, or if there is none to check.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import validator from "gltf-validator";

const walk = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? walk(join(folder, entry.name)) : [join(folder, entry.name)],
  );

const files = walk(process.argv[2]).filter((file) => file.endsWith(".glb"));
let errors = 0;
for (const file of files) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)));
  errors += issues.numErrors;
  for (const issue of issues.messages.filter((message) => message.severity === 0)) {
    console.error(`${file}: ${issue.pointer}: ${issue.message}`);
  }
}
console.log(`${files.length} GLB files, ${errors} errors`);
process.exit(errors > 0 || files.length === 0 ? 1 : 0);
