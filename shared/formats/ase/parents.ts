import { groupBy } from '../../model/hierarchy';

/** Finds the node that a NODE_PARENT means. Names repeat, and then it is the nearest one above, or else the first below. */
export function parentFinder(names: readonly string[]): (name: string, child: number) => number | undefined {
  const places = groupBy(names.keys(), (place) => names[place]);
  return (name, child) => {
    const found = places.get(name) ?? [];
    let [low, high] = [0, found.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (found[middle] < child) low = middle + 1;
      else high = middle;
    }
    return low > 0 ? found[low - 1] : found[found[0] === child ? 1 : 0];
  };
}
