import { emptyBalance, forbidden, rateLimit, refusedKey, refusedRegion } from './account';
import { gatewayPage, otherApi, redirect, wrongAddress } from './address';
import type { Cause } from './refusal';
import { brokenStream, contentFilter, malformedCall, serverError } from './reply';
import {
  contextOverflow,
  noFunctionCalling,
  refusedImage,
  refusedReasoning,
  refusedSchema,
  tooLarge,
  unknownModel,
} from './request';

/** The first cause that fits is shown. Providers choose statuses freely, so their words come first. */
export const CAUSES: Cause[] = [
  redirect,
  emptyBalance,
  refusedRegion,
  refusedKey,
  otherApi,
  unknownModel,
  contextOverflow,
  noFunctionCalling,
  refusedImage,
  refusedSchema,
  refusedReasoning,
  contentFilter,
  malformedCall,
  // Mostly from the status
  rateLimit,
  wrongAddress,
  gatewayPage,
  forbidden,
  tooLarge,
  serverError,
  brokenStream,
];
