// The entry of dist/yaml-parser.js, which skill-readers.ts loads.
export { parse } from 'yaml';
