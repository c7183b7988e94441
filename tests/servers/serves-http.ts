import { legacyHandler, serve } from '../support/http-servers';

const { port } = await serve(legacyHandler(undefined, { http: '/nowhere' }), () => undefined);
console.log(`pid ${process.pid} running on http://127.0.0.1:${port} (Press CTRL+C to quit)`);
