control "ticket_binding" {
  check      = "identity"
  properties = [property.texts_stay_private]
  policy     = "A ticket works only for the client that stored the text."
}

mitigation "bind_tickets" {
  control = control.ticket_binding
  cost    = 2
  amend {
    action = action.collect
    when   = by == "owner"
  }
}

mitigation "close_the_locker" {
  amend {
    action = action.store
    when   = false
  }
}
