// Loaded before the suite, whose mock servers would otherwise listen on every interface.
import { Server } from 'node:net';

Server.prototype.listen = function (port, ...rest) {
  if (typeof port !== 'number')
    throw new Error('The suite listens in a way that cannot be confined to loopback.');
  // With a host name, `listen` binds later, and the suite reads the port at once.
  this._listen2('127.0.0.1', port, 4, 511);
  const onListening = rest.find((argument) => typeof argument === 'function');
  return onListening ? this.once('listening', onListening) : this;
};
