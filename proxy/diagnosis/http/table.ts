import type { HttpCause } from './cause';
import { bodyAlreadyRead } from './causes/body-already-read';
import { bodyTooLarge } from './causes/body-too-large';
import { cutStream } from './causes/cut-stream';
import { failedRenewal } from './causes/failed-renewal';
import { foreignEndpoint } from './causes/foreign-endpoint';
import { gatewayFailure } from './causes/gateway-failure';
import { gatewayRefusal } from './causes/gateway-refusal';
import { headerDropped } from './causes/header-dropped';
import { hostRefused } from './causes/host-refused';
import { internalRedirect } from './causes/internal-redirect';
import { lostSession } from './causes/lost-session';
import { ownProxy } from './causes/own-proxy';
import { redirectLoop } from './causes/redirect-loop';
import { renamedChallenge } from './causes/renamed-challenge';
import { sessionIdDropped } from './causes/session-id-dropped';
import { sharedServer } from './causes/shared-server';
import { sharedTransport } from './causes/shared-transport';
import { signInPage } from './causes/sign-in-page';
import { slashRedirect } from './causes/slash-redirect';
import { unservedEndpoint } from './causes/unserved-endpoint';

/** The first cause that fits is shown. They are in the order in which a request meets them. */
export const HTTP_CAUSES: HttpCause[] = [
  ownProxy,
  // Gateways, reverse proxies and balancers
  signInPage,
  gatewayRefusal,
  gatewayFailure,
  cutStream,
  bodyTooLarge,
  headerDropped,
  sessionIdDropped,
  // Addresses that the server gives out
  slashRedirect,
  internalRedirect,
  redirectLoop,
  foreignEndpoint,
  unservedEndpoint,
  // The server's own checks and wiring
  hostRefused,
  failedRenewal,
  renamedChallenge,
  lostSession,
  bodyAlreadyRead,
  sharedTransport,
  sharedServer,
];
