import type { PictureHost } from '../../shared/pictures';
import type { ArgumentSchemas } from './arguments';

export function createPictureHost(): PictureHost {
  return {};
}

export const PICTURE_ARGUMENTS: ArgumentSchemas<PictureHost> = {};
