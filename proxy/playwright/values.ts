import { DiagnosedError, diagnosisText } from '@/lib/diagnosis';
import { ExactNumber, unmaskNumbers } from '@/lib/json/exact-number';
import { parseJson } from '@/lib/json/text';
import { at, objectAt, withPlainNumbers, type JsonObject } from '@/lib/json/value';
import { describeRpcError } from '@/lib/protocol/message';
import { plainText } from '@/lib/text/plain';

/** A test's object as JSON. A bigint keeps its digits. */
export function toJson(value: object): JsonObject {
  const text = JSON.stringify(value, (_key, item: unknown) =>
    typeof item === 'bigint' ? new ExactNumber(String(item)).toJSON() : item,
  );
  return objectAt(parseJson(unmaskNumbers(text))) ?? {};
}

/** Returns the outcome's result with plain numbers, or throws its error. */
export function resultOf({ result = null, error }: JsonObject): unknown {
  if (error === undefined) return withPlainNumbers(result);
  const plain = withPlainNumbers(error);
  const thrown = new Error(
    plainText(`The server answered with an error: ${describeRpcError(error)}`),
  );
  throw Object.assign(thrown, { code: at(plain, 'code'), data: at(plain, 'data') });
}

/** A report shows only an error's message, so the evidence and the fix go into that. */
export function rethrowWithDiagnosis(error: unknown): never {
  if (!(error instanceof DiagnosedError)) throw error;
  throw new Error(plainText(diagnosisText(error.diagnosis)));
}
