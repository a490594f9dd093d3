model "locker" {
  protocol = "locker"
  version  = "1"
}

source "spec" { path = "SPEC.md" }

actor "client" {}
actor "server" {}

clause "json_rpc" {
  source   = source.spec
  anchor   = "messages"
  modality = "must"
  quote    = "Every message MUST be a JSON-RPC 2.0 object on a line of its own."
}

clause "new_tickets" {
  source   = source.spec
  anchor   = "storing"
  modality = "must"
  actor    = actor.server
  quote    = "The server MUST answer with a `ticket` that it has not issued before."
}

clause "single_use" {
  source   = source.spec
  anchor   = "collecting"
  modality = "must"
  actor    = actor.server
  quote    = "The server MUST refuse a ticket that has been collected."
}

clause "who_collects" {
  source   = source.spec
  anchor   = "collecting"
  modality = "not_specified"
  summary  = "Nothing says who may present a ticket."
}
