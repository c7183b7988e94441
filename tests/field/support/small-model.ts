import { join } from 'node:path';
import { expect } from 'vitest';
import { unusedPort } from '../../support/http-servers';
import { condaEnvironment, installed, run, Unavailable } from '../../support/installs';
import { pythonEnvironment } from '../../support/python-environments';
import { listening } from './nginx';

const REPOSITORY = 'HuggingFaceTB/SmolLM2-135M-Instruct';

/** The command that serves a real model, but for its port. */
export async function installSmallModel() {
  const llama = await condaEnvironment('llama', ['llama.cpp=9222=cpu*']);
  const { python } = await pythonEnvironment('gguf', ['gguf==0.19.0', 'huggingface_hub==2.8.0']);
  const folder = await installed('small-model', REPOSITORY, async (target) => {
    const script = join(import.meta.dirname, 'to_gguf.py');
    const { code, stderr } = await run([python, script, REPOSITORY, join(target, 'model.gguf')]);
    if (code === 0) return;
    throw stderr.includes('hf_hub_download')
      ? new Unavailable(`${REPOSITORY} could not be downloaded from Hugging Face.`)
      : new Error(stderr);
  });
  const limits = '--threads 1 --parallel 1 --predict 48 --temp 0'.split(' ');
  const server = join(llama, 'bin', 'llama-server');
  const template = ['--chat-template-file', join(import.meta.dirname, 'tools-template.jinja')];
  return ['nice', '-n', '19', server, '-m', join(folder, 'model.gguf'), ...template, ...limits];
}

/** Serves the model until the test ends, and resolves with the flags that name it. */
export async function startSmallModel(command: string[], flags: string[]) {
  const port = await unusedPort();
  const { upstream } = await listening([...command, ...flags, '--port', String(port)], port);
  // It listens before the model is loaded.
  await expect.poll(async () => (await fetch(`${upstream}/health`)).status).toBe(200);
  return ['--base-url', `${upstream}/v1`, '--model', 'small'];
}
