import { stringAt } from '@/lib/json/value';
import { percentDecoded } from '@/lib/text/escapes';
import { mediaType } from './media';

const MAX_NAME_LENGTH = 100;
/** What Windows forbids in a name, and the invisible characters that could disguise its extension. */
const UNSAFE = /[<>:"/\\|?*\p{Cc}\p{Cf}]/gu;
const EXTENSION = /.\.(?=\d*[a-z])[a-z\d]{1,10}$/i;

/** The subtypes that are not their own extension, without any `x-`. */
const EXTENSIONS = {
  '7z-compressed': '7z',
  'epub+zip': 'epub',
  gzip: 'gz',
  icon: 'ico',
  'java-archive': 'jar',
  javascript: 'js',
  jpeg: 'jpg',
  calendar: 'ics',
  markdown: 'md',
  matroska: 'mkv',
  mpeg: 'mp3',
  msvideo: 'avi',
  msword: 'doc',
  plain: 'txt',
  python: 'py',
  quicktime: 'mov',
  rust: 'rs',
  shellscript: 'sh',
  'svg+xml': 'svg',
  'tab-separated-values': 'tsv',
  typescript: 'ts',
  vcard: 'vcf',
  'vnd.apache.parquet': 'parquet',
  'vnd.microsoft.icon': 'ico',
  'vnd.ms-excel': 'xls',
  'vnd.ms-excel.sheet.macroenabled.12': 'xlsm',
  'vnd.ms-powerpoint': 'ppt',
  'vnd.oasis.opendocument.presentation': 'odp',
  'vnd.oasis.opendocument.spreadsheet': 'ods',
  'vnd.oasis.opendocument.text': 'odt',
  'vnd.openxmlformats-officedocument.presentationml.presentation': 'pptx',
  'vnd.openxmlformats-officedocument.spreadsheetml.sheet': 'xlsx',
  'vnd.openxmlformats-officedocument.wordprocessingml.document': 'docx',
  'vnd.rar': 'rar',
  'vnd.sqlite3': 'sqlite',
  wave: 'wav',
  'zip-compressed': 'zip',
};

/** A name under which to save content: the end of its URI, with an extension for its type. */
export function fileNameFor(uri: string | undefined, declaredType: string | undefined): string {
  const [path = ''] = (uri ?? '').replace(/^[a-z][\w+.-]*:/i, '').split(/[?#]/, 1);
  const segment = percentDecoded(path.split(/[/\\]/).findLast(Boolean) ?? '');
  const end = Array.from(segment.slice(-2 * MAX_NAME_LENGTH)).slice(-MAX_NAME_LENGTH);
  const name =
    end
      .join('')
      .replace(UNSAFE, '_')
      .replace(/[. ]+$/, '') || 'content';
  return EXTENSION.test(name) ? name : `${name}.${extensionFor(declaredType)}`;
}

function extensionFor(declaredType: string | undefined): string {
  const [family, fullSubtype = ''] = mediaType(declaredType)?.split('/') ?? [];
  const subtype = fullSubtype.replace(/^x-/, '');
  if (family === 'video' && subtype === 'mpeg') return 'mpg';
  // A short subtype is usually the extension, and so is a suffix such as `+json`.
  const implied = /(?:^|\+)([a-z\d]{1,7})$/.exec(subtype)?.[1];
  return stringAt(EXTENSIONS, subtype) ?? implied ?? (family === 'text' ? 'txt' : 'bin');
}
