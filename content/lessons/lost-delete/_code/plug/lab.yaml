title: Pull the plug
goal: Beat a cure that keeps a note. The next customer must get the old price, even after the relay has run again.
controls:
  - name: cure
    label: The cure
    kind: choice
    default: none
    options:
      - {value: none, label: None}
      - {value: retry, label: Retry the delete}
      - {value: both-sides, label: Delete before and after}
      - {value: note-first, label: Write a note first}
      - {value: remove-first, label: "Outbox, note removed first"}
      - {value: outbox, label: "Outbox, note removed last"}
  - {name: moves, label: "What happens next?", kind: moves, max: 16}
