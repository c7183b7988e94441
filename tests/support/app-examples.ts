import { join } from 'node:path';
import { npmProject } from './installs';

const EXAMPLES = [
  'basic-vanillajs',
  'basic-react',
  'budget-allocator',
  'cohort-heatmap',
  'customer-segmentation',
  'scenario-modeler',
  'system-monitor',
  'threejs',
];

/** The arguments for Node that start one of the official example apps. */
export async function appExample(name: string) {
  const packages = EXAMPLES.map((known) => `@modelcontextprotocol/server-${known}@2.0.3`);
  const modules = join(await npmProject('app-examples', packages), 'node_modules');
  return [join(modules, '@modelcontextprotocol', `server-${name}`, 'dist', 'index.js'), '--stdio'];
}
