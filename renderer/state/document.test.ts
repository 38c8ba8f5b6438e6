import { beforeEach, expect, test } from 'vitest';
import { EMPTY_MODEL } from '../../shared/model/model';
import { edit, isDirty, markSaved, redo, showDocument, undo, useDocument } from './document';

const FILE = { name: 'a.x', home: null, sourcePath: null };
const change = (gesture) => edit('Change', (model) => ({ ...model }), gesture);
const dirty = () => isDirty(useDocument.getState());

beforeEach(() => showDocument({ model: EMPTY_MODEL, file: FILE, notices: [] }));

test('the dirty mark follows what is on disk through undo and redo', () => {
  change();
  const { tabId, model } = useDocument.getState();
  markSaved(tabId, model, FILE);
  const marks = [undo, redo, undo, change].map((step) => step() ?? dirty());
  expect(marks).toEqual([true, false, true, true]);
});

test('one gesture is one step, and an edit that changes nothing is none', () => {
  const drag = {};
  for (const gesture of [drag, drag, drag]) change(gesture);
  edit('Nothing', (model) => model);
  expect(useDocument.getState().past).toHaveLength(1);
  undo();
  expect([useDocument.getState().model, dirty()]).toEqual([EMPTY_MODEL, false]);
});
