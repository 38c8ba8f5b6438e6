import { Axis3d, Bone, Diamond, Grid3x3, PanelLeft, PanelRight, Scan, Triangle, TriangleAlert } from 'lucide-react';
import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import type { Quaternion } from 'three';
import { t, tn } from '../../../shared/language/translate';
import type { Model } from '../../../shared/model/model';
import { countsOf } from '../../../shared/model/summary';
import { useDocument } from '../../state/document';
import { showDock } from '../../state/layout';
import { changeOptions, useOptions } from '../../state/options';
import { usePlayback } from '../../state/playback';
import { leaveStage, useStage } from '../../state/stage';
import { useTextures } from '../../state/textures';
import { useTools } from '../../state/tools';
import { CommandButton } from '../../ui/CommandButton';
import { optionsOf, PROJECTION_LABELS } from '../../ui/labels';
import { Select } from '../../ui/Select';
import { LOOKS, lookById } from '../../viewport/looks/all';
import { Viewport } from '../../viewport/viewport';
import { StageOverlay } from '../stage/StageOverlay';
import { Compass, turnCompass } from './Compass';
import { ToolBar } from './ToolBar';

export function ViewportPanel({ model }: { readonly model: Model }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [losses, setLosses] = useState(0);
  const compass = useRef<SVGSVGElement>(null);
  const [hasWebGl, setHasWebGl] = useState(true);
  const { axes } = useOptions((options) => options.view);
  const { picking } = useTools();
  const isPosed = usePlayback(({ draft }) => draft !== null);
  const counts = useMemo(() => countsOf(model), [model]);

  const excuse = hasWebGl
    ? whyEmpty(model)
    : t('WebGL is not available, so the model cannot be shown. Editing, saving and exporting still work.');

  // biome-ignore lint/correctness/useExhaustiveDependencies: each loss brings a new canvas
  useEffect(() => {
    const onDrawn = (turn: Quaternion): void => turnCompass(compass.current, turn, useDocument.getState().model?.format ?? 'x');
    try {
      const viewport = new Viewport(canvas.current as HTMLCanvasElement, onDrawn, () => setLosses((count) => count + 1));
      return () => {
        leaveStage();
        viewport.dispose();
      };
    } catch {
      setHasWebGl(false);
    }
  }, [losses]);

  return (
    <section className="viewport" aria-label={t('Viewport')}>
      <canvas
        key={losses}
        ref={canvas}
        aria-label={t('3D view. Drag to orbit, right-drag to pan, scroll to zoom, click to select.')}
      />
      {excuse && <p className="excuse">{excuse}</p>}
      <div className="over-view top">
        <div className="float cluster">
          <CommandButton id="outliner" icon={PanelLeft} />
        </div>
        <ViewSwitches />
        <div className="float cluster">
          <CommandButton id="inspector" icon={PanelRight} />
        </div>
      </div>
      <ToolBar />
      <StageOverlay />
      <div className="over-view bottom">
        <p className="counts ellipsis">
          {picking !== 'objects'
            ? t('Click to pick, Ctrl-click for more, Shift-drag for a box')
            : [
                tn(counts.triangles, '{{count}} triangle', '{{count}} triangles'),
                tn(counts.vertices, '{{count}} vertex', '{{count}} vertices'),
                counts.bones
                  ? tn(counts.bones, '{{count}} bone', '{{count}} bones')
                  : tn(counts.frames, '{{count}} frame', '{{count}} frames'),
              ].join(' · ')}
        </p>
        {isPosed && (
          <span className="float">
            <CommandButton id="set-key" icon={Diamond} text={t('Set key to keep this pose')} primary />
          </span>
        )}
        <Warnings />
        {axes && <Compass ref={compass} />}
      </div>
    </section>
  );
}

function whyEmpty({ frames, meshes, clips }: Model): string | undefined {
  if (frames.length || meshes.length) return undefined;
  return clips.length
    ? t("This file holds only animation, meant for another file's skeleton.")
    : t('This file holds no mesh or frame to show.');
}

/** Leads to the doctor. */
function Warnings(): ReactElement | null {
  const notices = useDocument((state) => state.notices.length);
  const missing = useTextures(
    ({ byPath }) => [...byPath.values()].filter(({ status }) => status === 'missing' || status === 'unreadable').length,
  );
  if (!notices && !missing) return null;
  return (
    <button type="button" className="button float warning" onClick={() => showDock('doctor')}>
      <TriangleAlert size={14} />
      {[
        missing && tn(missing, '{{count}} missing texture', '{{count}} missing textures'),
        notices && tn(notices, '{{count}} notice', '{{count}} notices'),
      ]
        .filter(Boolean)
        .join(', ')}
    </button>
  );
}

/** The stage has its own camera and floor, so there it keeps only the switches that work. */
function ViewSwitches(): ReactElement {
  const lighting = useOptions(({ view }) => view.lighting);
  const projection = useTools((tools) => tools.projection);
  const isOffStage = useStage(({ scene }) => scene === null);
  return (
    <div className="float cluster">
      {isOffStage && (
        <Select
          label={t('Projection')}
          value={projection}
          options={optionsOf(PROJECTION_LABELS)}
          onChange={(each) => useTools.setState({ projection: each })}
        />
      )}
      <Select
        label={t('Lighting')}
        value={lookById(lighting).id}
        options={LOOKS.map(({ id, label }) => [id, t(label)])}
        onChange={(id) => changeOptions({ view: { lighting: id } })}
      />
      <CommandButton id="wireframe" icon={Triangle} />
      {isOffStage && (
        <>
          <CommandButton id="skeleton" icon={Bone} />
          <CommandButton id="grid" icon={Grid3x3} />
          <CommandButton id="axes" icon={Axis3d} />
          <CommandButton id="frame" icon={Scan} />
        </>
      )}
    </div>
  );
}
