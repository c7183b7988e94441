/** How serious a problem is, worst first. An error breaks a MUST of the specification. */
export const SEVERITIES = ['error', 'warning', 'hint'] as const;

export type Severity = (typeof SEVERITIES)[number];
