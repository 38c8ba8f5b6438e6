import { type BrowserWindow, dialog } from 'electron';
import { msg, t } from '../../shared/language/translate';

const CRASH_LOOP_MILLISECONDS = 5000;
const REPLY_MILLISECONDS = 5000;

/** Brings back a page that has crashed or hung. The new one offers the recovery files. */
export class PageWatch {
  private lastCrash = -Infinity;
  private deadline: NodeJS.Timeout | undefined;
  private question: AbortController | undefined;

  constructor(private readonly window: BrowserWindow) {
    window.webContents
      .on('render-process-gone', () => this.onCrash())
      .on('unresponsive', () => this.onHang())
      .on('responsive', () => this.stopWaiting());
    window.on('closed', () => this.stopWaiting());
  }

  /** Chromium notices a hang only when the page is given input, which the window's close button is not. */
  expectReply(): void {
    this.deadline ??= setTimeout(() => this.onHang(), REPLY_MILLISECONDS);
  }

  stopWaiting(): void {
    clearTimeout(this.deadline);
    this.question?.abort();
    this.deadline = this.question = undefined;
  }

  private async onHang(): Promise<void> {
    if (this.question) return;
    const question = new AbortController();
    this.question = question;
    const answer = await this.ask(t('Ahiru is not responding'), [msg('Wait'), msg('Restart'), msg('Quit')], question.signal);
    if (question.signal.aborted) return;
    this.question = undefined;
    this.stopWaiting();
    if (answer === 'Restart') this.window.webContents.forcefullyCrashRenderer();
    else if (answer === 'Quit') this.window.destroy();
  }

  private async onCrash(): Promise<void> {
    this.stopWaiting();
    const isLoop = performance.now() - this.lastCrash < CRASH_LOOP_MILLISECONDS;
    this.lastCrash = performance.now();
    const answer = isLoop ? await this.ask(t('Ahiru has stopped working'), [msg('Quit'), msg('Restart')]) : 'Restart';
    if (this.window.isDestroyed()) return;
    if (answer === 'Restart') this.window.webContents.reload();
    else this.window.destroy();
  }

  /** Dismissing it gives the first answer. */
  private async ask<Answer extends string>(message: string, answers: readonly Answer[], signal?: AbortSignal): Promise<Answer> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'warning',
      title: 'Ahiru',
      message,
      detail: t('Unsaved edits are offered at the next start, apart from those of the last few seconds.'),
      buttons: answers.map((answer) => t(answer)),
      defaultId: 0,
      cancelId: 0,
      noLink: true,
      signal,
    });
    return answers[response];
  }
}
