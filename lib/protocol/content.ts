import {
  arrayAt,
  at,
  isObject,
  objectAt,
  type Json,
  type JsonObject,
  type JsonPath,
} from '@/lib/json/value';

export interface PlacedBlock {
  block: JsonObject;
  path: JsonPath;
}

/** The content blocks of a tool's or a prompt's result. Paths start at `base`. */
export function blocksIn(result: Json | undefined, base: JsonPath = []): PlacedBlock[] {
  const blocks: PlacedBlock[] = [];
  arrayAt(result, 'content')?.forEach((block, index) => {
    if (isObject(block)) blocks.push({ block, path: [...base, 'content', index] });
  });
  arrayAt(result, 'messages')?.forEach((message, index) => {
    const block = objectAt(message, 'content');
    if (block) blocks.push({ block, path: [...base, 'messages', index, 'content'] });
  });
  return blocks;
}

/** The content blocks of any result, and the resource contents in it or in those blocks. */
export function contentIn(result: Json | undefined, base: JsonPath): PlacedBlock[] {
  const contents = (arrayAt(result, 'contents') ?? []).map((_, index) => ['contents', index]);
  const found: PlacedBlock[] = [];
  for (const one of blocksIn(result, base)) {
    found.push(one);
    if (one.block.type === 'resource') found.push(...placed(one.block, [['resource']], one.path));
  }
  return contents.length > 0 ? found.concat(placed(result, contents, base)) : found;
}

/** The base64 of an image, audio or blob, and the key that holds it. */
export function binaryOf(block: JsonObject): { key: string; data: string } | undefined {
  const key = block.type === 'image' || block.type === 'audio' ? 'data' : 'blob';
  const data = block[key];
  return typeof data === 'string' ? { key, data } : undefined;
}

function placed(root: Json | undefined, paths: JsonPath[], base: JsonPath): PlacedBlock[] {
  const blocks: PlacedBlock[] = [];
  for (const path of paths) {
    const block = at(root, ...path);
    if (isObject(block)) blocks.push({ block, path: [...base, ...path] });
  }
  return blocks;
}
