import { EventEmitter } from 'node:events';
import type { ConnectionState, ConnectionStatus, Handshake } from '@/lib/bridge/state';
import type { Diagnosis } from '@/lib/diagnosis';
import { InputError } from '@/lib/errors';
import { stringAt } from '@/lib/json/value';
import { readServerInfo } from '@/lib/protocol/server-info';
import type { ServerSpec } from '@/lib/target/spec';
import type { Trace } from '@/proxy/store/trace';
import { Calls } from './calls';
import { Catalog } from './catalog';
import type { Greeted } from './handshake';
import { Run } from './run';
import type { Session } from './session';

/** One server as the user knows it: a series of runs that share a trace. */
export class Connection extends EventEmitter<{ change: [] }> {
  readonly catalog = new Catalog(() => this.emit('change'));
  readonly calls = new Calls();
  private status: ConnectionStatus = 'Disconnected';
  private diagnosis: Diagnosis | undefined;
  private handshake: Handshake | undefined;
  private run: Run | undefined;
  private current: Session | undefined;
  /** Counts the user's orders, so that one which a later order has overtaken stands down. */
  private order = 0;

  constructor(
    readonly id: string,
    private spec: ServerSpec,
    readonly trace: Trace,
  ) {
    super();
  }

  get state(): ConnectionState {
    const { id, spec, status, diagnosis, handshake, catalog, trace } = this;
    return {
      id,
      spec,
      status,
      diagnosis,
      handshake,
      lists: catalog.lists,
      tracePath: trace.path,
      traceFault: trace.fault,
    };
  }

  get session(): Session {
    if (!this.current) throw new InputError('The server is not connected. Connect it first.');
    return this.current;
  }

  /** Connects, after ending the current run if there is one. Resolves once connected or failed. */
  async restart(spec = this.spec): Promise<void> {
    const order = ++this.order;
    this.spec = spec;
    this.detach();
    this.setStatus('Connecting');
    if (this.run) await this.run.end();
    if (order !== this.order) return;

    const run: Run = new Run(spec, this.trace, {
      onWaiting: (diagnosis) => {
        this.setStatus('Connecting', diagnosis);
      },
      onConnected: (session, greeted) => {
        this.attach(session, greeted);
      },
      onEnd: (diagnosis) => {
        if (order !== this.order) return;
        this.detach();
        this.setStatus('Failed', diagnosis);
      },
    });
    run.recorder.on('notification', (message) => {
      this.catalog.notice(message);
    });
    this.run = run;
    await run.start();
  }

  async disconnect(): Promise<void> {
    const order = ++this.order;
    this.detach();
    await this.run?.end();
    if (order === this.order) this.setStatus('Disconnected');
  }

  private attach(session: Session, { answer, transport, protocolVersion }: Greeted): void {
    const { identity, capabilities } = readServerInfo(answer.response.result);
    const [serverName, serverVersion] = [stringAt(identity, 'name'), stringAt(identity, 'version')];
    this.handshake = {
      response: answer.ref,
      transport,
      protocolVersion,
      serverName,
      serverVersion,
      completes: 'completions' in capabilities,
    };
    this.current = session;
    this.catalog.attach(session, capabilities);
    this.setStatus('Connected');
  }

  private detach(): void {
    this.current = undefined;
    this.catalog.detach();
  }

  private setStatus(status: ConnectionStatus, diagnosis?: Diagnosis): void {
    this.status = status;
    this.diagnosis = diagnosis;
    this.emit('change');
  }
}
