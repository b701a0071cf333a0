// oxlint-disable import/no-unassigned-import -- this is how the bundler finds the styles
import { render } from 'preact';
import '../../reports/html/client/styles/all.css';
import { App } from './app.tsx';
import { keepFocus } from './focus.ts';
import { startLive } from './live.ts';
import './styles/frame.css';
import './styles/runs.css';
import './styles/views.css';

startLive();
keepFocus();
const root = document.getElementById('app');
if (root) render(<App />, root);
