title: The stale price
goal: Serve a stale price for ten ticks.
controls:
  - {name: ttl, label: TTL in ticks, kind: slider, min: 1, max: 20, default: 3}
