import fc from 'fast-check';
import PO from 'pofile';
import { afterEach, describe, expect, test } from 'vitest';
import { compile, readPo, translatedLanguages } from '@/scripts/i18n/catalogues';
import { languageNamed } from './catalogue';
import { literalsOf } from './template';
import { localize, msg, setTranslator, t, tAs, translate } from './text';
import { Translator } from './translator';

function choose(
  entries: [id: string, translation: string, flag?: string, context?: string][],
  language = 'zh',
) {
  const po = new PO();
  po.items = entries.map(([msgid, translation, flag = 'recorded', msgctxt]) =>
    Object.assign(new PO.Item(), {
      msgid,
      msgctxt,
      msgstr: [translation],
      flags: { [flag]: true },
    }),
  );
  setTranslator(new Translator(compile(language, po)));
}

afterEach(() => setTranslator(undefined));

describe('text that is shown at once', () => {
  test('is English without a catalogue, and where the catalogue lacks it', () => {
    expect(t`Open ${'a'} in ${2}`).toBe('Open a in 2');
    choose([]);
    expect(t`Open ${'a'} in ${2}`).toBe('Open a in 2');
    expect(t`constructor`).toBe('constructor');
  });

  test('takes its order and its meaning from the catalogue', () => {
    choose([
      ['Open {0} in {1}', '在 {1} 中打开 {0}', 'shown'],
      ['Open', '打开', 'shown'],
      ['Open', '未关闭', 'shown', 'state'],
    ]);
    const element = { type: 'b' };
    expect(translate(['Open ', ' in ', ''], ['a', element])).toEqual([
      '在 ',
      element,
      ' 中打开 ',
      'a',
      '',
    ]);
    expect([t`Open`, tAs('state')`Open`]).toEqual(['打开', '未关闭']);
    expect(localize('Open')).toBe('Open');
  });

  test('has the plurals of its language', () => {
    choose(
      [['{0} files', '{n0, plural, one {# файл} few {# файла} other {# файлов}}', 'count']],
      'ru',
    );
    expect(['21 files', '3 files', '5 files'].map(localize)).toEqual([
      '21 файл',
      '3 файла',
      '5 файлов',
    ]);
  });
});

describe('recorded text', () => {
  const ENTRIES: Parameters<typeof choose>[0] = [
    ['Cannot read {0}.', '无法读取 {0}。'],
    ['Start it again.', '请重新启动。'],
    ['The server said: {0}', '服务器返回：{0}'],
    ['The {0} {1} has {2}.', '{t0} {1} 有 {t2}。'],
    ['{0} is missing from {1}.', '{1} 中缺少 {0}。'],
    ['{0} and {1}', '{t0}和{t1}'],
    ['tool', '工具'],
    ['front matter', 'front matter'],

    ['{0} must be {1}.', '{0} 应为 {1}。'],
    ['is required', '是必填项'],
    ['must be {0}', '必须是{t0}'],
    ['It printed {0}.', '它打印了 {t0}。'],
    ['Write "{0}: {1}".', '请写 "{0}: {1}"。'],
    ['no name', '无名称'],
    ['{0} passed', '通过 {0} 项'],
    ['{0} failed', '失败 {n0, number} 项'],
    ['{0} problems', '{0} 个问题', 'count'],
  ];

  test('stays English until it is localized', () => {
    choose(ENTRIES);
    const text = msg`Cannot read ${'a.txt'}.`;
    expect([text, localize(text)]).toEqual(['Cannot read a.txt.', '无法读取 a.txt。']);
  });

  test.each([
    ['Cannot read a.txt. Start it again.', '无法读取 a.txt。请重新启动。'],
    ['Cannot read a. b.txt.\n  Start it again.', '无法读取 a. b.txt。\n  请重新启动。'],
    [
      'An older release wrote this and that. Start it again.',
      'An older release wrote this and that. 请重新启动。',
    ],
    ['The tool tool has 1,200 problems and no name.', '工具 tool 有 1,200 个问题和无名称。'],
    ['The tool "a has b" has no name, 2 problems.', '工具 "a has b" 有无名称，2 个问题。'],
    ['It printed "a", "b and c, tool, d".', '它打印了 "a", "b and c, tool, d"。'],
    ['It printed "a. Start it again. b".', '它打印了 "a. Start it again. b"。'],
    ['It printed ["cut…. Cannot read "a".', '它打印了 ["cut…。无法读取 "a"。'],
    ['It printed a and tool.', '它打印了 a 和工具。'],
    ['Write "a: int".', '请写 "a: int"。'],
    ['The server said: No. Black and white', '服务器返回：No. Black and white'],
    ['/first name must be null.', '/first name 必须是 null。'],
    [
      'It printed "a" must be tool; "b c" is required.',
      '它打印了 "a" 必须是工具；"b c" 是必填项。',
    ],
    ['/a was this and that.', '/a was this and that.'],
    ['2 problems.', '2 个问题。'],
    ['many problems', 'many problems'],
    ['front matter and tool', 'front matter 和工具'],
    ['2 problems, 1,200 failed', '2 个问题，失败 1,200 项'],
    ['fetch failed', 'fetch failed'],
    ['2 passed, 1 failed', '通过 2 项，失败 1 项'],
    ['a b.json:3:5: x is missing from y.', 'a b.json:3:5: y 中缺少 x。'],
    ['Invalid name and password', 'Invalid name and password'],
    ['Cline and Gemini CLI and Codex', 'Cline 和 Gemini CLI 和 Codex'],
    ['The server said: Black and white', '服务器返回：Black and white'],
    ['The server said: Start it again.', '服务器返回：Start it again.'],
  ])('%j', (text, translation) => {
    choose(ENTRIES);
    expect(localize(text)).toBe(translation);
  });

  test('keeps any value as it is', () => {
    choose(ENTRIES);
    const pieces = [
      'C:\\x64\\u0041',
      '{0}',
      "'",
      '$&',
      '\uE0000\uE000',
      '. ',
      '\n',
      'word',
      '中',
      '"',
    ];
    const values = fc.string({ unit: fc.constantFrom(...pieces) });
    fc.assert(
      fc.property(values, (value) => {
        expect(localize(msg`Cannot read ${value}.`)).toBe(`无法读取 ${value}。`);
      }),
    );
  });

  test('that is very long and repeats itself is still returned whole', () => {
    choose(ENTRIES);
    const text = `${'x and '.repeat(3000)}x`;
    expect(localize(text).replaceAll('和', 'and')).toBe(text);
  });
});

test.each(translatedLanguages())('no message of %s is taken for another', (language) => {
  const catalogue = compile(language, readPo(language));
  const translator = new Translator(catalogue);
  for (const literals of catalogue.recorded.map(literalsOf)) {
    const values = literals.slice(1).map((_, place) => `${71 + place}`);
    const text = literals.map((literal, place) => literal + (values[place] ?? '')).join('');
    expect
      .soft(translator.localize(text), text)
      .toBe(translator.format(literals, values)?.join(''));
  }
});

test('a language is named as systems and browsers name it', () => {
  const tags = ['zh', 'ZH-cn', 'zh_CN.UTF-8', ' zh-Hans ', 'zh-TW', 'en-US', 'zhx', ''];
  expect(tags.map((tag) => languageNamed(tag, ['en', 'zh', 'zh-TW']))).toEqual([
    ...['zh', 'zh', 'zh', 'zh', 'zh-TW', 'en'],
    ...[undefined, undefined],
  ]);
});
