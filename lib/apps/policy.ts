import { arrayAt, at, type Json } from '@/lib/json/value';

export const CSP_KEYS = [
  'connectDomains',
  'resourceDomains',
  'frameDomains',
  'baseUriDomains',
] as const;

export type CspKey = (typeof CSP_KEYS)[number];
export type DeclaredCsp = Record<CspKey, string[]>;

/** For each permission that a view may declare, its name in an iframe's `allow`. */
const PERMISSIONS = {
  camera: 'camera',
  microphone: 'microphone',
  geolocation: 'geolocation',
  clipboardWrite: 'clipboard-write',
};

/** A view has an opaque origin, and can open no window, navigate no other frame and download nothing. */
export const VIEW_SANDBOX = 'allow-scripts allow-forms';

const HOST_SOURCE =
  /^(?:(?:https?|wss?):\/\/)?(?:\*\.)?[a-z\d-]+(?:\.[a-z\d-]+)*(?::(?:\d{1,5}|\*))?(?:\/[\w.~%/@+-]*)?$/i;
const MAX_SOURCE_LENGTH = 300;
const MAX_SOURCES = 100;

/** Whether an entry names a host. Anything else, such as `'unsafe-eval'` or `*`, would loosen the policy. */
export function isHostSource(entry: Json): entry is string {
  return typeof entry === 'string' && entry.length <= MAX_SOURCE_LENGTH && HOST_SOURCE.test(entry);
}

/** The valid entries of a view's `csp`. */
export function declaredCsp(settings: Json): DeclaredCsp {
  const read = (key: CspKey): string[] =>
    (arrayAt(settings, 'csp', key) ?? []).filter(isHostSource).slice(0, MAX_SOURCES);
  return {
    connectDomains: read('connectDomains'),
    resourceDomains: read('resourceDomains'),
    frameDomains: read('frameDomains'),
    baseUriDomains: read('baseUriDomains'),
  };
}

/** The Content-Security-Policy of a view: the specification's default, and what the view declares. */
export function viewPolicy(csp: DeclaredCsp): string {
  const { connectDomains, resourceDomains, frameDomains, baseUriDomains } = csp;
  const directives: [name: string, sources: string[], otherwise?: string][] = [
    ['default-src', []],
    // 'report-sample' allows nothing. It tells a library's test for eval from code that needs eval.
    ['script-src', ["'self'", "'unsafe-inline'", "'report-sample'", ...resourceDomains]],
    ['style-src', ["'self'", "'unsafe-inline'", ...resourceDomains]],
    ['img-src', ["'self'", 'data:', ...resourceDomains]],
    ['media-src', ["'self'", 'data:', ...resourceDomains]],
    ['font-src', resourceDomains],
    ['connect-src', connectDomains],
    ['frame-src', frameDomains],
    ['base-uri', baseUriDomains, "'self'"],
    ['object-src', []],
    ['form-action', []],
    // The frame has this attribute too. The header also holds if the address is opened in a tab.
    ['sandbox', [VIEW_SANDBOX]],
  ];
  return directives
    .map(([name, sources, otherwise = "'none'"]) => `${name} ${sources.join(' ') || otherwise}`)
    .join('; ');
}

/** The permissions that a view declares, each with its name in an iframe's `allow`. */
export function declaredPermissions(settings: Json): [key: string, feature: string][] {
  return Object.entries(PERMISSIONS).filter(([key]) => at(settings, 'permissions', key));
}
