/** The host's part in saving pictures and recordings. */
export type PictureHost = {};
