import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { stringify as stringifyToml } from 'smol-toml';
import { hostNamed } from '@/lib/config/hosts';
import { startService } from '../../support/cli';
import { condaEnvironment, npmProject, runOrThrow } from '../../support/installs';
import { scratchFolder, type Defer } from '../../support/paths';
import type { HostRunner } from './host-runners';
import { loopbackNetwork } from './loopback-network';
import { scriptedModel, type ToolCall } from './scripted-model';

const LONGEST_RUN_MS = 240_000;

/** Installs a host from npm, with the Node 24 that it needs. Resolves with a PATH that has both. */
async function install({ name, npmPackage }: HostRunner) {
  const node = join(await condaEnvironment('node-24', ['nodejs=24']), 'bin');
  const env = { ...process.env, PATH: [node, process.env.PATH].join(delimiter) };
  const pinned = `${npmPackage}@${hostNamed(name).testedVersion}`;
  const project = await npmProject(basename(npmPackage), [pinned], env);
  return [join(project, 'node_modules', '.bin'), node, '/usr/bin', '/bin'].join(delimiter);
}

/** A host with an empty environment, a scratch home and project, and a network of only loopback. */
export async function realHost(runner: HostRunner, defer: Defer) {
  const network = await loopbackNetwork(defer);
  const PATH = await install(runner);
  const [home, project] = [scratchFolder(defer), scratchFolder(defer)];
  const pathOf = (file: string) => join(file.startsWith('~') ? home : project, file.slice(2));
  const write = (file: string, text: string) => {
    mkdirSync(dirname(pathOf(file)), { recursive: true });
    writeFileSync(pathOf(file), text);
  };
  for (const [file, settings] of Object.entries(runner.files ?? {}))
    write(file, JSON.stringify(settings));

  const run = (words: string[], env = {}, model = 'http://127.0.0.1:1') =>
    runOrThrow([...network.launcher, ...words], {
      cwd: project,
      env: { PATH, HOME: home, ...runner.env(model), ...env },
      timeout: LONGEST_RUN_MS,
    });

  return {
    network,
    home,
    project,
    configPath: pathOf(runner.configFile),
    configure: (text: string) => write(runner.configFile, text),
    /** Gives it one stdio server, with the command `words`. */
    configureServer(name: string, words: string[], env = {}, settings = {}) {
      const host = hostNamed(runner.name);
      const { isToml, rootKey = 'mcpServers', commandIsList, envKey = 'env' } = host;
      const entry = {
        ...(commandIsList
          ? { type: 'local', command: words }
          : { command: words[0], args: words.slice(1) }),
        [envKey]: env,
        ...settings,
        ...(isToml && { required: true }),
      };
      const stringify = isToml ? stringifyToml : JSON.stringify;
      write(runner.configFile, stringify({ [rootKey]: { [name]: entry } }));
    },
    run,

    /** As `prompt`, through a model tap that records to `trace`. The tap has stopped when this resolves. */
    async promptThroughTap(servers: string[], script: ToolCall[], trace: string, env = {}) {
      const { handler, turns } = scriptedModel(script);
      const args = ['tap', '--model-api', await network.serve(handler), '--trace', trace];
      const tap = await startService(args, defer, { launcher: network.launcher });
      for (const words of runner.commands(tap.link, servers)) await run(words, env, tap.link);
      await tap.stop();
      return turns;
    },

    /** Gives it a prompt, which the model answers with `script`. Resolves with what the model was given. */
    async prompt(servers: string[], script: ToolCall[], env = {}) {
      const { handler, turns } = scriptedModel(script);
      const model = await network.serve(handler);
      for (const words of runner.commands(model, servers)) await run(words, env, model);
      return turns;
    },
  };
}
