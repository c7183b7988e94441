// It uses no SDK, so a contender cannot hide its own start behind the server's.
import { serve } from '../tests/servers/by-hand.js';

serve();
