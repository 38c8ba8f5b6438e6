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
  /** `relink` needs a folder from the user. The label is marked with `msg`, since it also names the undo step. */
  readonly fix?: { readonly label: string; readonly operation: Operation | 'relink' };
}

export type Check = (patient: Patient) => readonly Finding[];

/** A check of each mesh. `name` is how a message calls the mesh: by its name in quotes, or by its number. */
export function meshCheck(check: (mesh: Mesh, name: string, patient: Patient) => Omit<Finding, 'subjects'> | undefined): Check {
  return (patient) => {
    const { model } = patient;
    const holders = new Map(instancesOf(model).map(({ mesh, frame }) => [mesh, byId(model.frames).get(frame ?? 0)?.name]));
    return model.meshes.flatMap((mesh, at) => {
      const name = mesh.name || holders.get(mesh);
      const found = check(mesh, name ? `"${name}"` : String(at + 1), patient);
      return found ? { ...found, subjects: [mesh.id] } : [];
    });
  };
}
