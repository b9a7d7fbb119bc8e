title: Lose a reply
goal: Lose a reply, and still have the customer charged exactly once.
controls:
  - {name: keys, label: Send an idempotency key, kind: switch, default: off}
  # The moves are kept, so that the switch replays the same story.
  - {name: moves, label: "What happens to the call?", kind: moves, max: 10, keep: true}
