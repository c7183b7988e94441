import { join } from 'node:path';
import { condaEnvironment, npmProject } from '../../support/installs';

/** The words that start the official Inspector, on a Node that is new enough for it. */
export async function officialInspector() {
  const name = '@modelcontextprotocol/inspector';
  const [node, project] = await Promise.all([
    condaEnvironment('node-24', ['nodejs=24']),
    npmProject('inspector', ['--ignore-scripts', `${name}@2.12.0`]),
  ]);
  return [
    join(node, 'bin', 'node'),
    join(project, 'node_modules', name, 'clients', 'launcher', 'build', 'index.js'),
  ];
}
