// Loaded with `node --require`. Half-way through writing a file, or just before renaming it,
// the process says "interrupted" and goes no further, so that a test can kill it at that very point.
const fs = require('node:fs');

function hang() {
  console.log('interrupted');
  setInterval(() => undefined, 1000);
}

if (process.env.INTERRUPT_AT === 'rename') fs.rename = hang;
else fs.write = (file, bytes) => hang(fs.writeSync(file, bytes.subarray(0, bytes.length / 2)));
