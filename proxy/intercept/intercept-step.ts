import type { Pipeline, RecordedFrame, Step } from '@/proxy/pipeline/pipeline';
import type { Controller } from './controller';
import { RunInterceptor } from './run-interceptor';

/** The step for breakpoints and standing rules. `covers` picks the requests that they apply to. */
export function interceptStep(
  controllers: () => Iterable<Controller>,
  covers: (request: RecordedFrame, run: Pipeline) => boolean = () => true,
): Step {
  const interceptors = new WeakMap<Pipeline, RunInterceptor>();
  const of = (run: Pipeline): RunInterceptor => {
    const interceptor = interceptors.get(run) ?? new RunInterceptor(run, controllers);
    interceptors.set(run, interceptor);
    return interceptor;
  };
  return {
    toServer: (frame, recorded, run) => of(run).fromClient(frame, recorded, covers(recorded, run)),
    toClient: (frame, recorded, run) => of(run).fromServer(frame, recorded),
  };
}
