import type { z } from 'zod';

/** For each of a service's methods, what the renderer may pass to it. */
export type ArgumentSchemas<Service> = {
  readonly [Method in keyof Service]: Service[Method] extends (...args: infer Args) => unknown ? z.ZodType<Args> : never;
};
