import { msg } from '../../../shared/language/translate';
import type { Adjustable } from '../../state/settings';

/** How the open model is stood on the stage, in every scene. */
export const stance = {
  id: 'stage.stance',
  label: msg('Model'),
  parameters: {
    facing: {
      kind: 'choice',
      label: msg('Turn it'),
      initial: 'none',
      options: { none: msg('As it is'), left: msg('To the left'), right: msg('To the right'), back: msg('Round') },
    },
  },
} as const satisfies Adjustable;
