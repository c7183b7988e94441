// Faults in the source of a Python server, each with the edits that its problem's fix asks for.

export interface SourceFault {
  rule: string;
  /** The SDKs that show the problem. By default, all of them do. */
  sdks?: string[];
  source: string;
  /** What the fix must say, for the edits to be those that it asks for. */
  says: string[];
  edits: [from: string, to: string][];
  /** The tool to call, if the problem is in its result. */
  call?: string;
}

const OFFICIAL = ['mcp-1-older', 'mcp-1', 'mcp-2'];

const tool = (signature: string, body: string) =>
  `@mcp.tool()\nasync def ${signature}:\n    "Goes."\n    ${body}\n`;
const link = (fields: string) =>
  `return types.ResourceLink.model_validate({"type": "resource_link", "name": "a", ${fields}})`;

export const PYTHON_FAULTS: SourceFault[] = [
  {
    rule: 'stray-stdout',
    source: 'print("booting", flush=True)\n',
    says: ['add "import sys"', 'print(…, file=sys.stderr)'],
    edits: [
      ['print("booting", flush=True)', 'import sys\nprint("booting", flush=True, file=sys.stderr)'],
    ],
  },
  {
    rule: 'undeclared-by-sdk',
    sdks: [...OFFICIAL, 'fastmcp-2'],
    source: tool('logs(ctx: Context) -> str', 'await ctx.info("at work")\n    return "Done."'),
    call: 'logs',
    says: [
      'add "import logging" and logging.basicConfig(level=logging.INFO)',
      'await ctx.info(…) to logging.info(…)',
    ],
    edits: [
      ['@mcp', 'import logging\nlogging.basicConfig(level=logging.INFO)\n@mcp'],
      ['await ctx.info', 'logging.info'],
    ],
  },
  {
    rule: 'invalid-default',
    sdks: OFFICIAL,
    source: tool('untyped(days=1)', 'return "Done."').replace('Goes.', 'days: How many.'),
    says: ['"days: int"'],
    edits: [['days=1', 'days: int = 1']],
  },
  {
    rule: 'invalid-default',
    sdks: [...OFFICIAL, 'fastmcp-2', 'fastmcp-3'],
    source: tool('nullable(limit: int = None)', 'return "Done."').replace(
      'Goes.',
      'limit: How many.',
    ),
    says: ['"limit: int | None = None"'],
    edits: [['limit: int = None', 'limit: int | None = None']],
  },
  {
    rule: 'invalid-schema',
    sdks: ['mcp-1-older'],
    source: `class Dir(BaseModel):\n    kids: list["Dir"]\n${tool('tree() -> Dir', 'return Dir(kids=[])')}`,
    call: 'tree',
    says: ['"class DirResult(BaseModel): value: Dir"', 'return DirResult(value=…)'],
    edits: [
      ['@mcp', 'class DirResult(BaseModel): value: Dir\n@mcp'],
      ['-> Dir', '-> DirResult'],
      ['Dir(kids=[])', 'DirResult(value=Dir(kids=[]))'],
    ],
  },
  {
    rule: 'no-description',
    source: '@mcp.tool()\ndef bare():\n    return "Done."\n',
    says: ['a docstring'],
    edits: [['    return', '    "Goes."\n    return']],
  },
  {
    rule: 'no-parameter-description',
    source: tool('weather(city: str)', 'return "Sunny."'),
    says: [
      '"from typing import Annotated"',
      '"from pydantic import Field"',
      'Annotated[str, Field(description="…")]',
    ],
    edits: [
      ['@mcp', 'from typing import Annotated\nfrom pydantic import Field\n@mcp'],
      ['city: str', 'city: Annotated[str, Field(description="Its name.")]'],
    ],
  },
  {
    rule: 'unportable-pattern',
    source: tool(
      'year(year: str = pydantic.Field(description="A year.", pattern=r"\\A(?P<y>\\d+)"))',
      'return year',
    ),
    says: ['(?P<name>…) with (…)', '\\A with ^'],
    edits: [['\\A(?P<y>', '^(']],
  },
  {
    rule: 'refused-output-schema',
    source: `class Word(BaseModel):\n    word: str = pydantic.Field(pattern=r"^\\p{L}+$")\n${tool('word() -> Word', 'return Word(word="a")')}`,
    says: ['[A-Za-z] instead of \\p{…}'],
    edits: [['\\p{L}', '[A-Za-z]']],
  },
  {
    rule: 'output-schema-mismatch',
    source: `class Now(BaseModel):\n    at: datetime\n${tool('now() -> Now', 'return Now(at=datetime.now())')}`,
    call: 'now',
    says: ['add .astimezone()'],
    edits: [['datetime.now()', 'datetime.now().astimezone()']],
  },
  {
    rule: 'invalid-last-modified',
    source: tool(
      'dated()',
      link('"uri": "notes://a", "annotations": {"lastModified": datetime.now().isoformat()}'),
    ),
    call: 'dated',
    says: ['.astimezone().isoformat()'],
    edits: [['.isoformat()', '.astimezone().isoformat()']],
  },
  {
    rule: 'invalid-uri',
    sdks: ['mcp-2', 'fastmcp-4'],
    source: tool('linked()', link('"uri": "my notes.txt"')),
    call: 'linked',
    says: ['pathlib.Path(…).resolve().as_uri()', '"import pathlib"'],
    edits: [
      ['@mcp', 'import pathlib\n@mcp'],
      ['"my notes.txt"', 'pathlib.Path("my notes.txt").resolve().as_uri()'],
    ],
  },
  {
    rule: 'bad-base64',
    source: tool(
      'sound()',
      'return types.AudioContent(type="audio", mimeType="audio/wav", data=str(b"abc"))',
    ),
    call: 'sound',
    says: ['"import base64"', 'base64.b64encode(data).decode()'],
    edits: [
      ['@mcp', 'import base64\n@mcp'],
      ['str(b"abc")', 'base64.b64encode(b"abc").decode()'],
    ],
  },
  {
    rule: 'escaped-text',
    source: tool('city() -> str', 'return json.dumps({"city": "天津"})'),
    call: 'city',
    says: ['json.dumps(…, ensure_ascii=False)'],
    edits: [['"天津"}', '"天津"}, ensure_ascii=False']],
  },
  {
    rule: 'empty-result',
    source: tool('forget() -> None', 'return None'),
    call: 'forget',
    says: ['return a sentence', 'add "| str" to the return type'],
    edits: [
      ['-> None', '-> None | str'],
      ['return None', 'return "Forgotten."'],
    ],
  },
  {
    rule: 'empty-result',
    sdks: ['mcp-1-older', 'mcp-1', 'fastmcp-2', 'fastmcp-3', 'fastmcp-4'],
    source: tool('search() -> list[str]', 'return []'),
    call: 'search',
    says: ['"No matches."', 'add "| str" to the return type'],
    edits: [
      ['list[str]', 'list[str] | str'],
      ['return []', 'return "No matches."'],
    ],
  },
];
