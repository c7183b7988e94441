import { legacyHandler, serve } from '../support/http-servers';

const paths = process.argv[2] === 'http' ? { sse: '/nowhere' } : { http: '/nowhere' };
const { port } = await serve(legacyHandler(undefined, paths), () => undefined);
console.log(`pid ${process.pid} running on http://127.0.0.1:${port} (Press CTRL+C to quit)`);
