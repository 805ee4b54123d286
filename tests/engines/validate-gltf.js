// Usage: node validate-gltf.js VALIDATOR_FOLDER FILE...
// Prints the errors and warnings of Khronos's validator, which has no command line, as a list for each file.
const fs = require("fs");
const [folder, ...files] = process.argv.slice(2);
const validator = require(folder);

Promise.all(files.map((file) => validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 }))).then(
    (reports) => console.log(JSON.stringify(reports.map(({ issues }) => issues.messages.filter((m) => m.severity < 2)))),
);
