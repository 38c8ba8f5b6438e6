import { type Bone, type Mesh, vertexCount } from '../../model/mesh';
import { influencesOf } from '../../model/skin';
import { firstEquals, pick } from '../../model/vertices';
import { tidy } from '../tidy';

type Weights = { bone: number; weight: number }[];

/** Each vertex's weights, summing to 1. A vertex with none has an empty list. */
export function weightsByVertex(mesh: Mesh): Weights[] {
  const { starts, joints, weights } = influencesOf(mesh);
  const bones = mesh.skin?.length ?? 0;
  return Array.from({ length: vertexCount(mesh) }, (_, vertex) =>
    Array.from(joints.subarray(starts[vertex], starts[vertex + 1]), (bone, k) => ({
      bone,
      weight: weights[starts[vertex] + k],
    })).filter(({ bone }) => bone < bones),
  );
}

/** Bones that are left with no weight go. */
function withWeights(mesh: Mesh, byVertex: readonly Weights[]): Mesh {
  const lists = (mesh.skin ?? []).map(() => ({ vertices: [] as number[], weights: [] as number[] }));
  for (const [vertex, own] of byVertex.entries()) {
    const total = own.reduce((sum, { weight }) => sum + weight, 0);
    for (const { bone, weight } of own) {
      lists[bone].vertices.push(vertex);
      lists[bone].weights.push(weight / total);
    }
  }
  const skin = mesh.skin
    ?.map(
      (bone, at): Bone => ({
        ...bone,
        vertices: Uint32Array.from(lists[at].vertices),
        weights: tidy(Float64Array.from(lists[at].weights)),
      }),
    )
    .filter(({ vertices }) => vertices.length > 0);
  return { ...mesh, skin: skin?.length ? skin : undefined };
}

/** Keeps each vertex's `most` heaviest weights, and makes them sum to 1. */
export function limitWeights(mesh: Mesh, most: number): Mesh {
  return mesh.skin
    ? withWeights(
        mesh,
        weightsByVertex(mesh).map((own) => own.sort((a, b) => b.weight - a.weight).slice(0, most)),
      )
    : mesh;
}

/** Gives each unweighted vertex the weights of the nearest one along the surface, or else the heaviest bone. */
export function fillWeights(mesh: Mesh): Mesh {
  const { skin, faceStarts } = mesh;
  if (!skin) return mesh;
  const byVertex = weightsByVertex(mesh);
  const places = firstEquals(mesh.positions, 3);
  const corners = pick(places, mesh.corners);
  const neighbours = byVertex.map((): number[] => []);
  for (let face = 0; face < faceStarts.length - 1; face++) {
    for (let corner = faceStarts[face], before = faceStarts[face + 1] - 1; corner < faceStarts[face + 1]; before = corner++) {
      neighbours[corners[corner]].push(corners[before]);
      neighbours[corners[before]].push(corners[corner]);
    }
  }
  const reached = new Map(byVertex.flatMap((own, vertex): [number, Weights][] => (own.length ? [[places[vertex], own]] : [])));
  // A map visits what is added while it is walked, which makes this a breadth-first search.
  for (const [place, own] of reached) for (const next of neighbours[place]) if (!reached.has(next)) reached.set(next, own);
  const heaviest = skin.reduce((best, bone, at) => (bone.vertices.length > skin[best].vertices.length ? at : best), 0);
  return withWeights(
    mesh,
    byVertex.map((own, vertex) => (own.length ? own : (reached.get(places[vertex]) ?? [{ bone: heaviest, weight: 1 }]))),
  );
}

/** Drops the bones that have no frame. Their vertices are shared out among the others. */
export function dropMissingBones(mesh: Mesh): Mesh {
  const skin = mesh.skin?.filter(({ frame }) => frame !== null);
  return skin?.length === mesh.skin?.length ? mesh : fillWeights({ ...mesh, skin: skin?.length ? skin : undefined });
}
