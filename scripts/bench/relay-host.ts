// The host's process in the relay benchmark.
import { openHouse } from '../../electron/testing/crowd';

const { invitation, session } = await openHouse();
process.send?.(invitation);
process.on('disconnect', () => session.leave());
