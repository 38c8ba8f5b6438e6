import type { Page } from '@playwright/test';

const KINDS = ['Buffer', 'Texture', 'Program', 'Framebuffer', 'Renderbuffer', 'VertexArray'];

/** From now on, counts the WebGL objects that are made and not deleted. The result reads the counts. */
export async function countGpuObjects(page: Page): Promise<() => Promise<Record<string, number>>> {
  const read = await page.evaluateHandle((kinds) => {
    // A context that is lost or collected takes its objects with it.
    const tallies = new WeakMap();
    const contexts = [];
    const tallyOf = (context) => {
      if (!tallies.has(context)) {
        tallies.set(context, Object.fromEntries(kinds.map((kind) => [kind, 0])));
        contexts.push(new WeakRef(context));
      }
      return tallies.get(context);
    };
    const gl = WebGL2RenderingContext.prototype;
    for (const kind of kinds) {
      const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
      gl[`create${kind}`] = function () {
        tallyOf(this)[kind]++;
        return create.call(this);
      };
      gl[`delete${kind}`] = function (object) {
        if (object) tallyOf(this)[kind]--;
        remove.call(this, object);
      };
    }
    return () => {
      const live = contexts.map((each) => each.deref()).filter((context) => context && !context.isContextLost());
      return Object.fromEntries(kinds.map((kind) => [kind, live.reduce((sum, context) => sum + tallyOf(context)[kind], 0)]));
    };
  }, KINDS);
  return () => read.evaluate((counts) => counts());
}
