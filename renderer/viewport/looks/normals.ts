import { Matrix3 } from 'three';
import { msg } from '../../../shared/language/translate';
import { FILE_AXES } from '../../../shared/model/axes';
import { useDocument } from '../../state/document';
import { look, type Pass } from './look';

const toFileAxes = { value: new Matrix3() };

/** Red, green and blue for the file's own X, Y and Z, as the axes are coloured. */
export const normals = look({
  id: 'normals',
  label: msg('Normals'),
  hint: msg("Red, green and blue are the normal's X, Y and Z."),
  kind: 'bare',
  alphaTest: 'always',
  parameters: { fromCamera: { kind: 'switch', label: msg("In the camera's axes"), initial: false } },
  uniforms: { toFileAxes },
  declarations: 'uniform mat3 toFileAxes;',
  shade: 'return (settings.fromCamera ? mat3(viewMatrix) : toFileAxes) * normalize(vNormal) * 0.5 + 0.5;',
  start: (): Pass => ({
    update(): void {
      FILE_AXES[useDocument.getState().model?.format ?? 'x'].toFile.vectors(toFileAxes.value.identity().elements);
    },
  }),
});
