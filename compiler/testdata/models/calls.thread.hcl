# A called action's writes join the caller's, and its amendments come with it.
# run: 4 states, fails stays_locked
# run --set door.keys=3: 8 states, fails stays_locked
# run --with one_key: 3 states, fails stays_locked
# run --revoke host.use: 1 states, fails opens

const "size" { value = 1 }

import "door" {
  from    = "../lib/door"
  with    = { keys = size + 1 }
  bridged = ["unlock"]
}

state "tried" {
  type = set(door.Key)
  init = []
}

bridge "host" {
  right "use" { exercises = [door.action.unlock] }

  action "enter" {
    needs  = [right.use]
    params = { key = door.Key }
    writes = { tried = tried + [key] }
    call {
      action = door.action.unlock
      args   = { k = key }
    }
  }
}

mitigation "one_key" {
  amend {
    action = door.action.unlock
    when   = subset(tried, [k])
  }
}

invariant "in_step" { holds = [for k in door.Key : door::used(k) == contains(tried, k)] }
property "stays_locked" { holds = door.shut }
goal "opens" { reach = !door.locked }
