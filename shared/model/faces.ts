// Choosing and cutting faces, with everything that is indexed by face or corner following along.
import { faceCount, type Mesh, reverseWinding, slotOfFace, triangleCount, triangleStarts } from './mesh';
import { pick } from './vertices';

/** New faces, each made of corners of one old face. */
export interface FacePlan {
  readonly faceStarts: Uint32Array;
  /** The old corner behind each new one. */
  readonly corners: Uint32Array;
  /** The old face behind each new one. */
  readonly faces: Uint32Array;
}

function pickBytes(bytes: Uint8Array, places: Uint32Array): Uint8Array {
  const picked = new Uint8Array(places.length);
  for (let at = 0; at < places.length; at++) picked[at] = bytes[places[at]];
  return picked;
}

export function rebuildFaces(mesh: Mesh, plan: FacePlan): Mesh {
  const { faceMaterials, smoothing, visibleEdges } = mesh;
  return {
    ...mesh,
    faceStarts: plan.faceStarts,
    corners: pick(mesh.corners, plan.corners),
    attributes: mesh.attributes.map((attribute) =>
      attribute.indices ? { ...attribute, indices: pick(attribute.indices, plan.corners) } : attribute,
    ),
    faceMaterials: faceMaterials && pick(faceMaterials, plan.faces),
    smoothing: smoothing && { ...smoothing, faces: pick(smoothing.faces, plan.faces) },
    visibleEdges: visibleEdges && pickBytes(visibleEdges, plan.faces),
  };
}

/** Only the given faces, in the given order. Vertices stay as they are. */
export function selectFaces(mesh: Mesh, faces: Uint32Array): Mesh {
  const old = mesh.faceStarts;
  const faceStarts = new Uint32Array(faces.length + 1);
  for (let at = 0; at < faces.length; at++) faceStarts[at + 1] = faceStarts[at] + old[faces[at] + 1] - old[faces[at]];
  const corners = new Uint32Array(faceStarts[faces.length]);
  for (let at = 0, to = 0; at < faces.length; at++) {
    for (let corner = old[faces[at]]; corner < old[faces[at] + 1]; corner++) corners[to++] = corner;
  }
  return rebuildFaces(mesh, { faceStarts, corners, faces });
}

/** Fans each polygon from its first corner, as D3DX does. Points and lines give no triangle. */
export function fanPlan(mesh: Mesh): FacePlan {
  const faces = new Uint32Array(triangleCount(mesh));
  const corners = new Uint32Array(faces.length * 3);
  const starts = mesh.faceStarts;
  for (let face = 0, triangle = 0; face < starts.length - 1; face++) {
    for (let corner = starts[face] + 2; corner < starts[face + 1]; corner++, triangle++) {
      faces[triangle] = face;
      corners[triangle * 3] = starts[face];
      corners[triangle * 3 + 1] = corner - 1;
      corners[triangle * 3 + 2] = corner;
    }
  }
  return { faceStarts: triangleStarts(faces.length), corners, faces };
}

export function isAllTriangles({ faceStarts }: Mesh): boolean {
  for (let face = 0; face < faceStarts.length; face++) if (faceStarts[face] !== face * 3) return false;
  return true;
}

/** Cuts polygons into triangles, hiding the new edges. */
export function fanTriangles(mesh: Mesh): Mesh {
  if (isAllTriangles(mesh)) return mesh;
  const plan = fanPlan(mesh);
  const { faces } = plan;
  const visibleEdges = Uint8Array.from(
    faces,
    (face, at) => (faces[at - 1] === face ? 0 : 1) | 2 | (faces[at + 1] === face ? 0 : 4),
  );
  return { ...rebuildFaces(mesh, plan), visibleEdges };
}

export function reverseFaces(mesh: Mesh): Mesh {
  const reverse = (corners: Uint32Array): Uint32Array => reverseWinding(mesh.faceStarts, corners.slice());
  return {
    ...mesh,
    corners: reverse(mesh.corners),
    attributes: mesh.attributes.map((attribute) =>
      attribute.indices ? { ...attribute, indices: reverse(attribute.indices) } : attribute,
    ),
    visibleEdges: mesh.visibleEdges?.map((bits) => (bits & 2) | ((bits & 1) << 2) | ((bits & 4) >> 2)),
  };
}

/** The faces that use each place in the mesh's materials. A mesh with no material has one place. */
export function facesBySlot(mesh: Mesh): Uint32Array[] {
  const sizes = new Uint32Array(Math.max(1, mesh.materials.length));
  const count = faceCount(mesh);
  for (let face = 0; face < count; face++) sizes[slotOfFace(mesh, face)]++;
  const lists = Array.from(sizes, (size) => new Uint32Array(size));
  for (let face = count - 1; face >= 0; face--) {
    const slot = slotOfFace(mesh, face);
    lists[slot][--sizes[slot]] = face;
  }
  return lists;
}
