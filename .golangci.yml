version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, nilnesserr, noctx, revive, rowserrcheck, unconvert, usestdlibvars, wastedassign]
  settings:
    misspell:
      locale: ""
  exclusions:
    presets: [std-error-handling]
    rules:
      # A judge's error is shown to the learner as it is, so it is whole sentences, which quote other errors.
      - path: ^content/exercises/.*_test\.go$
        linters: [revive, errorlint]
        text: "^(error-strings:|non-wrapping format verb)"
formatters:
  enable: [gofmt]
