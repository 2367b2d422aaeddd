// Draws the city at one moment, in units of tiles.
/* global countUpTo, clamp, fitCanvas, disc, events, latest, City */
/* exported CityMap, groupColours */
'use strict';

const groupColours = [
  '#e5533d', '#2b8fd6', '#f0b022', '#34a56f', '#9460c9', '#ec7fb0', '#1fb5b5', '#8a6a4a', '#9fb72b', '#5560d6'];

const dayColours = {
  land: '#efe8d4', beyond: '#f7f4ec99', water: '#a9d8e3', mountain: '#d3cbb0', tree: '#a8c79a',
  road: '#ffffff', kerb: '#c9c2ae', motorway: '#f5cf87', ink: '#3b4652',
};
const nightColours = {
  land: '#2c3544', beyond: '#1d243099', water: '#27506b', mountain: '#3d4757', tree: '#3c5c50',
  road: '#697489', kerb: '#1f2632', motorway: '#a88a55', ink: '#d8dee8',
};

class CityMap {
  /** @param {HTMLCanvasElement} canvas @param {City} city @param {any[]} horns */
  constructor(canvas, city, horns) {
    this.canvas = canvas;
    this.city = city;
    this.horns = horns;
    this.pen = canvas.getContext('2d');
    this.colours = dayColours;
    /** What changes seldom is drawn once, and copied to each frame. */
    this.backdrop = document.createElement('canvas');
    this.backdropKey = '';
  }

  /** @param {number} seconds */
  draw(seconds) {
    const { pen, width, height } = fitCanvas(this.canvas);
    const area = this.areaAt(seconds);
    const scale = Math.min(width / (area.width + 1.5), height / (area.height + 1.5));
    const isNight = (latest(events('night'), seconds) || {}).on;
    const works = countUpTo(this.city.works, seconds);
    this.colours = isNight ? nightColours : dayColours;
    pen.translate(width / 2, height / 2);
    pen.scale(scale, scale);
    pen.translate(0.5 - area.x - area.width / 2, 0.5 - area.y - area.height / 2);
    pen.lineCap = pen.lineJoin = 'round';

    const key = JSON.stringify([this.canvas.width, this.canvas.height, area, isNight, works]);
    if (key !== this.backdropKey) this.drawBackdrop(area, works, seconds);
    this.backdropKey = key;
    pen.save();
    pen.resetTransform();
    if (this.backdrop.width * this.backdrop.height > 0) pen.drawImage(this.backdrop, 0, 0);
    pen.restore();

    this.drawSignals(seconds);
    this.drawCars(seconds);
    this.drawTrains(seconds);
    this.drawBuildings(seconds);
    this.drawHonks(seconds);
  }

  /** The playable area, which eases to each new size. @param {number} seconds */
  areaAt(seconds) {
    const areas = events('area');
    const index = countUpTo(areas, seconds) - 1;
    const to = areas[index] || { x: 0, y: 0, t: 0, width: this.city.size.width, height: this.city.size.height };
    const from = areas[index - 1] || to;
    const amount = clamp(seconds - to.t, 0, 1);
    const blend = (key) => from[key] + (to[key] - from[key]) * amount * amount * (3 - 2 * amount);
    return { x: blend('x'), y: blend('y'), width: blend('width'), height: blend('height') };
  }

  /** @param {any} area @param {number} works @param {number} seconds */
  drawBackdrop(area, works, seconds) {
    const front = this.pen;
    Object.assign(this.backdrop, { width: this.canvas.width, height: this.canvas.height });
    const pen = this.pen = this.backdrop.getContext('2d');
    pen.fillStyle = this.colours.land;
    pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    pen.setTransform(front.getTransform());
    pen.lineCap = pen.lineJoin = 'round';

    const { ground, roads } = this.city.builtAfter(works);
    this.drawGround(ground);
    this.drawRoads(roads, seconds);
    pen.beginPath();
    pen.rect(-999, -999, 2999, 2999);
    pen.rect(area.x - 0.5, area.y - 0.5, area.width, area.height);
    pen.fillStyle = this.colours.beyond;
    pen.fill('evenodd');
    this.pen = front;
  }

  /** @param {any[]} stretches @param {string} colour @param {number} width */
  stroke(stretches, colour, width) {
    const { pen } = this;
    pen.beginPath();
    for (const stretch of stretches) {
      pen.moveTo(stretch.x, stretch.y);
      pen.lineTo(stretch.to_x + 0.001, stretch.to_y);
    }
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  /** @param {Map<string, any>} ground */
  drawGround(ground) {
    const tiles = [...ground.values()];
    const joined = (kinds, steps) => {
      const stretches = [];
      for (const { x, y } of tiles.filter((tile) => kinds.includes(tile.kind))) {
        for (const [dx, dy] of steps) {
          const { kind } = ground.get(City.tileKey({ x: x + dx, y: y + dy })) || {};
          if (kinds.includes(kind)) stretches.push({ x, y, to_x: x + dx, to_y: y + dy });
        }
      }
      return stretches;
    };
    const around = [[0, 0], [1, 0], [0, 1], [1, 1], [1, -1]];
    // A rail line replaces the water under it, so the river is joined across that tile.
    const across = [[0, 2], [1, 2], [-1, 2], [2, 0], [2, 1], [2, -1]];
    const spans = joined(['water'], across).filter(({ x, y, to_x: toX, to_y: toY }) =>
      ['rail', 'station'].includes((ground.get(City.tileKey({ x: (x + toX) / 2, y: (y + toY) / 2 })) || {}).kind));
    this.stroke(joined(['water'], around).concat(spans), this.colours.water, 1.05);
    this.stroke(joined(['mountain'], around), this.colours.mountain, 1.05);
    this.stroke(joined(['tree'], [[0, 0]]), this.colours.tree, 0.5);
    this.stroke(joined(['rail', 'station'], [[1, 0], [0, 1]]), this.colours.ink, 0.1);
    this.stroke(joined(['station'], [[0, 0]]), this.colours.ink, 0.62);
    this.stroke(joined(['station'], [[0, 0]]), this.colours.land, 0.38);
  }

  /** @param {any[]} roads @param {number} seconds */
  drawRoads(roads, seconds) {
    const { pen, colours } = this;
    const upgrades = (kind) => events('upgrade').filter((upgrade) => upgrade.kind === kind && upgrade.t <= seconds);
    const paved = new Set(roads.map(City.tileKey));
    for (const road of roads) paved.add(City.tileKey({ x: road.to_x, y: road.to_y }));
    const all = roads.concat(this.city.driveways.filter((way) => way.t <= seconds && paved.has(City.tileKey(way))));
    for (const [colour, width] of /** @type {[string, number][]} */ ([[colours.kerb, 0.72], [colours.road, 0.6]])) {
      this.stroke(all, colour, width);
      for (const { x, y } of upgrades('roundabout')) disc(pen, x, y, 0.9).stroke();
    }
    for (const { x, y } of upgrades('roundabout')) {
      Object.assign(disc(pen, x, y, 0.57), { fillStyle: colours.tree, strokeStyle: colours.kerb, lineWidth: 0.06 });
      pen.fill();
      pen.stroke();
    }
    this.stroke(upgrades('motorway'), colours.kerb, 0.84);
    this.stroke(upgrades('motorway'), colours.motorway, 0.72);
  }

  /** @param {number} seconds */
  drawSignals(seconds) {
    const bar = ({ x, y }, dx, dy) => (
      { x: x + 0.45 * dx - 0.24 * dy, y: y + 0.45 * dy - 0.24 * dx,
        to_x: x + 0.45 * dx + 0.24 * dy, to_y: y + 0.45 * dy + 0.24 * dx });
    for (const changes of this.city.lights.values()) {
      const light = latest(changes, seconds);
      if (!light) continue;
      const [dx, dy] = light.green === 'east_west' ? [1, 0] : [0, 1];
      this.stroke([bar(light, dx, dy), bar(light, -dx, -dy)], '#2fae66', 0.14);
      this.stroke([bar(light, dy, dx), bar(light, -dy, -dx)], '#e03a30', 0.14);
    }
    for (const changes of this.city.crossings.values()) {
      const crossing = latest(changes, seconds);
      if (!crossing || !crossing.closed) continue;
      this.stroke([[1, 0], [-1, 0], [0, 1], [0, -1]].map(([dx, dy]) => bar(crossing, dx, dy)), '#e03a30', 0.1);
    }
  }

  /** @param {number} seconds */
  drawCars(seconds) {
    const bodies = groupColours.map(() => []);
    for (const { group, reports } of this.city.cars.values()) {
      const place = this.city.placeOf(reports, seconds);
      if (!place) continue;
      const { dx, dy } = place;
      const [x, y] = [place.x - 0.16 * dy, place.y + 0.16 * dx];
      bodies[group].push({ x: x - 0.07 * dx, y: y - 0.07 * dy, to_x: x + 0.07 * dx, to_y: y + 0.07 * dy });
    }
    bodies.forEach((cars, group) => this.stroke(cars, groupColours[group], 0.28));
  }

  /** @param {number} seconds */
  drawTrains(seconds) {
    for (const reports of this.city.trains.values()) {
      const place = this.city.placeOf(reports, seconds);
      if (!place) continue;
      const { x, y, dx, dy } = place;
      const carriages = Array.from({ length: this.city.facts.train_length }, (_, index) => (
        { x: x - (index + 0.27) * dx, y: y - (index + 0.27) * dy,
          to_x: x - (index + 0.73) * dx, to_y: y - (index + 0.73) * dy }));
      this.stroke(carriages, this.colours.ink, 0.46);
    }
  }

  /** @param {{x: number, y: number}} at @param {number} side @param {string} colour */
  drawBlock({ x, y }, side, colour) {
    const inner = side - 0.3;
    Object.assign(this.pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 0.3 });
    this.pen.fillRect(x - inner / 2, y - inner / 2, inner, inner);
    this.pen.strokeRect(x - inner / 2, y - inner / 2, inner, inner);
  }

  /** @param {number} seconds */
  drawBuildings(seconds) {
    const { pen, city } = this;
    for (const house of city.standing('house', seconds)) this.drawBlock(house, 0.6, groupColours[house.group]);
    for (const destination of city.standing('destination', seconds)) {
      const { id, x, y } = destination;
      const side = latest(city.expansions.get(id), seconds) ? 1.35 : 1.1;
      this.drawBlock(destination, side + 0.14, this.colours.road);
      this.drawBlock(destination, side, groupColours[destination.group]);
      pen.fillStyle = '#ffffff';
      for (let pin = 0; pin < Math.min(9, city.openRequests(id, seconds)); pin++) {
        disc(pen, x + 0.28 * (pin % 3 - 1), y + 0.28 * (Math.floor(pin / 3) - 1), 0.1).fill();
      }
      const { fill } = latest(city.warnings.get(id), seconds) || {};
      if (!fill) continue;
      pen.beginPath();
      pen.arc(x, y, 1.1, -Math.PI / 2, Math.PI * (2 * fill - 0.5));
      Object.assign(pen, { strokeStyle: this.colours.ink, lineWidth: 0.18 }).stroke();
    }
  }

  /** @param {number} seconds */
  drawHonks(seconds) {
    const lasts = 1.2;
    const { pen, horns } = this;
    for (const horn of horns.slice(countUpTo(horns, seconds - lasts), countUpTo(horns, seconds))) {
      const car = this.city.carOf(horn);
      const place = car && this.city.placeOf(car.reports, horn.t);
      if (!place) continue;
      const age = (seconds - horn.t) / lasts;
      Object.assign(pen, { strokeStyle: groupColours[car.group], lineWidth: 0.18, globalAlpha: 1 - age * age });
      disc(pen, place.x, place.y, 0.7 + 1.6 * Math.sqrt(age)).stroke();
      pen.globalAlpha = 1;
    }
  }
}
