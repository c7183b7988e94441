import {
  arrayAt,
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

/** The content blocks of a tool's or a prompt's result. Paths start at the result. */
export function blocksIn(result: Json | undefined): PlacedBlock[] {
  const blocks: PlacedBlock[] = [];
  arrayAt(result, 'content')?.forEach((block, index) => {
    if (isObject(block)) blocks.push({ block, path: ['content', index] });
  });
  arrayAt(result, 'messages')?.forEach((message, index) => {
    const block = objectAt(message, 'content');
    if (block) blocks.push({ block, path: ['messages', index, 'content'] });
  });
  return blocks;
}

/** The content blocks of any result, and the resource contents in it or in those blocks. */
export function contentIn(result: Json | undefined): PlacedBlock[] {
  const found: PlacedBlock[] = [];
  for (const placed of blocksIn(result)) {
    found.push(placed);
    const resource = placed.block.type === 'resource' && objectAt(placed.block.resource);
    if (resource) found.push({ block: resource, path: [...placed.path, 'resource'] });
  }
  arrayAt(result, 'contents')?.forEach((block, index) => {
    if (isObject(block)) found.push({ block, path: ['contents', index] });
  });
  return found;
}

/** The base64 of an image, audio or blob, and the key that holds it. */
export function binaryOf(block: JsonObject): { key: string; data: string } | undefined {
  const key = block.type === 'image' || block.type === 'audio' ? 'data' : 'blob';
  const data = block[key];
  return typeof data === 'string' ? { key, data } : undefined;
}
