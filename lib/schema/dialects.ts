import { stringAt, type Json } from '@/lib/json/value';

const DIALECT =
  /^https?:\/\/json-schema\.org\/(?:draft\/(20(?:20-12|19-09))|(draft-0[467]))\/schema#?$/;

/** "2020-12", "2019-09", "draft-07", "draft-06" or "draft-04". Undefined for any other `$schema`. */
export function dialectOf(root: Json | undefined): string | undefined {
  const declared = stringAt(root, '$schema');
  if (declared === undefined) return '2020-12';
  const [, dated, numbered] = DIALECT.exec(declared) ?? [];
  return dated ?? numbered;
}
