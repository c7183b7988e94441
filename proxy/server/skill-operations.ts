import type { SkillOutputs } from '@/lib/bridge/skill-contract';
import { stringifyJson } from '@/lib/json/text';
import type { Workspace } from '@/proxy/connection/workspace';
import { Driver } from '@/proxy/driver/driver';
import type { Handlers } from './handlers';

export function skillOperations(workspace: Workspace): Pick<Handlers, keyof SkillOutputs> {
  /** The verifications that are running, with the id of the connection of each. */
  const running = new Map<AbortController, string>();
  return {
    skillOutcomes({ connection }) {
      const all = workspace.view(connection).trace.history.skills?.all ?? [];
      const unlisted = all.filter(({ listing }) => listing === undefined);
      return {
        outcomes: all.flatMap(({ skill, outcome }) => (outcome ? [[skill.uri, outcome]] : [])),
        unlisted: stringifyJson(unlisted.map(({ skill }) => skill.entry)),
        isVerifying: [...running.values()].includes(connection),
      };
    },
    skillVerdict: ({ connection, uri }) =>
      workspace.view(connection).trace.history.skills?.skillAt(uri)?.verdict() ?? null,
    async verifySkills({ connection: id, uri }) {
      const connection = workspace.get(id);
      const { probeRefusals, verifySkills } = await import('@/proxy/skills/verify-skills');
      const ledger = connection.trace.history.skills;
      const skills = uri === undefined ? (ledger?.all ?? []) : [ledger?.skillAt(uri) ?? []].flat();
      const stop = new AbortController();
      const driver = new Driver(connection).until(stop.signal);
      running.set(stop, id);
      try {
        await verifySkills(driver, skills);
        if (uri === undefined) await probeRefusals(driver, skills);
      } catch (error) {
        if (!stop.signal.aborted) throw error;
      } finally {
        running.delete(stop);
        stop.abort();
      }
    },
    stopVerifyingSkills({ connection }) {
      for (const [stop, id] of running) if (id === connection) stop.abort();
    },
  };
}
