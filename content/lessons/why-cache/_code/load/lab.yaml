title: What is left for the database
goal: At 3,000 reads a second, find the lowest hit ratio at which the database would still cope if the misses doubled.
controls:
  - {name: reads, label: Reads a second, kind: slider, min: 500, max: 10000, step: 500, default: 2000}
  - {name: hits, label: Hit ratio in per cent, kind: slider, min: 0, max: 99, default: 80}
