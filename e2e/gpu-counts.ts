import type { Page } from '@playwright/test';

const KINDS = ['Buffer', 'Texture', 'Program', 'Framebuffer', 'Renderbuffer', 'VertexArray'];

/** From now on, counts the WebGL objects that are made and not deleted. The result reads the counts. */
export async function countGpuObjects(page: Page): Promise<() => Promise<Record<string, number>>> {
  const counts = await page.evaluateHandle((kinds) => {
    const live = Object.fromEntries(kinds.map((kind) => [kind, 0]));
    const gl = WebGL2RenderingContext.prototype;
    for (const kind of kinds) {
      const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
      gl[`create${kind}`] = function () {
        live[kind]++;
        return create.call(this);
      };
      gl[`delete${kind}`] = function (object) {
        if (object) live[kind]--;
        remove.call(this, object);
      };
    }
    return live;
  }, KINDS);
  return () => counts.jsonValue();
}
