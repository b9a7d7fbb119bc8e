title: Change the format while the shop is open
goal: Fail no page and show no old price. Never ask the database for more than 40 queries in a tick.
controls:
  - name: old
    label: The old release
    kind: choice
    options:
      - {value: unprepared, label: Is left as it is}
      - {value: miss, label: Takes the new format for a miss}
      - {value: reads, label: Reads both formats}
      - {value: deletes, label: Deletes both keys}
  - name: new
    label: The new release
    kind: choice
    options:
      - {value: unprepared, label: Knows only its own format}
      - {value: miss, label: Takes the old format for a miss}
      - {value: reads, label: Reads both formats}
      - {value: deletes, label: Deletes both keys}
  - {name: rename, label: The new release uses a new key, kind: switch, default: off}
  - {name: pace, label: Ticks between servers, kind: slider, min: 1, max: 10, step: 1, default: 2}
