# An argument outside a set disables the step, and calling an adversary action is no way to reach a goal.
# run: 4 states, fails evil.never_two useful

import "evil" {
  from    = "../lib/forge.thread.hcl"
  bridged = ["forge"]
}

bridge "host" {
  right "all" { exercises = [evil.action.forge] }

  action "relay" {
    needs  = [right.all]
    params = { n = int(0, 9) }
    call {
      action = evil.action.forge
      args   = { n = n }
    }
  }
}

goal "useful" { reach = evil.forged != [] }
