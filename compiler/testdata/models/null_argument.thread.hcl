# A bridge may pass null for a parameter that the called action unwraps behind a guard.
# run: 2 states, fails nothing

import "slot" {
  from    = "../lib/slot.thread.hcl"
  bridged = ["put"]
}

bridge "host" {
  right "use" { exercises = [slot.action.put] }

  action "skip" {
    needs = [right.use]
    call {
      action = slot.action.put
      args   = { n = null }
    }
  }
}

invariant "nothing_is_stored" { holds = slot.stored == 0 }
