import { phaseAtTick } from '../../../shared/animation/playback';
import { type KeyRef, keyTicks } from '../../../shared/edit/clip/edit-keys';
import { spanOf, ticksPerFrame } from '../../../shared/model/clip';
import { hierarchyOf } from '../../../shared/model/hierarchy';
import { shiftKeys } from '../../actions/keys';
import { useDocument } from '../../state/document';
import { selectKeys, useKeying } from '../../state/keying';
import { currentMix, goToTick, mainClip } from '../../state/mix';
import { usePlayback } from '../../state/playback';
import { select, useSelection } from '../../state/selection';
import { drawSheet, type SheetDrag } from './draw-sheet';
import { NAMES_WIDTH, ROW_HEIGHT, RULER_HEIGHT, SheetLayout } from './sheet-layout';

const KEY_PIXELS = 5;

/** What a press does as the pointer moves, and when it is let go. */
interface Gesture {
  move?(event: PointerEvent): void;
  end?(event: PointerEvent): void;
}

/** The ruler and keys on a canvas, which React has no part in drawing. */
export class DopeSheet {
  private readonly layout = new SheetLayout();
  private readonly stops: (() => void)[];
  private gesture: Gesture = {};
  private drag: SheetDrag = {};
  private request = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {
    const listeners = new AbortController();
    const options = { signal: listeners.signal, passive: false };
    canvas.addEventListener('pointerdown', (event) => this.press(event), options);
    canvas.addEventListener('pointermove', (event) => this.gesture.move?.(event), options);
    canvas.addEventListener('pointerup', (event) => this.release(event), options);
    canvas.addEventListener('wheel', (event) => this.wheel(event), options);
    canvas.addEventListener('dblclick', ({ offsetY }) => offsetY < RULER_HEIGHT && this.fit(), options);
    const resizes = new ResizeObserver(this.redraw);
    resizes.observe(canvas);
    this.stops = [
      ...[useDocument, usePlayback, useKeying].map((store) => store.subscribe(this.redraw)),
      useSelection.subscribe(() => this.revealSelection()),
      () => resizes.disconnect(),
      () => listeners.abort(),
    ];
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    cancelAnimationFrame(this.request);
  }

  private readonly redraw = (): void => {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      const { canvas, layout } = this;
      [layout.width, layout.height] = [canvas.clientWidth, canvas.clientHeight];
      const [width, height] = [layout.width, layout.height].map((size) => Math.round(size * devicePixelRatio));
      if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
      this.followClip();
      const context = canvas.getContext('2d');
      context?.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      if (context && layout.width > NAMES_WIDTH) drawSheet(context, layout, this.drag);
    });
  };

  private followClip(): void {
    const { layout } = this;
    const [was, clip] = [layout.clip, mainClip()];
    if (clip === was) return;
    const ticks = clip && keyTicks(clip);
    layout.clip = clip;
    layout.rows = hierarchyOf(useDocument.getState().model?.frames ?? []).order.flatMap((frame) => {
      const own = ticks?.get(frame.id);
      return own ? { frame, ticks: own } : [];
    });
    layout.scrollTo(layout.scroll);
    if (clip && (clip.id !== was?.id || spanOf(clip).end !== spanOf(was).end)) this.fit();
  }

  private fit(): void {
    const { layout } = this;
    if (!layout.clip) return;
    const { start, end } = spanOf(layout.clip);
    const length = end - start || ticksPerFrame(layout.clip) * 30;
    [layout.first, layout.last] = [start - length * 0.04, start + length * 1.08];
    this.redraw();
  }

  private revealSelection(): void {
    const { layout } = this;
    const id = useSelection.getState().ids.at(-1);
    const row = layout.rows.findIndex(({ frame }) => frame.id === id);
    if (!useKeying.getState().keys.some(({ frame }) => frame === id)) selectKeys([]);
    if (row >= 0 && (row < layout.rowAt(RULER_HEIGHT) || row >= layout.rowAt(layout.height)))
      layout.scrollTo((row - 2) * ROW_HEIGHT);
    this.redraw();
  }

  private wheel(event: WheelEvent): void {
    const { layout } = this;
    event.preventDefault();
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) layout.pan(event.deltaX || event.deltaY);
    else if (event.ctrlKey || event.metaKey || event.offsetY < RULER_HEIGHT)
      layout.zoom(1.002 ** event.deltaY, Math.max(NAMES_WIDTH, event.offsetX));
    else layout.scrollTo(layout.scroll + event.deltaY / 2);
    this.redraw();
  }

  private press(event: PointerEvent): void {
    const { layout } = this;
    const { offsetX: x, offsetY: y } = event;
    // A press can come before an edit has been drawn.
    this.followClip();
    if (!layout.clip || event.button !== 0) return;
    this.canvas.setPointerCapture(event.pointerId);
    const row = y >= RULER_HEIGHT ? layout.rows.at(layout.rowAt(y)) : undefined;
    if (x < NAMES_WIDTH) {
      if (row) select(row.frame.id);
      this.gesture = {};
    } else if (y < RULER_HEIGHT || useKeying.getState().curves) this.gesture = this.onRuler(event);
    else this.gesture = this.onKeys(event);
    this.gesture.move?.(event);
  }

  private release(event: PointerEvent): void {
    this.gesture.end?.(event);
    this.gesture = {};
    this.show({});
  }

  private show(drag: SheetDrag): void {
    this.drag = drag;
    this.redraw();
  }

  /** To whole frames, unless the ruler counts ticks. */
  private snapped(ticks: number): number {
    const { clip } = this.layout;
    const step = clip && useKeying.getState().unit !== 'ticks' ? ticksPerFrame(clip) : 1;
    return Math.round(ticks / step) * step;
  }

  private onRuler({ offsetX: from, shiftKey }: PointerEvent): Gesture {
    const { layout } = this;
    const start = layout.clip ? spanOf(layout.clip).start : 0;
    const tickAt = (x: number): number => start + this.snapped(layout.tickAt(x) - start);
    const mark = ({ offsetX }: PointerEvent): void => {
      const mix = currentMix();
      const [first, last] = [from, offsetX].map((x) => (mix ? phaseAtTick(mix, tickAt(x)) : 0)).sort((a, b) => a - b);
      usePlayback.setState({ range: first < last ? [first, last] : null });
    };
    return { move: shiftKey ? mark : ({ offsetX }) => goToTick(tickAt(offsetX)) };
  }

  private keysWithin(left: number, top: number, right: number, bottom: number): KeyRef[] {
    const { layout } = this;
    const [first, last] = [layout.tickAt(left), layout.tickAt(right)];
    return layout.rows.slice(Math.max(0, layout.rowAt(top)), Math.max(0, layout.rowAt(bottom) + 1)).flatMap(({ frame, ticks }) =>
      Array.from(
        ticks.filter((tick) => tick >= first && tick <= last),
        (tick) => ({ frame: frame.id, tick }),
      ),
    );
  }

  private onKeys({ offsetX: x, offsetY: y, ctrlKey, metaKey, shiftKey }: PointerEvent): Gesture {
    const { layout } = this;
    const nameOf = ({ frame, tick }: KeyRef): string => `${frame} ${tick}`;
    const had = useKeying.getState().keys;
    const choose = (keys: readonly KeyRef[]): void =>
      selectKeys([
        ...new Map([...(ctrlKey || metaKey || shiftKey ? had : []), ...keys].map((key) => [nameOf(key), key])).values(),
      ]);
    const away = ({ tick }: KeyRef): number => Math.abs(layout.xOf(tick) - x);
    const [hit] = this.keysWithin(x - KEY_PIXELS, y, x + KEY_PIXELS, y).sort((a, b) => away(a) - away(b));
    if (!hit)
      return {
        move: ({ offsetX, offsetY }) => this.show({ box: [x, y, offsetX - x, offsetY - y] }),
        end: ({ offsetX, offsetY }) =>
          choose(this.keysWithin(Math.min(x, offsetX), Math.min(y, offsetY), Math.max(x, offsetX), Math.max(y, offsetY))),
      };
    if (!had.some((key) => nameOf(key) === nameOf(hit))) choose([hit]);
    select(hit.frame);
    return {
      move: ({ offsetX }) => this.show({ ticks: this.snapped(layout.tickAt(offsetX) - layout.tickAt(x)) }),
      end: ({ altKey }) => shiftKeys(useKeying.getState().keys, this.drag.ticks ?? 0, altKey),
    };
  }
}
