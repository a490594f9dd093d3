type "Ticket" { ids = 2 }
type "Status" { enum = ["unused", "stored", "collected"] }
type "Party" { enum = ["owner", "stranger"] }

state "status" {
  type = map(Ticket, Status)
  init = "unused"
}

state "overheard" {
  type = set(Ticket)
  init = []
}

state "readers" {
  type = set(Party)
  init = []
}

action "store" {
  actor  = actor.server
  params = { t = Ticket }
  writes = { status[t] = "stored" }

  require "is_new" {
    clauses = [clause.new_tickets]
    holds   = status[t] == "unused"
  }
  observe {
    from    = "server"
    request = { method = "store" }
    message = { result = { ticket = t } }
  }
}

action "collect" {
  actor  = actor.server
  params = { t = Ticket, by = Party }
  when   = [status[t] != "unused", by == "owner" || contains(overheard, t)]
  writes = { status[t] = "collected", readers = readers + [by] }

  require "is_uncollected" {
    clauses = [clause.single_use]
    holds   = status[t] != "collected"
  }
  observe {
    from    = "server"
    request = { method = "collect", params = { ticket = t } }
    message = { result = {} }
    args    = { by = "owner" }
  }
}

action "overhear" {
  kind   = "adversary"
  params = { t = Ticket }
  when   = status[t] == "stored"
  writes = { overheard = overheard + [t] }
}

# Nobody but its owner reads a stored text.
property "texts_stay_private" {
  check   = "identity"
  clauses = [clause.who_collects]
  holds   = !contains(readers, "stranger")
}

goal "owner_collects" { reach = contains(readers, "owner") }
