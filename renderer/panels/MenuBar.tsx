import { Check } from 'lucide-react';
import { Menubar } from 'radix-ui';
import { Fragment, type ReactElement, useRef } from 'react';
import { groupBy } from '../../shared/model/hierarchy';
import { shortcutText } from '../commands/command';
import { runCommand, useCommands } from '../commands/registry';

/** The browser shell's stand-in for a native menu. */
export function MenuBar(): ReactElement {
  const { commands } = useCommands();
  const chosen = useRef<string>(undefined);
  // A command runs once the menu has closed, so that the menu does not take the focus back from it.
  const runChosen = (event: Event): void => {
    if (chosen.current === undefined) return;
    event.preventDefault();
    void runCommand(chosen.current);
    chosen.current = undefined;
  };
  return (
    <Menubar.Root className="cluster">
      {[...groupBy(commands, ({ menu, group }) => menu ?? group)].map(([name, own]) => (
        <Menubar.Menu key={name}>
          <Menubar.Trigger className="button quiet">{name}</Menubar.Trigger>
          <Menubar.Portal>
            <Menubar.Content className="menu" sideOffset={4} collisionPadding={8} onCloseAutoFocus={runChosen}>
              {own.map(({ id, label, shortcut, enabled, checked, startsGroup }) => {
                const Item = checked === undefined ? Menubar.Item : Menubar.CheckboxItem;
                const choose = (): void => {
                  chosen.current = id;
                };
                return (
                  <Fragment key={id}>
                    {startsGroup && <Menubar.Separator className="menu-line" />}
                    <Item
                      className="menu-item"
                      disabled={enabled === false}
                      onSelect={choose}
                      {...(checked !== undefined && { checked })}
                    >
                      <span className="tick">{checked && <Check size={14} />}</span>
                      {label}
                      {shortcut && <kbd>{shortcutText(shortcut)}</kbd>}
                    </Item>
                  </Fragment>
                );
              })}
            </Menubar.Content>
          </Menubar.Portal>
        </Menubar.Menu>
      ))}
    </Menubar.Root>
  );
}
