# Each of three readings is a separate run: under "never" 1 state, under "once" 2, and under "freely" 3.
# run: 6 states, fails at_most_once

source "spec" { path = "SPEC.md" }

clause "retry" {
  source   = source.spec
  modality = "may"
  quote    = <<-END
    A client MAY
    try again.
  END
  readings = ["never", "once", "freely"]
}

# No action names its readings, so it adds nothing to the state.
clause "unused" {
  source   = source.spec
  modality = "not_specified"
  readings = ["this", "that"]
}

# A state may be named like a kind of record.
state "clause" {
  type = int(0, 2)
  init = 0
}

action "retry" {
  when   = clause < 2
  writes = { clause = clause + 1 }

  reading "never" {
    clause = clause.retry
    when   = false
  }
  reading "once" {
    clause = clause.retry
    when   = clause == 0
  }
}

property "at_most_once" { holds = clause <= 1 }
