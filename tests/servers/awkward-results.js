// A result of each kind that hosts pass to their models in different ways.
import { atob, btoa } from 'node:buffer';

const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';
const text = (value) => ({ type: 'text', text: value });
const image = { type: 'image', mimeType: 'image/png', data: PNG };
const resource = (more) => ({ type: 'resource', resource: { uri: 'file:///a', ...more } });
export const lines = (count) => Array.from({ length: count }, (_, n) => `Line ${n} 行.`).join('\n');

export const RESULTS = {
  text: { content: [text('晴, 21 "degrees"')] },
  texts: { content: [text('One.'), text('Two.')] },
  json: { content: [text('{"degrees": 21}')] },
  list: { content: [text('[1, 2]')] },
  number: { content: [text('42')] },
  both: { content: [text('It is warm.')], structuredContent: { degrees: 21 } },
  structured: { content: [], structuredContent: { degrees: 21 } },
  wordless: { content: [text('[]')], structuredContent: { result: '[]' } },
  meta: { _meta: { secret: 1 }, isError: false, content: [text('With meta.')] },
  error: { content: [text('No such city.')], isError: true },
  'empty-error': { content: [], isError: true },
  'structured-error': { content: [text('No.')], structuredContent: { code: 7 }, isError: true },
  empty: { content: [] },
  image: { content: [text('A map.'), image] },
  'only-image': { content: [image] },
  audio: { content: [{ type: 'audio', mimeType: 'audio/wav', data: 'UklGRg==' }] },
  link: { content: [{ type: 'resource_link', uri: 'file:///a', name: 'a' }] },
  resource: { content: [resource({ mimeType: 'text/plain', text: 'In a file.' })] },
  blob: { content: [resource({ mimeType: 'application/zip', blob: 'UEsFBg==' })] },
  long: { content: [text(lines(1200))] },
  'long-texts': { content: [text(lines(700)), text(lines(700)), text('Last.')] },
  'long-structured': { content: [text(lines(1200))], structuredContent: { result: lines(1200) } },
  'long-image': { content: [{ ...image, data: btoa(atob(PNG) + '\0'.repeat(9000)) }] },
  'one-line': { content: [text('x'.repeat(60_000))] },
  huge: { content: [text(lines(9000))] },
};
