import { arrayAt, at, isObject, type Json, type JsonObject, type JsonPath } from '@/lib/json/value';

export interface PlacedBlock {
  block: JsonObject;
  path: JsonPath;
}

/** The content blocks of a tool's or a prompt's result. Paths start at `base`. */
export function blocksIn(result: Json | undefined, base: JsonPath = []): PlacedBlock[] {
  const ofTool = (arrayAt(result, 'content') ?? []).map((_, index) => ['content', index]);
  const ofPrompt = (arrayAt(result, 'messages') ?? []).map((_, index) => [
    'messages',
    index,
    'content',
  ]);
  return placed(result, [...ofTool, ...ofPrompt], base);
}

/** The images, audio and blobs of any result. `key` names where each holds its base64. */
export function binariesIn(
  result: Json | undefined,
  base: JsonPath,
): (PlacedBlock & { key: string; data: string })[] {
  const contents = (arrayAt(result, 'contents') ?? []).map((_, index) => ['contents', index]);
  const blocks = blocksIn(result, base).flatMap((found) =>
    found.block.type === 'resource' ? placed(found.block, [['resource']], found.path) : found,
  );
  return [...blocks, ...placed(result, contents, base)].flatMap(({ block, path }) => {
    const key = block.type === 'image' || block.type === 'audio' ? 'data' : 'blob';
    const data = block[key];
    return typeof data === 'string' ? { block, path, key, data } : [];
  });
}

function placed(root: Json | undefined, paths: JsonPath[], base: JsonPath): PlacedBlock[] {
  return paths.flatMap((path) => {
    const block = at(root, ...path);
    return isObject(block) ? { block, path: [...base, ...path] } : [];
  });
}
