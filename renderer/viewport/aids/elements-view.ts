import { BufferAttribute, BufferGeometry, DoubleSide, Group, Mesh, MeshBasicMaterial, Points, PointsMaterial } from 'three';
import { useSelection } from '../../state/selection';
import { useTools } from '../../state/tools';
import type { ModelView } from '../model/model-view';
import { ON_TOP } from './palette';

/** The selected mesh's vertices, and its selected vertices or faces on top of everything. */
export class ElementsView {
  readonly group = new Group();
  private readonly all = new Points(
    new BufferGeometry(),
    new PointsMaterial({ color: '#101318', size: 3, sizeAttenuation: false }),
  );
  private readonly vertices = new Points(
    new BufferGeometry(),
    new PointsMaterial({ ...ON_TOP, size: 7, sizeAttenuation: false }),
  );
  private readonly faces = new Mesh(new BufferGeometry(), new MeshBasicMaterial({ ...ON_TOP, opacity: 0.55, side: DoubleSide }));

  constructor() {
    this.group.add(this.all, this.vertices, this.faces);
    for (const object of this.group.children) Object.assign(object, { frustumCulled: false, renderOrder: 2 });
  }

  follow(model: ModelView): void {
    const { ids, elements } = useSelection.getState();
    const { picking } = useTools.getState();
    const view = picking === 'objects' ? undefined : model.meshes.find(({ instance }) => instance.mesh.id === ids.at(-1));
    this.group.visible = !!view;
    if (!view) return;
    const position = new BufferAttribute(new Float32Array(model.worldPositionsOf(view)), 3);
    const show = (object: Points | Mesh, indices: Uint32Array | null): void => {
      object.geometry.dispose();
      object.geometry = new BufferGeometry()
        .setAttribute('position', position)
        .setIndex(indices && new BufferAttribute(indices, 1));
    };
    const none = new Uint32Array();
    const { indices, sourceFaces, sourceVertices } = view.surface;
    const faces = new Set(elements?.kind === 'faces' ? elements.indices : none);
    const corners = faces.size
      ? indices.filter((_, at) => faces.has(sourceFaces[Math.floor(at / 3)])).map((vertex) => sourceVertices[vertex])
      : none;
    show(this.all, picking === 'vertices' ? null : none);
    show(this.faces, corners);
    // A face with no area would not show without its corners.
    show(this.vertices, elements?.kind === 'vertices' ? elements.indices : faces.size < 50 ? corners : none);
  }
}
