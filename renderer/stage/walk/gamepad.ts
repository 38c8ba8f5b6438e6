import type { Drive } from './walker';

const DEAD_ZONE = 0.18;
/** In the standard layout. */
const BUTTONS = { bottom: 0, rightTrigger: 7, up: 12, down: 13, left: 14, right: 15 };

type Pad = Pick<Gamepad, 'axes' | 'buttons' | 'mapping'>;

/** A stick at rest is seldom at 0. */
function pushOf(axis = 0): number {
  return (Math.sign(axis) * Math.max(0, Math.abs(axis) - DEAD_ZONE)) / (1 - DEAD_ZONE);
}

/** The left stick or the cross drives, and the bottom button or the right trigger runs. */
export function driveOf(pads: readonly (Pad | null)[]): Drive {
  const drive = { forward: 0, left: 0, run: 0 };
  for (const pad of pads) {
    // Pedals and some mice and keyboards call themselves gamepads, and rest with their axes at the very end.
    if (!pad || (pad.mapping !== 'standard' && pad.buttons.length < 4)) continue;
    const pressed = (name: keyof typeof BUTTONS): number => pad.buttons[BUTTONS[name]]?.value ?? 0;
    drive.forward += pressed('up') - pressed('down') - pushOf(pad.axes[1]);
    drive.left += pressed('left') - pressed('right') - pushOf(pad.axes[0]);
    drive.run = Math.max(drive.run, pressed('bottom'), pressed('rightTrigger'));
  }
  return drive;
}
