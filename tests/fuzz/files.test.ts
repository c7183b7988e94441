import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { exchangeIn } from '@/lib/chat/exchange-in';
import { readList } from '@/lib/checks/list-read';
import { CHECKS_FORMAT } from '@/lib/checks/read';
import { readEntry } from '@/lib/config/entry';
import { HOSTS } from '@/lib/config/hosts';
import { compareLists } from '@/lib/diff/lists';
import { readSnapshot, snapshotOf, stableLists } from '@/lib/diff/snapshot';
import { EVALS_FORMAT } from '@/lib/evals/read';
import { rowLines } from '@/lib/history/row-line';
import { stringifyJson, tryParseJson } from '@/lib/json/text';
import { frontMatterFindings } from '@/lib/skills/front-matter-findings';
import { entryFromSpec, specFromEntry } from '@/lib/target/saved-entry';
import { listConfig } from '@/proxy/configs/host-configs';
import { Credentials } from '@/proxy/store/credentials';
import { exportTrace } from '@/proxy/store/export-trace';
import { hostChatsOf } from '@/proxy/store/host-chats';
import { SavedServers } from '@/proxy/store/saved-servers';
import { ServerChoices } from '@/proxy/store/server-choices';
import { Trace } from '@/proxy/store/trace';
import { runs } from '../support/arbitraries';
import { defer } from '../support/connect';
import { mutated, mutatedJson, mutatedLines, unlessRefused } from '../support/mutated';
import { ROOT, scratchFolder } from '../support/paths';

const SERVER_URL = 'http://localhost:39107/mcp';
const released = (name: string) => readFileSync(join(ROOT, 'tests', 'formats', name), 'utf8');
const damaged = (...samples: string[]) => fc.oneof(mutated(...samples), mutatedJson(...samples));

test.each([
  ['checks-v1-workflow.json', CHECKS_FORMAT],
  ['evals-v1.json', EVALS_FORMAT],
])(
  'a damaged %s is refused in words, or reads the same once it is written again',
  (name, format) => {
    const itemsIn = (text: string) => readList(format, text, name).map(({ item }) => item);
    fc.assert(
      fc.property(damaged(released(name)), (text) => {
        const items = unlessRefused(() => itemsIn(text));
        if (items)
          expect(itemsIn(stringifyJson({ version: 1, [format.key]: items }))).toEqual(items);
      }),
      runs(100),
    );
  },
);

test.each(['snapshot-v1.json', 'snapshot-v1-skills.json'])(
  'a damaged %s is refused in words, or can be compared and written again',
  (name) => {
    const intact = readSnapshot(released(name), name);
    fc.assert(
      fc.property(damaged(released(name)), (text) => {
        const lists = unlessRefused(() => readSnapshot(text, name));
        if (!lists) return;
        for (const { message } of [...compareLists(intact, lists), ...compareLists(lists, intact)])
          expect(message).not.toBe('');
        const again = readSnapshot(stringifyJson(snapshotOf(lists)), name);
        expect(compareLists(stableLists(lists), stableLists(again))).toEqual([]);
      }),
      runs(60),
    );
  },
);

test('a damaged saved server is refused in words, or survives being saved again', () => {
  const entries = Object.values(JSON.parse(released('servers-v1.json')).mcpServers);
  fc.assert(
    fc.property(mutatedJson(...entries.map((entry) => JSON.stringify(entry))), (text) => {
      const spec = unlessRefused(() => specFromEntry(tryParseJson(text) ?? null));
      if (spec) expect(specFromEntry(entryFromSpec(spec))).toEqual(spec);
    }),
    runs(100),
  );
});

test.each([
  ['credentials', (home) => new Credentials(home, SERVER_URL).all()],
  [
    'choices',
    (home) => new ServerChoices(home).recall({ target: { kind: 'url', url: SERVER_URL } }),
  ],
  ['servers', (home) => new SavedServers(home).readable()],
])('a damaged %s.json is read or refused in words, and is left as it is', (name, read) => {
  const home = scratchFolder(defer);
  const path = join(home, `${name}.json`);
  fc.assert(
    fc.property(mutatedJson(released(`${name}-v1.json`)), (text) => {
      writeFileSync(path, text);
      unlessRefused(() => read(home));
      expect(readFileSync(path).equals(Buffer.from(text))).toBe(true);
    }),
    runs(30),
  );
});

test("a host's damaged config is listed, or refused in words", () => {
  const configs = damaged(
    '{"mcpServers":{"a":{"command":"uv","args":["run","${HOME:-x}/a.py"],"env":{"K":"${env:K}"},"timeout":60}}}',
    '{"inputs":[{"id":"k","type":"pickString","options":["a",{"value":"b"}],"default":"a"}],"servers":{"a":{"type":"http","url":"https://a.test/${input:k}","headers":{"A":"b"}}}}',
    '{"mcp":{"a":{"type":"local","command":["node","a.js"],"environment":{"K":"{env:K}"}}}}',
    '```json\n// A fragment\n"a": {"command": "C:\\\\a b\\\\node.exe", "cwd": "${workspaceFolder}",},\n```',
    '[mcp_servers.a]\ncommand = "npx"\nargs = ["-y", \'a\']\nstartup_timeout_sec = 20\nenv_vars = ["K"]\n[mcp_servers."b c"]\nurl = "https://a.test"\nhttp_headers = { A = "b" }',
  );
  fc.assert(
    fc.property(configs, (text) => {
      const { servers, fault } = listConfig({ text });
      if (fault !== undefined) expect([servers, fault]).toEqual([[], expect.stringMatching(/\w/)]);
    }),
    runs(150),
  );
});

test.each(HOSTS)(
  'a damaged entry of $name is refused in words, or gives a server that can be saved',
  (host) => {
    const entries = mutatedJson(
      '{"command":"uv run a.py","args":["~/${HOME:-x}","${workspaceFolder}"],"env":{"K":"$K","L":"${env:K}","PATH":"{file:a}"},"env_vars":["K"],"timeout":60}',
      '{"type":"sse","url":"https://a.test/${input:k}","headers":{"A":"Bearer ${K}"},"env_http_headers":{"B":"K"},"tool_timeout_sec":20}',
      '{"command":["node","{env:K}"],"environment":{"K":1},"transport":{"cwd":"~"},"autoApprove":["a"]}',
    );
    const sources = {
      env: { K: 'k', PATH: '/bin' },
      workspaceFolder: '/w',
      userHome: '/h',
      pathSeparator: '/',
      input: String,
      readFile: String,
    };
    fc.assert(
      fc.property(entries, (text) => {
        const given = { name: 'a', place: 'a.json:1', root: [], entry: tryParseJson(text) ?? null };
        const { spec } = unlessRefused(() => readEntry(given, host, sources)) ?? {};
        if (spec) expect(specFromEntry(entryFromSpec(spec))).toEqual(spec);
      }),
      runs(80),
    );
  },
);

test("a damaged SKILL.md's findings each say what to do", () => {
  const file =
    '---\nname: &n pdf\ndescription: >\n  读 PDF\nmetadata: { at: 2026-01-15, of: [*n, 1.0] }\n---\n# PDF\n';
  fc.assert(
    fc.property(mutated(file), (text) => {
      const findings = frontMatterFindings(text, { name: 'another' }, parseYaml);
      expect(findings.length).toBeGreaterThan(0);
      for (const { fix } of findings) expect(fix).toMatch(/\w/);
    }),
    runs(60),
  );
});

test.each(['trace-v1', 'trace-v1-chat', 'trace-v1-model-tap', 'trace-v1-view'])(
  'with damaged messages, %s is read to its end, printed and exported',
  (name) => {
    const path = join(scratchFolder(defer), 'trace.jsonl');
    const [header, ...lines] = released(`${name}.jsonl`).trim().split('\n');
    const last = '{"seq":900,"time":1,"run":1,"from":"server","kind":"stderr","raw":"the end"}';
    const choices = { filter: '', added: [], released: [] };
    return fc.assert(
      fc.asyncProperty(mutatedLines(lines), async (events) => {
        writeFileSync(path, [header, ...events, last].join('\n'));
        const trace = new Trace(path, 'read');
        const eventAt = (position: number) => trace.event(position);
        try {
          trace.read({});
          const { rows } = trace.window('all', 0, Infinity);
          expect(rows.at(-1).name).toBe('the end');
          for (const row of rows) {
            const exchange = exchangeIn(trace.history.eventsOf(row.index).map(eventAt));
            const problems = trace.history.problems.ofRow(row.index);
            expect(rowLines(row, problems, eventAt, exchange?.failure?.diagnosis)).not.toEqual([]);
          }
          await hostChatsOf(trace);
          const { pieces } = await exportTrace(trace, choices, { home: `${path}.home`, known: [] });
          expect([...pieces].join('')).toContain(last);
        } finally {
          trace.close();
        }
      }),
      runs(5),
    );
  },
);
