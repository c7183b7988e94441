import type { TransportKind } from '@/lib/protocol/transport';

/** `${workspaceFolder}` stands for all of an editor's own variables, such as `${userHome}`. */
export type VariableForm =
  | '${workspaceFolder}'
  | '${input:ID}'
  | '${env:NAME}'
  | '${NAME}'
  | '${NAME:-default}'
  | '$NAME'
  | '{env:NAME}'
  | '{file:PATH}';

/** The key of a time limit, and the milliseconds in its unit. */
export type TimeKey = [key: string, unitMs: number];

/** How a host reads its config. A field that is left out means the usual, or that it is not known. */
export interface Host {
  name: string;
  /** The version that the field tests run. The other hosts are known only from reading. */
  testedVersion?: string;

  /**
   * Where its files are, the usual one first. Each starts at the project (`./`), the home folder (`~/`),
   * `$XDG_CONFIG_HOME` (`XDG/`), the system's folder for applications' settings (`APP/`) or Windows' local
   * one (`LOCAL/`), and may have a `*`.
   */
  files: string[];
  /** Matches the path of one of its files wherever that is, written with `/`. */
  recognizedBy?: RegExp;
  isToml?: boolean;
  /** By default `mcpServers`. */
  rootKey?: string;
  /** No other program has its root key, so the key tells the host of a pasted config. */
  ownsRootKey?: boolean;
  /** Matches what it refuses in a server's name. */
  refusedInName?: RegExp;

  /** Its word for each transport, where it wants a `type`. */
  types?: Partial<Record<TransportKind, string>>;
  /** It refuses any other word as `type`. If 'required', it refuses an entry with no `type` too. */
  strictType?: 'optional' | 'required';
  /** The key of a URL for each transport that its file can name. By default, `url` for both. */
  urlKeys?: Partial<Record<'http' | 'sse', string>>;
  /** It takes a `url` for HTTP+SSE unless it is told otherwise, and tries nothing else. */
  assumesSse?: boolean;
  /** `command` is a list, with the arguments in it. */
  commandIsList?: boolean;
  /** It does not split a `command` that has arguments in it. */
  needsBareCommand?: boolean;
  /** The key under which an entry may also hold its command or URL. */
  nestsUnder?: 'transport' | 'command';
  /** By default `env`. */
  envKey?: string;
  /** By default `headers`. */
  headersKey?: string;
  timeout?: TimeKey;
  /** The keys that limit the start apart from the calls, the usual one first. */
  startTimeouts?: TimeKey[];
  /** Why an entry of its may have no command or URL. */
  withoutLocation?: string;

  /** The variables that it fills in. */
  variables: VariableForm[];
  /** What it makes of a variable that is not set: nothing, or the text as it was written. */
  unset?: 'empty' | 'text';
  /** It expands `env` and headers once more, where an unset variable is empty and `\$` is a dollar sign. */
  expandsTwice?: boolean;
  /** A program of the host's that fills in no variable, and a folder whose config that program does not read. */
  literalIn?: { program: string; exceptUnder: string };
  /** How a written entry refers to a credential. 'by name' is Codex's `env_vars` and `env_http_headers`. */
  credentials?: VariableForm | 'by name';

  /** Whether it expands a leading `~` in `command`, `args` and `cwd`. */
  expandsTilde?: boolean;
  /** It adds an entry's `PATH` to the end of its own. */
  appendsPath?: boolean;
  /** It passes only a few of its own variables on to a server. */
  cleansEnv?: boolean;
  /** Matches the names that it drops from `env`. */
  dropsFromEnv?: RegExp;

  /** An entry can name the folder to start in. */
  takesCwd?: boolean;
  /** Says where it starts the servers of a user's config, if that is not the project's folder. */
  startsElsewhere?: string;

  /** Settings that a written entry needs, and why. */
  adds?: { settings: Record<string, boolean>; reason: string };
  /** What to do on Windows about a command or an argument with a space in it. */
  spacesOnWindows?: string;
}
