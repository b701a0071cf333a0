// oxlint-disable import/no-unassigned-import -- this is how the bundler finds the styles
import { render } from 'preact';
import { type Page, PAGE_BLOCK } from '../../view/page.ts';
import { App } from './app.tsx';
import { unpack } from './blocks.ts';
import './styles/all.css';

async function start(): Promise<void> {
  const page = await unpack<Page>(PAGE_BLOCK);
  const root = document.getElementById('app');
  if (page && root) render(<App page={page} />, root);
}

void start();
