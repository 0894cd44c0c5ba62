// Prints the Khronos validator's errors for each file, a line each. usage: node validate.mjs FILE...
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

for (const file of process.argv.slice(2)) {
  const report = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
  for (const issue of report.issues.messages.filter((message) => message.severity === 0)) {
    console.log(`${issue.code} ${issue.pointer} ${file}`);
  }
}
