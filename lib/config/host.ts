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

/** A timeout's config key, and its unit in milliseconds. */
export type TimeKey = [key: string, unitMs: number];

/** How a host reads its config. An omitted field means the usual behaviour, or that it is unknown. */
export interface Host {
  name: string;
  /** The version that the field tests run. Hosts without one have not been tested. */
  testedVersion?: string;
  /** Whether that version asks for the tools again after `list_changed`. */
  listsAgain?: boolean;

  /**
   * The host's config files, the usual one first. A path may have a `*`, and starts at the project
   * (`./`), the home folder (`~/`), `$XDG_CONFIG_HOME` (`XDG/`), the system's application settings
   * folder (`APP/`) or `%LOCALAPPDATA%` (`LOCAL/`).
   */
  files: string[];
  /** Matches the path of the host's config file in any folder, written with `/`. */
  recognizedBy?: RegExp;
  isToml?: boolean;
  /** By default `mcpServers`. */
  rootKey?: string;
  /** No other host uses this root key, so the key identifies the host of a pasted config. */
  ownsRootKey?: boolean;
  /** Matches the characters that the host refuses in a server's name. */
  refusedInName?: RegExp;

  /** The `type` value for each transport, if the host uses `type`. */
  types?: Partial<Record<TransportKind, string>>;
  /** The host refuses any other `type`. With 'required', it also refuses an entry with no `type`. */
  strictType?: 'optional' | 'required';
  /** The URL's key for each transport that the config supports. By default, `url` for both. */
  urlKeys?: Partial<Record<'http' | 'sse', string>>;
  /** The host treats a `url` as HTTP+SSE by default, and does not fall back to Streamable HTTP. */
  assumesSse?: boolean;
  /** `command` is a list, with the arguments in it. */
  commandIsList?: boolean;
  /** The host does not split a `command` that contains arguments. */
  needsBareCommand?: boolean;
  /** The key under which an entry may also hold its command or URL. */
  nestsUnder?: 'transport' | 'command';
  /** By default `env`. */
  envKey?: string;
  /** By default `headers`. */
  headersKey?: string;
  timeout?: TimeKey;
  /** The keys of a separate start timeout, the usual one first. */
  startTimeouts?: TimeKey[];
  /** The error message for an entry that the host allows to have no command or URL. */
  noLocationMessage?: string;

  /** The forms of variable that the host expands. */
  variables: VariableForm[];
  /** What an unset variable expands to: an empty string, or the reference as it was written. */
  unset?: 'empty' | 'text';
  /** `env` and headers are expanded a second time, where an unset variable is empty and `\$` is `$`. */
  expandsTwice?: boolean;
  /** A variant of the host that expands no variables. It does not read configs under `exceptUnder`. */
  nonExpandingVariant?: { program: string; exceptUnder: string };
  /** How a written entry refers to a credential. 'by name' is Codex's `env_vars` and `env_http_headers`. */
  credentials?: VariableForm | 'by name';

  /** Whether the host expands a leading `~` in `command`, `args` and `cwd`. */
  expandsTilde?: boolean;
  /** The host appends an entry's `PATH` to its own. */
  appendsPath?: boolean;
  /** A server inherits only a few of the host's environment variables. */
  cleansEnv?: boolean;
  /** Matches the names that the host drops from `env`. */
  dropsFromEnv?: RegExp;

  /** An entry can set the server's working folder with `cwd`. */
  takesCwd?: boolean;
  /** A sentence on where the host starts the servers of a user-level config, if not in the project. */
  startFolderNote?: string;

  /** Settings that a written entry needs, and why. */
  adds?: { settings: Record<string, boolean>; reason: string };
  /** A note for Windows users whose command or arguments contain a space. */
  windowsSpacesNote?: string;
}
