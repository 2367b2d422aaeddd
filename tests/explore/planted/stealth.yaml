# Finds: silence stealth
# Cure: sections.stealth.layers.drone.enabled=true
city: false
parameters: {alarm: {}}
signals: {hide: {section: stealth}, show: {section: street}}
music: {tempo: 120, progression: Am | F}
layers: {keys: {generator: comp}, drone: {generator: bassline}}
mix: {keys: {gain: {follow: alarm, over: 0.5..0.9, from: 0, to: -60}}}
sections: {street: {}, stealth: {layers: {drone: {enabled: false}}}}
