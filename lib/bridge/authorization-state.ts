import type { Diagnosis } from '@/lib/diagnosis';

export interface AuthorizationStep {
  title: string;
  /** The History row of its HTTP exchange. */
  row?: number;
  summary: string;
  ok: boolean;
}

export interface TokenState {
  issuer: string;
  scope: string | undefined;
  /** Milliseconds since 1970. */
  expiresAt: number | undefined;
  canRefresh: boolean;
  /** The payload's JSON text, if the token is a JWT. Never the token itself. */
  claims: string | undefined;
}

export interface AuthorizationState {
  /** The server refused a request, and signing in may help. */
  needed: boolean;
  /** The scope that its challenge named. */
  neededScope: string | undefined;
  busy: boolean;
  /** Where the user is to sign in, while that is awaited. Always http(s). */
  signInUrl: string | undefined;
  /** Those of the latest flow. */
  steps: AuthorizationStep[];
  failure: Diagnosis | undefined;
  token: TokenState | undefined;
}
