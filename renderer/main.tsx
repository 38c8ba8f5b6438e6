import { createRoot } from 'react-dom/client';
import { t } from '../shared/language/translate';
import { App } from './panels/App';
import { begin, startShell } from './shell';
import { showFailure } from './state/task';
import './styles/base.css';
import './styles/controls.css';
import './styles/panels.css';
import './styles/top-bar.css';
import './styles/welcome.css';
import './styles/outliner.css';
import './styles/viewport.css';
import './styles/overlays.css';
import './styles/dock.css';
import './styles/animation.css';
import './styles/lighting.css';
import './styles/effects.css';
import './styles/stage.css';
import './styles/session.css';

const started = startShell();
// Drawing waits for the options, so that the window does not flash in the wrong theme.
await started.catch(() => undefined);
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
started.then(begin).catch((error) => showFailure(t('Ahiru could not start'), error));
