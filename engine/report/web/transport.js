// Play, pause and seek. The audio keeps the time if it is there, and the wall clock if it is not.
/* global byId, lines, clamp, clockText, element */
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
    this.addControls();
    this.loadAudio(lines('page')[0].audio);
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
  }

  /** @param {string} name */
  loadAudio(name) {
    const picker = Object.assign(element('input'), { type: 'file', accept: 'audio/*' });
    picker.onchange = () => { this.audio.src = URL.createObjectURL(picker.files[0]); };
    const cause = name ? `${name} is not beside this page` : 'There is no audio';
    const notice = element('p', element('label', `${cause}, so it plays in silence. Choose a file: `, picker));
    byId('transport').after(Object.assign(notice, { id: 'notice', className: 'hint', hidden: name !== '' }));
    this.audio.onerror = () => { notice.hidden = false; };
    this.audio.onloadedmetadata = () => {
      notice.hidden = true;
      this.audio.currentTime = this.time;
      this.setPlaying(this.isPlaying);
    };
    // Media keys and headphones work the audio directly.
    this.audio.onplay = this.audio.onpause = () => {
      if (this.isPlaying === this.audio.paused) this.setPlaying(!this.audio.paused);
    };
    if (name) this.audio.src = encodeURIComponent(name);
  }

  get hasAudio() {
    return this.audio.readyState > 0;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isButtonPress = event.key === ' ' && target.matches('button, input[type=file]');
    if (event.ctrlKey || event.metaKey || event.altKey || isButtonPress) return;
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
    if (this.hasAudio && isPlaying) this.audio.play().catch(() => this.setPlaying(false));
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
