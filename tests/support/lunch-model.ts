import type { ModelRequestSeen, ScriptedReply } from './scripted-model';

const CALLS: Record<string, ScriptedReply['calls']> = {
  我有点饿: [['choose_lunch', '{"cuisine":"any"}']],
  'Where is order 9007199254740993?': [['orders_get', '{"id":9007199254740993}']],
  'Where is order 404?': [['orders_get', '{"id":404}']],
  'Then pick something from Sichuan.': [['choose_lunch', '{"cuisine":"川菜","people":1}']],
};

/** A model that passes tests/formats/evals-v1.json on tests/servers/lunch.js. It repeats a result. */
export function lunchModel({ body }: ModelRequestSeen): ScriptedReply {
  const { content } = body.messages.at(-1);
  return CALLS[content] ? { calls: CALLS[content] } : { text: `Well: ${content}` };
}
