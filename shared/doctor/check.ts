import type { Elements } from '../edit/mesh/elements';
import type { Operation } from '../edit/operations';
import type { Target } from '../export/targets';
import { instancesOf } from '../model/hierarchy';
import type { Mesh } from '../model/mesh';
import { byId, type Id, type Model } from '../model/model';

export interface Patient {
  readonly model: Model;
  readonly target?: Target;
  /** What the reader repaired. */
  readonly notices: readonly string[];
  readonly missingTextures: readonly string[];
}

export interface Finding {
  readonly message: string;
  /** The parts that it is about, which are also those that its fix works on. */
  readonly subjects: readonly Id[];
  readonly elements?: Elements;
  /** `relink` needs a folder from the user. */
  readonly fix?: { readonly label: string; readonly operation: Operation | 'relink' };
}

export type Check = (patient: Patient) => readonly Finding[];

/** A check of each mesh. A finding's message goes on from the mesh's name. */
export function meshCheck(check: (mesh: Mesh, patient: Patient) => Omit<Finding, 'subjects'> | undefined): Check {
  return (patient) => {
    const { model } = patient;
    const holders = new Map(instancesOf(model).map(({ mesh, frame }) => [mesh, byId(model.frames).get(frame ?? 0)?.name]));
    return model.meshes.flatMap((mesh, at) => {
      const found = check(mesh, patient);
      const name = mesh.name || holders.get(mesh);
      return found ? { ...found, subjects: [mesh.id], message: `Mesh ${name ? `"${name}"` : at + 1} ${found.message}` } : [];
    });
  };
}
