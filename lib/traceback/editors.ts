import type { StackFrame } from './exception';

type Address = (path: string, frame: StackFrame) => string;

const withPath =
  (scheme: string): Address =>
  (path, { line, column = 1 }) => {
    const encoded = path.split('/').map(encodeURIComponent).join('/');
    return `${scheme}://file${encoded.replace(/^([a-z])%3A/i, '/$1:')}:${line}:${column}`;
  };

const withQuery =
  (scheme: string): Address =>
  (path, { line }) =>
    `${scheme}://open?file=${encodeURIComponent(path)}&line=${line}`;

const ADDRESSES = {
  'VS Code': withPath('vscode'),
  Cursor: withPath('cursor'),
  Windsurf: withPath('windsurf'),
  Trae: withPath('trae'),
  'Trae CN': withPath('trae-cn'),
  VSCodium: withPath('vscodium'),
  Zed: withPath('zed'),
  PyCharm: withQuery('pycharm'),
  WebStorm: withQuery('webstorm'),
  'IntelliJ IDEA': withQuery('idea'),
};

export type Editor = keyof typeof ADDRESSES;

export const EDITORS = Object.keys(ADDRESSES) as Editor[];

/** The path is the server's text. A network share would make the editor connect to another host. */
const LOCAL_SOURCE_FILE = /^(?:[a-z]:)?\/(?!\/)[^\p{Cc}\p{Cs}]*\.(?:pyw?|[cm]?[jt]sx?)$/iu;

/** The address at which an editor opens a frame's line, if that is in a local file of source code. */
export function editorAddress(editor: Editor, frame: StackFrame): string | undefined {
  const path = frame.file.replaceAll('\\', '/');
  return LOCAL_SOURCE_FILE.test(path) ? ADDRESSES[editor](path, frame) : undefined;
}
