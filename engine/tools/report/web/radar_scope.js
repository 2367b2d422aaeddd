// Draws the radar and the depth gauge.
/* global byId, clamp, disc, drawBackdrop, fitCanvas, isStill, neon */
/* exported lapSlots, drawScope, drawGauge, revealScope */
'use strict';

const lapSlots = 64;

/** @param {number} slot */
function radiansAt(slot) {
  return (slot / lapSlots - 0.25) * 2 * Math.PI;
}

/** @param {number} slot @param {number} radius @returns {[number, number]} */
function pointAt(slot, radius) {
  return [radius * Math.cos(radiansAt(slot)), radius * Math.sin(radiansAt(slot))];
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour @param {number} blur */
function glow(pen, colour, blur) {
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, shadowColor: colour, shadowBlur: blur });
}

/** @param {CanvasRenderingContext2D} pen @param {number} radius */
function drawDial(pen, radius) {
  glow(pen, neon.water, 0);
  disc(pen, 0, 0, radius).fill();
  glow(pen, neon.grid, 0);
  pen.lineWidth = 1;
  for (const part of [0.28, 0.56, 0.84]) disc(pen, 0, 0, radius * part).stroke();
  pen.beginPath();
  for (let slot = 0; slot < lapSlots; ++slot) {
    const inner = slot % 4 === 0 ? 0.92 : 0.96;
    pen.moveTo(...pointAt(slot, slot % 16 === 0 ? 0 : radius * inner));
    pen.lineTo(...pointAt(slot, radius));
  }
  pen.stroke();
  glow(pen, neon.beam, 14);
  pen.lineWidth = 2;
  disc(pen, 0, 0, radius).stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {number} radius @param {number} slot */
function drawBeam(pen, radius, slot) {
  const trailSlots = 10;
  glow(pen, neon.beam, 0);
  pen.globalAlpha = 0.012;
  for (let trail = 0.25; trail <= trailSlots; trail += 0.25) {
    pen.beginPath();
    pen.moveTo(0, 0);
    pen.arc(0, 0, radius, radiansAt(slot - trail * trail / trailSlots), radiansAt(slot));
    pen.fill();
  }
  pen.globalAlpha = 1;
  glow(pen, neon.beam, 16);
  pen.beginPath();
  pen.moveTo(0, 0);
  pen.lineTo(...pointAt(slot, radius));
  pen.stroke();
}

/**
 * Ages run from 0 to 1. `pile` is how many enemies stand before one on its slot.
 * @param {{slot: number, enemies: {slot: number, pile: number, isMissed: boolean, presence: number}[],
 *   bursts: {slot: number, age: number, grade: string}[], blastAge: number, ending: string}} scene
 */
function drawScope(scene) {
  const { pen, width, height } = fitCanvas(byId('scope'));
  const radius = Math.max(1, Math.min(width, height) / 2 - 14);
  pen.translate(width / 2, height / 2);
  drawDial(pen, radius);
  drawBackdrop(pen, radius, scene.slot);
  drawBeam(pen, radius, scene.slot);
  for (const enemy of scene.enemies) {
    glow(pen, enemy.isMissed ? neon.missed : neon.coming, 12);
    pen.globalAlpha = enemy.presence;
    disc(pen, ...pointAt(enemy.slot, radius * Math.max(0.2, 0.84 - 0.075 * enemy.pile)), radius * 0.024).fill();
  }
  Object.assign(pen, { textAlign: 'center', textBaseline: 'middle', font: '600 13px system-ui, sans-serif' });
  for (const burst of scene.bursts) {
    glow(pen, ['miss', 'nothing'].includes(burst.grade) ? neon.missed : neon.hit, 12);
    pen.globalAlpha = 1 - burst.age;
    disc(pen, ...pointAt(burst.slot, radius * 0.84), radius * (0.03 + (isStill() ? 0.02 : 0.1 * burst.age))).stroke();
    const isLatest = burst === scene.bursts[scene.bursts.length - 1];
    if (isLatest) pen.fillText(burst.grade, ...pointAt(burst.slot, radius * 0.62));
  }
  glow(pen, neon.hit, 24);
  pen.globalAlpha = isStill() ? 0 : clamp(1 - scene.blastAge, 0, 1);
  disc(pen, 0, 0, radius * clamp(scene.blastAge, 0, 1)).stroke();
  glow(pen, scene.ending === 'sunk' ? neon.missed : neon.hit, 18);
  Object.assign(pen, { globalAlpha: 1, font: `700 ${radius / 5}px system-ui, sans-serif` });
  pen.fillText(scene.ending.toUpperCase(), 0, 0);
}

function revealScope() {
  byId('bridge').scrollIntoView({ block: 'nearest' });
}

/** @param {number} depth From 0 to 1. */
function drawGauge(depth) {
  const { pen, width, height } = fitCanvas(byId('gauge'));
  const margin = 18;
  const sea = pen.createLinearGradient(0, 0, 0, height);
  sea.addColorStop(0, '#0d5670');
  sea.addColorStop(1, '#06121d');
  Object.assign(pen, { fillStyle: sea, shadowBlur: 0 });
  pen.fillRect(0, margin, width, height - 2 * margin);
  glow(pen, neon.coming, 8);
  pen.fillRect(0, margin, width, 2);
  glow(pen, neon.missed, 8);
  pen.fillRect(0, height - margin, width, 2);
  glow(pen, neon.hit, 10);
  const y = margin + depth * (height - 2 * margin);
  pen.beginPath();
  pen.ellipse(width / 2, y, 17, 6, 0, 0, 2 * Math.PI);
  pen.rect(width / 2 - 3, y - 11, 8, 8);
  pen.rect(width / 2 - 20, y - 5, 3, 10);
  pen.fill();
}
