name: rush-hour
description: A grown city with hundreds of cars on the road at once
duration: 2m

map: {width: 72, height: 44, groups: 6, start_size: 100%}
growth: {start_destinations: 40, start_houses: 300, destination_every: 0, house_every: 0, expansion_every: 0}
demand: {request_every: 1.6, weekly_rise: 0, crowded: 16}
trains: {lines: 2, every: 30}
upgrades: {start_roads: 100000, start_bridges: 100}
player: {skill: 100%, draw_time: 0}

music:
  engines: {voices: 128}
  drums: {from_week: 0, fade_in: 20}
