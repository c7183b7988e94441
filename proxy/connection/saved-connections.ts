import type { SavedOutcome } from '@/lib/bridge/saving';
import type { SavedServer, SavedState } from '@/lib/bridge/state';
import { msg } from '@/lib/i18n/text';
import { differingKeys, entryFromSpec, specFromEntry } from '@/lib/target/saved-entry';
import type { ServerSpec } from '@/lib/target/spec';
import { withFullPaths, type SavedServers } from '@/proxy/store/saved-servers';
import type { ServerChoices } from '@/proxy/store/server-choices';
import type { Connection } from './connection';
import { lostEntries, requireConfirmed, type Loss, type SaveRequest } from './save-losses';

interface Owner {
  connections(): Connection[];
  open(spec: ServerSpec): Connection;
  onChange(): void;
}

interface Link {
  name: string;
  /** The entry, as it was when the connection last read or wrote it. */
  base: ServerSpec;
}

interface SaveOptions {
  formerName?: string;
  connection?: Connection;
  connects?: boolean;
  seen?: SaveRequest['seen'];
  confirmed?: string;
}

/** Ties connections to saved servers, as an editor ties its tabs to files: at most one to each. */
export class SavedConnections {
  private readonly links = new WeakMap<Connection, Link>();

  constructor(
    readonly servers: SavedServers,
    private readonly choices: ServerChoices,
    private readonly owner: Owner,
  ) {}

  /** By connection id. A server that was forgotten or renamed elsewhere no longer counts as saved. */
  states(): Map<string, SavedState> {
    const states = new Map<string, SavedState>();
    let servers: SavedServer[] | undefined;
    for (const connection of this.owner.connections()) {
      const link = this.links.get(connection);
      if (!link) continue;
      const { name, base } = link;
      const stored = (servers ??= this.servers.readable()).find((other) => other.name === name);
      if (!stored) continue;
      states.set(connection.id, {
        name,
        unsaved: this.changes(base, connection.state.spec),
        isOutdated: 'spec' in stored && differingKeys(base, stored.spec).length > 0,
      });
    }
    return states;
  }

  link(connection: Connection, name: string, base = this.servers.get(name)): void {
    this.unlink(name);
    this.setLink(connection, { name, base });
  }

  /** An open connection is reused. It takes on the entry, unless that would lose unsaved changes. */
  open(name: string, { reverts = false } = {}): Connection {
    const stored = this.servers.get(name);
    const connection = this.connectionOf(name) ?? this.owner.open({ ...stored, origin: { name } });
    const { spec, status } = connection.state;
    const isUp = status === 'Connected' || status === 'Connecting';
    const base = this.links.get(connection)?.base ?? stored;
    if (!reverts && this.changes(base, spec).length > 0) {
      if (!isUp) void connection.restart();
      return connection;
    }
    if (!isUp || this.changes(stored, spec).length > 0)
      void connection.restart(this.choices.applyTo(stored));
    this.setLink(connection, { name, base: stored });
    return connection;
  }

  /** Throws an `UnconfirmedSaveError` if that would lose something that the user did not give up. */
  save(name: string, spec: ServerSpec, options: SaveOptions): SavedOutcome {
    const { formerName = name, connects = false } = options;
    const link = options.connection && this.links.get(options.connection);
    const seen = link ? { name: link.name, spec: link.base } : options.seen;
    const written = specFromEntry(entryFromSpec(withFullPaths(spec)));
    const unsaved = connects && !options.connection ? this.lostChanges(formerName, spec) : [];
    this.servers.save(name, spec, formerName, (servers) => {
      const entries = lostEntries(servers, { name, formerName, spec, seen });
      requireConfirmed([...entries, ...unsaved], options.confirmed);
    });
    // An entry leaves out `auto`, so a remembered protocol would take its place at the next opening.
    if ((spec.protocol ?? 'auto') === 'auto' && this.choices.recall(written).protocol)
      this.choices.remember(written, { protocol: undefined });
    this.moveLink(formerName, name);
    const known = options.connection ?? (connects ? this.connectionOf(name) : undefined);
    if (known) {
      const { spec: running, status } = known.state;
      const differs = differingKeys(withFullPaths(running), withFullPaths(spec)).length > 0;
      if (connects || (differs && status !== 'Disconnected')) void known.restart(spec);
      else known.amend(spec);
    }
    const connection = known ?? (connects ? this.owner.open(spec) : undefined);
    if (connection) this.link(connection, name, written);
    this.owner.onChange();
    return { spec: written, connection: connection?.id };
  }

  rename(name: string, newName: string): void {
    this.servers.rename(name, newName);
    this.moveLink(name, newName);
  }

  /** The server's connection stays open. */
  forget(name: string): void {
    this.servers.forget(name);
    this.unlink(name);
    this.owner.onChange();
  }

  /** The unsaved changes that the server's open connection would lose by taking on `spec`. */
  private lostChanges(name: string, spec: ServerSpec): Loss[] {
    const connection = this.connectionOf(name);
    const link = connection && this.links.get(connection);
    if (!link) return [];
    const running = connection.state.spec;
    const replaced = this.changes(running, spec);
    const keys = this.changes(link.base, running).filter((key) => replaced.includes(key));
    const question = msg`“${name}” is open with unsaved changes (${keys.join(', ')}). Discard them?`;
    return keys.length > 0 ? [{ question, lost: running }] : [];
  }

  private connectionOf(name: string): Connection | undefined {
    return this.owner.connections().find((connection) => this.links.get(connection)?.name === name);
  }

  private setLink(connection: Connection, link: Link): void {
    this.links.set(connection, link);
    // Copy as config names its entry after the origin.
    const { spec } = connection.state;
    connection.amend({ ...spec, origin: { ...spec.origin, name: link.name } });
  }

  private unlink(name: string): void {
    const connection = this.connectionOf(name);
    if (connection) this.links.delete(connection);
  }

  private moveLink(name: string, newName: string): void {
    if (name === newName) return;
    this.unlink(newName);
    const connection = this.connectionOf(name);
    const link = connection && this.links.get(connection);
    if (link) this.setLink(connection, { ...link, name: newName });
  }

  /** Leaves out what the next opening restores anyway: remembered choices, and a printed address. */
  private changes(saved: ServerSpec, current: ServerSpec): string[] {
    const comparable = (spec: ServerSpec): ServerSpec => this.choices.applyTo(withFullPaths(spec));
    return differingKeys(comparable(saved), comparable(current)).filter(
      (key) => key !== 'servesAt' || saved.servesAt !== undefined,
    );
  }
}
