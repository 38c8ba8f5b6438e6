import { Box, CircleDot, Locate, Magnet, MousePointer2, Move, RotateCw, Scaling, TriangleRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { t } from '../../../shared/language/translate';
import { CommandButton } from '../../ui/CommandButton';

export function ToolBar(): ReactElement {
  return (
    <div className="over-view tools" role="toolbar" aria-label={t('Tools')} aria-orientation="vertical">
      <div className="float cluster">
        <CommandButton id="tool select" icon={MousePointer2} />
        <CommandButton id="tool translate" icon={Move} />
        <CommandButton id="tool rotate" icon={RotateCw} />
        <CommandButton id="tool scale" icon={Scaling} />
        <CommandButton id="local" icon={Locate} />
        <CommandButton id="snap" icon={Magnet} />
      </div>
      <div className="float cluster">
        <CommandButton id="pick objects" icon={Box} />
        <CommandButton id="pick vertices" icon={CircleDot} />
        <CommandButton id="pick faces" icon={TriangleRight} />
      </div>
    </div>
  );
}
