import { useDocument } from '../state/document';
import { chooseClip, goToFrame, stepFrames, togglePlaying, usePlayback } from '../state/playback';
import type { Command } from './command';

export function animationCommands(): Command[] {
  const clips = useDocument.getState().model?.clips ?? [];
  const { clip, playing, loops, reversed } = usePlayback.getState();
  const enabled = clip !== null;
  const group = 'Animation';
  return [
    { id: 'play', group, label: playing ? 'Pause' : 'Play', shortcut: 'Space', enabled: clips.length > 0, run: togglePlaying },
    { id: 'first-frame', group, label: 'First frame', shortcut: 'Home', enabled, run: () => goToFrame(0) },
    { id: 'previous-frame', group, label: 'Previous frame', shortcut: 'ArrowLeft', enabled, run: () => stepFrames(-1) },
    { id: 'next-frame', group, label: 'Next frame', shortcut: 'ArrowRight', enabled, run: () => stepFrames(1) },
    { id: 'last-frame', group, label: 'Last frame', shortcut: 'End', enabled, run: () => goToFrame(Infinity) },
    {
      id: 'loop',
      group,
      label: 'Loop',
      shortcut: 'L',
      checked: loops,
      startsGroup: true,
      run: () => usePlayback.setState({ loops: !loops }),
    },
    { id: 'reverse', group, label: 'Reverse', checked: reversed, run: () => usePlayback.setState({ reversed: !reversed }) },
    { id: 'rest-pose', group, label: 'Rest pose', enabled, startsGroup: true, run: () => chooseClip(null) },
  ];
}
