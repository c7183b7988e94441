import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

const catalogues = readdirSync(join(import.meta.dirname, 'locales'));

/** @type {import('next').NextConfig} */
export default {
  output: 'export',
  reactStrictMode: true,
  env: { TRANSLATED_LANGUAGES: catalogues.map((name) => basename(name, '.po')).join() },
  images: { unoptimized: true },
  turbopack: { root: import.meta.dirname },
  // `npm run typecheck` does this, once, for the proxy too.
  typescript: { ignoreBuildErrors: true },
};
