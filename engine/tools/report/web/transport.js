// Play, pause and seek. The audio keeps the time if it is there, and the wall clock if it is not.
/* global byId, lines, clamp, clockText, element, findCompanion */
/* exported Transport */
'use strict';

class Transport {
  /** @param {number} length In seconds. @param {(seconds: number) => void} draw */
  constructor(length, draw) {
    this.length = length;
    this.draw = draw;
    this.time = 0;
    this.isPlaying = false;
    this.isDrawDue = false;
    this.lastTick = 0;
    this.audio = new Audio();
    this.hasAudio = false;
    this.addControls();
    this.addNotice();
    this.loadOwnAudio(lines('page')[0].file);
    const followLink = () => this.seek(Number(new URLSearchParams(location.hash.slice(1)).get('t')) || 0);
    addEventListener('hashchange', followLink);
    addEventListener('resize', () => this.refresh());
    // Deferred, so that `draw` may use the transport.
    Promise.resolve().then(followLink);
  }

  addControls() {
    const slider = Object.assign(element('input'), { id: 'seek', type: 'range', max: this.length, step: 'any' });
    slider.setAttribute('aria-label', 'Time');
    byId('transport').prepend(
      Object.assign(element('button', 'Play'), { id: 'play', onclick: () => this.toggle() }),
      Object.assign(element('span'), { id: 'clock' }), slider);
    slider.oninput = () => this.seek(Number(byId('seek').value));
    addEventListener('keydown', (event) => this.press(event));
    // A button that was clicked gives up the focus, so that Space goes on meaning play.
    addEventListener('click', (event) => {
      if (event.detail > 0 && event.target instanceof HTMLButtonElement) event.target.blur();
    });
  }

  addNotice() {
    const picker = Object.assign(element('input'), { type: 'file', accept: 'audio/*' });
    picker.onchange = () => {
      const [file] = picker.files;
      if (file) this.load(file.name, URL.createObjectURL(file), `${file.name} cannot be played`);
    };
    const cause = Object.assign(element('span'), { id: 'cause' });
    const notice = element('p', element('label', cause, ', so it plays in silence. Choose a file: ', picker));
    byId('transport').after(Object.assign(notice, { id: 'notice', className: 'hint', hidden: true }));
  }

  /** @param {string} cause */
  goSilent(cause) {
    this.hasAudio = false;
    this.audio.pause();
    byId('cause').textContent = cause;
    byId('notice').hidden = false;
  }

  /** @param {string} name */
  async loadOwnAudio(name) {
    const { url, isOther } = await findCompanion();
    if (!name) this.goSilent('There is no audio');
    else if (isOther) this.goSilent(`${name} is not the audio that this page was written with`);
    else this.load(name, url, `${name} is not beside this page`);
  }

  /** @param {string} name @param {string} url @param {string} failure */
  load(name, url, failure) {
    const { audio } = this;
    // Lossy encoders pad the end by a little.
    const slack = 0.25;
    this.hasAudio = false;
    audio.onerror = () => this.goSilent(this.hasAudio ? `The browser cannot play ${name}` : failure);
    audio.onloadedmetadata = () => {
      if (Number.isFinite(audio.duration) && Math.abs(audio.duration - this.length) > slack) {
        this.goSilent(`${name} is not this page's audio, since it lasts ${audio.duration.toFixed(1)} s and not ${
          this.length.toFixed(1)} s`);
        return;
      }
      byId('notice').hidden = this.hasAudio = true;
      audio.currentTime = this.time;
      this.setPlaying(this.isPlaying);
    };
    // Media keys and headphones work the audio directly.
    audio.onplay = audio.onpause = () => {
      if (this.hasAudio && this.isPlaying === audio.paused) this.setPlaying(!audio.paused);
    };
    audio.src = url;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isButtonPress = event.key === ' ' && target.matches('button, input[type=file]');
    const isOthers = target.matches('.scroller, input[type=text], select') || document.body.matches('.playing');
    if (event.ctrlKey || event.metaKey || event.altKey || isButtonPress || isOthers) return;
    const step = event.shiftKey ? 30 : 5;
    const action = {
      ' ': () => this.toggle(),
      ArrowLeft: () => this.seek(this.time - step),
      ArrowRight: () => this.seek(this.time + step),
      Home: () => this.seek(0),
      End: () => this.seek(this.length),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  toggle() {
    if (!this.isPlaying && this.time >= this.length - 0.05) this.seek(0);
    this.setPlaying(!this.isPlaying);
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.lastTick = performance.now();
    byId('play').textContent = isPlaying ? 'Pause' : 'Play';
    if (this.hasAudio && isPlaying) this.audio.play().catch(() => this.setPlaying(this.isPlaying && !this.hasAudio));
    if (!isPlaying) this.audio.pause();
    this.requestFrame();
  }

  /** @param {number} seconds */
  seek(seconds) {
    this.time = clamp(seconds, 0, this.length);
    if (this.hasAudio) this.audio.currentTime = this.time;
    this.refresh();
  }

  refresh() {
    const text = `${clockText(this.time)} / ${clockText(this.length)}`;
    byId('clock').textContent = text;
    byId('seek').value = this.time;
    byId('seek').setAttribute('aria-valuetext', text);
    this.draw(this.time);
  }

  requestFrame() {
    if (!this.isDrawDue) requestAnimationFrame(() => this.tick());
    this.isDrawDue = true;
  }

  tick() {
    this.isDrawDue = false;
    if (this.isPlaying) {
      const now = performance.now();
      const time = this.hasAudio ? this.audio.currentTime : this.time + (now - this.lastTick) / 1000;
      this.lastTick = now;
      this.time = Math.min(time, this.length);
      if (time >= this.length) this.setPlaying(false);
      this.requestFrame();
    }
    this.refresh();
  }
}
