import type { Diagnosis } from '@/lib/diagnosis';

export interface AuthorizationStep {
  title: string;
  /** The History row of the step's HTTP exchange. */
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
  /** The scope in the server's WWW-Authenticate challenge. */
  neededScope: string | undefined;
  busy: boolean;
  /** A sign-in is under way, or waits for the user. It can be cancelled. */
  isSigningIn?: boolean;
  /** The http(s) address at which to sign in. Set only while a sign-in waits for the user. */
  signInUrl: string | undefined;
  /** The steps of the latest OAuth flow. */
  steps: AuthorizationStep[];
  failure: Diagnosis | undefined;
  token: TokenState | undefined;
}
