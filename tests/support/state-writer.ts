// Once its input ends, makes 50 choices, and stores 50 grants in the entry of one server.
import { Credentials } from '@/proxy/store/credentials';
import { ServerChoices } from '@/proxy/store/server-choices';

const [home, name] = process.argv.slice(2);

process.stdin.resume().on('end', () => {
  for (let index = 0; index < 50; index++) {
    const url = `http://localhost/${name}${index}`;
    new ServerChoices(home).remember({ target: { kind: 'url', url } }, { protocol: 'legacy' });
    new Credentials(home, 'http://localhost/mcp').update(url, { expiresAt: index });
  }
});
console.log('ready');
