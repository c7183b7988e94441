import type { Plugin } from 'rolldown';

const PREFIX = '\0lazy:';

/**
 * Makes our imports of some modules load them at the first use, where `import()` would have to be
 * awaited. `names` lists what we import from each, and every one of those must be a function.
 */
export function lazyImports(names: Record<string, string[]>): Plugin {
  return {
    name: 'lazy-imports',
    resolveId(source, importer) {
      const isOurs = importer && !importer.startsWith(PREFIX) && !importer.includes('node_modules');
      return isOurs && source in names ? PREFIX + source : undefined;
    },
    load(id) {
      if (!id.startsWith(PREFIX)) return undefined;
      const source = id.slice(PREFIX.length);
      return standIn(source, names[source] ?? []);
    },
  };
}

function standIn(source: string, names: string[]): string {
  const loaded = `require(${JSON.stringify(source)})`;
  const exports = names.map((name) =>
    name === 'default'
      ? `export default lazy(() => ${loaded});`
      : `export const ${name} = lazy(() => ${loaded}.${name});`,
  );
  return `
    const lazy = (load) => new Proxy(function () {}, {
      get: (_, key) => load()[key],
      apply: (_, __, args) => load()(...args),
      construct: (_, args) => new (load())(...args),
    });
    ${exports.join('\n')}`;
}
