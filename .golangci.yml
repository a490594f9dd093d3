version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bidichk # invisible characters that reorder source text
    - copyloopvar
    - errorlint # comparisons that miss a wrapped error
    - nolintlint
    - unconvert
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
