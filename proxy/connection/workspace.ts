import { EventEmitter } from 'node:events';
import { InputError } from '@/lib/errors';
import type { ProtocolChoice } from '@/lib/protocol/versions';
import type { ServerSpec } from '@/lib/target/spec';
import { traceFor } from '@/proxy/store/automatic-traces';
import { ServerChoices } from '@/proxy/store/server-choices';
import type { Trace } from '@/proxy/store/trace';
import { Connection, newConnectionId } from './connection';

interface Events {
  change: [];
  recorded: [connection: string];
}

/** The open connections. They belong to the proxy, not to any page. */
export class Workspace extends EventEmitter<Events> {
  private readonly connections = new Map<string, Connection>();
  private readonly choices: ServerChoices;
  private namedTrace: string | undefined;

  constructor(private readonly home: string) {
    super();
    this.choices = new ServerChoices(home);
  }

  get all(): Connection[] {
    return [...this.connections.values()];
  }

  get(id: string): Connection {
    const connection = this.connections.get(id);
    if (!connection) throw new InputError('That connection has been closed.');
    return connection;
  }

  open(spec: ServerSpec, namedTrace?: Trace): Connection {
    const id = newConnectionId();
    const chosen = this.choices.recall(spec);
    const connection = new Connection(
      id,
      {
        ...spec,
        protocol: spec.protocol ?? chosen.protocol,
        silenced: spec.silenced ?? chosen.silenced,
      },
      traceFor(this.home, id, namedTrace, this.namedTrace),
      this.home,
    );
    this.namedTrace ??= namedTrace?.path;
    this.connections.set(id, connection);
    connection.on('change', () => this.emit('change'));
    connection.trace.on('append', () => this.emit('recorded', id));
    connection.on('reread', () => this.emit('recorded', id));
    void connection.restart();
    return connection;
  }

  switchProtocol(id: string, protocol: ProtocolChoice): void {
    const connection = this.get(id);
    const { spec } = connection.state;
    void connection.restart({ ...spec, protocol, handshake: undefined });
    this.choices.remember(spec, { protocol: protocol === 'auto' ? undefined : protocol });
  }

  silence(id: string, rule: string, isSilenced: boolean): void {
    const connection = this.get(id);
    const { spec } = connection.state;
    const others = spec.silenced?.filter((other) => other !== rule) ?? [];
    const silenced = isSilenced ? [...others, rule] : others;
    connection.configure({ silenced });
    this.choices.remember(spec, { silenced: silenced.length > 0 ? silenced : undefined });
  }

  async close(id: string): Promise<void> {
    const connection = this.get(id);
    this.connections.delete(id);
    this.emit('change');
    await connection.close();
  }

  async closeAll(): Promise<void> {
    await Promise.all(this.all.map(({ id }) => this.close(id)));
  }
}
