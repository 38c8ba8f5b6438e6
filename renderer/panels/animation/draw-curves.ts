import { matrixKeys } from '../../../shared/animation/bake';
import { partKeysOf } from '../../../shared/animation/sample';
import { t } from '../../../shared/language/translate';
import type { Clip } from '../../../shared/model/clip';
import { type FileTransform, toFileTransform } from '../../../shared/model/file-transform';
import { matrixAt } from '../../../shared/model/matrix';
import { useDocument } from '../../state/document';
import { shownName, TRANSFORM_LABELS } from '../../ui/labels';
import { PALETTE } from '../../viewport/aids/palette';
import { NAMES_WIDTH, RULER_HEIGHT, type SheetLayout, type SheetRow } from './sheet-layout';

const PIXELS_A_SAMPLE = 3;

/** Angles go on past a half turn, instead of jumping back. */
function unwrapped(degrees: number[]): number[] {
  for (let at = 1; at < degrees.length; at++) degrees[at] -= Math.round((degrees[at] - degrees[at - 1]) / 360) * 360;
  return degrees;
}

/** One lane for each of a bone's position, rotation and scale that changes, in the numbers that the inspector shows. */
export function drawCurves(
  context: CanvasRenderingContext2D,
  layout: SheetLayout,
  clip: Clip,
  row: SheetRow | undefined,
  ink: string,
): void {
  if (!row) return;
  const format = useDocument.getState().model?.format ?? 'x';
  const inView = row.ticks.filter((tick) => tick >= layout.first && tick <= layout.last);
  const dots = new Set(inView.length < layout.width / 5 ? inView : []);
  const even = Array.from({ length: (layout.width - NAMES_WIDTH) / PIXELS_A_SAMPLE + 1 }, (_, at) =>
    layout.tickAt(NAMES_WIDTH + at * PIXELS_A_SAMPLE),
  );
  const times = Float64Array.from([...even, ...dots]).sort();
  const { values } = matrixKeys(partKeysOf(clip.tracks.filter(({ frame }) => frame === row.frame.id)), row.frame.matrix, times);
  const transforms = Array.from(times, (_, at): FileTransform => toFileTransform(matrixAt(values, at * 16), format));
  const all = (Object.keys(TRANSFORM_LABELS) as (keyof typeof TRANSFORM_LABELS)[]).map((field) => {
    const axes = [0, 1, 2]
      .map((axis) => transforms.map((transform) => transform[field][axis]))
      .map((each) => (field === 'rotation' ? unwrapped(each) : each));
    return {
      field,
      axes,
      low: Math.min(...axes.flat()),
      high: Math.max(...axes.flat()),
      moves: axes.some((each) => Math.max(...each) - Math.min(...each) > 1e-4),
    };
  });
  const lanes = all.some(({ moves }) => moves) ? all.filter(({ moves }) => moves) : all.slice(0, 1);
  const laneHeight = (layout.height - RULER_HEIGHT) / lanes.length;
  for (const [lane, { field, axes, low, high }] of lanes.entries()) {
    const top = RULER_HEIGHT + lane * laneHeight;
    const yOf = (value: number): number => top + 20 + (high > low ? (high - value) / (high - low) : 0.5) * (laneHeight - 26);
    for (const [axis, series] of axes.entries()) {
      Object.assign(context, { strokeStyle: PALETTE.axes[axis], fillStyle: PALETTE.axes[axis], lineWidth: 1.5 });
      context.beginPath();
      for (const [at, time] of times.entries()) {
        context.lineTo(layout.xOf(time), yOf(series[at]));
        if (dots.has(time)) context.fillRect(layout.xOf(time) - 2, yOf(series[at]) - 2, 4, 4);
      }
      context.stroke();
    }
    context.fillStyle = ink;
    context.fillText(
      [
        shownName(row.frame, t('Frame')),
        t(TRANSFORM_LABELS[field]),
        t('{{low}} to {{high}}', { low: Number(low.toFixed(2)), high: Number(high.toFixed(2)) }),
      ].join(' · '),
      NAMES_WIDTH + 24,
      top + 10,
    );
  }
}
