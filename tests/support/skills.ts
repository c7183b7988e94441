import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectWith, sdkServer, testServer, type Defer } from './paths';

export const planted = (fault: string) => [testServer('planted-skills.js'), fault];

/** The SDK's server, with three skills as people save them. One is nested, and one has a binary file. */
export function sdkSkills(defer: Defer) {
  const folder = projectWith(
    {
      'refunds/SKILL.md':
        '\uFEFF---\r\nname: refunds\r\ndescription: >\r\n  处理退款\r\nreleased: 2026-01-15\r\nversion: 1.10\r\n---\r\n# 退款\r\n\r\nAsk **first**.\r\n',
      'refunds/docs/表 Q&A#1.md': 'Be kind.\n',
      'review/SKILL.md': '---\nname: review\ndescription: Review code\n---\n# Review\n',
      'review/empty.txt': '',
      'review/style/SKILL.md': '---\nname: style\ndescription: Style\n---\n# Style\n',
    },
    defer,
  );
  writeFileSync(join(folder, 'review', 'data.bin'), Buffer.from([0, 255, 254, 128]));
  return { folder, words: [sdkServer('sdk-skills'), folder] };
}
