/**
 * Puts freshly written parts where the file had them. `old` is the file's order; `roleOf` names the
 * entries that stand for parts, and the rest are kept. A part that the file lacked follows the part
 * that precedes it in `fresh`, or precedes all others.
 */
export function arrange<Old, Fresh>(
  old: readonly Old[],
  roleOf: (entry: Old) => string | undefined,
  fresh: ReadonlyMap<string, Fresh>,
): ({ readonly kept: Old } | { readonly part: Fresh; readonly was?: Old })[] {
  const present = new Set(old.map(roleOf));
  const leading: { part: Fresh }[] = [];
  const following = new Map<string, { part: Fresh }[]>();
  let newcomers = leading;
  for (const [role, part] of fresh) {
    if (!present.has(role)) {
      newcomers.push({ part });
      continue;
    }
    newcomers = [];
    following.set(role, newcomers);
  }
  const placed = old.flatMap((entry): ({ kept: Old } | { part: Fresh; was?: Old })[] => {
    const role = roleOf(entry);
    if (role === undefined) return [{ kept: entry }];
    const followers = following.get(role);
    following.delete(role);
    return followers ? [...leading.splice(0), { part: fresh.get(role) as Fresh, was: entry }, ...followers] : [];
  });
  return [...leading, ...placed];
}
