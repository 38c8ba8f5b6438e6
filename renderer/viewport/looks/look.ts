/** A lighting mode. */
export interface Look {
  readonly id: string;
  readonly label: string;
  /** The body of `vec3 shade(Point p)`, in gamma space. `shaders.ts` declares `Point` and the light. */
  readonly shade: string;
}
