import type { Step } from '@/proxy/pipeline/pipeline';

/**
 * Acts on calls of the tool `add`, by their argument `a`: 10 is changed to 20, 30 is answered with
 * "by a step", and 40 is held until a call with 41 has been answered. A sum of 50 is changed to 51.
 */
export function sampleStep(): Step {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  return {
    async toServer({ text, messages: [{ id, params } = {}] }) {
      const a = params?.arguments?.a;
      if (a === 10) return { replace: text.raw.replace('"a":10', '"a":20') };
      const result = { content: [{ type: 'text', text: 'by a step' }] };
      if (a === 30) return { answer: JSON.stringify({ jsonrpc: '2.0', id, result }) };
      if (a === 40) await released;
    },
    async toClient({ text: { raw } }) {
      if (raw.includes('"text":"41"')) release();
      if (raw.includes('"text":"50"')) return { replace: raw.replace('"50"', '"51"') };
    },
  };
}
