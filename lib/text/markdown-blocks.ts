const FENCE = /^ {0,3}(`{3,}|~{3,})/;

/**
 * Cuts Markdown at the blank lines that end a block, so that a text which grows is parsed again only
 * from its last block. The pieces add up to the text.
 */
export function markdownBlocks(text: string): string[] {
  const blocks: string[] = [];
  let [block, followsBlank] = ['', false];
  let openFence: string | undefined;
  for (const line of text.split(/(?<=\n)/)) {
    // An indented line may belong to a list item above it.
    if (followsBlank && openFence === undefined && /^\S/.test(line)) {
      blocks.push(block);
      block = '';
    }
    block += line;
    followsBlank = line.trim() === '';
    const fence = FENCE.exec(line)?.[1];
    if (openFence === undefined) openFence = fence;
    else if (fence?.startsWith(openFence) && line.trim() === fence) openFence = undefined;
  }
  return [...blocks, block];
}
