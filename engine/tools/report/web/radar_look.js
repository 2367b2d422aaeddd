// A song's own colours and water, from its key, its tempo and its texture.
/* global disc, lines */
/* exported neon, drawBackdrop, isStill */
'use strict';

const isStill = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

const look = (() => {
  const [{ hue, backdrop }] = lines('game');
  const beats = lines('beat').filter((beat) => beat.channel !== 10);
  const weights = new Array(12).fill(0);
  for (const { pitch } of beats) ++weights[pitch % 12];
  const asTonic = weights.map((weight, note) => 2 * weight + weights[(note + 7) % 12]);
  const notesAnOnset = beats.length / new Set(beats.map((beat) => beat.lap * 64 + beat.slot)).size;
  return {
    // Neighbouring keys get neighbouring colours.
    hue: hue === null ? (160 + 30 * (7 * asTonic.indexOf(Math.max(...asTonic)) % 12)) % 360 : hue,
    backdrop: backdrop || ['bubbles', 'waves', 'rings'][[1.3, 2.5].filter((limit) => notesAnOnset > limit).length],
  };
})();

const neon = {
  beam: `hsl(${look.hue}, 95%, 72%)`,
  grid: `hsl(${look.hue}, 40%, 28%)`,
  water: `hsl(${look.hue}, 60%, 7%)`,
  coming: '#9fe3ff',
  missed: '#ff4d9d',
  hit: '#ffe66b',
};
document.documentElement.style.setProperty('--accent', neon.beam);

/** It drifts with the beam, and so at the song's tempo. It never changes in brightness.
 * @param {CanvasRenderingContext2D} pen @param {number} radius @param {number} slot */
function drawBackdrop(pen, radius, slot) {
  const count = look.backdrop === 'bubbles' ? 28 : 9;
  pen.save();
  disc(pen, 0, 0, radius).clip();
  Object.assign(pen, { strokeStyle: neon.beam, globalAlpha: 0.13, lineWidth: 2, shadowBlur: 0 });
  for (let index = 0; index < count; ++index) {
    const part = (index / count + (isStill() ? 0 : slot / 256 + 1)) % 1;
    const y = radius * (1.1 - 2.2 * part);
    if (look.backdrop === 'rings') disc(pen, 0, radius, 2 * radius * part);
    else if (look.backdrop === 'bubbles') disc(pen, radius * Math.sin(index * 2.4), y, 3 + index % 5 * 2);
    else {
      pen.beginPath();
      for (let x = -radius; x <= radius; x += 8) pen.lineTo(x, y + 10 * Math.sin(x / 40 + index + 9 * part));
    }
    pen.stroke();
  }
  pen.restore();
}
