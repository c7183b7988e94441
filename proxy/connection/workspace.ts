import { EventEmitter } from 'node:events';
import type { ModelsState } from '@/lib/bridge/model-contract';
import type { ConnectionState } from '@/lib/bridge/state';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { ModelChoice } from '@/lib/model/choice';
import type { ProtocolChoice } from '@/lib/protocol/versions';
import type { ServerSpec } from '@/lib/target/spec';
import type { Models } from '@/proxy/model/models';
import type { Step } from '@/proxy/pipeline/pipeline';
import type { StartOptions } from '@/proxy/run/run';
import { newAutomaticTrace, newTraceId } from '@/proxy/store/automatic-traces';
import { SavedServers } from '@/proxy/store/saved-servers';
import { ServerChoices } from '@/proxy/store/server-choices';
import { Trace } from '@/proxy/store/trace';
import { idOfTrace } from '@/proxy/store/trace-ids';
import { Connection } from './connection';
import { OpenedTrace } from './opened-trace';
import { SavedConnections } from './saved-connections';

interface Events {
  change: [];
  recorded: [connection: string];
  notice: [message: string];
  models: [ModelsState];
}

/** The open connections and traces. They belong to the proxy, not to any page. */
export class Workspace extends EventEmitter<Events> {
  readonly saved: SavedConnections;
  /** Every connection runs these, also one that was opened before a step was added. */
  readonly steps: Step[] = [];
  private readonly opened = new Map<string, Connection | OpenedTrace>();
  private readonly choices: ServerChoices;
  private namedTrace: string | undefined;
  private loadedModels: Promise<Models> | undefined;

  constructor(
    private readonly home: string,
    private readonly namedModels: readonly ModelChoice[] = [],
  ) {
    super();
    this.choices = new ServerChoices(home);
    this.saved = new SavedConnections(new SavedServers(home), this.choices, {
      connections: () => this.all,
      open: (spec) => this.open(spec),
      onChange: () => this.emit('change'),
    });
  }

  get views(): (Connection | OpenedTrace)[] {
    return [...this.opened.values()];
  }

  get states(): ConnectionState[] {
    const saved = this.saved.states();
    return this.views.map(({ id, state }) => ({ ...state, saved: saved.get(id) }));
  }

  get all(): Connection[] {
    return this.views.filter((view) => view instanceof Connection);
  }

  /** Loads the code for models on first use. `closeAll` closes their clients. */
  models(): Promise<Models> {
    return (this.loadedModels ??= import('@/proxy/model/models').then(
      ({ Models }) => new Models(this.home, this.namedModels),
    ));
  }

  /** A connection or an opened trace, for an operation that only reads. */
  view(id: string): Connection | OpenedTrace {
    const view = this.opened.get(id);
    if (!view) throw new InputError(msg`That connection has been closed.`);
    return view;
  }

  get(id: string): Connection {
    const view = this.view(id);
    if (view instanceof Connection) return view;
    throw new InputError(
      msg`This is a trace, which can only be read. Connect to its server to send something.`,
    );
  }

  /** If the file is open already, even as a connection's own trace, returns what has it open. */
  openTrace(path: string): Connection | OpenedTrace {
    const id = idOfTrace(path);
    return (
      this.views.find(({ trace }) => trace.path === path) ??
      // A copy of a file has the id of the original.
      this.add(new OpenedTrace(this.opened.has(id) ? newTraceId() : id, path))
    );
  }

  open(spec: ServerSpec, namedTrace?: Trace, options?: StartOptions): Connection {
    const id = newTraceId();
    const connection = new Connection(
      id,
      this.choices.applyTo(spec),
      namedTrace ?? this.newTrace(id, (path) => new Trace(path)),
      this.home,
      { steps: this.steps },
    );
    this.namedTrace ??= namedTrace?.path;
    void this.add(connection).restart(undefined, options);
    return connection;
  }

  /** Creates an automatic trace, and announces any that are deleted to make room. */
  newTrace<T>(label: string, open: (path: string) => T): T {
    const announce = (message: string): boolean => this.emit('notice', message);
    return newAutomaticTrace(this.home, { label, spared: this.namedTrace, announce }, open);
  }

  switchProtocol(id: string, protocol: ProtocolChoice): void {
    const connection = this.get(id);
    const { spec } = connection.state;
    void connection.restart({ ...spec, protocol, handshake: undefined });
    this.choices.remember(spec, { protocol: protocol === 'auto' ? undefined : protocol });
  }

  silence(id: string, rule: string, isSilenced: boolean): void {
    const connection = this.view(id);
    const { spec } = connection.state;
    const others = spec.silenced?.filter((other) => other !== rule) ?? [];
    const silenced = isSilenced ? [...others, rule] : others;
    connection.configure({ silenced });
    this.choices.remember(spec, { silenced: silenced.length > 0 ? silenced : undefined });
  }

  async close(id: string): Promise<void> {
    const view = this.view(id);
    this.opened.delete(id);
    this.emit('change');
    await view.close();
  }

  async closeAll(): Promise<void> {
    await Promise.all(this.views.map(({ id }) => this.close(id)));
    await (await this.loadedModels)?.close();
  }

  private add<View extends Connection | OpenedTrace>(view: View): View {
    const events: EventEmitter<{ change: []; reread: [] }> = view;
    const recorded = (): boolean => this.emit('recorded', view.id);
    this.opened.set(view.id, view);
    events.on('change', () => this.emit('change')).on('reread', recorded);
    view.trace.on('append', () => {
      if (!('isReading' in view && view.isReading)) recorded();
    });
    this.emit('change');
    return view;
  }
}
