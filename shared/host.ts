// The contract between the renderer and whatever touches the machine, the same in both shells.

import type { Language } from './language/languages';
import { extensionOf } from './model/texture-path';
import type { Options, OptionsChange } from './options';
import type { PictureHost } from './pictures';
import type { RecoveryHost } from './recovery/contract';
import type { SessionHost } from './session/contract';

export interface Startup {
  /** About the options, as they were last read. */
  readonly notices: readonly string[];
  /** Files named on the command line. They are handed over once. */
  readonly files: readonly string[];
  readonly samples: readonly string[];
  readonly home: string;
}

export interface FoundImage {
  readonly bytes: Uint8Array;
  /** In or beside the model's folder, or in one that the user chose, and so fit to go into an export. */
  readonly isNearby: boolean;
  readonly path: string;
  /** For `imageStamps`: the path's own bytes, which need not be UTF-8. */
  readonly handle: Uint8Array;
  readonly stamp: string;
}

export interface Folder {
  readonly path: string;
  readonly parent: string | null;
  readonly separator: string;
  readonly entries: readonly { readonly name: string; readonly path: string; readonly isFolder: boolean }[];
}

/** When a write is refused. */
export interface WriteGuard {
  /** A file that must not be replaced, by whatever name it is reached. */
  readonly source?: string;
  /** How the file must stand, if it is there. */
  readonly stamp?: string;
}

/** A stamp is something that changes when its file does. */
export interface ModelFileHost {
  readModel(path: string): Promise<{ bytes: Uint8Array; stamp: string }>;
  /** A `.bin` file that a `.gltf` names, from its folder or below. */
  readResource(modelPath: string, relativePath: string): Promise<Uint8Array | null>;
  /** Null where there is no such file. */
  modelStamp(path: string): Promise<string | null>;
  /** Atomic. Returns the new stamp, or null, with nothing written, if the old one is not the guard's. */
  writeModel(path: string, bytes: Uint8Array, guard: WriteGuard): Promise<string | null>;
}

export interface Host extends ModelFileHost, RecoveryHost, PictureHost, SessionHost {
  options(): Promise<Options>;
  startup(): Promise<Startup>;
  /** The language of the host's messages. */
  setLanguage(language: Language): Promise<void>;
  /** `spellings` are the ways in which the texture's name may stand on disk. */
  findImage(modelPath: string | null, spellings: Uint8Array[], chosenFolders: string[]): Promise<FoundImage | null>;
  /** An image that the user chose. */
  readImage(path: string): Promise<Uint8Array>;
  /** For each image, something that changes when it does. */
  imageStamps(handles: Uint8Array[]): Promise<string[]>;
  /** Stores an image beside a model, replacing nothing, and returns the name that it got. */
  placeImage(modelPath: string, name: string, bytes: Uint8Array): Promise<string>;
  /** The path by which a model should name an image. */
  relativePath(modelPath: string, imagePath: string): Promise<string>;
  exists(path: string): Promise<boolean>;
  listFolder(path: string): Promise<Folder>;
  changeOptions(change: OptionsChange): Promise<void>;
  /** Moves a file to the top of the recent files, or takes it off them. Returns the list. */
  noteRecent(path: string, keep: boolean): Promise<string[]>;
}

export interface HostCall {
  readonly method: keyof Host;
  readonly args: readonly unknown[];
}

/** Errors cross as values, since neither IPC nor HTTP carries an exception intact. */
export type HostReply = { readonly value: unknown } | { readonly error: string };

export interface FileRequest {
  readonly kind: 'open' | 'save' | 'folder';
  readonly title: string;
  /** A folder to start in, or for `save` the suggested file. */
  readonly start: string;
  readonly extensions: readonly string[];
}

export interface MenuCommand {
  readonly id: string;
  readonly label: string;
  readonly shortcut?: string;
  readonly enabled?: boolean;
  readonly checked?: boolean;
  /** A line goes above it. */
  readonly startsGroup?: boolean;
}

export interface Menu {
  /** Its English name. */
  readonly id: string;
  readonly label: string;
  readonly startsGroup?: boolean;
  readonly items: readonly (Menu | MenuCommand)[];
}

export interface WindowState {
  readonly isDirty: boolean;
  readonly theme: Options['view']['theme'];
  readonly menus: readonly Menu[];
}

export type DesktopEvent =
  | { readonly kind: 'command'; readonly id: string }
  | { readonly kind: 'open'; readonly paths: readonly string[] }
  | { readonly kind: 'closeRequested' };

/** What Electron's preload script puts on `window.desktop`. The browser shell has none. */
export interface Desktop {
  call(call: HostCall): Promise<HostReply>;
  pickFile(request: FileRequest): Promise<string | null>;
  /** Empty for a file that is not on disk. */
  pathOf(file: File): string;
  setState(state: WindowState): void;
  /** Closes the window, whatever it holds. */
  close(): void;
  listen(listener: (event: DesktopEvent) => void): void;
}

export const MODEL_EXTENSIONS: readonly string[] = ['x', 'ase', 'asc', 'ask', 'glb', 'gltf'];

export function isModelPath(path: string): boolean {
  return MODEL_EXTENSIONS.includes(extensionOf(path));
}
