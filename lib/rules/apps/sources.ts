import { msg } from '@/lib/i18n/text';
import type { Source } from '@/lib/problems/problem';
import { hostSource, reportedSource } from '@/lib/problems/rule';

const REPOSITORY = 'https://github.com/modelcontextprotocol/ext-apps/blob/main';

/** A section of the specification of MCP Apps. */
export function appsSpecification(section: string): Source {
  return { title: 'MCP Apps', url: `${REPOSITORY}/specification/2026-01-26/apps.mdx#${section}` };
}

export const VIEW_FORMAT = appsSpecification('ui-resource-format');
export const DISCOVERY = appsSpecification('resource-discovery');
export const LIFECYCLE = appsSpecification('lifecycle');
export const APPS_SDK = hostSource(
  'MCP Apps SDK',
  'https://github.com/modelcontextprotocol/ext-apps',
);

export const OPENAI_MIGRATION: Source = {
  title: msg`Migration guide`,
  url: `${REPOSITORY}/docs/migrate_from_openai_apps.md`,
};

export function reportedIn(host: string, repository: string, issue: number): Source {
  return reportedSource(host, `https://github.com/${repository}/issues/${issue}`);
}
