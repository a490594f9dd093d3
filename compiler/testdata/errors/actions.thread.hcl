const "tries" { value = 0 }
type "Agent" { ids = 2 }
state "n" {
  type = int(0, 3)
  init = 0
}
state "seen" {
  type = map(Agent, bool)
  init = false
}
state "q" {
  type = list(Agent, 2)
  init = []
}

action "writes_const" { writes = { tries = 1 } }   # want E0401: cannot be written
action "writes_string" { writes = { "n" = 1 } }    # want E0401: without quotes
action "writes_unknown" { writes = { m = 1 } }     # want E0201: unknown name
action "writes_twice" { writes = { n = 1, n = 2 } } # want E0402: written twice
action "writes_param" {
  params = { a = Agent }
  writes = { a = a } # want E0401: cannot be written
}
action "writes_entry_twice" {
  params = { a = Agent }
  writes = { seen[a] = true, seen[ a ] = false } # want E0402: written twice
}
action "writes_wrong_type" { writes = { n = true } }      # want E0301: expected an integer
action "writes_too_much" { writes = { n = 4 } }           # want W0001: never within int(0, 3)
action "list_from_type" { writes = { q = [for a in Agent : a] } } # want E0301: a set has no order
action "ranges_over_list" { params = { a = q } }          # want E0301: expected a set
action "unused_let" { let = { x = n + true } }            # want E0301: expected an integer

action "unbound" {
  params = { a = Agent }
  observe { message = { method = "ping" } } # want E0405: gives the parameter "a" a value
}
action "patterns" {
  params = { a = Agent }
  observe { message = { id = a, n = 1 + 1 } }  # want E0405: only literals
  observe { message = { id = a, x.y = 1 } }    # want E0405: a word or a string
  observe { message = { id = a, id = 1 } }     # want E0105: given twice
  observe { message = { method = ping } }      # want E0201: needs quotes
  observe {}                                   # want E0405: every message
  observe {                                    # want E0107: both message and event
    message = { id = a }
    event   = "close"
  }
  observe {
    message = { id = a }
    args    = { a = a } # want E0405: already binds
  }
  observe {
    message = { id = a }
    match   = mesage.id != 0 # want E0201: did you mean "message"
  }
}
action "faulty_param" {
  params = { a = Agnt } # want E0201: did you mean "Agent"
  observe { message = { id = a } }
}

mitigation "off" {
  cost = -1 # want E0309: at least 0
  amend {
    action = action.unused_let
    when   = x > 0 # want E0201: unknown name "x"
  }
  amend { action = action.unbond } # want E0201: did you mean "unbound"
}
