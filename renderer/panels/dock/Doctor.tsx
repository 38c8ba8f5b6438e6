import { CircleCheck, TriangleAlert } from 'lucide-react';
import { type ReactElement, useCallback } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Finding } from '../../../shared/doctor/check';
import { t, tn } from '../../../shared/language/translate';
import type { Model } from '../../../shared/model/model';
import { runOperation } from '../../actions/operate';
import { relinkTextures } from '../../actions/textures';
import { useDocument } from '../../state/document';
import { changeOptions, useOptions } from '../../state/options';
import { select, selectElements } from '../../state/selection';
import { missingTextures, useTextures } from '../../state/textures';
import { targetOptions } from '../../ui/labels';
import { Select } from '../../ui/Select';
import { VirtualRows } from '../../ui/VirtualRows';
import { useWorkerResult } from '../../workers/use-worker-result';

function show({ subjects, elements }: Finding): void {
  if (elements) selectElements(subjects[0], elements);
  else select(...subjects);
}

function cure({ subjects, fix }: Finding): void {
  if (fix) void (fix.operation === 'relink' ? relinkTextures() : runOperation(fix.label, subjects, fix.operation));
}

export function Doctor({ model }: { readonly model: Model }): ReactElement {
  const target = useOptions((options) => options.export.target);
  const notices = useDocument((state) => state.notices);
  const missing = useTextures(useShallow(missingTextures));
  const {
    value: findings,
    problem,
    isStale,
  } = useWorkerResult(useCallback((tasks) => tasks.examine(model, target, notices, missing), [model, target, notices, missing]));
  return (
    <section className="panel" aria-label={t('Doctor')} aria-busy={isStale}>
      <div className="dock-bar">
        <span className="caption">{t('Check for')}</span>
        <Select
          label={t('Check for')}
          value={target}
          options={targetOptions()}
          onChange={(name) => changeOptions({ export: { target: name } })}
        />
        <span className="muted" aria-live="polite">
          {isStale ? t('Checking…') : findings && tn(findings.length, '{{count}} finding', '{{count}} findings')}
        </span>
      </div>
      {problem && (
        <p role="alert" className="empty">
          {problem}
        </p>
      )}
      {findings?.length === 0 && !isStale && (
        <p className="empty cluster">
          <CircleCheck size={16} className="kind-mesh" /> {t('Nothing is wrong with this model.')}
        </p>
      )}
      <VirtualRows count={findings?.length ?? 0} height={34}>
        {(at) => {
          const finding = findings?.[at] as Finding;
          const message = finding.message.toWellFormed();
          return (
            <div className="finding">
              <button type="button" className="button quiet" title={message} onClick={() => show(finding)}>
                <TriangleAlert size={14} className="kind-light" />
                <span className="ellipsis">{message}</span>
              </button>
              {finding.fix && (
                <button type="button" className="button" disabled={isStale} onClick={() => cure(finding)}>
                  {t(finding.fix.label)}
                </button>
              )}
            </div>
          );
        }}
      </VirtualRows>
    </section>
  );
}
