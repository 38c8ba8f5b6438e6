// Lists what each catalogue lacks, no longer needs or has wrong. Give languages to list only those.
import { compare, findAllMessages, readCatalogue, TRANSLATED } from '../shared/testing/messages';

const found = findAllMessages();
const chosen = process.argv.slice(2);
const lines = (chosen.length ? chosen : TRANSLATED).flatMap((language) =>
  Object.entries(compare(found, readCatalogue(language))).flatMap(([problem, keys]) =>
    keys.map((key) => [language, problem, JSON.stringify(key), found.messages.get(key) ?? ''].join('\t')),
  ),
);
const problems = [...lines, ...found.faults];
console.log(problems.join('\n') || `All ${found.messages.size} messages are translated.`);
process.exitCode = problems.length ? 1 : 0;
